#pragma once

#include "election/election.hpp"

namespace hustings {

/// Throws an InputError, whose message begins with `file`, if the rules for party lists are out of range or
/// contradict each other or the districts. Does nothing for a system without lists.
void validate_list_allocation(const ElectionDefinition& definition, const std::string& file);

}  // namespace hustings
