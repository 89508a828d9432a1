#pragma once

#include <algorithm>

#include "count/lists/highest_averages.hpp"
#include "count/lists/largest_remainders.hpp"

namespace hustings {

/// Sets `seats` to the shares of `seat_count` under `rule`. Requires a list with votes if `seat_count` > 0.
inline void apportion_seats(std::span<const VoteCount> votes, const ApportionmentRule& rule, int seat_count,
                            std::span<int> seats, Lot& lot) {
  std::ranges::fill(seats, 0);
  if (rule.has_divisors())
    award_highest_averages(votes, rule, seat_count, seats, lot);
  else
    award_largest_remainders(votes, rule.method, seat_count, seats, lot);
}

}  // namespace hustings
