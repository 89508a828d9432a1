#include "base/number_parsing.hpp"

#include <array>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <utility>

#include "base/strings.hpp"

namespace hustings {
namespace {

constexpr std::size_t kMaxNumberLength = 48;

bool consume_prefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text = trim_spaces(text.substr(prefix.size()));
  return true;
}

/// Digits, and the marks between them, each with the number of digits that precede it.
struct DigitSequence {
  std::array<char, kMaxNumberLength> digits{};
  std::array<char, kMaxNumberLength> marks{};
  std::array<std::uint8_t, kMaxNumberLength> before{};
  std::size_t size = 0;
  std::size_t mark_count = 0;
};

DigitSequence consume_digits(std::string_view& text) {
  DigitSequence read;
  while (!text.empty()) {
    const char letter = text.front();
    if (is_digit(letter)) {
      read.digits[read.size++] = letter;
      text.remove_prefix(1);
      continue;
    }
    const bool mark = letter == '.' || letter == ',';
    if (mark) {
      text.remove_prefix(1);
    } else if (!consume_prefix(text, " ") && !consume_prefix(text, "\u00A0") &&
               !consume_prefix(text, "\u202F") && !consume_prefix(text, "\u2009") &&
               !consume_prefix(text, "'") && !consume_prefix(text, "\u2019")) {
      break;
    }
    read.marks[read.mark_count] = mark ? letter : ' ';
    read.before[read.mark_count++] = static_cast<std::uint8_t>(read.size);
  }
  return read;
}

/// The digits times a power of ten, correctly rounded.
double scale_digits(const DigitSequence& read, int exponent) {
  constexpr int kExactDigits = 15;
  if (read.size > kExactDigits || exponent > 0 || exponent < -kExactDigits) {
    return std::strtod((std::string(read.digits.data(), read.size) + 'e' + std::to_string(exponent)).c_str(),
                       nullptr);
  }
  double whole = 0;
  double power = 1;
  for (std::size_t i = 0; i < read.size; ++i) whole = whole * 10 + (read.digits[i] - '0');
  for (; exponent < 0; ++exponent) power *= 10;
  return whole / power;
}

/// Sorts the marks into groups of thousands and one decimal mark. Returns the number of decimal places.
std::optional<int> classify_digit_marks(const DigitSequence& read, ParsedNumber& number) {
  if (read.mark_count == 0) return 0;
  const std::size_t last = read.mark_count - 1;
  const char mark = read.marks[last];
  const bool decimal = mark != ' ' && (last == 0 || read.marks[0] != mark);
  const std::size_t groups = decimal ? last : last + 1;
  const bool could_group = read.before[0] >= 1 && read.before[0] <= 3 && read.digits[0] != '0';
  for (std::size_t i = 0; i < groups; ++i) {
    const std::size_t length = (i == last ? read.size : read.before[i + 1]) - read.before[i];
    const bool lakh = length == 2 && i + 1 < groups;
    if (!could_group || read.marks[i] != read.marks[0] || (length != 3 && !lakh)) return std::nullopt;
  }
  if (!decimal) {
    if (mark != ' ') number.decimal_mark = mark == '.' ? ',' : '.';
    return 0;
  }
  const int places = static_cast<int>(read.size - read.before[last]);
  (last == 0 && could_group && places == 3 ? number.ambiguous_mark : number.decimal_mark) = mark;
  return places;
}

std::optional<int> parse_exponent(std::string_view text) {
  if (text.empty()) return 0;
  if (!consume_prefix(text, "e") && !consume_prefix(text, "E")) return std::nullopt;
  const bool negative = consume_prefix(text, "-");
  if (!negative) consume_prefix(text, "+");
  if (text.empty() || text.size() > 3) return std::nullopt;
  int exponent = 0;
  for (const char digit : text) {
    if (!is_digit(digit)) return std::nullopt;
    exponent = exponent * 10 + (digit - '0');
  }
  return negative ? -exponent : exponent;
}

}  // namespace

std::string_view strip_footnotes(std::string_view cell) {
  while (!cell.empty() && !is_digit(cell.back())) {
    const std::size_t bracket = cell.ends_with(']') ? cell.rfind('[') : std::string_view::npos;
    if (bracket != std::string_view::npos) {
      cell = cell.substr(0, bracket);
    } else if (cell.ends_with('*')) {
      cell.remove_suffix(1);
    } else if (cell.ends_with("†") || cell.ends_with("‡")) {
      cell.remove_suffix(std::string_view("†").size());
    } else {
      break;
    }
    cell = trim_spaces(cell);
  }
  return cell;
}

std::optional<ParsedNumber> parse_number(std::string_view cell) {
  cell = strip_footnotes(cell);
  if (cell.empty() || cell.size() >= kMaxNumberLength) return std::nullopt;
  ParsedNumber number;
  bool under = false;
  bool over = false;
  bool negative = false;
  if (!is_digit(cell.front())) {
    under = consume_prefix(cell, "<");
    over = !under && consume_prefix(cell, ">");
    if (!consume_prefix(cell, "~") && !consume_prefix(cell, "c.") && !consume_prefix(cell, "$") &&
        !consume_prefix(cell, "£"))
      consume_prefix(cell, "≈");
    negative = consume_prefix(cell, "-") || consume_prefix(cell, "\u2212") || consume_prefix(cell, "\u2013");
    if (!negative) consume_prefix(cell, "+");
  }
  if (cell.ends_with('%')) {
    number.has_percent_sign = true;
    cell = trim_spaces(cell.substr(0, cell.size() - 1));
  }
  const DigitSequence read = consume_digits(cell);
  const auto places = classify_digit_marks(read, number);
  const auto exponent = parse_exponent(cell);
  if (read.size == 0 || !places || !exponent) return std::nullopt;
  if (number.ambiguous_mark != 0 && (number.has_percent_sign || !cell.empty()))
    number.decimal_mark = std::exchange(number.ambiguous_mark, 0);
  number.value = scale_digits(read, *exponent - *places) * (negative ? -1 : 1);
  if (under) number.value /= 2;
  if (over && number.value < 100)
    number.value = (number.value + (number.has_percent_sign || number.value > 1 ? 100 : 1)) / 2;
  return std::isfinite(number.value) ? std::optional(number) : std::nullopt;
}

std::optional<double> parse_grouped_integer(std::string_view text) {
  text = trim_spaces(text);
  if (text.size() >= kMaxNumberLength) return std::nullopt;
  ParsedNumber number;
  const DigitSequence read = consume_digits(text);
  const auto decimal_places = classify_digit_marks(read, number);
  if (read.size == 0 || !text.empty() || (decimal_places != 0 && number.ambiguous_mark == 0))
    return std::nullopt;
  return scale_digits(read, 0);
}

}  // namespace hustings
