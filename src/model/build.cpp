#include "model/build.hpp"

#include "districts/stages.hpp"
#include "model/basic.hpp"
#include "model/list_ballot.hpp"

namespace hustings {
namespace {

/// By group: where its preferences went last time, tilted to give last time's two-party vote.
std::vector<double> compute_previous_flows(const ElectionDefinition& contest, const Parameters& parameters) {
  if (!contest.system.has_two_party_preferred() || contest.blocs.size() < 2) return {};
  const FlowModel flows(contest, parameters.flows, InstantRunoff{});
  std::vector<WeightedMean> parts(contest.parties.size());
  WeightedMean missed;
  for (const DistrictResult& result : contest.earlier_results[0].districts) {
    const CountRules rules = flows.make_count_rules(result);
    if (!rules.leaders) continue;
    double first = 0;
    for (std::size_t c = 0; c < result.votes.size(); ++c) {
      const double part = compute_first_bloc_flow(rules, c, 0);
      parts[contest.get_polling_group(result.votes[c].party)].add_value(part, result.votes[c].votes);
      first += part * result.votes[c].votes;
    }
    if (result.two_party)
      missed.add_value(*result.two_party - first / result.compute_total_votes(),
                       result.compute_total_votes());
  }
  double minor = 0;
  for (PartyIndex party; party < parts.size(); ++party)
    minor += contest.is_in_two_party_bloc(party) ? 0 : parts[party].weight;
  std::vector<double> by_group;
  for (PartyIndex party; party < parts.size(); ++party) {
    const auto bloc = contest.find_bloc_index(party);
    const double part = parts[party].get_mean(bloc == 0U ? 1 : (bloc == 1U ? 0 : 0.5));
    by_group.push_back(contest.is_in_two_party_bloc(party) || minor == 0
                           ? part
                           : std::clamp(part + missed.total / minor, 0.0, 1.0));
  }
  return by_group;
}

}  // namespace

VoteDistribution model_vote(const ElectionSnapshot& known, const Parameters& parameters,
                            const ModelOptions& options) {
  const std::vector<double> flows = compute_previous_flows(known.definition, parameters);
  VoteParameters vote = parameters.vote;
  if (options.basic) return project_average_vote(known, vote, flows);
  if (!options.has_component(Component::house_effects)) {
    vote.trend.house = 1e-5;
    vote.trend.records.clear();
  }
  if (!options.has_component(Component::campaign)) vote.campaign.tendency = {};
  if (!options.has_component(Component::skew)) vote.polling.skew = {};
  if (!options.has_component(Component::fundamentals)) {
    // These terms of the campaign step depend on earlier results and on office, and not on the polls.
    DriftCoefficients& drift = vote.campaign.tendency;
    drift.usual = drift.government = drift.years = drift.federal = 0;
  }
  ElectionSnapshot used = known;
  std::erase_if(used.polls, [&](const Poll* poll) {
    return !known.definition.is_national_poll(*poll) &&
           !options.has_component(poll->district ? Component::seat_polls : Component::regional_polls);
  });
  return project_vote(used, vote, flows);
}

VoteDistribution model_deciding_vote(const ElectionSnapshot& known, const Parameters& parameters,
                                     const ModelOptions& options) {
  if (!known.definition.system.is_mixed_member()) return model_vote(known, parameters, options);
  VoteDistribution vote = model_vote(select_list_districts(known), parameters, options);
  ElectionSnapshot districts = known;
  std::erase_if(districts.polls, [](const Poll* poll) { return !poll->district; });
  if (!options.basic && !districts.polls.empty())
    vote.local.append_range(
        estimate_local_polls(districts, vote, VoteConversion(districts, true), parameters.vote.trend));
  return vote;
}

DistrictModel model_districts(const ElectionSnapshot& known, const VoteDistribution& vote,
                              const Parameters& parameters, const ModelOptions& options,
                              const DistrictModel* earlier) {
  if (options.basic) return model_basic(known, vote, parameters);
  const bool is_reusable = earlier != nullptr && earlier->initial_state;
  return build_district_model(make_build_state(known, vote, parameters.seats, parameters.flows,
                                               known.definition.system.district_rule, options,
                                               is_reusable ? earlier->initial_state->fixed : nullptr));
}

}  // namespace hustings
