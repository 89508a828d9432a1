#include "io/table/edit_distance.hpp"

#include <algorithm>
#include <array>
#include <span>

namespace hustings {

std::size_t compute_edit_distance(std::string_view from, std::string_view to, std::size_t limit) {
  constexpr std::size_t kMaxLength = 63;
  from = from.substr(0, kMaxLength);
  to = to.substr(0, kMaxLength);
  std::array<std::array<std::size_t, kMaxLength + 1>, 3> rows{};
  for (std::size_t i = 0; i <= from.size(); ++i) {
    auto& row = rows[i % 3];
    const auto& above = rows[(i + 2) % 3];
    for (std::size_t j = 0; j <= to.size(); ++j) {
      row[j] = i + j;
      if (i == 0 || j == 0) continue;
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (from[i - 1] == to[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1]) {
        row[j] = std::min(row[j], rows[(i + 1) % 3][j - 2] + 1);
      }
    }
    if (std::ranges::min(std::span(row).first(to.size() + 1)) >= limit) return limit;
  }
  return std::min(rows[from.size() % 3][to.size()], limit);
}

}  // namespace hustings
