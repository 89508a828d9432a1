#pragma once

#include "vote/parameters.hpp"

namespace hustings {

// Variances of a district's error, as fractions of the model's own. A pollster's estimate errs by the sum of
// three parts: one in common with the model, one that all pollsters share, and its own.

inline constexpr double kSharedEstimateVariance = 0.1;
/// Of a pollster without a record. With the other two priors, it makes one estimate as accurate as the model.
inline constexpr double kPriorPollsterVariance = 0.4;

struct SeatEstimateParameters {
  double common_variance = 0.5;
  ValuesByName pollster_variances;  ///< by the folded name of the pollster, for an estimate on election day
};

}  // namespace hustings
