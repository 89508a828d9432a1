#include "score/backtest/true_vote.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "scenario/what_if.hpp"

namespace hustings {
namespace {

/// Multiplies the national covariance of a vote that is known. Zero would make it singular.
constexpr double kKnownVoteVarianceScale = 1e-4;

/// By polling group, over the districts of `region` or else all polled districts.
Shares compute_true_shares(const ElectionDefinition& definition, const ElectionResult& result,
                           std::optional<RegionIndex> region) {
  Shares shares(definition.parties.size());
  for (DistrictIndex district; district < definition.districts.size(); ++district) {
    const RegionIndex own = definition.districts[district].region;
    if (region ? own != *region : !definition.regions[own].polled) continue;
    for (const CandidateVotes& entry : result.districts[district].votes)
      shares[definition.get_polling_group(entry.party)] += entry.votes;
  }
  if (compute_sum(shares) <= 0)
    throw_input_error("The result of ", definition.name,
                      " has winners but no votes, so its true vote is not known.");
  normalise_sum(shares);
  return shares;
}

}  // namespace

DistrictModel model_given_true_vote(const ElectionSnapshot& snapshot, VoteDistribution vote,
                                    const Parameters& parameters, const ModelOptions& options,
                                    const ElectionResult& result) {
  const ElectionDefinition& definition = snapshot.definition;
  const Shares national = compute_true_shares(definition, result, std::nullopt);
  // Basic must reach the true vote by its own uniform swing, and without polls there is no forecast to
  // adjust.
  if (options.basic || !vote.current) {
    for (std::size_t index = 0; index < vote.series.parties.size(); ++index)
      vote.national.mean[index] = std::max(national[vote.series.parties[index].party], kMinShare);
    normalise_sum(vote.national.mean);
    for (double& cell : vote.national.covariance.get_cells()) cell *= kKnownVoteVarianceScale;
  }
  DistrictModel model = model_districts(snapshot, vote, parameters, options);

  const auto home_regions = find_home_regions(definition);
  std::vector<VoteSetting> settings;
  for (const PolledParty& polled : vote.series.parties) {
    const std::optional<RegionIndex> home = home_regions[polled.party];
    if (home && definition.regions[*home].apart) {
      settings.push_back({polled.party, home, compute_true_shares(definition, result, home)[polled.party]});
    } else {
      settings.push_back({polled.party, std::nullopt, national[polled.party]});
    }
  }
  set_votes(model, national, settings, true);
  return model;
}

}  // namespace hustings
