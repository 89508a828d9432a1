#pragma once

#include "election/election.hpp"

namespace hustings {

/// Adds the pool of seat estimates as it stood on each day that one was published. The election then gives
/// the same forecast on every as-of date without the estimates' own figures.
void add_seat_estimate_pools(Election& election);

}  // namespace hustings
