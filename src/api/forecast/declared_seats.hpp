#pragma once

#include "api/forecast/run.hpp"

namespace hustings {

/// get_declaration_order for the election's result. Throws an InputError if that is empty.
DistrictList get_replay_order(const Election& election);

/// The scenario's declared seats, and those that its replay has reached. Throws an InputError for an invalid
/// one.
std::vector<Declaration> resolve_declarations(const BaseModel& base, const msg::Scenario& scenario);

}  // namespace hustings
