#include "districts/two_party.hpp"

namespace hustings {
namespace {

/// Moves every district's flows so that the national two-party vote rises by `gap`, in `step_count` of
/// Newton's steps.
void shift_flows(DistrictModel& model, double gap, int step_count) {
  constexpr double kMaxStep = 0.5;
  Preferences& preferences = model.preferences;
  const Shares nation =
      model.candidates.aggregate_shares(model.candidates.polled, model.shares, &CandidateRecord::party);
  const double target = compute_dot_product(nation, preferences.to_first_bloc) + gap;
  for (int step = 0; step < step_count; ++step) {
    double slope = 0;
    for (PartyIndex party; party < nation.size(); ++party) {
      if (!model.get_definition().is_in_two_party_bloc(party))
        slope +=
            2 * nation[party] * preferences.to_first_bloc[party] * (1 - preferences.to_first_bloc[party]);
    }
    if (slope <= 0) return;
    const double shift = (target - compute_dot_product(nation, preferences.to_first_bloc)) / slope;
    for (double& offset : preferences.district_flow_offsets) offset += std::clamp(shift, -kMaxStep, kMaxStep);
    preferences.to_first_bloc = compute_national_flows(model);
  }
}

}  // namespace

std::vector<double> compute_national_flows(const DistrictModel& model) {
  std::vector<WeightedMean> parts(model.candidates.get_party_count());
  for (std::size_t seat = 0; seat < model.candidates.get_district_count(); ++seat) {
    const CountRules rules = model.make_count_rules(seat);
    if (!rules.leaders) continue;
    const std::vector<double> offsets = model.get_flow_offsets(seat);
    for (const std::size_t e : model.candidates.get_candidate_indices(seat)) {
      const std::size_t c = e - model.candidates.offsets[seat];
      parts[model.candidates.records[e].party].add_value(
          compute_first_bloc_flow(rules, c, offsets[c]),
          model.candidates.expected_votes[seat] * model.shares[e]);
    }
  }
  std::vector<double> flows;
  flows.reserve(parts.size());
  for (const WeightedMean& part : parts) flows.push_back(part.get_mean(0.5));
  return flows;
}

void set_flow_offsets(ModelBuildState& state) {
  // Judgements. A seat's own flows fade towards the nation's; published two-party figures are worth as
  // much as the last election's flows, and replace flows that are only assumed.
  constexpr double kLasting = 0.8;
  constexpr double kPublishedWeight = 0.5;
  const bool are_assumed = state.fixed->settings.flows.affinity.empty();
  DistrictModel& model = state.model;
  Preferences& preferences = model.preferences;
  if (!model.get_definition().system.has_two_party_preferred() || !model.has_two_party()) return;
  const PartialShares& offsets = state.fixed->previous_flows.offsets;
  WeightedMean usual;
  for (const std::optional<double>& offset : offsets) {
    if (offset) usual.add_value(*offset);
  }
  for (std::size_t seat = 0; seat < offsets.size(); ++seat) {
    preferences.district_flow_offsets[seat] =
        std::lerp(usual.get_mean(), offsets[seat].value_or(usual.get_mean()), kLasting);
  }
  preferences.to_first_bloc = compute_national_flows(model);
  const bool uses_published =
      state.options.has_component(Component::two_party_polls) && state.vote.two_party_gap != 0;
  if (are_assumed && !uses_published)
    preferences.errors.party_error = std::max(preferences.errors.party_error, kPriorFlowDeviation / 2);
  if (!uses_published) return;
  shift_flows(model, (are_assumed ? 1 : kPublishedWeight) * state.vote.two_party_gap, are_assumed ? 3 : 1);
}

PartialShares compute_pendulum_gaps(const ModelBuildState& state) {
  const DistrictModel& model = state.model;
  const CandidateTable& table = model.candidates;
  PartialShares gaps(table.get_district_count());
  WeightedMean swing;
  for (const DistrictIndex seat : table.polled) {
    const auto leaders = model.make_count_rules(seat).leaders;
    const auto last = state.fixed->last.districts[seat].two_party;
    if (!model.get_definition().system.has_two_party_preferred() || !leaders || !last) continue;
    const auto shift = state.regional.shift[model.get_definition().districts[seat].region];
    const auto get_group = [&](std::size_t index) {
      return table.records[table.offsets[seat] + index].group;
    };
    const double regional = (shift[get_group(leaders->first)] - shift[get_group(leaders->second)]) / 2;
    gaps[seat] = to_angle(*last) + regional - to_angle(model.count_expected_shares(seat).two_party);
    swing.add_value(-*gaps[seat]);
  }
  for (auto& gap : gaps) {
    if (gap) *gap += swing.get_mean();
  }
  return gaps;
}

void apply_pendulum(ModelBuildState& state) {
  DistrictModel& model = state.model;
  if (!model.get_definition().system.has_two_party_preferred()) return;
  const PartialShares gaps = compute_pendulum_gaps(state);
  for (std::size_t seat = 0; seat < gaps.size(); ++seat) {
    if (!gaps[seat]) continue;
    const auto [first, second] = *model.make_count_rules(seat).leaders;
    const auto shares = model.candidates.slice_district(seat, model.shares);
    const double moved =
        std::clamp(state.parameters.pendulum * *gaps[seat], -shares[first] / 2, shares[second] / 2);
    shares[first] += moved;
    shares[second] -= moved;
  }
  rake_areas(state);
}

void widen_rare_pair_flows(ModelBuildState& state) {
  // Judgements: a pair that has never been counted has flow errors of this multiple, and the excess halves
  // once it has been counted in this many districts.
  constexpr double kUnseenPairScale = 2.5;
  constexpr double kHalvingDistrictCount = 3;
  DistrictModel& model = state.model;
  if (!model.get_definition().system.has_transfers()) return;
  const ElectionDefinition& definition = model.get_definition();
  auto pair_counts = state.fixed->previous_flows.final_pair_counts;
  for (std::size_t district = 0; district < definition.districts.size(); ++district) {
    const std::vector<PartyIndex> parties = model.candidates.get_district_parties(district);
    if (parties.size() < 3) continue;
    const DistrictCount count = model.count_expected_shares(district);
    const int seen =
        pair_counts[make_group_pair(definition, parties[count.winner], parties[count.runner_up])];
    model.preferences.reported[district] = {std::vector<double>(parties.size()),
                                            1 + (kUnseenPairScale - 1) / (1 + seen / kHalvingDistrictCount)};
  }
}

}  // namespace hustings
