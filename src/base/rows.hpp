#pragma once

#include <numeric>
#include <span>
#include <type_traits>

namespace hustings {

inline double compute_sum(std::span<const double> values) {
  return std::accumulate(values.begin(), values.end(), 0.0);
}

/// Adds each element of `row` to that of `totals`, which must be at least as long.
template <class T>
void add_row(std::span<T> totals, std::span<const std::type_identity_t<T>> row) {
  for (std::size_t index = 0; index < row.size(); ++index)
    totals[index] = static_cast<T>(totals[index] + row[index]);
}

}  // namespace hustings
