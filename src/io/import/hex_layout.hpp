#pragma once

#include "election/election.hpp"

namespace hustings {

/// A different cell for every seat. Seats keep the cells they have. The rest of each region form a round
/// cluster, a cell clear of everything else and as near as it can be to the region's other seats, within
/// which they run from one party's safest to the next party's.
std::vector<Hex> compute_hex_layout(const ElectionDefinition& contest);

}  // namespace hustings
