#pragma once

#include <span>

#include "count/lists/seat_batch.hpp"

namespace hustings {

/// In each simulation, marks in `unseated` the `surplus_counts` winners of `party` among `districts` who have
/// the lowest shares. Of shares that agree to about five digits, the earlier district's counts as the lower.
/// `keys` is a buffer.
void unseat_surplus_winners_batch(const VoteBatch& votes, std::span<const std::size_t> districts,
                                  PartyIndex party, std::span<const std::uint32_t> surplus_counts,
                                  Grid<std::uint32_t>& keys, Grid<std::uint8_t>& unseated);

}  // namespace hustings
