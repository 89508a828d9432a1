#pragma once

#include "districts/baseline.hpp"
#include "vote/vote.hpp"

namespace hustings {

/// Parties by parties: how many votes a pair trades, over what their sizes alone would give. It is learned
/// from how their shares moved against each other, across districts between the last two elections and over
/// time in the polls. A pair without evidence has 1.
Matrix estimate_affinities(const CandidateTable& table, const VoteDistribution& vote);

}  // namespace hustings
