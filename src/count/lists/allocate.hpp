#pragma once

// Votes to seats under a system with party lists, in exact arithmetic.

#include "count/lists/seat_allocation.hpp"

namespace hustings {

/// Converts `result` to whole votes. Shares and other fractional votes are scaled by a power of ten.
/// Throws an InputError if a ballot has more than kMaxVoteCount votes.
CastVotes tabulate_votes(const ElectionDefinition& definition, const ElectionResult& result);

/// Applies `definition.system`, which must have lists. A mixed-member district without votes is not won, and
/// leaves its seat to the lists if they are national. Throws an InputError if seats cannot be filled.
SeatAllocation allocate_seats(const ElectionDefinition& definition, const CastVotes& cast, Lot& lot);

}  // namespace hustings
