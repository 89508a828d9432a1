#pragma once

#include "model/build.hpp"

namespace hustings {

/// The baseline model: uniform additive swing with independent Gaussian errors of one size.
DistrictModel model_basic(const ElectionSnapshot& snapshot, const VoteDistribution& vote,
                          const Parameters& parameters);

}  // namespace hustings
