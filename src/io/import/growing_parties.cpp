#include "io/import/growing_parties.hpp"

#include <algorithm>
#include <ranges>

#include "base/text.hpp"

namespace hustings {
namespace {

/// The last result in some districts.
struct PartyFootprint {
  double all_votes = 0;
  double contested_votes = 0;  ///< all of those in the districts where the party stood
  double party_votes = 0;

  /// `party` counts with those that are polled within it.
  void add_district(const ElectionDefinition& definition, const DistrictResult& result, PartyIndex party,
                    double weight) {
    const double total_votes = weight * result.compute_total_votes();
    all_votes += total_votes;
    double own_votes = 0;
    for (const CandidateVotes& entry : result.votes)
      own_votes += definition.get_polling_group(entry.party) == party ? entry.votes : 0;
    contested_votes += own_votes > 0 ? total_votes : 0;
    party_votes += weight * own_votes;
  }
};

/// The median of the national polls that report `party` in the last kDayCount days, or else of the latest
/// kMinPollCount. It is 0 without any.
double compute_latest_share(const Election& election, PartyIndex party) {
  constexpr int kDayCount = 45;
  constexpr std::size_t kMinPollCount = 5;
  std::vector<double> shares;
  for (const Poll& poll : std::views::reverse(election.polls)) {
    if (shares.size() >= kMinPollCount && poll.end < election.polls.back().end - kDayCount) break;
    if (election.definition.is_national_poll(poll) && party < poll.shares.size() && poll.shares[party])
      shares.push_back(*poll.shares[party]);
  }
  std::ranges::sort(shares);
  return shares.empty() ? 0 : shares[(shares.size() - 1) / 2];
}

/// Whether nearly all of a party's votes are in regions that it contests nearly throughout.
bool is_regional_party(std::span<const PartyFootprint> regions, const PartyFootprint& nation) {
  constexpr double kMinHomeCoverage = 0.8;
  constexpr double kMinHomeVoteFraction = 0.9;
  double home_votes = 0;
  for (const PartyFootprint& region : regions)
    home_votes += region.contested_votes >= kMinHomeCoverage * region.all_votes ? region.party_votes : 0;
  const auto contested_count =
      std::ranges::count_if(regions, [](const PartyFootprint& region) { return region.party_votes > 0; });
  return regions.size() > 1 &&
         (contested_count == 1 || home_votes >= kMinHomeVoteFraction * nation.party_votes);
}

/// `weights` are the districts', from list_vote_weights.
bool has_outgrown_districts(const ElectionDefinition& definition, std::span<const double> weights,
                            PartyIndex party, double polled_share) {
  // Judgements. A regional party is expected to stay in its regions unless that is nearly impossible.
  constexpr double kMaxGrowth = 3;
  constexpr double kMinGain = 0.03;
  constexpr double kMaxShare = 0.75;
  PartyFootprint nation;
  std::vector<PartyFootprint> regions(definition.regions.size());
  for (DistrictIndex district; district < definition.districts.size(); ++district) {
    const RegionIndex region = definition.districts[district].region;
    if (!definition.regions[region].polled) continue;
    const DistrictResult& result = definition.earlier_results.front().districts[district];
    for (PartyFootprint* footprint : {&nation, &regions[region]})
      footprint->add_district(definition, result, party, weights[district]);
  }
  const double polled_votes = polled_share * nation.all_votes;
  if (nation.party_votes == 0 || nation.contested_votes == nation.all_votes ||
      polled_votes - nation.party_votes < kMinGain * nation.all_votes)
    return false;
  return polled_votes > kMaxShare * nation.contested_votes ||
         (polled_votes > kMaxGrowth * nation.party_votes && !is_regional_party(regions, nation));
}

}  // namespace

std::vector<PartyIndex> list_growing_parties(const Election& election, Diagnostics& diagnostics) {
  const ElectionDefinition& definition = election.definition;
  std::vector<PartyIndex> parties;
  // With two ballots, polls are of the list vote.
  if (definition.system.is_mixed_member() ||
      std::ranges::any_of(definition.districts, [](const District& it) { return !it.candidates.empty(); }))
    return parties;
  const std::vector<double> weights = definition.list_vote_weights(definition.earlier_results.front());
  for (PartyIndex party; party < definition.parties.size(); ++party) {
    const double share = compute_latest_share(election, party);
    if (definition.parties[party].kind != PartyKind::party || share == 0 ||
        !has_outgrown_districts(definition, weights, party, share))
      continue;
    parties.push_back(party);
    diagnostics.add_warning(
        "", concat(definition.parties[party].name, " polls ", format_percent(share, 0),
                   ", far more than last time, so it is taken to stand in every seat. If it stands "
                   "only where it did, give a table of candidates or a column of regions."));
  }
  return parties;
}

}  // namespace hustings
