#pragma once

// One cell's text as a value.

#include <optional>
#include <string>
#include <string_view>

#include "base/number_parsing.hpp"

namespace hustings {

/// Blank, or a stand-in such as "-", "N/A" or "TBC".
bool is_missing(std::string_view cell);
/// "yes", "Y", "true", "1" and their opposites; a missing cell is false.
std::optional<bool> parse_flag(std::string_view cell);
/// A number in which a lone mark before three digits groups thousands. It reports nothing, and serves
/// inference.
std::optional<double> parse_count(std::string_view cell);
/// The integer that `text` starts with, such as 2 for "2nd".
std::optional<double> parse_leading_number(std::string_view text);
/// A percentage as the same fraction that its digits would give if they were written as one.
double convert_percentage(double percentage);
/// The shortest text that parse_number reads as exactly this value.
std::string format_exact_number(double value);

/// The value of parse_number, or 0 for a cell that is not a number.
double parse_number_or_zero(std::string_view cell);

}  // namespace hustings
