#pragma once

#include "simulate/share_sampler.hpp"

namespace hustings {

/// Chooses the candidates that a district's instant runoff excludes in one step (count/minor_transfers.hpp).
/// It counts `pilot`, a block of the district's sampled shares, with and without each choice, and returns the
/// largest that has no measurable bias. `counts` is a buffer.
std::optional<MinorTransfers> choose_minor_transfers(const ShareDistribution& distribution,
                                                     const RootMoments& moments, std::size_t district,
                                                     CountRules rules, const VoteShareBatch& pilot,
                                                     CountBatch& counts);

}  // namespace hustings
