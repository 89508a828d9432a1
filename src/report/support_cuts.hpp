#pragma once

#include "vote/vote.hpp"

namespace hustings {

/// A sentence, with a leading space, for each party whose polled vote is visibly cut for the districts where
/// it does not stand, and for each large party that the latest polls omit.
std::string describe_support_cuts(const ElectionDefinition& definition, const VoteDistribution& vote);

}  // namespace hustings
