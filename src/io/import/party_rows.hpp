#pragma once

// A table's rows as parties within districts, whether it is wide or long.

#include "io/import/district_rows.hpp"

namespace hustings {

/// What one row says of one party in a seat, or of the seat alone.
struct PartyRowReference {
  std::uint32_t row = 0;
  DistrictIndex district;
  std::optional<PartyIndex> party;
  bool is_unmatched = false;       ///< see PartyLabel
  std::size_t column = kNoColumn;  ///< the party's own, in a wide table

  /// Where its value of that role is, or kNoColumn.
  [[nodiscard]] std::size_t find_value_column(const Sheet& sheet, ColumnRole role) const {
    if (!sheet.has_column(ColumnRole::party_column)) return sheet.find_column(role);
    return sheet.party_column_role == role ? column : kNoColumn;
  }
};

std::vector<PartyRowReference> list_party_rows(Sheet& sheet, const RowDistricts& seats);

/// A long table's party in one row, from the first of its party columns that names one.
const PartyLabel* read_row_party(Sheet& sheet, std::size_t row, const std::vector<std::size_t>& columns);

/// The columns of a wide table that hold one party's values each, judged by heading and by value.
std::vector<std::size_t> list_possible_party_columns(const Sheet& sheet);

/// The names that a table gives to parties which the contest lacks, in the order met.
std::vector<std::string> list_new_party_names(Sheet& sheet, const RowDistricts& seats);

/// Empty if the cell is.
std::optional<PartyIndex> read_optional_party(Sheet& sheet, std::size_t row, ColumnRole role);

}  // namespace hustings
