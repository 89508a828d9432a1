#pragma once

// A result's two-party votes, where they are not given as the first bloc's share.

#include "io/import/party_rows.hpp"

namespace hustings {

/// Replaces a table's only two columns of votes, if they are one for each bloc, by the first bloc's share.
/// Returns whether it did.
bool derive_two_party_column(Sheet& sheet);

/// For a scored result without first preferences: derive_two_party_column, if other parties had votes last
/// time and the table leaves them none. A column of parties then names the winners.
void read_lone_two_party_count(Sheet& sheet);

/// If each row is a district's winner or only party, and the two-party share beside it is always over half,
/// that share is the party's own. This converts those of the second bloc in `results`.
void orient_two_party_shares(Sheet& sheet, std::span<const PartyRowReference> entries,
                             std::vector<DistrictResult>& results);

/// Whether the two-party shares in `results` contradict nearly every clear lead in first preferences, and so
/// are the second bloc's.
bool are_two_party_shares_reversed(const ElectionDefinition& definition,
                                   std::span<const DistrictResult> results);

}  // namespace hustings
