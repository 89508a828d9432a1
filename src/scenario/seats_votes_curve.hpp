#pragma once

#include "districts/district_model.hpp"
#include "simulate/forecast.hpp"

namespace hustings {

/// The forecast for `parties` together at a range of exact national votes of the first one's polling group,
/// in ascending order. Pins are ignored. Empty if the group has no national vote or any district has
/// declared.
std::vector<PartyGroupForecast> compute_seats_votes_curve(DistrictModel model,
                                                          const std::vector<PartyIndex>& parties,
                                                          SimulationOptions options);

}  // namespace hustings
