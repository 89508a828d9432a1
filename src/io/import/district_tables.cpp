#include "io/import/district_tables.hpp"

#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "base/text_folding.hpp"
#include "io/import/district_definition.hpp"
#include "io/import/district_matching.hpp"
#include "io/import/party_rows.hpp"
#include "io/import/validation.hpp"

namespace hustings {

void read_districts(Sheet& sheet, ElectionDefinition& contest, bool add_regions) {
  const auto has_column = [&](ColumnRole role) { return sheet.has_column(role); };
  // Counties or provinces are the districts unless another column divides them.
  if (has_column(ColumnRole::region) &&
      std::ranges::none_of(std::array{ColumnRole::seat, ColumnRole::code, ColumnRole::name}, has_column))
    sheet.set_role(sheet.find_column(ColumnRole::region), ColumnRole::seat);
  sheet.require_column({ColumnRole::seat, ColumnRole::code, ColumnRole::name});
  const ColumnRole key = sheet.has_column(ColumnRole::code)   ? ColumnRole::code
                         : sheet.has_column(ColumnRole::seat) ? ColumnRole::seat
                                                              : ColumnRole::name;
  RowDistricts seats = define_districts(sheet, sheet.find_column(key), contest, kMaxDistricts);
  check_one_row_per_district(sheet, seats);
  read_weights_and_regions(sheet, seats, contest, add_regions);
  for (std::size_t row = 0; row < seats.size(); ++row) {
    if (!seats[row]) continue;
    District& seat = contest.districts[*seats[row]];
    for (const std::string_view alias : split_text(sheet.get_text(row, ColumnRole::aliases), '|')) {
      seat.aliases.emplace_back(alias);
      sheet.names.districts.add_label(alias, *seats[row], 2);
    }
    seat.retiring = read_optional_party(sheet, row, ColumnRole::retiring);
    seat.continuity = sheet.read_fraction(row, sheet.find_column(ColumnRole::continuity)).value_or(1);
    const auto column = sheet.read_integer(row, ColumnRole::column, -kMaxHexCoordinate, kMaxHexCoordinate);
    const auto hex_row = sheet.read_integer(row, ColumnRole::row, -kMaxHexCoordinate, kMaxHexCoordinate);
    if (column && hex_row) seat.hex = {*column, *hex_row};
    if (const std::string_view parent = sheet.get_text(row, ColumnRole::parent); !parent.empty()) {
      if (const auto found = sheet.names.districts.find_item(parent).item)
        seat.parent = DistrictIndex(*found);
      else
        sheet.add_error(row, sheet.find_column(ColumnRole::parent),
                        concat(quote_text(parent), " is not a seat in this table."));
    }
  }
}

void read_traits(Sheet& sheet, ElectionDefinition& contest) {
  RowDistricts seats = match_districts(sheet);
  check_one_row_per_district(sheet, seats);
  for (const std::size_t column : sheet.list_columns(ColumnRole::none)) {
    const SheetColumn& it = sheet.columns[column];
    if (!it.is_numeric || it.heading.empty()) continue;
    const auto trait =
        static_cast<std::size_t>(std::ranges::find(contest.traits, it.heading) - contest.traits.begin());
    if (trait == contest.traits.size()) {
      if (trait == kMaxTraits)
        throw_input_error(sheet.file.name, " is over the limit of ", kMaxTraits, " measures.");
      contest.traits.push_back(it.heading);
      for (District& seat : contest.districts) seat.traits.emplace_back();
    }
    for (std::size_t row = 0; row < seats.size(); ++row) {
      if (seats[row]) contest.districts[*seats[row]].traits[trait] = sheet.read_real(row, column);
    }
  }
}

}  // namespace hustings
