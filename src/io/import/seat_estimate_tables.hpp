#pragma once

#include "io/format/manifest.hpp"
#include "io/table/sheet.hpp"

namespace hustings {

/// Reads a pollster's vote shares by district into `estimates`. Without `entry.date`, a YYYY-MM-DD in the
/// file name is the publication date; without either, a warning is added unless `has_result`.
void read_seat_estimates(Sheet& sheet, const TableEntry& entry, bool has_result, ExternalForecast& estimates);

}  // namespace hustings
