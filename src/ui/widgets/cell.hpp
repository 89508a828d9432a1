#pragma once

// Table cells. A numeric cell stores its value and format: the screen shows the formatted text, and CSV
// exports the value.

#include <optional>
#include <string>
#include <utility>

#include "base/date.hpp"
#include "ui/draw/theme.hpp"

namespace hustings::ui {

enum class CellFormat { text, number, signed_number, integer, percent, probability, date };

struct Cell {
  Cell() = default;
  /// A text cell. CSV exports it as text even if it looks like a number.
  Cell(std::string content, Colour swatch_colour = {}) : text(std::move(content)), swatch(swatch_colour) {}
  Cell(const char* content) : text(content) {}

  std::string text;             ///< the displayed text; overriding it does not change the exported value
  std::optional<double> value;  ///< empty for text and for a missing number
  CellFormat format = CellFormat::text;
  Colour swatch;  ///< colour of a dot before the text
  bool bold = false;
};

// An empty or NaN value is displayed as a dash and exported as an empty field.

/// "3.14" for `decimals` 2.
Cell make_number_cell(std::optional<double> value, int decimals);
/// "+3.1" or "-3.1".
Cell make_signed_cell(std::optional<double> value, int decimals);
/// "51,080". The displayed text is rounded and the exported value is not.
Cell make_integer_cell(std::optional<double> value);
/// Displays 0.351 as "35.1%" and exports the fraction.
Cell make_percent_cell(std::optional<double> fraction, int decimals = 1);
/// Displays 0.96 as "96 in 100" and exports the fraction.
Cell make_probability_cell(std::optional<double> probability);
/// Displays "4 Jul 2024" and exports the ISO date.
Cell make_date_cell(std::optional<Date> date);

/// Returns the cell as a CSV field. Text that a spreadsheet would evaluate gets a leading apostrophe.
std::string format_csv_field(const Cell& cell);
/// "4 Jul 2024"
std::string format_abbreviated_date(Date date);

}  // namespace hustings::ui
