#pragma once

#include "election/election.hpp"
#include "io/table/diagnostics.hpp"

namespace hustings {

/// The parties that the latest national polls give more than their last districts could hold, and that must
/// therefore be standing more widely. Each gets a warning. The polls must be sorted by date. Empty if any
/// district has candidates already.
std::vector<PartyIndex> list_growing_parties(const Election& election, Diagnostics& diagnostics);

}  // namespace hustings
