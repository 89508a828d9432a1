#pragma once

#include "election/election.hpp"

namespace hustings {

/// A sentence for each change in `district` that is known on the snapshot's date, oldest first.
std::vector<std::string> describe_member_changes(const ElectionSnapshot& snapshot, DistrictIndex district);

}  // namespace hustings
