#pragma once

#include <span>

#include "election/election.hpp"

namespace hustings {

/// Estimates how the votes of independents and "others" were divided among candidates, which a result may
/// give only as one sum in each district.
class PooledVotes {
 public:
  PooledVotes(const ElectionDefinition& definition, std::span<const DistrictResult> results);

  /// The number of equal candidates who stand for the vote that `party` had in `result`, apart from that of
  /// its winner if `has_incumbent`. Each is about as strong as the strongest was.
  [[nodiscard]] std::size_t count_candidates(const DistrictResult& result, PartyIndex party,
                                             bool has_incumbent) const;

  /// The party with the strongest candidate in `result`, in which `leader` has the largest entry. It differs
  /// from `leader` only if that entry is a sum of "others", and such sums are large in most districts.
  [[nodiscard]] PartyIndex find_strongest_party(const DistrictResult& result, PartyIndex leader) const;

 private:
  [[nodiscard]] bool is_sum(const DistrictResult& result, PartyIndex party) const;
  /// The votes of the strongest candidate within `entry`, a sum of `result`.
  [[nodiscard]] double estimate_strongest_votes(const DistrictResult& result,
                                                const CandidateVotes& entry) const;

  /// By party: its median share over the districts, or empty if it is not a party of individuals.
  std::vector<std::optional<double>> median_shares_;
  std::optional<PartyIndex> other_party_;
};

}  // namespace hustings
