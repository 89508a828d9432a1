#include "io/import/unpolled_regions.hpp"

#include <algorithm>

#include "base/rows.hpp"
#include "base/text.hpp"

namespace hustings {
namespace {

/// By party: whether any national poll names it, or the group within which it is polled.
std::vector<bool> find_polled_parties(const Election& election) {
  const ElectionDefinition& definition = election.definition;
  std::vector<bool> is_polled(definition.parties.size());
  for (const Poll& poll : election.polls) {
    for (PartyIndex party; party < poll.shares.size() && definition.is_national_poll(poll); ++party) {
      if (poll.shares[party] && definition.parties[party].kind == PartyKind::party) is_polled[party] = true;
    }
  }
  for (PartyIndex party; party < is_polled.size(); ++party) {
    if (is_polled[definition.get_polling_group(party)]) is_polled[party] = true;
  }
  return is_polled;
}

}  // namespace

void mark_unpolled_regions(Election& election, Diagnostics& diagnostics) {
  // Judgements: the polled parties' last share in such a region, and in the whole election.
  constexpr double kMaxRegionalShare = 0.2;
  constexpr double kMinNationalShare = 0.6;
  ElectionDefinition& definition = election.definition;
  const std::vector<bool> is_polled = find_polled_parties(election);
  std::vector<double> polled_votes(definition.regions.size());
  std::vector<double> all_votes = polled_votes;
  const ElectionResult& last = definition.earlier_results.front();
  const std::vector<double> weights = definition.list_vote_weights(last);
  for (DistrictIndex district; district < definition.districts.size(); ++district) {
    const RegionIndex region = definition.districts[district].region;
    for (const CandidateVotes& entry : last.districts[district].votes) {
      const double votes = weights[district] * entry.votes;
      all_votes[region] += votes;
      polled_votes[region] += is_polled[entry.party] ? votes : 0;
    }
  }
  if (compute_sum(polled_votes) < kMinNationalShare * compute_sum(all_votes)) return;
  for (RegionIndex index; index < definition.regions.size(); ++index) {
    if (polled_votes[index] >= kMaxRegionalShare * all_votes[index]) continue;
    Region& region = definition.regions[index];
    region.apart = true;
    region.polled = false;
    diagnostics.add_warning(
        "", concat(region.name, " has its own parties, so national polls are taken to leave it out."));
  }
}

}  // namespace hustings
