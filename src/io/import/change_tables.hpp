#pragma once

#include "io/table/sheet.hpp"

namespace hustings {

/// Adds the rows of a `changes` table to `changes`, keeping date order and, within a date, table order.
void read_member_changes(Sheet& sheet, const ElectionDefinition& definition,
                         std::vector<MemberChange>& changes);

}  // namespace hustings
