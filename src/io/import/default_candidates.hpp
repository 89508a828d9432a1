#pragma once

#include "election/election.hpp"

namespace hustings {

/// In each district that has no candidates, the parties of the last result stand again, with its winner as
/// the incumbent, and so does any party that is new in the polls. Independents and "others" who divided a
/// large vote stand as several candidates. Parties from index `first_added_party` were added for the polls,
/// so they stand in every polled district, unless a table of candidates leaves them to a second ballot. So do
/// those in `growing`, where there is no table.
void add_default_candidates(Election& election, std::size_t first_added_party,
                            std::span<const PartyIndex> growing);

}  // namespace hustings
