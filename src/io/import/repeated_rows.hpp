#pragma once

// Tables that list a district's contenders more than once, and the column that explains why.

#include "io/import/party_rows.hpp"

namespace hustings {

/// Throws if a district has rows for several years, offices or ballots, naming the column that selects one.
void check_single_election(Sheet& sheet, const RowDistricts& districts);

struct RepeatedRows {
  bool is_widespread = false;  ///< a large part of the rows repeat an earlier row's district and contender
  std::size_t repeat_count = 0;
  std::size_t column = kNoColumn;  ///< tells the repeated rows apart
};

/// Considers the rows that have a value in `value_column`, or all of them for kNoColumn.
RepeatedRows find_repeated_rows(const Sheet& sheet, const RowDistricts& districts, std::size_t value_column);

/// Throws an error that lists the values of `column` and asks for one. `more` is appended to its message.
[[noreturn]] void throw_selection_error(const Sheet& sheet, std::size_t column, std::string_view more = "");

/// The cells of a row in those columns, as one key.
std::string join_cells(const Sheet& sheet, std::size_t row, const std::vector<std::size_t>& columns);
std::vector<std::size_t> list_columns_of_roles(const Sheet& sheet, std::initializer_list<ColumnRole> roles);

}  // namespace hustings
