#include "io/import/count_status.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "base/text.hpp"
#include "base/text_folding.hpp"

namespace hustings {
namespace {

constexpr std::string_view kCountingUnits =
    "precincts polls stations places booths boxes districts wards mesas";

/// The fraction in "34/40" or "34 of 40".
std::optional<double> parse_ratio(std::string_view cell) {
  for (const std::string_view separator : {"/", " of "}) {
    const std::size_t index = cell.find(separator);
    if (index == std::string_view::npos) continue;
    const auto part = parse_grouped_integer(trim_spaces(cell.substr(0, index)));
    const auto whole = parse_grouped_integer(trim_spaces(cell.substr(index + separator.size())));
    if (part && whole > 0) return *part / *whole;
  }
  return std::nullopt;
}

/// The unread columns whose heading has one of `words`.
std::vector<std::size_t> list_unread_columns(const Sheet& sheet, std::string_view words) {
  std::vector<std::size_t> columns = sheet.list_columns(ColumnRole::none);
  std::erase_if(columns, [&](std::size_t column) {
    return !contains_any_word(words, fold_text(separate_heading_words(sheet.columns[column].heading)));
  });
  return columns;
}

/// A column of precincts or the like, of which each figure in `counted_column` could be a whole number.
/// Unless that column `names_units`, it may hold shares, and so needs a column that is headed as their total.
std::size_t find_unit_total_column(const Sheet& sheet, std::size_t counted_column, bool names_units) {
  for (const std::size_t column : list_unread_columns(sheet, kCountingUnits)) {
    const auto is_part = [&](std::size_t row) {
      const double part = parse_count(sheet.table.get_cell(row, counted_column)).value_or(0);
      return part == std::floor(part) &&
             part <= parse_count(sheet.table.get_cell(row, column)).value_or(part);
    };
    if (sheet.columns[column].is_numeric &&
        (names_units || fold_text(sheet.columns[column].heading).contains("total")) &&
        std::ranges::all_of(std::views::iota(0UZ, sheet.get_row_count()), is_part))
      return column;
  }
  return kNoColumn;
}

}  // namespace

CountStatusReader::CountStatusReader(Sheet& sheet)
    : sheet_(sheet),
      flag_columns_(
          list_unread_columns(sheet, "called complete completed finished certified official final")) {
  std::erase_if(flag_columns_, [&](std::size_t column) {
    return fold_text(sheet.columns[column].heading).contains("recount");
  });
  for (const std::size_t other : list_unread_columns(sheet, kCountingUnits)) {
    if (!sheet.has_column(ColumnRole::counted) && parse_ratio(sheet.table.get_cell(0, other)))
      sheet.set_role(other, ColumnRole::counted);
  }
  const std::size_t column = sheet.find_column(ColumnRole::counted);
  if (column == kNoColumn) return;
  flag_columns_.push_back(column);
  const std::string heading = fold_text(separate_heading_words(sheet.columns[column].heading));
  double largest = 0;
  bool has_fractions = false;
  for (std::size_t row = 0; row < sheet.get_row_count(); ++row) {
    const auto number = parse_number(sheet.table.get_cell(row, column));
    if (!number || number->has_percent_sign) continue;
    largest = std::max(largest, number->value);
    has_fractions = has_fractions || number->value != std::floor(number->value);
  }
  const bool is_percentage = heading.contains("pct") || heading.contains("percent");
  scale_ = largest > 1 || (is_percentage && sheet.get_decimal_mark(column) == 0) ? 100 : 1;
  is_unit_unknown_ = scale_ == 1 && !has_fractions;
  if (is_percentage) return;
  const bool names_units = contains_any_word(kCountingUnits, heading);
  total_column_ = find_unit_total_column(sheet, column, names_units);
  if (names_units) scale_ = 0;
}

CountStatus CountStatusReader::read_status(std::size_t row) const {
  const std::string folded = fold_text(sheet_.get_text(row, ColumnRole::status));
  if (contains_any_word(
          "counting partial progress incomplete interim pending leading ahead projected called call estimate "
          "recount recounting undeclared awaiting ongoing early not no n false 0 zwischenergebnis",
          folded))
    return CountStatus::counting;
  return contains_any_word(
             "declared final complete completed result official certified confirmed finished done elected "
             "yes y true 1 endgultig",
             folded)
             ? CountStatus::declared
             : CountStatus::unknown;
}

CountStatus CountStatusReader::read_live_status(std::size_t row) const {
  if (const CountStatus status = read_status(row); status != CountStatus::unknown) return status;
  const auto is_denied = [&](std::size_t column) {
    const std::string_view cell = sheet_.table.get_cell(row, column);
    return !is_missing(cell) && parse_flag(cell) == false;
  };
  const bool is_provisional =
      contains_any_word("preliminary provisional unofficial live running open close tossup",
                        fold_text(sheet_.get_text(row, ColumnRole::status)));
  return is_provisional || std::ranges::any_of(flag_columns_, is_denied) ? CountStatus::counting
                                                                         : CountStatus::unknown;
}

std::optional<double> CountStatusReader::read_counted_fraction(std::size_t row,
                                                               std::span<const CandidateVotes> votes,
                                                               std::span<const CandidateVotes> last_votes) {
  constexpr double kMinTurnoutRatio = 0.3;
  const std::string_view cell = sheet_.get_text(row, ColumnRole::counted);
  if (is_missing(cell)) return std::nullopt;
  if (cell == "1" && is_unit_unknown_ && total_column_ == kNoColumn && !are_shares(votes) &&
      sum_votes(votes) < kMinTurnoutRatio * sum_votes(last_votes))
    return std::nullopt;
  std::optional<double> fraction = parse_ratio(cell);
  if (const auto number = parse_number(cell)) {
    const double total = number->has_percent_sign
                             ? 100
                             : parse_count(sheet_.table.get_cell(row, total_column_)).value_or(scale_);
    if (total == 0) return std::nullopt;
    fraction = number->value / total;
  } else if (const auto flag = parse_flag(cell)) {
    return *flag ? std::optional(1.0) : std::nullopt;
  }
  if (fraction >= 0 && fraction <= 1) return fraction;
  sheet_.add_error(row, sheet_.find_column(ColumnRole::counted),
                   concat(quote_text(cell), " is not a share counted, such as 85% or 34/40."));
  return std::nullopt;
}

}  // namespace hustings
