#pragma once

#include "election/election.hpp"
#include "messages/election.hpp"

namespace hustings {

/// Rejects an election whose parameters cannot be read.
msg::ElectionInfo describe_election(const msg::OpenRequest& request, const Election& election);

/// Sets `polled_with` and `polled_name` of `info`, which describes `party` and has its `short_name`.
void describe_polling_group(const ElectionDefinition& definition, PartyIndex party, msg::PartyInfo& info);

}  // namespace hustings
