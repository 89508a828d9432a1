#pragma once

// Makes one column of a table identify each row's district, where the file needs several or has rows for
// larger areas.

#include <unordered_set>

#include "io/table/sheet.hpp"

namespace hustings {

struct DistrictKey {
  std::size_t column = kNoColumn;
  std::size_t prefix_column =
      kNoColumn;  ///< whose cell begins each label, if the districts are numbered by region
  std::unordered_set<std::string> qualified_labels;  ///< those that were given a qualifier in brackets
};

/// Whether the column names areas that contain districts.
bool is_region_column(const SheetColumn& column);

/// Keeps the rows of districts, in a table whose `level` column shows that it also has regions.
void select_district_level(Sheet& sheet);
/// Repeats each label down the blank cells beneath it, in a long table that names each district once.
void fill_district_labels(Sheet& sheet, std::size_t key);
/// Removes the rows of unknown areas whose votes are the sum of neighbouring districts' votes.
void remove_aggregate_rows(Sheet& sheet, std::size_t key);

/// Rewrites the labels that several districts share: "Newton (Northshire)", "Northshire 2", "Newton
/// (special)". With `may_change_key`, another column becomes the key if it identifies districts better.
DistrictKey qualify_district_labels(Sheet& sheet, std::size_t key, bool may_change_key);

/// Joins a column of regions to one of numbers, if together they name more known districts than any one
/// column. Returns the column that then holds the labels, or kNoColumn.
std::size_t join_district_columns(Sheet& sheet, const std::vector<std::size_t>& candidates);

/// The district of a label such as "Newton (Northshire)", by that label or by its name and region.
std::optional<std::size_t> find_qualified_district(const NameIndex& names, std::string_view label);
/// The only district of a region, which tables number 0, 1 or "AL", or not at all.
std::optional<std::size_t> find_at_large_district(const NameIndex& names, std::string_view label);

}  // namespace hustings
