// How a Sheet reads its cells.

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/error.hpp"
#include "base/text_folding.hpp"
#include "io/table/column_inference.hpp"
#include "io/table/sheet.hpp"

namespace hustings {
namespace {

constexpr double kMaxCellValue = 1e12;

double read_as_thousands(const ParsedNumber& number) { return std::round(number.value * 1000); }

/// A share followed by a change, a seat estimate or a note: "24 (+2)", "36.7 151" or "5% Others on 3%".
std::optional<ParsedNumber> parse_annotated_share(std::string_view cell) {
  const std::size_t end = std::min(cell.find_first_not_of("0123456789.,%"), cell.size());
  const auto share = parse_number(cell.substr(0, end));
  const std::string_view rest = trim_spaces(cell.substr(end));
  if (!share || rest.empty()) return std::nullopt;
  const bool is_complete = (share->has_percent_sign || share->decimal_mark != 0) && cell[end] == ' ';
  return is_complete || rest.starts_with('(') ? share : std::nullopt;
}

}  // namespace

bool are_percentages(const TableReadOptions& choices, std::span<const double> sums) {
  constexpr double kMostAsFractions = 2.5;  // so that a seat listed twice is reported as that
  if (!choices.shares.empty()) return choices.shares == "percent";
  int balance = 0;
  for (const double sum : sums) balance += sum > kMostAsFractions ? 1 : sum > 0 ? -1 : 0;
  return balance > 0;
}

Diagnostic Sheet::make_diagnostic(std::size_t row, std::size_t column, std::string message) const {
  Diagnostic found{
      .file = file.name, .row = row == kNoRow ? 0 : table.get_row_number(row), .message = std::move(message)};
  if (column < columns.size()) {
    found.column = columns[column].heading.empty() ? concat('#', column + 1) : columns[column].heading;
  }
  return found;
}

Diagnostic Sheet::make_diagnostic(std::size_t row, std::size_t column, const std::string& message,
                                  const Remedy& remedy) const {
  Diagnostic diagnostic = make_diagnostic(row, column, message + format_remedy(file, remedy));
  diagnostic.option = get_option_name(remedy.option);
  diagnostic.label = remedy.key;
  diagnostic.suggestion = remedy.value;
  return diagnostic;
}

void Sheet::add_warning(std::size_t row, std::size_t column, const std::string& message,
                        const Remedy& remedy) {
  Diagnostic warning = make_diagnostic(row, column, message, remedy);
  warning.is_error = false;
  diagnostics.add_diagnostic(std::move(warning));
}

void Sheet::throw_error(std::size_t column, const std::string& message, const Remedy& remedy) const {
  diagnostics.add_diagnostic(make_diagnostic(kNoRow, column, message, remedy));
  diagnostics.throw_if_errors();
  std::unreachable();
}

void Sheet::add_error(std::size_t row, std::size_t column, std::string message) {
  if (skips_invalid_rows && row != kNoRow) {
    ++skipped_row_count;
    add_warning(row, column, message + " The row is left out.");
  } else {
    diagnostics.add_diagnostic(make_diagnostic(row, column, std::move(message)));
  }
}

void Sheet::add_warning(std::size_t row, std::size_t column, std::string message) {
  Diagnostic found = make_diagnostic(row, column, std::move(message));
  found.is_error = false;
  diagnostics.add_diagnostic(std::move(found));
}

std::optional<ParsedNumber> Sheet::read_number(std::size_t row, std::size_t column) {
  const std::string_view cell = table.get_cell(row, column);
  auto read = parse_number(cell);
  if (!read && is_poll_kind(kind)) read = parse_annotated_share(cell);
  if (!read && !is_missing(cell)) add_error(row, column, concat(quote_text(cell), " is not a number."));
  if (!read || std::abs(read->value) <= kMaxCellValue) return read;
  add_error(row, column, concat(quote_text(cell), " is too large."));
  return std::nullopt;
}

char Sheet::get_decimal_mark(std::size_t column) {
  if (!file.read.decimal.empty()) return file.read.decimal == "point" ? '.' : ',';
  std::optional<char>& mark = columns[column].decimal_mark;
  for (std::size_t row = 0; row < get_row_count() && !mark; ++row) {
    const auto read = parse_number(table.get_cell(row, column));
    if (read && read->decimal_mark != 0) mark = read->decimal_mark;
  }
  return *(mark = mark.value_or(0));
}

std::optional<ParsedNumber> Sheet::read_share(std::size_t row, std::size_t column) {
  const auto read = read_number(row, column);
  if (!read || read->value >= 0) return read;
  add_error(row, column, concat(quote_text(table.get_cell(row, column)), " cannot be negative."));
  return std::nullopt;
}

std::optional<double> Sheet::read_fraction(std::size_t row, std::size_t column) {
  const auto read = read_share(row, column);
  if (!read) return std::nullopt;
  if (read->value > 100) {
    add_error(row, column, concat(quote_text(table.get_cell(row, column)), " is more than 100%."));
    return std::nullopt;
  }
  return read->has_percent_sign || read->value > 1 ? convert_percentage(read->value) : read->value;
}

std::optional<double> Sheet::read_count(std::size_t row, std::size_t column) {
  const auto read = read_share(row, column);
  if (!read) return std::nullopt;
  if (read->has_percent_sign) return convert_percentage(read->value);
  return read->ambiguous_mark != 0 && get_decimal_mark(column) != read->ambiguous_mark
             ? read_as_thousands(*read)
             : read->value;
}

std::optional<double> Sheet::read_real(std::size_t row, std::size_t column) {
  const auto read = read_number(row, column);
  if (!read) return std::nullopt;
  if (read->has_percent_sign) return convert_percentage(read->value);
  if (read->ambiguous_mark == 0) return read->value;
  const char mark = get_decimal_mark(column);
  return (mark == 0 ? '.' : mark) == read->ambiguous_mark ? read->value : read_as_thousands(*read);
}

std::optional<int> Sheet::read_integer(std::size_t row, ColumnRole role, int lowest, int highest) {
  const auto read = read_number(row, find_column(role));
  if (!read) return std::nullopt;
  const double value = read->ambiguous_mark != 0 && file.read.decimal.empty()
                           ? read_as_thousands(*read)
                           : *read_real(row, find_column(role));
  if (value == std::floor(value) && value >= lowest && value <= highest && !read->has_percent_sign)
    return static_cast<int>(value);
  add_error(row, find_column(role),
            concat(quote_text(get_text(row, role)), " must be a whole number from ", format_integer(lowest),
                   " to ", format_integer(highest), '.'));
  return std::nullopt;
}

bool Sheet::read_flag(std::size_t row, ColumnRole role) {
  const auto read = parse_flag(get_text(row, role));
  if (!read)
    add_error(row, find_column(role), concat(quote_text(get_text(row, role)), " must be yes or no."));
  return read.value_or(false);
}

std::optional<double> Sheet::read_two_party_share(std::size_t row) {
  if (!has_column(ColumnRole::two_party) && !has_column(ColumnRole::two_party_second)) return std::nullopt;
  // Some publishers write 0 for a figure that they lack.
  const double first = read_fraction(row, find_column(ColumnRole::two_party)).value_or(0);
  const double second = read_fraction(row, find_column(ColumnRole::two_party_second)).value_or(0);
  if (first == 0) return second == 0 ? std::nullopt : std::optional(1 - second);
  return second == 0 || std::abs(first + second - 1) < 1e-9 ? first : first / (first + second);
}

void Sheet::infer_date_order() {
  is_date_order_inferred_ = true;
  if (!file.read.dates.empty()) {
    date_order_ = file.read.dates == "dmy" ? DateOrder::day_first : DateOrder::month_first;
    return;
  }
  bool day_first = false;
  bool month_first = false;
  for (const ColumnRole role : {ColumnRole::start, ColumnRole::end, ColumnRole::date, ColumnRole::called,
                                ColumnRole::since, ColumnRole::declared}) {
    for (std::size_t row = 0; row < get_row_count() && has_column(role); ++row) {
      const bool as_day = parse_date_span(get_text(row, role), DateOrder::day_first).has_value();
      const bool as_month = parse_date_span(get_text(row, role), DateOrder::month_first).has_value();
      day_first = day_first || (as_day && !as_month);
      month_first = month_first || (as_month && !as_day);
    }
  }
  if (day_first != month_first) date_order_ = day_first ? DateOrder::day_first : DateOrder::month_first;
}

std::optional<DateSpan> Sheet::read_date_span(std::size_t row, ColumnRole role, int year) {
  const std::string_view cell = get_text(row, role);
  if (is_missing(cell)) return std::nullopt;
  auto read = parse_date_span(cell, DateOrder::day_first, year);
  if (const auto swapped = parse_date_span(cell, DateOrder::month_first, year); read != swapped) {
    if (!is_date_order_inferred_) infer_date_order();
    if (!date_order_ && read && swapped) {
      diagnostics.add_diagnostic(
          make_diagnostic(row, find_column(role),
                          concat(quote_text(cell), " could be ", read->end.format_long(), " or ",
                                 swapped->end.format_long(), '.'),
                          {"Say which", ReadOption::dates, "", "dmy", "mdy"}));
      date_order_ = DateOrder::day_first;  // so that it is said once
    }
    if (date_order_ ? *date_order_ == DateOrder::month_first : !read) read = swapped;
  }
  if (!read) {
    const bool is_optional =
        role == ColumnRole::declared || kind == TableKind::rival || kind == TableKind::odds;
    add_error(row, find_column(role),
              concat(quote_text(cell), " is not a date.",
                     is_optional ? format_remedy(file, {"Leave the column out", ReadOption::columns,
                                                        columns[find_column(role)].heading, "ignore"})
                                 : ""));
  }
  return read;
}

std::optional<Date> Sheet::read_date(std::size_t row, ColumnRole role) {
  const auto read = read_date_span(row, role);
  if (!read) return std::nullopt;
  if (read->has_year) return read->end;
  add_error(row, find_column(role), concat(quote_text(get_text(row, role)), " has no year."));
  return std::nullopt;
}

}  // namespace hustings
