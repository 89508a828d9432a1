#include <algorithm>
#include <array>

#include "base/text_folding.hpp"
#include "io/table/column_inference.hpp"

namespace hustings {
namespace {

constexpr std::size_t kSampleSize = 60;

bool has_mostly_parties(const Sheet& sheet, std::size_t column) {
  const auto values = sheet.sample_values(column, kSampleSize);
  const auto match_count = std::ranges::count_if(
      values, [&](std::string_view cell) { return sheet.find_known_party(cell).has_value(); });
  return 2 * static_cast<std::size_t>(match_count) > values.size();
}

/// Whether the winner's column has a different person in each row, beside a column of their parties.
bool has_named_winners(const Sheet& sheet) {
  const std::size_t column = sheet.find_column(ColumnRole::winner);
  if (column == kNoColumn || sheet.columns[column].is_user_assigned || !sheet.has_column(ColumnRole::party) ||
      sheet.has_column(ColumnRole::candidate))
    return false;
  const auto values = sheet.sample_values(column, kSampleSize);
  return values.size() == std::min(kSampleSize, sheet.get_row_count()) &&
         std::ranges::none_of(
             values,
             [&](std::string_view cell) { return parse_flag(cell) || sheet.find_known_party(cell); }) &&
         has_mostly_parties(sheet, sheet.find_column(ColumnRole::party));
}

/// Adds a column that flags the rows whose finishing position is 1, if a column gives positions.
void derive_winner_flags(Sheet& sheet) {
  const auto found = std::ranges::find_if(sheet.columns, [](const SheetColumn& it) {
    return it.is_numeric && !it.is_user_assigned &&
           contains_word("position pos placing rank result", make_match_key(it.heading));
  });
  if (found == sheet.columns.end()) return;
  const auto position_column = static_cast<std::size_t>(found - sheet.columns.begin());
  const std::size_t flag_column = sheet.add_column(found->heading + " 1", ColumnRole::winner);
  for (std::size_t row = 0; row < sheet.get_row_count(); ++row)
    sheet.table.set_cell_view(row, flag_column,
                              sheet.table.get_cell(row, position_column) == "1" ? "yes" : "no");
}

}  // namespace

void infer_roles_from_values(Sheet& sheet) {
  if (!can_be_wide(sheet.kind) || sheet.kind == TableKind::history) return;
  const bool polls = is_poll_kind(sheet.kind);
  const bool results = !polls && sheet.kind != TableKind::rival && sheet.kind != TableKind::odds;
  const ColumnRole value = polls                           ? ColumnRole::share
                           : results                       ? ColumnRole::votes
                           : sheet.kind == TableKind::odds ? ColumnRole::odds
                                                           : ColumnRole::probability;
  if (sheet.has_column(ColumnRole::party) && sheet.list_columns(ColumnRole::party_column).size() >= 2 &&
      !sheet.columns[sheet.find_column(ColumnRole::party)].is_user_assigned) {
    sheet.set_role(sheet.find_column(ColumnRole::party),
                   ColumnRole::ignore);  // a wide table that also names each seat's holder
  }
  if (sheet.has_column(ColumnRole::party)) {
    for (const std::size_t i : sheet.list_columns(ColumnRole::party_column))
      sheet.set_role(i, ColumnRole::none);
  }
  if (sheet.has_column(ColumnRole::party_column)) return;
  std::vector<std::size_t> numbers;
  std::vector<std::size_t> of_parties;
  for (const std::size_t i : sheet.list_columns(ColumnRole::none)) {
    if (sheet.columns[i].is_numeric && !sheet.columns[i].heading.empty()) numbers.push_back(i);
    if (!sheet.columns[i].is_numeric && has_mostly_parties(sheet, i)) of_parties.push_back(i);
  }
  if (results && has_named_winners(sheet))
    sheet.set_role(sheet.find_column(ColumnRole::winner), ColumnRole::ignore);
  const bool valued = sheet.has_column(value) || sheet.has_column(ColumnRole::share) ||
                      sheet.has_column(ColumnRole::final) || sheet.has_column(ColumnRole::seats);
  if (!sheet.has_column(ColumnRole::party) &&
      (valued || numbers.size() == 1 || (sheet.kind == TableKind::odds && of_parties.size() == 1))) {
    if (of_parties.size() == 1 && !sheet.has_column(ColumnRole::winner)) {
      sheet.set_role(of_parties.front(), ColumnRole::party);
    } else if (valued && sheet.has_column(ColumnRole::candidate)) {
      sheet.set_role(sheet.find_column(ColumnRole::candidate), ColumnRole::party);
    }
  }
  if (results && sheet.has_column(ColumnRole::party) && !valued && numbers.empty() &&
      !sheet.has_column(ColumnRole::winner))
    derive_winner_flags(sheet);
  const auto means_something_else = [&](std::size_t i) {
    return (results && is_metadata_heading(sheet.columns[i].heading)) ||
           std::ranges::any_of(
               std::array{TableKind::result, TableKind::rival, TableKind::odds}, [&](TableKind other) {
                 return infer_heading_role(sheet.columns[i].heading, other).role != ColumnRole::none;
               });
  };
  if (sheet.has_column(ColumnRole::party) && !valued && !sheet.has_column(ColumnRole::winner) &&
      numbers.size() == 1 && !means_something_else(numbers.front()))
    sheet.set_role(numbers.front(), value);
  if (polls || sheet.kind == TableKind::odds || sheet.has_column(ColumnRole::winner) ||
      sheet.has_column(value) || valued || sheet.has_column(ColumnRole::two_party))
    return;
  if (sheet.has_column(ColumnRole::party) && numbers.empty()) {
    sheet.set_role(sheet.find_column(ColumnRole::party), ColumnRole::winner);
  } else if (of_parties.size() == 1 && !sheet.has_column(ColumnRole::party)) {
    sheet.set_role(of_parties.front(), ColumnRole::winner);
  }
}

}  // namespace hustings
