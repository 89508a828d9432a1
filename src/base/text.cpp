#include "base/text.hpp"

#include <array>
#include <cmath>
#include <cstdio>

#include "base/probability_rounding.hpp"

namespace hustings {

std::string format_fixed(double value, int decimals) {
  if (std::isnan(value)) return "-";
  if (std::isinf(value)) return value > 0 ? "infinite" : "-infinite";
  std::array<char, 400> digits{};
  std::snprintf(digits.data(), digits.size(), "%.*f", decimals, value);
  const std::string text = digits.data();
  const bool negative_zero = text.front() == '-' && text.find_first_not_of("-0.") == std::string::npos;
  return negative_zero ? text.substr(1) : text;
}

std::string format_signed(double value, int decimals) {
  const std::string text = format_fixed(value, decimals);
  return text.front() == '-' ? text : "+" + text;
}

int count_percent_decimals(double fraction) {
  const long basis_points = std::lround(10'000 * fraction);
  return basis_points % 100 == 0 ? 0 : basis_points % 10 == 0 ? 1 : 2;
}

std::string format_percent(double fraction, int decimals) {
  return format_fixed(100 * fraction, decimals) + "%";
}

std::string format_integer(long long number) {
  std::string text = std::to_string(number);
  const std::size_t first = number < 0 ? 1 : 0;
  for (std::size_t end = text.size(); end > first + 3; end -= 3) text.insert(end - 3, ",");
  return text;
}

std::string format_probability(double probability) {
  const int count = round_to_hundredths(probability);
  if (count == kOverNinetyNineInHundred) return "over 99 in 100";
  return count == kUnderOneInHundred ? "under 1 in 100" : concat(count, " in 100");
}

long long round_reciprocal(double probability) {
  const double reciprocal = 1 / probability;
  const double step = std::pow(10.0, std::fmax(0.0, std::floor(std::log10(reciprocal)) - 1));
  return std::llround(std::round(reciprocal / step) * step);
}

std::string format_count(long long number, std::string_view noun) {
  return concat(format_integer(number), ' ', noun, number == 1 ? "" : "s");
}

std::string capitalise_first(std::string text) {
  if (!text.empty() && text[0] >= 'a' && text[0] <= 'z') text[0] = static_cast<char>(text[0] - 'a' + 'A');
  return text;
}

std::string format_list(std::span<const std::string> items, std::string_view conjunction) {
  std::string text;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (i > 0) text += i + 1 == items.size() ? concat(' ', conjunction, ' ') : ", ";
    text += items[i];
  }
  return text;
}

}  // namespace hustings
