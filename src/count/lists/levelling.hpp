#pragma once

#include "count/lists/seat_allocation.hpp"

namespace hustings {

/// Adds the national levelling seats to `allocation.seats`. The chamber, less the seats of the parties below
/// the levelling threshold, is shared among the others. A party that already holds more than its share keeps
/// its seats and drops out, and the rest are shared again.
void award_levelling_seats(const ElectionDefinition& definition, SeatAllocation& allocation, Lot& lot);

}  // namespace hustings
