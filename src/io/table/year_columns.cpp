// A table that repeats its columns for several elections, as "Votes 2019, Votes 2024".

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "base/text.hpp"
#include "base/text_folding.hpp"
#include "io/table/column_inference.hpp"

namespace hustings {
namespace {

struct DatedColumn {
  std::size_t index = 0;
  int year = 0;
};

/// The columns that have a year in their heading and are not ignored, by the heading's other words.
std::map<std::string, std::vector<DatedColumn>> group_dated_columns(const Sheet& sheet) {
  // A notional result names the districts of a later year than its votes.
  constexpr std::array kUndatedRoles = {ColumnRole::ignore, ColumnRole::seat, ColumnRole::code,
                                        ColumnRole::name, ColumnRole::region};
  std::map<std::string, std::vector<DatedColumn>> groups;
  for (std::size_t index = 0; index < sheet.columns.size(); ++index) {
    if (std::ranges::contains(kUndatedRoles, sheet.columns[index].role) || sheet.columns[index].is_blank)
      continue;
    const std::string heading = fold_text(separate_heading_words(sheet.columns[index].heading));
    const std::optional<int> year = find_heading_year(heading);
    if (!year) continue;
    std::vector<std::string_view> words = split_text(heading, ' ');
    std::erase_if(words, [](std::string_view word) { return find_heading_year(word).has_value(); });
    groups[join_text(words, "")].push_back({index, *year});
  }
  return groups;
}

}  // namespace

std::optional<int> find_heading_year(std::string_view heading) {
  std::optional<int> year;
  for (const std::string_view word : split_text(heading, ' ')) {
    const auto number = parse_grouped_integer(word);
    if (number >= kEarliestYear && number <= kLatestYear) year = static_cast<int>(*number);
  }
  return year;
}

void select_heading_year(Sheet& sheet) {
  if (sheet.kind != TableKind::earlier && sheet.kind != TableKind::result && sheet.kind != TableKind::rival)
    return;
  std::vector<DatedColumn> repeated;
  std::set<int> years;
  for (const auto& [stem, columns] : group_dated_columns(sheet)) {
    if (columns.front().year == columns.back().year) continue;
    for (const DatedColumn& column : columns) {
      if (sheet.columns[column.index].is_user_assigned) return;
      years.insert(repeated.emplace_back(column).year);
    }
  }
  if (years.empty()) return;
  // An earlier result must not be read from the election's own columns.
  const int last_year = sheet.names.contest.date.get_year() - (sheet.kind == TableKind::earlier ? 1 : 0);
  const auto later = years.upper_bound(last_year);
  const int year = later == years.begin() ? *years.rbegin() : *std::prev(later);
  for (const DatedColumn& column : repeated) {
    if (column.year != year) sheet.set_role(column.index, ColumnRole::ignore);
  }
  sheet.add_warning(Sheet::kNoRow, kNoColumn,
                    concat("has columns for several years. Read those for ", year, '.'),
                    {"To read another year, leave these out", ReadOption::columns, "HEADING", "ignore"});
}

}  // namespace hustings
