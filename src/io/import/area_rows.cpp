// Rows that leave their district implicit, or that are about a larger area.

#include <algorithm>
#include <cmath>

#include "base/rows.hpp"
#include "base/text.hpp"
#include "base/text_folding.hpp"
#include "io/import/district_keys.hpp"
#include "io/table/column_inference.hpp"
#include "io/table/row_labels.hpp"

namespace hustings {
namespace {

/// Adjacent rows with one label.
struct AreaRun {
  std::size_t first_row = 0;
  std::size_t end_row = 0;
  double votes = 0;
  bool is_aggregate = false;
};

/// The votes column, or in a wide table the column with the largest sum.
std::size_t find_additive_column(const Sheet& sheet, std::size_t key) {
  if (sheet.has_column(ColumnRole::party)) return sheet.find_column(ColumnRole::votes);
  std::size_t best = kNoColumn;
  double largest_sum = 0;
  for (std::size_t column = 0; column < sheet.columns.size(); ++column) {
    const SheetColumn& it = sheet.columns[column];
    if (column == key || !it.is_numeric || it.role == ColumnRole::code || is_metadata_heading(it.heading))
      continue;
    double sum = 0;
    for (std::size_t row = 0; row < std::min<std::size_t>(sheet.get_row_count(), 20); ++row)
      sum += parse_count(sheet.table.get_cell(row, column)).value_or(0);
    if (sum > largest_sum) best = column;
    largest_sum = std::max(largest_sum, sum);
  }
  return best;
}

/// The number of runs beside `index`, in the direction `step`, that sum to its votes; 0 if none do. The sum
/// is over districts up to the next aggregate, or else over all districts on that side.
std::size_t count_summed_runs(const std::vector<AreaRun>& runs, std::size_t index, std::size_t step) {
  double sum = 0;
  std::size_t count = 0;
  double largest_part = 0;
  for (std::size_t other = index + step; other < runs.size() && sum < runs[index].votes; other += step) {
    if (runs[other].is_aggregate || runs[other].votes == 0) continue;
    sum += runs[other].votes;
    largest_part = std::max(largest_part, runs[other].votes);
    ++count;
  }
  // Equal parts are nominal sizes, one of which may well be a multiple of another.
  const bool are_equal = sum == largest_part * static_cast<double>(count);
  return sum == runs[index].votes && count >= 2 && !are_equal ? count : 0;
}

bool has_seat_counts(const SheetColumn& column) {
  return column.is_numeric && (column.role == ColumnRole::weight || is_seat_count_heading(column.heading));
}

/// Whether `row` has the sum of the other rows' seats, and in each other column their sum or a value within
/// their range, as the nation has in a table of percentages.
bool is_national_row(const Sheet& sheet, std::size_t key, std::size_t row) {
  bool has_seat_sum = false;
  for (std::size_t column = 0; column < sheet.columns.size(); ++column) {
    const SheetColumn& it = sheet.columns[column];
    const auto value = parse_number(sheet.table.get_cell(row, column));
    if (column == key || !it.is_numeric || !value) continue;
    std::vector<double> others;
    for (std::size_t other = 0; other < sheet.get_row_count(); ++other) {
      if (other != row) others.push_back(parse_number_or_zero(sheet.table.get_cell(other, column)));
    }
    const bool is_sum = value->value == compute_sum(others);
    if (has_seat_counts(it)) {
      if (!is_sum) return false;
      has_seat_sum = true;
    } else if (!is_sum && value->value <= kMaxPercentageTotal &&
               (value->value < std::ranges::min(others) || value->value > std::ranges::max(others))) {
      return false;
    }
  }
  return has_seat_sum;
}

/// Removes the first or last row of a wide table if is_national_row. Returns whether it did.
bool remove_national_row(Sheet& sheet, std::size_t key) {
  constexpr std::size_t kMinRowCount = 5;
  if (sheet.has_column(ColumnRole::party) || sheet.get_row_count() < kMinRowCount ||
      std::ranges::none_of(sheet.columns, has_seat_counts))
    return false;
  for (const std::size_t row : {sheet.get_row_count() - 1, 0UZ}) {
    const std::string_view label = sheet.table.get_cell(row, key);
    if (sheet.names.districts.find_item(label).item || is_total_label(label) ||
        !is_national_row(sheet, key, row))
      continue;
    sheet.add_warning(
        Sheet::kNoRow, key,
        concat("passed over ", quote_text(label), ", whose seats are the sum of the other rows."));
    sheet.table.keep_rows([&](std::size_t other) { return other != row; });
    return true;
  }
  return false;
}

}  // namespace

void select_district_level(Sheet& sheet) {
  const std::size_t column = sheet.find_column(ColumnRole::level);
  if (column == kNoColumn) return;
  const std::vector<std::string_view> levels = sheet.sample_values(column, 20);
  if (levels.size() < 2) return;
  const auto level = std::ranges::find_if(levels, [&](std::string_view value) {
    return infer_heading_role(value, sheet.kind).role == ColumnRole::seat && make_match_key(value) != "state";
  });
  if (level == levels.end()) {
    sheet.throw_error(
        column, concat("has rows for several kinds of area: ", format_quoted_list(levels), '.'),
        {"Select the seats", ReadOption::where, sheet.columns[column].heading, std::string(levels.front())});
  }
  sheet.table.keep_rows([&](std::size_t row) { return sheet.table.get_cell(row, column) == *level; });
}

void fill_district_labels(Sheet& sheet, std::size_t key) {
  CellTable& table = sheet.table;
  if (!sheet.has_column(ColumnRole::party) || sheet.get_row_count() == 0 || table.get_cell(0, key).empty())
    return;
  std::size_t blank_count = 0;
  for (std::size_t row = 1; row < sheet.get_row_count(); ++row) {
    const std::string_view label = table.get_cell(row, key);
    if (!label.empty() && label == table.get_cell(row - 1, key)) return;
    blank_count += label.empty() ? 1 : 0;
  }
  if (3 * blank_count < sheet.get_row_count()) return;
  std::vector<std::size_t> columns = {key};
  for (const ColumnRole role : {ColumnRole::seat, ColumnRole::code, ColumnRole::region}) {
    for (const std::size_t column : sheet.list_columns(role)) columns.push_back(column);
  }
  std::vector<bool> is_title(sheet.get_row_count());
  for (std::size_t row = 0; row < sheet.get_row_count(); ++row) {
    is_title[row] = table.count_filled_cells(row) == 1;
    for (const std::size_t column : columns) {
      if (row > 0 && table.get_cell(row, column).empty())
        table.set_cell_view(row, column, table.get_cell(row - 1, column));
    }
  }
  table.keep_rows([&](std::size_t row) { return !is_title[row]; });
}

void remove_aggregate_rows(Sheet& sheet, std::size_t key) {
  constexpr std::size_t kMaxRowsSearched = 100'000;
  constexpr double kMinAggregateVotes = 1000;
  if (!is_result_kind(sheet.kind) || sheet.get_row_count() > kMaxRowsSearched ||
      remove_national_row(sheet, key) || sheet.has_column(ColumnRole::weight))
    return;
  const std::size_t column = find_additive_column(sheet, key);
  std::vector<AreaRun> runs;
  for (std::size_t row = 0; row < sheet.get_row_count() && column != kNoColumn; ++row) {
    if (row == 0 || sheet.table.get_cell(row, key) != sheet.table.get_cell(row - 1, key))
      runs.push_back({.first_row = row});
    runs.back().end_row = row + 1;
    runs.back().votes += parse_count(sheet.table.get_cell(row, column)).value_or(0);
  }
  if (runs.size() > kMaxDistricts) return;
  const auto get_label = [&](std::size_t index) { return sheet.table.get_cell(runs[index].first_row, key); };
  std::vector<std::string_view> labels;
  std::size_t covered_count = 0;
  for (const std::size_t step :
       {kNoColumn, std::size_t{1}}) {  // totals that follow their parts, then those that precede them
    for (std::size_t position = 0; position < runs.size(); ++position) {
      const std::size_t index = step == 1 ? runs.size() - 1 - position : position;
      if (runs[index].is_aggregate || runs[index].votes < kMinAggregateVotes ||
          sheet.names.districts.find_item(get_label(index)).item)
        continue;
      const std::size_t count = count_summed_runs(runs, index, step);
      // Round totals agree by chance, and a state that elects by district as well is a district itself.
      if (count == 0 || (count < 5 && std::fmod(runs[index].votes, 10) == 0) ||
          (!get_label(index).empty() && get_label(index + step).starts_with(get_label(index))))
        continue;
      runs[index].is_aggregate = true;
      labels.push_back(get_label(index));
      covered_count += count;
    }
  }
  // Real subtotals cover the table; a few sums that agree are coincidence.
  if (labels.empty() || 10 * covered_count < 8 * (runs.size() - labels.size())) return;
  std::vector<bool> is_aggregate(sheet.get_row_count());
  for (const AreaRun& run : runs)
    std::fill(is_aggregate.begin() + run.first_row, is_aggregate.begin() + run.end_row, run.is_aggregate);
  sheet.add_warning(
      Sheet::kNoRow, key,
      concat("passed over ", format_quoted_list(labels), ", whose votes are the sum of other rows."));
  sheet.table.keep_rows([&](std::size_t row) { return !is_aggregate[row]; });
}

}  // namespace hustings
