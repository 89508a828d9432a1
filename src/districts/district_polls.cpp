// apply_district_polls.

#include "districts/stages.hpp"
#include "shares/posterior_update.hpp"

namespace hustings {
namespace {

/// Raking would undo the poll of a candidate whose group stands in few districts, since that candidate is
/// much of the group's total. This gives each such candidate a personal vote, which raking leaves alone.
void exempt_sparse_groups(std::span<const ShareObservation> observations, CandidateTable& table) {
  constexpr double kMaxSparseFraction = 0.25;  // candidates per district of the area
  std::vector<bool> is_polled(table.records.size());
  for (const ShareObservation& observation : observations) {
    for (std::size_t i = 0; i < observation.shares.size(); ++i)
      is_polled[table.offsets[observation.district] + i] = observation.shares[i].has_value();
  }
  for (const DistrictList& area : table.areas) {
    std::vector<std::vector<std::size_t>> by_group(table.get_party_count());
    for (const DistrictIndex district : area) {
      for (const std::size_t c : table.get_candidate_indices(district))
        by_group[table.records[c].group].push_back(c);
    }
    for (const std::vector<std::size_t>& candidates : by_group) {
      if (static_cast<double>(candidates.size()) > kMaxSparseFraction * static_cast<double>(area.size()))
        continue;
      for (const std::size_t c : candidates) table.records[c].has_personal_vote |= is_polled[c];
    }
  }
}

/// The vote of an area that swings separately is so uncertain that it absorbs most of a poll's surprise,
/// which raking would then undo. So its polled districts are exempt, and its target moves by their fraction
/// of it.
void move_separate_areas(std::span<const ShareObservation> observations, ModelBuildState& state) {
  CandidateTable& table = state.model.candidates;
  for (std::size_t area = 1; area < table.areas.size(); ++area) {
    const DistrictList& districts = table.areas[area];
    double polled_count = 0;
    for (const ShareObservation& observation : observations) {
      if (!std::ranges::contains(districts, observation.district)) continue;
      ++polled_count;
      for (const std::size_t c : table.get_candidate_indices(observation.district))
        table.records[c].has_personal_vote = true;
    }
    if (polled_count == 0) continue;
    const Shares updated = table.aggregate_shares(districts, state.model.shares);
    Shares& target = state.regional.areas[area];
    for (std::size_t group = 0; group < target.size(); ++group)
      target[group] =
          std::lerp(target[group], updated[group], polled_count / static_cast<double>(districts.size()));
  }
}

/// Moves a district's flows towards those that the two-party vote in its polls implies, given their `shares`.
void match_polled_flows(DistrictModel& model, DistrictIndex district, const PartialShares& polled,
                        double two_party) {
  constexpr double kPublishedFlowDeviation = 0.015;  // a judgement, in the two-party vote
  constexpr double kMaxOffsetChange = 1;
  const auto leaders = model.make_count_rules(district).leaders;
  if (!model.get_definition().system.has_two_party_preferred() || !leaders) return;
  Shares shares;
  for (const double expected : model.candidates.slice_district(district, model.shares))
    shares.push_back(polled[shares.size()].value_or(expected));
  const PairLinearisation implied = linearise_pair(model, district, shares, *leaders);
  double slope = 0;
  for (std::size_t i = 0; const PartyIndex party : model.candidates.get_district_parties(district)) {
    slope += model.get_definition().is_in_two_party_bloc(party) ? 0 : implied.flow_slopes[i];
    ++i;
  }
  if (slope <= 0) return;
  const double weight = implied.flow_variance / (implied.flow_variance + square(kPublishedFlowDeviation));
  model.preferences.district_flow_offsets[district] +=
      std::clamp(weight * (two_party - implied.share) / slope, -kMaxOffsetChange, kMaxOffsetChange);
}

}  // namespace

void apply_district_polls(ModelBuildState& state) {
  DistrictModel& model = state.model;
  const CandidateTable& table = model.candidates;
  std::vector<ShareObservation> observations;
  for (const LocalPollEstimate& estimate : state.vote.local) {
    if (!estimate.seat) continue;
    ShareObservation observation{.district = *estimate.seat,
                                 .variance = estimate.compute_total_variance(state.parameters.seat_poll)};
    const PartialShares gaps = compute_poll_gaps(table, {*estimate.seat}, model.shares, estimate);
    for (const std::size_t c : table.get_candidate_indices(*estimate.seat)) {
      observation.shares.push_back(gaps[table.records[c].party].transform(
          [&](double gap) { return from_angle(to_angle(model.shares[c]) + gap); }));
    }
    if (std::ranges::none_of(observation.shares, [](const auto& share) { return share.has_value(); })) {
      observation.two_party = estimate.two_party;
    } else if (estimate.two_party) {
      match_polled_flows(model, *estimate.seat, observation.shares, *estimate.two_party);
    }
    observations.push_back(std::move(observation));
  }
  if (observations.empty()) return;
  const CandidateVector deviations = model.deviations;
  update_posterior(model, observations);
  // A poll gives a party's total, and says nothing of how its candidates divide it.
  for (std::size_t c = 0; c < deviations.size(); ++c) {
    if (state.fixed->features[c].has_party_rival) model.deviations[c] = deviations[c];
  }
  exempt_sparse_groups(observations, model.candidates);
  move_separate_areas(observations, state);
  rake_areas(state);
}

}  // namespace hustings
