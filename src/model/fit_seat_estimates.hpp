#pragma once

#include "districts/district_model.hpp"
#include "districts/seat_estimate_parameters.hpp"

namespace hustings {

/// A past election's model given its true vote and without seat estimates, and the shares really won.
struct SeatEstimateTrial {
  const Election* election = nullptr;
  const DistrictModel* model = nullptr;
  const CandidateVector* observed_shares = nullptr;
};

/// Measures each pollster's last estimates at each election against the model's errors there, and shrinks the
/// results towards the priors by one election. Returns `fallback` if no election has estimates.
SeatEstimateParameters fit_seat_estimates(std::span<const SeatEstimateTrial> trials,
                                          const SeatEstimateParameters& fallback);

}  // namespace hustings
