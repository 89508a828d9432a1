#include "io/import/district_keys.hpp"

#include <algorithm>
#include <set>
#include <unordered_map>

#include "base/text.hpp"
#include "base/text_folding.hpp"
#include "io/import/party_rows.hpp"
#include "io/import/repeated_rows.hpp"
#include "io/table/column_inference.hpp"
#include "io/table/row_labels.hpp"

namespace hustings {
namespace {

/// Larger tables are generated, and have unique codes; searching them would double the time to read them.
constexpr std::size_t kMaxRowsSearchedForKeys = 300'000;

bool is_numbered_column(const Sheet& sheet, std::size_t column) {
  const std::vector<std::string_view> values = sheet.sample_values(column, 60);
  const auto numbered_count = std::ranges::count_if(
      values, [](std::string_view cell) { return std::ranges::any_of(cell, is_digit); });
  return 2 * static_cast<std::size_t>(numbered_count) > values.size();
}

std::string_view get_qualifier(const Sheet& sheet, std::size_t row, std::size_t column) {
  const std::string_view cell = sheet.table.get_cell(row, column);
  if (sheet.columns[column].role != ColumnRole::special) return cell;
  return parse_flag(cell).value_or(false) ? "special" : "regular";
}

/// The labels of a key column that occur with more than one value of another column.
struct KeySplit {
  std::size_t label_count = 0;
  std::unordered_set<std::string_view> labels;
};

KeySplit find_split_labels(const Sheet& sheet, std::size_t key, std::size_t qualifier) {
  KeySplit split;
  std::unordered_map<std::string_view, std::string_view> first_values;
  for (std::size_t row = 0; row < sheet.get_row_count(); ++row) {
    const std::string_view label = sheet.table.get_cell(row, key);
    const std::string_view value = get_qualifier(sheet, row, qualifier);
    if (label.empty() || value.empty()) continue;
    const std::string_view first = first_values.try_emplace(label, value).first->second;
    if (first != value && !split.labels.contains(label) && make_match_key(first) != make_match_key(value))
      split.labels.insert(label);
  }
  split.label_count = first_values.size();
  return split;
}

/// The labels under which two or more values of `role` each have several rows.
std::unordered_set<std::string_view> find_labels_with_repeats(const Sheet& sheet, std::size_t key,
                                                              ColumnRole role) {
  std::map<std::pair<std::string_view, std::string_view>, int> row_counts;
  std::unordered_map<std::string_view, int> repeat_counts;
  std::unordered_set<std::string_view> labels;
  for (std::size_t row = 0; row < sheet.get_row_count() && sheet.has_column(role); ++row) {
    const std::string_view label = sheet.table.get_cell(row, key);
    const std::string_view value = sheet.get_text(row, role);
    if (++row_counts[{label, value}] == 2 && is_personal_name(value) && !is_summary_label(value) &&
        ++repeat_counts[label] == 2)
      labels.insert(label);
  }
  return labels;
}

/// Whether `column` divides a district into parts with the same candidates, and not a label into districts.
bool is_subarea_column(const Sheet& sheet, std::size_t key, std::size_t column, const KeySplit& split) {
  const bool is_county = make_match_key(sheet.columns[column].heading) == "county";
  if (!is_result_kind(sheet.kind) || (!is_county && is_numbered_column(sheet, key))) return false;
  if (!sheet.has_column(ColumnRole::candidate))
    return is_county && 2 * split.labels.size() > split.label_count;
  std::map<std::pair<std::string_view, std::string_view>, std::string_view> first_values;
  std::unordered_set<std::string_view> shared_labels;
  for (std::size_t row = 0; row < sheet.get_row_count(); ++row) {
    const std::string_view label = sheet.table.get_cell(row, key);
    const std::string_view name = sheet.get_text(row, ColumnRole::candidate);
    const std::string_view value = sheet.table.get_cell(row, column);
    if (split.labels.contains(label) &&
        first_values.try_emplace({label, name}, value).first->second != value && is_personal_name(name) &&
        !is_summary_label(name))
      shared_labels.insert(label);
  }
  return 2 * shared_labels.size() > split.labels.size();
}

void append_qualifiers(Sheet& sheet, DistrictKey& key, std::size_t qualifier, const KeySplit& split) {
  for (std::size_t row = 0; row < sheet.get_row_count(); ++row) {
    const std::string_view label = sheet.table.get_cell(row, key.column);
    const std::string_view value = get_qualifier(sheet, row, qualifier);
    if (!split.labels.contains(label) || value.empty() || value == "regular") continue;
    sheet.table.set_cell(row, key.column,
                         *key.qualified_labels.insert(concat(label, " (", value, ')')).first);
  }
}

void prepend_regions(Sheet& sheet, std::size_t key, std::size_t region) {
  for (std::size_t row = 0; row < sheet.get_row_count(); ++row) {
    const std::string_view prefix = sheet.table.get_cell(row, region);
    const std::string_view label = sheet.table.get_cell(row, key);
    if (!prefix.empty() && !is_total_label(label))
      sheet.table.set_cell(row, key, label.empty() ? std::string(prefix) : concat(prefix, ' ', label));
  }
}

/// A column with an unknown heading holds regions if it tells apart just the labels that list their parties
/// twice.
std::size_t find_untitled_region_column(const Sheet& sheet, std::size_t key) {
  std::vector<std::size_t> columns = sheet.list_columns(ColumnRole::none);
  std::erase_if(columns, [&](std::size_t column) {
    return sheet.columns[column].is_numeric || sheet.columns[column].is_blank;
  });
  if (columns.empty()) return kNoColumn;
  const auto repeated = find_labels_with_repeats(sheet, key, ColumnRole::party);
  if (repeated.empty()) return kNoColumn;
  for (const std::size_t column : columns) {
    const KeySplit split = find_split_labels(sheet, key, column);
    const bool is_name =
        sheet.sample_values(column, sheet.get_row_count() / 2 + 1).size() > sheet.get_row_count() / 2;
    if (!split.labels.empty() && 2 * split.labels.size() <= split.label_count && !is_name &&
        std::ranges::all_of(split.labels, [&](std::string_view label) { return repeated.contains(label); })) {
      // A second date is a by-election, and not another district of that name.
      if (parse_date_span(sheet.sample_values(column, 1).front(), DateOrder::day_first))
        throw_selection_error(sheet, column);
      return column;
    }
  }
  return kNoColumn;
}

std::vector<std::size_t> list_qualifier_columns(const Sheet& sheet, std::size_t key) {
  const SheetColumn& key_column = sheet.columns[key];
  std::vector<std::size_t> columns;
  // A code that two districts share is an error, unless it numbers the districts of each region.
  if (key_column.role == ColumnRole::code && !key_column.is_numeric) return columns;
  for (const ColumnRole role : {ColumnRole::seat, ColumnRole::region, ColumnRole::code}) {
    for (const std::size_t column : sheet.list_columns(role)) {
      const SheetColumn& it = sheet.columns[column];
      const bool is_subdivision = is_region_column(key_column) && !key_column.is_user_assigned &&
                                  role != ColumnRole::region && make_match_key(it.heading) != "id";
      if (column != key && (is_region_column(it) || is_subdivision || it.is_user_assigned))
        columns.push_back(column);
    }
  }
  if (columns.empty() && key_column.role != ColumnRole::code) {
    if (const std::size_t column = find_untitled_region_column(sheet, key); column != kNoColumn)
      columns.push_back(column);
  }
  return columns;
}

/// Whether `other` should be the key, and `key` its qualifier.
bool is_better_key(const Sheet& sheet, std::size_t key, std::size_t other, const KeySplit& split) {
  if (is_numbered_column(sheet, key)) return false;
  // A single label, such as "statewide", leaves the regions as the districts.
  if (split.label_count > 1 && is_region_column(sheet.columns[other]) &&
      sheet.columns[key].role == ColumnRole::seat && !is_region_column(sheet.columns[key]))
    return false;
  if (is_numbered_column(sheet, other) && !is_region_column(sheet.columns[other])) return true;
  return sheet.sample_values(other, split.label_count + 1).size() > split.label_count;
}

std::optional<std::size_t> find_numbered_district(const NameIndex& names, const std::string& label) {
  const auto district = names.districts.find_item(label).item;
  return district ? district : find_at_large_district(names, label);
}

}  // namespace

bool is_region_column(const SheetColumn& column) {
  return column.role == ColumnRole::region ||
         (column.role == ColumnRole::seat &&
          contains_word("state statename stateutname", make_match_key(column.heading)));
}

DistrictKey qualify_district_labels(Sheet& sheet, std::size_t key_column, bool may_change_key) {
  DistrictKey key{.column = key_column};
  if (sheet.get_row_count() > kMaxRowsSearchedForKeys && !sheet.columns[key_column].is_numeric) return key;
  for (std::size_t qualifier : list_qualifier_columns(sheet, key_column)) {
    KeySplit split = find_split_labels(sheet, key.column, qualifier);
    if (split.labels.empty()) continue;
    if (is_subarea_column(sheet, key.column, qualifier, split)) {
      sheet.set_role(qualifier, ColumnRole::subarea);
      continue;
    }
    if (may_change_key && is_better_key(sheet, key.column, qualifier, split)) {
      std::swap(key.column, qualifier);
      split = find_split_labels(sheet, key.column, qualifier);
    }
    const bool is_region = !is_region_column(sheet.columns[key.column]);
    if (is_numbered_column(sheet, key.column) && !split.labels.empty()) {
      prepend_regions(sheet, key.column, qualifier);
      key.prefix_column = qualifier;
    } else {
      append_qualifiers(sheet, key, qualifier, split);
    }
    sheet.set_role(qualifier, is_region ? ColumnRole::region : ColumnRole::ignore);
    break;
  }
  if (const std::size_t special = sheet.find_column(ColumnRole::special); special != kNoColumn)
    append_qualifiers(sheet, key, special, find_split_labels(sheet, key.column, special));
  return key;
}

std::size_t join_district_columns(Sheet& sheet, const std::vector<std::size_t>& candidates) {
  constexpr std::size_t kSampledRowCount = 400;
  std::vector<std::size_t> numbers;
  for (const std::size_t column : candidates) {
    const ColumnRole role = sheet.columns[column].role;
    if (candidates.size() > 1 && (role == ColumnRole::seat || role == ColumnRole::code) &&
        is_numbered_column(sheet, column))
      numbers.push_back(column);
  }
  // Every column is sampled on the same rows, so that the counts are comparable.
  const auto count_districts = [&](std::size_t region, std::size_t column) {
    std::set<std::size_t> districts;
    for (std::size_t row = 0; row < sheet.get_row_count();
         row += 1 + sheet.get_row_count() / kSampledRowCount) {
      const std::string_view label = sheet.table.get_cell(row, column);
      const auto district =
          region == kNoColumn
              ? sheet.names.districts.find_item(label).item
              : find_numbered_district(sheet.names, concat(sheet.table.get_cell(row, region), ' ', label));
      if (district) districts.insert(*district);
    }
    return districts.size();
  };
  if (numbers.empty() || sheet.names.contest.districts.size() > kMaxDistricts) return kNoColumn;
  std::size_t best_count = 0;
  for (const std::size_t column : candidates)
    best_count = std::max(best_count, count_districts(kNoColumn, column));
  std::pair best{kNoColumn, kNoColumn};
  for (const std::size_t column : numbers) {
    for (const std::size_t region : candidates) {
      if (region == column || sheet.columns[region].is_numeric) continue;
      const std::size_t count = count_districts(region, column);
      if (count > best_count) best = {region, column};
      best_count = std::max(best_count, count);
    }
  }
  if (best.second == kNoColumn) return kNoColumn;
  prepend_regions(sheet, best.second, best.first);
  sheet.set_role(best.first, ColumnRole::region);
  return best.second;
}

std::optional<std::size_t> find_qualified_district(const NameIndex& names, std::string_view label) {
  if (const auto district = names.districts.find_item(label, false).item) return district;
  const std::size_t bracket = label.rfind('(');
  const auto region = names.regions.find_item(label.substr(bracket + 1)).item;
  const std::string name = make_match_key(label.substr(0, bracket));
  const std::vector<District>& districts = names.contest.districts;
  if (!region || districts.size() > kMaxDistricts) return std::nullopt;
  const auto found = std::ranges::find_if(
      districts, [&](const District& it) { return it.region == *region && make_match_key(it.name) == name; });
  return found == districts.end() ? std::nullopt : std::optional<std::size_t>(found - districts.begin());
}

std::optional<std::size_t> find_at_large_district(const NameIndex& names, std::string_view label) {
  constexpr std::array<std::string_view, 5> kSuffixes = {" 0", " 1", " al", " at large", ""};
  std::string region = fold_text(label);
  region.resize(region.size() - std::ranges::find_if(kSuffixes, [&](std::string_view suffix) {
                                  return region.ends_with(suffix);
                                })->size());
  if (region.empty() || is_digit(region.back()) || names.districts.find_item(region + " 2").item)
    return std::nullopt;
  for (const std::string_view suffix : kSuffixes) {
    if (const auto district = names.districts.find_item(concat(region, suffix)).item) return district;
  }
  return std::nullopt;
}

}  // namespace hustings
