#include "io/import/pooled_votes.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace hustings {

PooledVotes::PooledVotes(const ElectionDefinition& definition, std::span<const DistrictResult> results)
    : median_shares_(definition.parties.size()) {
  for (PartyIndex party; party < definition.parties.size(); ++party) {
    const PartyKind kind = definition.parties[party].kind;
    if (kind != PartyKind::independent && kind != PartyKind::other) continue;
    if (kind == PartyKind::other) other_party_ = party;
    std::vector<double> shares;
    for (const DistrictResult& result : results) {
      if (!result.votes.empty())
        shares.push_back(result.compute_party_shares(definition.parties.size())[party]);
    }
    std::ranges::sort(shares);
    // The lower median, so that one district is never typical of two.
    median_shares_[party] = shares.size() < 2 ? 0 : shares[(shares.size() - 1) / 2];
  }
}

bool PooledVotes::is_sum(const DistrictResult& result, PartyIndex party) const {
  return median_shares_[party] && std::ranges::count(result.votes, party, &CandidateVotes::party) == 1 &&
         std::ranges::find(result.votes, party, &CandidateVotes::party)->name.empty();
}

// One party with a sizeable vote in a typical district would have had a column of its own. So only the excess
// over a typical district may have been one candidate's.
double PooledVotes::estimate_strongest_votes(const DistrictResult& result,
                                             const CandidateVotes& entry) const {
  // Judgements.
  constexpr double kTypicalCandidateCount = 4;
  constexpr double kMaxTypicalRatio = 4.0 / 3;  // to the median
  const double typical_votes =
      std::min(entry.votes, kMaxTypicalRatio * *median_shares_[entry.party] * result.compute_total_votes());
  return entry.votes - typical_votes + typical_votes / kTypicalCandidateCount;
}

std::size_t PooledVotes::count_candidates(const DistrictResult& result, PartyIndex party,
                                          bool has_incumbent) const {
  constexpr double kHarmlessFraction = 0.2;  // of the winner's votes: a smaller candidate needs no division
  constexpr double kMaxCandidateCount = 12;
  std::vector<double> votes;
  for (const CandidateVotes& entry : result.votes) {
    if (entry.party == party && entry.votes > 0) votes.push_back(entry.votes);
  }
  std::ranges::sort(votes);
  if (has_incumbent && !votes.empty()) votes.pop_back();
  const CandidateVotes* winner = result.winner ? result.find_strongest_candidate(*result.winner) : nullptr;
  if (votes.empty() || winner == nullptr) return 0;
  const double pooled_votes = std::accumulate(votes.begin(), votes.end(), 0.0);
  const bool is_losing_sum = is_sum(result, party) && result.winner != party;
  const double strongest_votes =
      is_losing_sum ? estimate_strongest_votes(result, {party, pooled_votes}) : votes.back();
  const double count =
      std::round(pooled_votes / std::max(strongest_votes, kHarmlessFraction * winner->votes));
  const double min_count = is_losing_sum && pooled_votes > winner->votes ? 2 : 0;
  return static_cast<std::size_t>(std::clamp(count, min_count, kMaxCandidateCount));
}

PartyIndex PooledVotes::find_strongest_party(const DistrictResult& result, PartyIndex leader) const {
  constexpr double kMinMedianShare = 0.1;
  if (leader != other_party_ || !is_sum(result, leader) || *median_shares_[leader] < kMinMedianShare)
    return leader;
  return std::ranges::max(result.votes, {},
                          [&](const CandidateVotes& entry) {
                            return is_sum(result, entry.party) ? estimate_strongest_votes(result, entry)
                                                               : entry.votes;
                          })
      .party;
}

}  // namespace hustings
