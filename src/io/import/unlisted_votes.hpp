#pragma once

// Votes that a table's shares or totals show to exist, but that it gives to no party.

#include "io/import/party_rows.hpp"

namespace hustings {

class UnlistedVoteReader {
 public:
  /// It needs `districts` as they are before the rows of totals are removed.
  UnlistedVoteReader(const Sheet& sheet, const RowDistricts& districts);

  /// The votes of the district whose rows are `entries` that `votes` lack, in the same unit; 0 if the table
  /// does not show any beyond rounding.
  [[nodiscard]] double compute_unlisted_votes(std::span<const PartyRowReference> entries,
                                              const DistrictResult& result) const;

 private:
  /// From rows or columns; each is 0 if it is not given.
  struct StatedTotals {
    double valid = 0;
    double cast = 0;  ///< it may include the invalid ballots
    double invalid = 0;
  };

  /// The part of the whole vote that the column of shares accounts for, unless rounding explains the rest.
  [[nodiscard]] std::optional<double> sum_listed_shares(std::span<const PartyRowReference> entries) const;

  const Sheet& sheet_;
  bool has_one_count_;                ///< the table has no rounds and no parts of districts
  std::vector<StatedTotals> totals_;  ///< by district
};

/// What `votes` leave of the whole, if they are evidently fractions or percentages; otherwise 0.
double compute_share_remainder(std::span<const CandidateVotes> votes);

/// Adds `unlisted_votes` to those of the party for others, if there is one.
void add_unlisted_votes(const ElectionDefinition& definition, double unlisted_votes,
                        std::vector<CandidateVotes>& votes);

/// The number of candidates, if most districts list only that many although more parties contend.
std::optional<std::size_t> find_candidate_limit(std::span<const DistrictResult> results,
                                                std::size_t party_count);

}  // namespace hustings
