#pragma once

#include "scenario/district_report.hpp"

namespace hustings {

/// Makes a preferential district's flows agree with its reported final pair or two-party vote, as far as that
/// count is reliable. Without first preferences, it also moves their expected values.
void match_reported_pair(ShareDistribution& model, const DistrictReport& report);

}  // namespace hustings
