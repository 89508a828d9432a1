#pragma once

#include "base/user_file.hpp"
#include "election/election.hpp"

namespace hustings {

/// election.json and the plain tables from which load_election_directory makes the same election again.
std::vector<UserFile> write_election_directory(const Election& election);

}  // namespace hustings
