#include "io/import/district_column.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/error.hpp"
#include "base/text_folding.hpp"
#include "io/import/district_keys.hpp"
#include "io/table/row_labels.hpp"

namespace hustings {
namespace {

constexpr std::size_t kDistrictSampleSize = 300;

bool is_possible_district_column(const SheetColumn& column) {
  const bool unclaimed =
      column.role == ColumnRole::none || column.role == ColumnRole::region || column.role == ColumnRole::name;
  return !column.is_blank && (column.role == ColumnRole::seat || column.role == ColumnRole::code ||
                              (unclaimed && !column.is_user_assigned));
}

std::size_t find_name_column(const Sheet& sheet) {
  return sheet.find_column(sheet.has_column(ColumnRole::candidate) ? ColumnRole::candidate
                                                                   : ColumnRole::name);
}

/// Whether the column divides a long table as districts do: several rows each, and one candidate for most
/// parties.
bool groups_candidates(const Sheet& sheet, std::size_t column) {
  const std::size_t row_count = std::min<std::size_t>(sheet.get_row_count(), 5000);
  const std::size_t name_column = find_name_column(sheet);
  std::set<std::string_view> labels;
  std::map<std::pair<std::string_view, std::string_view>, std::string_view> first_names;
  std::size_t repeat_count = 0;
  for (std::size_t row = 0; row < row_count; ++row) {
    const std::string_view label = *labels.insert(sheet.table.get_cell(row, column)).first;
    const std::string_view party = sheet.get_text(row, ColumnRole::party);
    const std::string_view name = sheet.table.get_cell(row, name_column);
    const auto [first, is_new] = first_names.try_emplace({label, party}, name);
    if (!is_new && (name.empty() || name != first->second) && is_personal_name(party)) ++repeat_count;
  }
  return 2 * row_count >= 3 * labels.size() && 100 * repeat_count <= 15 * row_count;
}

}  // namespace

std::size_t count_named_districts(const Sheet& sheet, std::size_t column, const LabelMatcher& seats) {
  return std::ranges::count_if(sheet.sample_values(column, kDistrictSampleSize),
                               [&](std::string_view cell) { return seats.find_item(cell).item.has_value(); });
}

std::vector<std::size_t> list_district_column_candidates(const Sheet& sheet) {
  std::vector<std::size_t> found;
  for (const bool figures : {false, true}) {
    for (const ColumnRole role :
         {ColumnRole::seat, ColumnRole::code, ColumnRole::name, ColumnRole::none, ColumnRole::region}) {
      for (const std::size_t column : sheet.list_columns(role)) {
        const SheetColumn& it = sheet.columns[column];
        if (!is_possible_district_column(it) ||
            (it.is_numeric && role != ColumnRole::seat && role != ColumnRole::code) != figures)
          continue;
        if (!figures || found.empty() || column == 0)
          found.insert(it.is_user_assigned ? found.begin() : found.end(), column);
      }
    }
  }
  return found;
}

std::size_t select_district_column(const Sheet& sheet) {
  const std::vector<std::size_t> columns = list_district_column_candidates(sheet);
  if (columns.empty()) sheet.require_column({ColumnRole::seat});
  if (columns.empty()) throw_input_error(sheet.file.name, " has no seats beneath its headings.");
  const std::size_t code = sheet.find_column(ColumnRole::code);
  // A column called just "id" may number the rows.
  const bool coded =
      code != kNoColumn && !sheet.columns[code].is_blank &&
      (!sheet.has_column(ColumnRole::party) || make_match_key(sheet.columns[code].heading) != "id");
  const SheetColumn& first = sheet.columns[columns.front()];
  if (first.is_user_assigned) return columns.front();
  if (coded) return code;
  // States are the districts unless the candidates' names show that another column divides them into
  // contests.
  const bool is_titled = first.role == ColumnRole::seat;
  if (!sheet.has_column(ColumnRole::party) ||
      (is_titled && (!is_region_column(first) || find_name_column(sheet) == kNoColumn)))
    return columns.front();
  const auto count_labels = [&](std::size_t column) {
    return sheet.sample_values(column, kDistrictSampleSize).size();
  };
  const auto grouping = std::ranges::find_if(columns, [&](std::size_t column) {
    const bool may_divide = sheet.columns[column].role == ColumnRole::none &&
                            !sheet.columns[column].is_numeric &&
                            count_labels(column) >= 2 * count_labels(columns.front());
    return (!is_titled || column == columns.front() || may_divide) && groups_candidates(sheet, column);
  });
  return grouping == columns.end() ? columns.front() : *grouping;
}

std::vector<std::size_t> select_matching_district_columns(Sheet& sheet) {
  std::vector<std::size_t> candidates = list_district_column_candidates(sheet);
  if (candidates.empty()) return {select_district_column(sheet)};  // which says what is lacking
  if (candidates.size() == 1 || sheet.columns[candidates.front()].is_user_assigned) {
    std::erase_if(candidates, [&](std::size_t column) {
      return column != candidates.front() && !sheet.columns[column].is_user_assigned;
    });
    return candidates;
  }
  std::vector<std::size_t> named(sheet.columns.size());
  std::size_t most = 0;
  for (const std::size_t column : candidates) {
    const SheetColumn& it = sheet.columns[column];
    // A column of figures may happen to hold numbers that are also seats' codes.
    if (it.is_numeric && it.role == ColumnRole::none && most > 0) continue;
    most = std::max(most, named[column] = count_named_districts(sheet, column, sheet.names.districts));
  }
  if (most == 0) {
    sheet.require_column({ColumnRole::seat, ColumnRole::code, ColumnRole::name});
    return {candidates.front()};
  }
  std::vector<std::size_t> chosen;
  for (const std::size_t column : candidates) {
    const ColumnRole role = sheet.columns[column].role;
    const bool as_titled =
        (role == ColumnRole::seat || role == ColumnRole::code) && !sheet.columns[column].is_numeric;
    if (named[column] == most || (as_titled && 100 * named[column] >= 93 * most)) chosen.push_back(column);
  }
  return chosen;
}

}  // namespace hustings
