#pragma once

// The votes and seats of many simulations. Every grid has a column for each, and their number is a multiple
// of 16.

#include <cstdint>
#include <string>
#include <vector>

#include "count/lists/seat_allocation.hpp"

namespace hustings {

/// The list ballot of a ListSystem, whose total must fit 31 bits, and the winners of any single-member
/// districts.
struct VoteBatch {
  Grid<std::int32_t> lists;    ///< as VoteTable::votes, in the row ballot row * party count + party
  Grid<std::int32_t> totals;   ///< by ballot row
  Grid<std::uint8_t> winners;  ///< by district: the PartyIndex of the list with the most votes
  Grid<float> winner_shares;   ///< by district; required only if winners can be unseated
};

struct SeatBatch {
  Grid<std::int16_t> totals;      ///< by party
  Grid<std::int16_t> area_seats;  ///< in the row ListArea index * party count + party
  Grid<std::int32_t> qualified;   ///< by party: 1 if it reached its threshold or was exempt, otherwise 0
  Grid<std::uint8_t> unseated;    ///< by district, if winners can be unseated: 1 if its winner is
  std::vector<std::uint8_t> is_failed;  ///< by simulation: 1 if its seats cannot be filled
  std::string failure;                  ///< the reason for one such simulation
};

}  // namespace hustings
