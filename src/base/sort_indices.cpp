#include "base/sort_indices.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace hustings {

std::vector<std::size_t> sort_indices_by(std::size_t count, FunctionRef<double(std::size_t)> key) {
  std::vector<double> keys(count);
  for (std::size_t i = 0; i < count; ++i) {
    const double value = key(i);
    keys[i] = std::isnan(value) ? INFINITY : value;
  }
  std::vector<std::size_t> order(count);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(
      order, [&](std::size_t a, std::size_t b) { return keys[a] != keys[b] ? keys[a] < keys[b] : a < b; });
  return order;
}

}  // namespace hustings
