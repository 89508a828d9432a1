#pragma once

#include "io/import/district_rows.hpp"

namespace hustings {

/// Gives the role of weight to the columns that show each party-list district's number of seats. If they hold
/// the seats that each list won, in one column or in a column for each, it stores their sums in `definition`
/// and returns true.
bool read_magnitudes(Sheet& sheet, const RowDistricts& districts, ElectionDefinition& definition);

}  // namespace hustings
