#pragma once

#include "io/table/sheet.hpp"

namespace hustings {

/// Adds the rows of a `transitions` table to `transitions`. `table_date` is the date of rows that have none.
void read_voter_transitions(Sheet& sheet, std::optional<Date> table_date,
                            std::vector<VoterTransition>& transitions);

}  // namespace hustings
