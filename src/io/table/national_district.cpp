#include <algorithm>

#include "io/table/column_inference.hpp"

namespace hustings {

void add_national_district_column(Sheet& sheet) {
  const ElectionDefinition& definition = sheet.names.contest;
  if (!is_result_kind(sheet.kind) || !definition.system.lists || definition.system.is_mixed_member() ||
      definition.districts.size() > 1 || sheet.find_district_column() != kNoColumn)
    return;
  // Any other text may name districts, unless no party has a second row.
  const std::size_t party_column = sheet.find_column(ColumnRole::party);
  if (party_column == kNoColumn
          ? sheet.get_row_count() > 1
          : 10 * sheet.sample_values(party_column, sheet.get_row_count()).size() < 7 * sheet.get_row_count())
    return;
  const std::size_t column = sheet.add_column("District", ColumnRole::seat);
  sheet.columns[column].is_user_assigned = true;
  for (std::size_t row = 0; row < sheet.get_row_count(); ++row)
    sheet.table.set_cell(row, column,
                         definition.districts.empty() ? "National list" : definition.districts.front().id);
}

}  // namespace hustings
