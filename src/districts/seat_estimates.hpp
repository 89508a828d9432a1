#pragma once

// Pollsters' seat estimates as evidence of the pattern of the vote, but not of its national level.

#include "districts/build_state.hpp"

namespace hustings {

/// The shares of `estimates` by candidate, swung until their totals in each of `areas` equal those of
/// `shares`. A district without an estimate keeps `shares`.
CandidateVector recentre_estimates(const CandidateTable& table, const CandidateVector& shares,
                                   const ExternalForecast& estimates, std::span<const DistrictList> areas);

/// Moves the districts towards the re-centred pool of estimates, and narrows their local errors.
void apply_seat_estimates(ModelBuildState& state);

}  // namespace hustings
