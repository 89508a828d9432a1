#include "ui/widgets/cell.hpp"

#include <array>
#include <cmath>
#include <cstdio>

#include "base/csv.hpp"
#include "base/text.hpp"
#include "i18n/formats.hpp"

namespace hustings::ui {
namespace {

std::string format_cell_value(double value, CellFormat format, int decimals) {
  if (std::isinf(value)) return localise_number(value, 0);
  switch (format) {
    case CellFormat::signed_number:
      return localise_signed(value, decimals);
    case CellFormat::integer:
      return localise_integer(std::llround(value));
    case CellFormat::percent:
      return localise_percent(value, decimals);
    case CellFormat::probability:
      return localise_probability(value);
    case CellFormat::date:
      return format_abbreviated_date(Date{static_cast<int>(value)});
    default:
      return localise_number(value, decimals);
  }
}

Cell make_value_cell(std::optional<double> value, CellFormat format, int decimals = 0) {
  Cell cell("–");
  cell.format = format;
  if (!value || std::isnan(*value)) return cell;
  cell.value = value;
  cell.text = format_cell_value(*value, format, decimals);
  return cell;
}

}  // namespace

Cell make_number_cell(std::optional<double> value, int decimals) {
  return make_value_cell(value, CellFormat::number, decimals);
}

Cell make_signed_cell(std::optional<double> value, int decimals) {
  return make_value_cell(value, CellFormat::signed_number, decimals);
}

Cell make_integer_cell(std::optional<double> value) { return make_value_cell(value, CellFormat::integer); }

Cell make_percent_cell(std::optional<double> fraction, int decimals) {
  return make_value_cell(fraction, CellFormat::percent, decimals);
}

Cell make_probability_cell(std::optional<double> probability) {
  return make_value_cell(probability, CellFormat::probability);
}

Cell make_date_cell(std::optional<Date> date) {
  return make_value_cell(date ? std::optional<double>(date->days) : std::nullopt, CellFormat::date);
}

std::string format_csv_field(const Cell& cell) {
  if (cell.format == CellFormat::text) return format_csv_cell(cell.text);
  if (!cell.value) return "";
  const double value = *cell.value;
  if (cell.format == CellFormat::date) return Date{static_cast<int>(value)}.to_iso();
  if (std::isinf(value)) return value > 0 ? "Inf" : "-Inf";
  if (value == std::round(value)) return format_fixed(value, 0);
  std::array<char, 32> digits{};
  std::snprintf(digits.data(), digits.size(), "%.6g", value);
  return digits.data();
}

std::string format_abbreviated_date(Date date) { return localise_date(date, DateStyle::short_full); }

}  // namespace hustings::ui
