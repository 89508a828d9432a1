#pragma once

// How much of each reported district's vote has been counted, and what the complete counts say of turnout.

#include "shares/share_distribution.hpp"

namespace hustings {

/// The fraction counted of a count that is said to be complete, but is evidently unfinished.
inline constexpr double kAlmostAll = 0.99;
/// The fraction counted, of an unfinished count whose size says nothing.
inline constexpr double kUnknownCount = 0.5;

/// A district's result, or its count so far.
struct Declaration {
  DistrictIndex district;
  DistrictResult result;  ///< any of its first preferences, its final pair and its winner
};

/// Whether the district's votes are for lists, and not for one winner.
bool has_list_votes(const ElectionDefinition& definition, DistrictIndex district);

/// The first preferences, or the final pair's votes if there are none.
const std::vector<CandidateVotes>& get_reported_votes(const DistrictResult& result);

struct CountEstimate {
  std::vector<double> counted;  ///< by declaration: from 0 without votes to exactly 1 for a complete count
  std::vector<double> expected_votes;  ///< by district: CandidateTable::expected_votes given these counts
};

/// A count without a status or a fraction counted is judged by its size and by whether it lists the
/// contenders.
CountEstimate estimate_counts(const ShareDistribution& distribution,
                              std::span<const Declaration> declarations);

}  // namespace hustings
