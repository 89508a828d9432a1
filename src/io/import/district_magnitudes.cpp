#include "io/import/district_magnitudes.hpp"

#include <algorithm>
#include <set>

#include "base/rows.hpp"
#include "base/text.hpp"
#include "base/text_folding.hpp"
#include "io/import/validation.hpp"
#include "io/table/row_labels.hpp"

namespace hustings {
namespace {

/// The column of levelling seats that another of seats includes, or kNoColumn.
std::size_t find_levelling_column(const Sheet& sheet) {
  for (const std::size_t column : sheet.list_columns(ColumnRole::none)) {
    const std::string key = make_match_key(sheet.columns[column].heading);
    if (std::ranges::any_of(split_text("levelling leveling utjevning utjamning tillaegs", ' '),
                            [&](std::string_view stem) { return key.contains(stem); }))
      return column;
  }
  return kNoColumn;
}

/// The weight's column or one such as "Seats", or else all such as "Red seats".
std::vector<std::size_t> list_seat_count_columns(const Sheet& sheet) {
  if (sheet.has_column(ColumnRole::weight)) return {sheet.find_column(ColumnRole::weight)};
  std::vector<std::size_t> list_columns;
  std::set<std::string> names;
  for (std::size_t column = 0; column < sheet.columns.size(); ++column) {
    const SheetColumn& it = sheet.columns[column];
    if (!it.is_numeric || it.is_user_assigned) continue;
    if (it.role == ColumnRole::none && is_seat_count_heading(it.heading)) return {column};
    const QualifiedHeading heading = split_qualified_heading(it.heading);
    if (!is_seat_count_heading(heading.undated_qualifiers) || is_summary_heading(it.heading)) continue;
    // A list with several such columns has its seats at several elections.
    if (!names.insert(heading.name).second && heading.qualifiers != heading.undated_qualifiers) return {};
    list_columns.push_back(column);
  }
  if (list_columns.size() < 2 || sheet.has_column(ColumnRole::party)) list_columns.clear();
  return list_columns;
}

}  // namespace

bool read_magnitudes(Sheet& sheet, const RowDistricts& districts, ElectionDefinition& definition) {
  const std::vector<std::size_t> columns = list_seat_count_columns(sheet);
  if (columns.empty()) return false;
  const std::size_t levelling_column = find_levelling_column(sheet);
  std::vector<std::vector<double>> counts(definition.districts.size());
  for (std::size_t row = 0; row < districts.size(); ++row) {
    if (!districts[row] || is_summary_label(sheet.get_text(row, ColumnRole::party))) continue;
    for (const std::size_t column : columns) {
      if (const auto count = sheet.read_count(row, column))
        counts[*districts[row]].push_back(
            *count - (columns.size() == 1 ? sheet.read_count(row, levelling_column).value_or(0) : 0));
    }
  }
  const bool is_by_list =
      columns.size() > 1 || std::ranges::any_of(counts, [](const std::vector<double>& values) {
        return std::ranges::adjacent_find(values, std::not_equal_to()) != values.end();
      });
  // The sums may include levelling seats.
  const bool is_usable = !is_by_list || definition.system.lists->levelling_seats == 0 ||
                         (levelling_column != kNoColumn && columns.size() == 1);
  for (const std::size_t column : columns)
    sheet.set_role(column, is_usable ? ColumnRole::weight : ColumnRole::ignore);
  if (!is_by_list || !is_usable) return false;
  for (DistrictIndex index; index < counts.size(); ++index)
    definition.districts[index].seat_count =
        static_cast<int>(std::clamp<double>(compute_sum(counts[index]), 1, kMaxSeatCount));
  return true;
}

}  // namespace hustings
