#include "election/result.hpp"

#include <algorithm>
#include <cmath>

namespace hustings {

double sum_votes(std::span<const CandidateVotes> votes) {
  double total = 0;
  for (const CandidateVotes& entry : votes) total += entry.votes;
  return total;
}

bool are_whole_numbers(std::span<const CandidateVotes> votes) {
  return std::ranges::all_of(votes,
                             [](const CandidateVotes& it) { return it.votes == std::floor(it.votes); });
}

bool are_shares(std::span<const CandidateVotes> votes) {
  const double total = sum_votes(votes);
  return total == 100 || (total <= kMaxPercentageTotal && !are_whole_numbers(votes));
}

const CandidateVotes* DistrictResult::find_strongest_candidate(PartyIndex party) const {
  const CandidateVotes* strongest = nullptr;
  for (const CandidateVotes& entry : votes) {
    if (entry.party == party && entry.votes > (strongest == nullptr ? 0 : strongest->votes))
      strongest = &entry;
  }
  return strongest;
}

std::vector<double> DistrictResult::compute_party_shares(std::size_t parties) const {
  std::vector<double> by_party(parties);
  if (const double sum = compute_total_votes(); sum > 0) {
    for (const CandidateVotes& entry : votes) by_party[entry.party] += entry.votes / sum;
  }
  return by_party;
}

}  // namespace hustings
