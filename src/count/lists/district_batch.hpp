#pragma once

#include <span>

#include "count/lists/seat_batch.hpp"

namespace hustings {

/// Shares the seats of one district, in every simulation at once. `lists` are the parties
/// that can have votes there, and `seats.qualified` must be set. It fills their rows of `seats.area_seats`,
/// and sets `is_unresolved` for each simulation that needs the exact rule: one with a tie, a list at the
/// district threshold, no eligible list, or an individual who is due several seats.
void apportion_district_batch(const ElectionDefinition& definition, std::size_t district,
                              std::span<const PartyIndex> lists, const VoteBatch& votes, SeatBatch& seats,
                              std::span<std::int32_t> is_unresolved);

}  // namespace hustings
