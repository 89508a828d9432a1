#pragma once

// The count that the single-winner preferential rules share. It needs at least two candidates.

#include "count/count.hpp"

namespace hustings {

enum class Exclusion {
  one_at_a_time,  ///< the last candidate's votes go to all continuing ones, and so on
  all_at_once,    ///< every other candidate's votes go directly to the two leaders
};

DistrictCount count_with_transfers(Exclusion exclusion, const CountRules& rules,
                                   std::span<const double> shares, std::span<const double> flow_offsets);

/// The final share of `pair.first` in a count in which neither of the pair can be excluded.
double count_protected_pair(Exclusion exclusion, const CountRules& rules, std::span<const double> shares,
                            std::span<const double> flow_offsets, std::pair<std::size_t, std::size_t> pair);

}  // namespace hustings
