#include "io/import/district_rows.hpp"

#include <utility>

#include "base/text.hpp"
#include "base/text_folding.hpp"
#include "io/table/row_labels.hpp"

namespace hustings {
namespace {

/// Whether the row has text, and no number, in the numeric columns.
bool is_units_row(const Sheet& sheet, std::size_t row) {
  bool has_text = false;
  for (std::size_t column = 0; column < sheet.columns.size(); ++column) {
    const std::string_view cell = sheet.table.get_cell(row, column);
    if (!sheet.columns[column].is_numeric || cell.empty()) continue;
    if (parse_number(cell)) return false;
    has_text = true;
  }
  return has_text;
}

}  // namespace

bool is_annotation_row(const Sheet& sheet, std::size_t row, std::string_view label) {
  if (row == 0 && label.empty() && is_units_row(sheet, row)) return true;
  return sheet.table.count_filled_cells(row) == 1 || is_total_label(label) ||
         (label.empty() &&
          (is_total_label(sheet.table.get_cell(row, 0)) || has_summary_cell(sheet.table, row)));
}

void warn_skipped_row(Sheet& sheet, std::size_t row) {
  std::size_t column = 0;
  while (sheet.table.get_cell(row, column).empty()) ++column;
  sheet.add_warning(row, kNoColumn,
                    concat("passed over ", quote_text(sheet.table.get_cell(row, column)),
                           ", which is not a seat with figures."));
}

bool check_row_width(Sheet& sheet, std::size_t row) {
  for (std::size_t column = sheet.columns.size(); column < sheet.table.get_row_width(row); ++column) {
    if (sheet.table.get_cell(row, column).empty()) continue;
    sheet.add_error(row, kNoColumn,
                    concat("has ", sheet.table.get_row_width(row), " cells under ",
                           format_count(sheet.columns.size(), "heading"),
                           ". A cell that holds the separator needs quotation marks."));
    return false;
  }
  return true;
}

void report_blank_district(Sheet& sheet, std::size_t row, std::size_t column) {
  if (sheet.file.read.overlap) return;
  sheet.diagnostics.add_diagnostic(
      sheet.make_diagnostic(row, column, "the seat is blank.", {"Pass over such rows", ReadOption::overlap}));
}

void check_labels_agree(Sheet& sheet, const RowDistricts& seats, std::size_t key) {
  const std::size_t name = sheet.find_column(ColumnRole::seat);
  const std::size_t code = sheet.find_column(ColumnRole::code);
  const auto report_conflict = [&](std::size_t row, std::size_t first, std::size_t shared,
                                   std::size_t differing) {
    sheet.add_error(row, shared,
                    concat(quote_text(sheet.table.get_cell(row, shared)), " is given both to ",
                           quote_text(sheet.table.get_cell(first, differing)), " in row ",
                           sheet.table.get_row_number(first), " and to ",
                           quote_text(sheet.table.get_cell(row, differing)), " in row ",
                           sheet.table.get_row_number(row), '.'));
  };
  const std::size_t other = key != code         ? key
                            : name != kNoColumn ? name
                                                : sheet.find_column(ColumnRole::name);
  if (code == kNoColumn || other == kNoColumn ||
      (key == code && name == kNoColumn && sheet.has_column(ColumnRole::party)))
    return;
  LabelMatcher codes;
  for (std::size_t row = 0, last = 0; row < seats.size(); ++row) {
    const std::string_view label = sheet.table.get_cell(row, code);
    const bool repeat = row > 0 && last == row - 1 && label == sheet.table.get_cell(last, code) &&
                        sheet.table.get_cell(row, other) == sheet.table.get_cell(last, other);
    if (!seats[row] || is_missing(label)) continue;
    last = row;
    if (repeat) continue;
    const std::size_t first = codes.find_or_add_item(label, row);
    const std::string_view label_of_row = sheet.table.get_cell(row, other);
    const std::string_view label_of_first_row = sheet.table.get_cell(first, other);
    if (!label_of_row.empty() && !label_of_first_row.empty() && label_of_row != label_of_first_row &&
        make_match_key(label_of_row) != make_match_key(label_of_first_row))
      report_conflict(row, first, code, other);
  }
}

void check_one_row_per_district(Sheet& sheet, RowDistricts& seats) {
  std::vector<int> first(sheet.names.contest.districts.size());
  for (std::size_t row = 0; row < seats.size(); ++row) {
    if (!seats[row]) continue;
    const int before = std::exchange(first[*seats[row]], sheet.table.get_row_number(row));
    if (before == 0) continue;
    const District& seat = sheet.names.contest.districts[*seats[row]];
    sheet.add_error(row, kNoColumn,
                    concat(seat.name, seat.id == seat.name ? "" : concat(" (", seat.id, ')'),
                           " is in both row ", before, " and row ", sheet.table.get_row_number(row), '.'));
    seats[row].reset();
  }
}

}  // namespace hustings
