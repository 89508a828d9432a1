#pragma once

// The wording of an allocation of seats.

#include "count/lists/lot.hpp"
#include "election/election.hpp"
#include "messages/allocation.hpp"

namespace hustings {

std::string describe_tie(const ElectionDefinition& definition, const Tie& tie);
std::string format_allocation_report(const ElectionDefinition& definition, const msg::AllocateReply& reply);

}  // namespace hustings
