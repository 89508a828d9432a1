#pragma once

#include "io/import/poll_rows.hpp"

namespace hustings {

/// Reads the fieldwork dates of a table's polls in row order, and infers the years that they omit.
class PollDateReader {
 public:
  explicit PollDateReader(Sheet& sheet)
      : sheet_(sheet),
        year_(sheet.file.read.year.value_or(2000)),
        is_year_given_(sheet.file.read.year.has_value()) {}

  /// Returns whether `row` is a year on a line of its own, which then applies to the rows below it.
  bool consume_year_heading(std::size_t row);
  void read_dates(PollRow& read);
  /// Dates that have no year were read as if from 2000. The newest belongs to the year up to `latest`.
  void assign_missing_years(std::span<PollRow> rows, Date latest);

 private:
  void set_year(int year, std::optional<Date> previous);

  Sheet& sheet_;
  int year_;
  bool is_year_given_;
  std::optional<Date> previous_;
  std::optional<int> date_direction_;
};

}  // namespace hustings
