#pragma once

#include "districts/district_model.hpp"
#include "shares/evidence.hpp"

namespace hustings {

/// Widens a party's errors in each region where several `observations` agree on a surprise that the model
/// thought all but impossible, and that the other regions do not show.
///
/// Such results may be a national miss, a regional surge or a few outliers. The posterior then has several
/// modes, and update_posterior would report one of them as if it were certain.
void add_surprise_factors(DistrictModel& model, std::span<const ShareObservation> observations);

}  // namespace hustings
