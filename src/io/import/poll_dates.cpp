#include "io/import/poll_dates.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/text.hpp"
#include "io/import/validation.hpp"

namespace hustings {
namespace {

constexpr int kHalfAYear = 183;
constexpr int kMaxDisorderDays = 31;  // by which neighbouring rows may be out of order

std::optional<int> find_year_heading(const Sheet& sheet, std::size_t row) {
  const std::string_view first = sheet.table.get_cell(row, 0);
  const auto year = first.size() == 4 && sheet.table.count_filled_cells(row) == 1
                        ? parse_grouped_integer(first)
                        : std::nullopt;
  return year >= kEarliestYear && year <= kLatestYear ? std::optional(static_cast<int>(*year)) : std::nullopt;
}

/// Positive if the rows run forwards in time, negative if backwards, and 0 if they do not show which. Years
/// on lines of their own count for more than the days between neighbouring rows.
int measure_date_direction(const Sheet& sheet) {
  int direction = 0;
  std::optional<int> previous_year;
  std::optional<Date> previous_day;
  for (std::size_t row = 0; row < sheet.get_row_count(); ++row) {
    if (const std::optional<int> year = find_year_heading(sheet, row)) {
      if (previous_year && year != previous_year) return *year - *previous_year;
      previous_year = year;
    } else if (const auto span =
                   parse_date_span(sheet.get_text(row, ColumnRole::end), DateOrder::day_first)) {
      const int gap = span->end - std::exchange(previous_day, span->end).value_or(span->end);
      if (gap != 0 && std::abs(gap) <= kHalfAYear) direction += gap > 0 ? 1 : -1;
    }
  }
  return direction;
}

/// A full date in a second date column, which gives the year of the fieldwork.
std::optional<Date> find_publication_date(const Sheet& sheet, std::size_t row) {
  for (const std::size_t column : sheet.list_columns(ColumnRole::end)) {
    for (const DateOrder order : {DateOrder::day_first, DateOrder::month_first}) {
      const auto span = parse_date_span(sheet.table.get_cell(row, column), order);
      if (span && span->has_year) return span->end;
    }
  }
  return std::nullopt;
}

}  // namespace

void PollDateReader::set_year(int year, std::optional<Date> previous) {
  year_ = year;
  is_year_given_ = true;
  previous_ = previous;
}

bool PollDateReader::consume_year_heading(std::size_t row) {
  const std::optional<int> year = find_year_heading(sheet_, row);
  if (year) set_year(*year, std::nullopt);
  return year.has_value();
}

void PollDateReader::read_dates(PollRow& read) {
  const std::size_t row = read.row;
  const ColumnRole role =
      is_missing(sheet_.get_text(row, ColumnRole::end)) ? ColumnRole::start : ColumnRole::end;
  if (const auto year = parse_grouped_integer(sheet_.get_text(row, ColumnRole::year));
      year >= kEarliestYear && year <= kLatestYear) {
    set_year(static_cast<int>(*year), std::nullopt);
  }
  if (is_missing(sheet_.get_text(row, role)))
    return sheet_.add_error(row, sheet_.find_column(ColumnRole::end), "the date is missing.");
  auto end = sheet_.read_date_span(row, role, year_);
  if (const auto published = end && !end->has_year ? find_publication_date(sheet_, row) : std::nullopt) {
    set_year(published->get_year(), published);
    end = sheet_.read_date_span(row, role, year_);
  }
  if (end && !end->has_year && previous_ && std::abs(end->end - *previous_) > kHalfAYear) {
    // The table has run on into another year, unless its order shows a long gap within one.
    const int step = end->end > *previous_ ? -1 : 1;
    if (!date_direction_) date_direction_ = measure_date_direction(sheet_);
    const bool is_near_new_year = std::abs(end->end - *previous_) > kDaysPerYear - kMaxDisorderDays;
    year_ += is_near_new_year || step * *date_direction_ >= 0 ? step : 0;
    end = sheet_.read_date_span(row, role, year_);
  }
  if (!end) return;
  read.has_year = end->has_year || is_year_given_;
  if (end->has_year && !sheet_.file.read.year) set_year(end->end.get_year(), end->end);
  previous_ = end->end;
  read.poll.end = end->end;
  read.poll.start = end->start;
  if (auto start = sheet_.read_date_span(row, ColumnRole::start, end->end.get_year())) {
    if (!start->has_year && start->start - end->end > kHalfAYear)
      start = sheet_.read_date_span(row, ColumnRole::start, end->end.get_year() - 1);
    if (start) read.poll.start = start->start;
  }
  if (read.poll.start > read.poll.end) {
    sheet_.add_error(row, sheet_.find_column(ColumnRole::end),
                     concat("it ends on ", read.poll.end.format_long(), ", before it starts on ",
                            read.poll.start.format_long(), '.'));
  }
}

void PollDateReader::assign_missing_years(std::span<PollRow> rows, Date latest) {
  std::optional<Date> newest;
  for (const PollRow& read : rows) {
    if (!read.has_year) newest = std::max(newest.value_or(read.poll.end), read.poll.end);
  }
  if (!newest) return;
  const auto add_years = [](Date date, int years) {
    const auto same_day = Date::from_civil(date.get_year() + years, date.get_month(), date.get_day());
    return same_day ? *same_day
                    : Date::from_civil(date.get_year() + years, date.get_month(), 28).value_or(date);
  };
  latest = std::min(latest, get_current_date());
  int years = latest.get_year() - newest->get_year();
  if (add_years(*newest, years) > latest) --years;
  for (PollRow& read : rows) {
    if (read.has_year) continue;
    read.poll.start = add_years(read.poll.start, years);
    read.poll.end = add_years(read.poll.end, years);
  }
  sheet_.add_warning(Sheet::kNoRow, sheet_.find_column(ColumnRole::end),
                     concat("the dates have no year, so the newest is taken to be ",
                            add_years(*newest, years).format_long(), '.'),
                     {"If it is not, give the first row's year", ReadOption::year});
}

}  // namespace hustings
