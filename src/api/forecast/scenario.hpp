#pragma once

#include "api/forecast/run.hpp"
#include "messages/forecast.hpp"

namespace hustings {

/// Makes a scenario's changes to `model`, a copy of the base model. Throws an InputError if they are
/// impossible or contradictory.
ScenarioReport apply_scenario(DistrictModel& model, const BaseModel& base, const msg::Scenario& scenario,
                              std::uint64_t seed, std::vector<std::string>& warnings);

/// Empty unless the district has reported.
std::optional<msg::SeatCount> describe_count(const ForecastRun& run, DistrictIndex district);

}  // namespace hustings
