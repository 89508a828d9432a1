#pragma once

// Number and list formatting. std::format and streams would add their locale tables to the binary.

#include <concepts>
#include <span>
#include <string>
#include <string_view>

namespace hustings {

inline void append_text(std::string& text, std::string_view part) { text += part; }
inline void append_text(std::string& text, char part) { text += part; }
template <std::integral Number>
void append_text(std::string& text, Number part) {
  text += std::to_string(part);
}
/// Deleted so that the precision is always explicit: use format_fixed() or format_percent().
void append_text(std::string& text, double part) = delete;

template <class... Parts>
std::string concat(const Parts&... parts) {
  std::string text;
  (append_text(text, parts), ...);
  return text;
}

/// Formats as "3.14". Negative zero has no sign, infinity is "infinite" and NaN is "-".
std::string format_fixed(double value, int decimals);
/// Formats as "+3.1" or "-3.1".
std::string format_signed(double value, int decimals);
/// Formats 0.351 as "35.1%".
std::string format_percent(double fraction, int decimals = 1);
/// The decimals that `fraction` has as a percentage, up to two: 0 for 0.05 and 1 for 0.045.
int count_percent_decimals(double fraction);
/// Formats 51080 as "51,080".
std::string format_integer(long long number);
/// Formats as "97 in 100", "over 99 in 100" or "under 1 in 100": a forecast is never shown as certain.
std::string format_probability(double probability);
/// Probabilities up to this value have no reciprocal worth displaying.
inline constexpr double kNegligibleProbability = 1e-15;
/// Returns 1 / `probability` to two significant figures. Requires `probability` > kNegligibleProbability.
long long round_reciprocal(double probability);
/// Formats as "1 seat" or "2 seats".
std::string format_count(long long number, std::string_view noun);
/// Converts the first character to upper case if it is an ASCII letter.
std::string capitalise_first(std::string text);
/// Formats as "a", "a and b" or "a, b and c".
std::string format_list(std::span<const std::string> items, std::string_view conjunction = "and");

}  // namespace hustings
