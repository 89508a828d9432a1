#include "io/table/cells.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>

#include "base/text_folding.hpp"

namespace hustings {

bool is_missing(std::string_view cell) {
  if (cell.empty()) return true;
  if (is_digit(cell.front())) return false;
  cell = strip_footnotes(cell);
  const std::string folded = fold_text(cell);
  // These initials are missing values only with their punctuation; without it they may name a party.
  if (folded == "n d" || folded == "k a" || folded == "s d" || folded == "n r") return true;
  if (folded.starts_with("w ") ? cell.contains('/') : folded.starts_with("with "))
    return true;  // counted within another party
  return folded.empty() ||
         contains_word(
             "na nan null none nil tbc tbd tba unknown missing notavailable notapplicable notasked notpolled "
             "notreported notstated notprovided notpublished notincluded notlisted nodata unavailable "
             "keineangabe "
             "nondisponible nodisponible sindatos",
             make_match_key(cell));
}

std::optional<bool> parse_flag(std::string_view cell) {
  const std::string key = make_match_key(cell);
  const auto has_prefix = [&](std::string_view word) { return key.starts_with(word); };
  if (contains_word(
          "yes y true t 1 x ✓ ✔ * elected won winner reelected successful elu elue gewahlt ja oui si", key) ||
      std::ranges::any_of(std::array{"elected", "wonun"}, has_prefix) || cell == "1.0")
    return true;
  if (is_missing(cell) ||
      contains_word("no n false f 0 loser excluded eliminated unsuccessful nein non nonelu", key) ||
      std::ranges::any_of(std::array{"lost", "notelected", "defeated"}, has_prefix) || cell == "0.0")
    return false;
  return std::nullopt;
}

std::optional<double> parse_count(std::string_view cell) {
  const auto number = parse_number(cell);
  if (!number) return std::nullopt;
  return number->ambiguous_mark != 0 ? std::round(number->value * 1000) : number->value;
}

std::optional<double> parse_leading_number(std::string_view text) {
  return parse_grouped_integer(text.substr(0, text.find_first_not_of("0123456789")));
}

double convert_percentage(double percentage) {
  const double digits = std::round(percentage * 1e10);
  return digits / 1e10 == percentage ? digits / 1e12 : percentage / 100;
}

std::string format_exact_number(double value) {
  std::array<char, 32> text{};
  for (const int digits : {15, 17}) {
    std::snprintf(text.data(), text.size(), "%.*g", digits, value);
    if (const auto read = parse_number(text.data()); read && read->value == value) break;
  }
  return text.data();
}

double parse_number_or_zero(std::string_view cell) {
  return parse_number(cell).value_or(ParsedNumber{}).value;
}

}  // namespace hustings
