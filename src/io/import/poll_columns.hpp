#pragma once

#include "io/table/sheet.hpp"

namespace hustings {

/// Finds a poll table's dates and firms by their values where no heading names them, and joins a date that is
/// split into a year, a month and a day.
void infer_poll_columns(Sheet& sheet);

/// The mean of a sample of a column of poll figures, as a fraction.
double compute_mean_share(const Sheet& sheet, std::size_t column);

}  // namespace hustings
