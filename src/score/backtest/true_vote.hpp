#pragma once

#include "model/build.hpp"

namespace hustings {

/// The model with every party's national share fixed at `result`'s, as a what-if would fix it. A party of one
/// region with its own party system gets its true share there. Throws InputError if `result` has no votes.
DistrictModel model_given_true_vote(const ElectionSnapshot& snapshot, VoteDistribution vote,
                                    const Parameters& parameters, const ModelOptions& options,
                                    const ElectionResult& result);

}  // namespace hustings
