#pragma once

// The shares of the candidates that a district's report omits. Vectors are by index in the district.

#include "scenario/count_progress.hpp"

namespace hustings {

/// The part of the whole vote that `result` lists, if it gives shares of a complete count.
std::optional<double> find_listed_fraction(const DistrictResult& result, double counted);

/// The shares that `votes` give. Candidates without a figure divide what `listed_fraction` leaves, or without
/// one keep their expected shares.
Shares fill_unlisted_shares(const PartialShares& votes, std::span<const double> expected,
                            std::optional<double> listed_fraction);

/// Whether the reports select their lists by something other than size, so that no omission is informative.
/// `counted` is by declaration.
bool is_selective_count(const ShareDistribution& model, std::span<const Declaration> declarations,
                        std::span<const double> counted);

/// Unlike a candidate, a list can win seats with its expected share, so this gives `votes` a figure for each
/// list whose omission is informative, unless the table `is_selective`. Returns false if the lists still
/// without one are too large for the count to be complete.
bool bound_unlisted_lists(const CandidateTable& table, DistrictIndex district,
                          std::span<const double> expected, bool is_selective, PartialShares& votes);

}  // namespace hustings
