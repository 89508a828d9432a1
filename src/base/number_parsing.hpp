#pragma once

// Numbers as they are typed and published, in any locale.

#include <optional>
#include <string_view>

namespace hustings {

/// Without trailing marks such as "[a]", "*" or "†".
std::string_view strip_footnotes(std::string_view cell);

struct ParsedNumber {
  double value = 0;               ///< as written: 35 for "35%"
  bool has_percent_sign = false;  ///< has a per cent sign
  char decimal_mark = 0;          ///< the decimal mark, if the cell proves which is in use
  /// The mark in a number such as 1,234 or 1.234, which `value` takes as decimal but may group thousands.
  char ambiguous_mark = 0;
};

/// Reads either decimal mark and any grouping of thousands. "<1%" and ">99%" are the middles of their ranges.
std::optional<ParsedNumber> parse_number(std::string_view cell);
/// A non-negative integer, whose digits may be grouped by commas, points, spaces or apostrophes.
std::optional<double> parse_grouped_integer(std::string_view text);

}  // namespace hustings
