#pragma once

// Results in which a party has several candidates in one district. Under the block vote each voter can
// support them all, so their votes must not be added.

#include <span>

#include "election/election.hpp"

namespace hustings {

enum class SlateKind {
  none,        ///< under a quarter of the districts with votes have a party with several candidates
  block_vote,  ///< a party's candidates are usually named and have similar votes
  competing,   ///< otherwise, as in an open primary
};

/// Always `none` unless districts are won by plurality and there are no lists.
SlateKind classify_slates(const ElectionDefinition& definition, std::span<const DistrictResult> results);

/// Removes all but each party's highest vote. Returns the most candidates that one party had, and at least 1.
int keep_highest_votes(const ElectionDefinition& definition, DistrictResult& result);

}  // namespace hustings
