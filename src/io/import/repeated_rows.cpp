#include "io/import/repeated_rows.hpp"

#include <algorithm>
#include <unordered_map>

#include "base/text.hpp"
#include "base/text_folding.hpp"
#include "io/table/column_inference.hpp"
#include "io/table/row_labels.hpp"

namespace hustings {

std::string join_cells(const Sheet& sheet, std::size_t row, const std::vector<std::size_t>& columns) {
  std::string key;
  for (const std::size_t column : columns) key.append(sheet.table.get_cell(row, column)) += '\t';
  return key;
}

std::vector<std::size_t> list_columns_of_roles(const Sheet& sheet, std::initializer_list<ColumnRole> roles) {
  std::vector<std::size_t> columns;
  for (const ColumnRole role : roles) {
    for (const std::size_t column : sheet.list_columns(role)) columns.push_back(column);
  }
  return columns;
}

void throw_selection_error(const Sheet& sheet, std::size_t column, std::string_view more) {
  const std::vector<std::string_view> values = sheet.sample_values(column, 100);
  const bool is_year = parse_count(values.back()) >= kEarliestYear;
  sheet.throw_error(
      column,
      concat(is_poll_kind(sheet.kind) ? "there are polls" : "a seat has rows", " for more than one of ",
             format_quoted_list(values), '.', more),
      {"Select one", ReadOption::where,
       sheet.columns[column].heading.empty() ? concat('#', column + 1) : sheet.columns[column].heading,
       std::string(is_year ? values.back() : values.front())});
}

void check_single_election(Sheet& sheet, const RowDistricts& districts) {
  for (const std::size_t column : sheet.list_columns(ColumnRole::election)) {
    std::vector<std::string_view> first_values(sheet.names.contest.districts.size());
    for (std::size_t row = 0; row < districts.size(); ++row) {
      const std::string_view value = sheet.table.get_cell(row, column);
      if (!districts[row] || value.empty()) continue;
      std::string_view& first = first_values[*districts[row]];
      if (first.empty()) first = value;
      if (first != value && make_match_key(first) != make_match_key(value))
        throw_selection_error(sheet, column);
    }
  }
}

RepeatedRows find_repeated_rows(const Sheet& sheet, const RowDistricts& districts, std::size_t value_column) {
  constexpr std::size_t kSampledDistrictCount = 1000;
  constexpr std::size_t kMaxSampledRows = 50'000;
  const std::vector<std::size_t> key_columns =
      sheet.has_column(ColumnRole::party)
          ? list_columns_of_roles(
                sheet, {ColumnRole::party, ColumnRole::candidate, ColumnRole::identity, ColumnRole::subarea,
                        ColumnRole::stage, ColumnRole::round, ColumnRole::bookmaker})
          : list_columns_of_roles(
                sheet, {ColumnRole::subarea, ColumnRole::stage, ColumnRole::round, ColumnRole::bookmaker});
  std::unordered_map<std::string, std::size_t> first_rows;
  std::vector<std::size_t> difference_counts(sheet.columns.size());
  RepeatedRows repeats;
  std::size_t row_count = 0;
  for (std::size_t row = 0; row < districts.size() && row_count < kMaxSampledRows; ++row) {
    if (!districts[row] || *districts[row] >= kSampledDistrictCount) continue;
    if (value_column != kNoColumn && sheet.table.get_cell(row, value_column).empty()) continue;
    if (sheet.has_column(ColumnRole::party) && !is_personal_name(sheet.get_text(row, ColumnRole::party)))
      continue;
    ++row_count;
    const auto [first, is_new] =
        first_rows.try_emplace(concat(districts[row]->value, '\t', join_cells(sheet, row, key_columns)), row);
    if (is_new) continue;
    ++repeats.repeat_count;
    for (std::size_t column = 0; column < sheet.columns.size(); ++column)
      difference_counts[column] +=
          sheet.table.get_cell(row, column) != sheet.table.get_cell(first->second, column) ? 1 : 0;
  }
  repeats.is_widespread = repeats.repeat_count >= 2 && 10 * repeats.repeat_count >= 3 * row_count;
  // Of the columns that differ in nearly every repeat, the explanation is the one with the fewest values.
  std::size_t fewest_values =
      std::min<std::size_t>(row_count, 2000) / (sheet.has_column(ColumnRole::party) ? 2 : 1) + 1;
  for (std::size_t column = 0; column < sheet.columns.size() && repeats.is_widespread; ++column) {
    const SheetColumn& it = sheet.columns[column];
    const bool is_unclaimed = it.role == ColumnRole::none || it.role == ColumnRole::name ||
                              it.role == ColumnRole::region ||
                              (it.role == ColumnRole::ignore && !it.is_numeric);
    if (!is_unclaimed || 10 * difference_counts[column] < 9 * repeats.repeat_count) continue;
    const std::size_t value_count = sheet.sample_values(column, fewest_values).size();
    if (value_count == 0 || value_count >= fewest_values || (it.is_numeric && 2 * value_count > row_count))
      continue;
    fewest_values = value_count;
    repeats.column = column;
  }
  return repeats;
}

}  // namespace hustings
