#pragma once

// The backtest of election night: the projection after part of the real result has been declared.

#include "districts/district_model.hpp"
#include "messages/backtest.hpp"
#include "simulate/forecast.hpp"

namespace hustings {

/// Declares `result` in `random_order_count` random orders, and in the real one if it has declaration times.
/// The projection is scored at three stages, on the three parties with most votes among those that won 1% of
/// the seats. Empty unless every district has a winner.
std::vector<msg::NightCheck> backtest_night(const DistrictModel& model, const ElectionResult& result,
                                            int random_order_count, SimulationOptions options);

}  // namespace hustings
