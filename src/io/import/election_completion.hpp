#pragma once

// Steps that complete an election once its tables are read.

#include "election/election.hpp"
#include "io/table/diagnostics.hpp"

namespace hustings {

/// Shares the list seats equally among regions that state none, and reports a missing table. Throws
/// InputError if no party-list district has several seats.
void complete_list_system(ElectionDefinition& definition, Diagnostics& diagnostics);

/// Resizes every non-empty vector that is indexed by party to the number of parties.
void resize_party_vectors(Election& election);

/// Adds a change for each by-election that may have changed a seat's holder, unless the seat has one on or
/// after that day.
void infer_member_changes(Election& election);

/// Adds to each bloc of one party, and to its name, the parties that polls count together with it.
void extend_blocs(ElectionDefinition& definition);

}  // namespace hustings
