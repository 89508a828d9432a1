#include "io/import/district_definition.hpp"

#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "base/text_folding.hpp"
#include "io/import/district_keys.hpp"
#include "io/import/district_magnitudes.hpp"
#include "io/table/row_labels.hpp"

namespace hustings {
namespace {

/// Lets "AL 2" name "Alabama 2", where another column abbreviates the one from which the labels were made.
void add_abbreviated_aliases(Sheet& sheet, const DistrictKey& key, const std::vector<std::size_t>& first_rows,
                             ElectionDefinition& contest) {
  const bool is_by_region =
      key.prefix_column != kNoColumn ||
      contains_word("state statename", make_match_key(sheet.columns[key.column].heading));
  for (std::size_t column = 0; column < sheet.columns.size() && is_by_region; ++column) {
    const SheetColumn& it = sheet.columns[column];
    if ((it.role != ColumnRole::none && it.role != ColumnRole::region) || it.is_numeric ||
        column == key.prefix_column)
      continue;
    std::vector<std::string> aliases;
    for (DistrictIndex index; index < first_rows.size(); ++index) {
      const std::string_view id = contest.districts[index].id;
      const std::string_view abbreviation = sheet.table.get_cell(first_rows[index], column);
      if (abbreviation.size() < 2 || abbreviation.size() > 3 ||
          (abbreviation.front() | 0x20) != (id.front() | 0x20))
        break;
      const std::size_t length = key.prefix_column != kNoColumn
                                     ? sheet.table.get_cell(first_rows[index], key.prefix_column).size()
                                     : id.find(" (");
      aliases.push_back(concat(abbreviation, id.substr(std::min(length, id.size()))));
    }
    if (std::set(aliases.begin(), aliases.end()).size() < first_rows.size()) continue;
    for (DistrictIndex index; index < first_rows.size(); ++index) {
      sheet.names.districts.add_label(aliases[index], index, 2);
      contest.districts[index].aliases.push_back(std::move(aliases[index]));
    }
    return;
  }
}

/// Lets "Abbey" name "Which party will win Abbey?", where every label has the same opening words.
void add_undecorated_aliases(Sheet& sheet, std::vector<District>& districts) {
  constexpr std::ptrdiff_t kMinSharedWordCount = 3;
  if (districts.size() < 2) return;
  std::string_view prefix = districts.front().id;
  std::string_view suffix = prefix;
  for (const District& district : districts) {
    while (!district.id.starts_with(prefix)) prefix.remove_suffix(1);
    while (!district.id.ends_with(suffix)) suffix.remove_prefix(1);
  }
  prefix = prefix.substr(0, prefix.rfind(' ') + 1);
  suffix.remove_prefix(std::min(suffix.find_first_of(" ?"), suffix.size()));
  if (std::ranges::count(prefix, ' ') + std::ranges::count(suffix, ' ') < kMinSharedWordCount) return;
  for (DistrictIndex index; index < districts.size(); ++index) {
    const std::string& id = districts[index].id;
    if (id.size() <= prefix.size() + suffix.size()) continue;
    districts[index].aliases.push_back(id.substr(prefix.size(), id.size() - prefix.size() - suffix.size()));
    sheet.names.districts.add_label(districts[index].aliases.back(), index, 2);
  }
}

/// Makes a column of states the regions, if it has far fewer values than there are districts.
void claim_state_column(Sheet& sheet, std::size_t district_count) {
  for (const std::size_t column : sheet.list_columns(ColumnRole::seat)) {
    if (is_region_column(sheet.columns[column]) && !sheet.columns[column].is_user_assigned &&
        sheet.sample_values(column, kMaxRegions).size() < std::min(district_count / 2 + 1, kMaxRegions))
      return sheet.set_role(column, ColumnRole::region);
  }
}

}  // namespace

RowDistricts define_districts(Sheet& sheet, std::size_t column, ElectionDefinition& contest,
                              std::size_t most) {
  select_district_level(sheet);
  fill_district_labels(sheet, column);
  const DistrictKey key = qualify_district_labels(sheet, column, true);
  column = key.column;
  remove_aggregate_rows(sheet, column);
  if (sheet.columns[column].role != ColumnRole::code) sheet.set_role(column, ColumnRole::seat);
  std::size_t name = sheet.find_column(ColumnRole::seat);
  if (name == column || name == kNoColumn) name = sheet.find_column(ColumnRole::name);
  // In a long table, a column called "name" holds candidates unless it stays the same within a seat.
  for (std::size_t row = 1;
       row < sheet.get_row_count() && name != kNoColumn && name == sheet.find_column(ColumnRole::name);
       ++row) {
    const auto equals_previous_row = [&](std::size_t in) {
      return sheet.table.get_cell(row, in) == sheet.table.get_cell(row - 1, in);
    };
    if (sheet.has_column(ColumnRole::party) && equals_previous_row(column) && !equals_previous_row(name))
      name = kNoColumn;
  }
  RowDistricts seats(sheet.get_row_count());
  std::vector<std::size_t> first_rows;
  for (std::size_t row = 0; row < sheet.get_row_count(); ++row) {
    const std::string_view label = sheet.table.get_cell(row, column);
    const bool listed_alone = sheet.kind == TableKind::seats && !label.empty() && !is_total_label(label);
    if (row > 0 && seats[row - 1] && label == sheet.table.get_cell(row - 1, column)) {
      if (check_row_width(sheet, row)) seats[row] = seats[row - 1];
    } else if (!listed_alone && is_annotation_row(sheet, row, label)) {
      warn_skipped_row(sheet, row);
    } else if (label.empty()) {
      report_blank_district(sheet, row, column);
    } else if (check_row_width(sheet, row)) {
      seats[row] = DistrictIndex(sheet.names.districts.find_or_add_item(label, first_rows.size()));
      if (*seats[row] == first_rows.size()) first_rows.push_back(row);
      if (first_rows.size() > most)
        throw_input_error(sheet.file.name, " is over the limit of ", format_integer(most), " seats.");
    }
  }
  contest.districts.resize(first_rows.size());
  for (DistrictIndex index; index < first_rows.size(); ++index) {
    District& seat = contest.districts[index];
    const std::string_view title = sheet.table.get_cell(first_rows[index], name);
    seat.id = sheet.table.get_cell(first_rows[index], column);
    seat.name = title.empty() ? seat.id : title;
    if (!title.empty()) sheet.names.districts.add_label(title, index, 1);
  }
  if (key.prefix_column == kNoColumn || column == sheet.find_column(ColumnRole::code))
    check_labels_agree(sheet, seats, column);
  add_abbreviated_aliases(sheet, key, first_rows, contest);
  add_undecorated_aliases(sheet, contest.districts);
  if (contest.districts.empty()) sheet.diagnostics.throw_if_errors();
  if (contest.districts.empty()) throw_input_error(sheet.file.name, " has no seats beneath its headings.");
  return seats;
}

void read_weights_and_regions(Sheet& sheet, const RowDistricts& seats, ElectionDefinition& contest,
                              bool add_regions) {
  const bool has_magnitudes =
      contest.system.lists && !contest.system.is_mixed_member() && read_magnitudes(sheet, seats, contest);
  if (add_regions && !sheet.has_column(ColumnRole::region))
    claim_state_column(sheet, contest.districts.size());
  if (!sheet.has_column(ColumnRole::weight) && !sheet.has_column(ColumnRole::region)) return;
  std::vector<bool> has_region(contest.districts.size());
  for (std::size_t row = 0; row < seats.size(); ++row) {
    if (!seats[row]) continue;
    District& seat = contest.districts[*seats[row]];
    if (!has_magnitudes)
      seat.seat_count =
          sheet.read_integer(row, ColumnRole::weight, 1, kMaxSeatCount).value_or(seat.seat_count);
    const std::string_view written = sheet.get_text(row, ColumnRole::region);
    if (!sheet.has_column(ColumnRole::region) || has_region[*seats[row]]) continue;
    has_region[*seats[row]] = true;
    const std::string label(written.empty() && add_regions ? "Elsewhere" : written);
    if (const auto region = sheet.names.regions.find_item(label).item) {
      seat.region = RegionIndex(*region);
    } else if (!add_regions) {
      sheet.add_error(row, sheet.find_column(ColumnRole::region),
                      concat("election.json lists no region ", quote_text(label), '.'));
    } else {
      if (contest.regions.size() == kMaxRegions) {
        sheet.throw_error(sheet.find_column(ColumnRole::region),
                          concat("is over the limit of ", kMaxRegions, " regions."),
                          {"Leave the column out", ReadOption::columns,
                           sheet.columns[sheet.find_column(ColumnRole::region)].heading, "ignore"});
      }
      seat.region = RegionIndex(contest.regions.size());
      sheet.names.regions.add_label(label, seat.region);
      contest.regions.push_back({.id = make_slug(label).empty() ? label : make_slug(label), .name = label});
    }
  }
}

}  // namespace hustings
