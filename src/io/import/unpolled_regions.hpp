#pragma once

#include "election/election.hpp"
#include "io/table/diagnostics.hpp"

namespace hustings {

/// Marks as apart and unpolled each region of a new election that hardly votes for the parties which national
/// polls name. Those polls say nothing of its own parties, whether or not their base includes it.
void mark_unpolled_regions(Election& election, Diagnostics& diagnostics);

}  // namespace hustings
