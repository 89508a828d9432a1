#pragma once

#include <span>

#include "count/lists/lot.hpp"
#include "election/list_allocation.hpp"

namespace hustings {

/// Sets `seats` to a seat for each whole quota, and gives the rest to the largest remainders. With V votes
/// and S = `seat_count`, the Hare quota is exactly V / S and the Droop quota is floor(V / (S + 1)) + 1.
/// Requires a list with votes if `seat_count` > 0.
void award_largest_remainders(std::span<const VoteCount> votes, ApportionmentMethod method, int seat_count,
                              std::span<int> seats, Lot& lot);

}  // namespace hustings
