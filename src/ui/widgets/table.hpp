#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ui/widgets/cell.hpp"
#include "ui/widgets/ui.hpp"

namespace hustings::ui {

struct Column {
  std::string title;
  Align align = Align::right;
  /// Columns that do not fit move under their rows: the highest `drop_order` first, and then from the right.
  /// They are collapsed behind a button unless one of them has a `drop_order` of 0.
  int drop_order = 0;
};

struct Table {
  std::vector<Column> columns;
  std::vector<std::vector<Cell>> rows;
};

struct TableOptions {
  std::size_t page_size = 12;            ///< rows per page
  bool selectable = false;               ///< each row is a button
  bool exportable = true;                ///< draws a CSV button
  std::optional<std::size_t> highlight;  ///< a row index
};

/// `name` is the accessible name and part of the CSV file name. Returns the index of the pressed row.
std::optional<std::size_t> draw_table(Ui& ui, std::string_view name, const Table& data,
                                      const TableOptions& options = {});

/// Returns the table as CSV, with columns appended for the election, date, model and scenario of `context`.
std::string to_csv(const Table& data, const ForecastContext& context);
/// Returns a name such as "town-2030-05-09-seats-by-party.csv" for the `title` "Seats, by party".
std::string make_file_name(const ForecastContext& context, std::string_view title,
                           std::string_view extension);

}  // namespace hustings::ui
