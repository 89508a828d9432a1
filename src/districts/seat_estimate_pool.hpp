#pragma once

// Pollsters' seat estimates combined into one table. The pool does not depend on the district model or on the
// as-of date, so a published election can carry it in place of estimates that may not be republished.
//
// An estimate's own variance is its pollster's, times compute_age_multiplier(published) over
// compute_age_multiplier(as_of). The pool's precision is the sum of the inverses, without that denominator.

#include "districts/seat_estimate_parameters.hpp"
#include "election/election.hpp"

namespace hustings {

/// 1 on election day, and rising linearly with the days from `day` to it.
double compute_age_multiplier(const ElectionDefinition& definition, Date day);

/// The key of `estimates`' pollster in SeatEstimateParameters::pollster_variances.
std::string get_pollster_key(const ExternalForecast& estimates);

/// Of `forecasts`, each pollster's latest seat estimates, if their shares are present. Pools are left out.
std::vector<const ExternalForecast*> select_latest_estimates(
    std::span<const ExternalForecast* const> forecasts);

/// The latest stored pool of `snapshot`, combined with the estimates that it lacks. Empty if there is
/// neither.
std::optional<ExternalForecast> pool_seat_estimates(const ElectionSnapshot& snapshot,
                                                    const SeatEstimateParameters& parameters);

}  // namespace hustings
