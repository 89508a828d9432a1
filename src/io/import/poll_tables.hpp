#pragma once

// Tables of polls, and of past national results. A poll that cannot be trusted is named and left out.

#include "io/table/sheet.hpp"

namespace hustings {

/// The number of polls that have ended by today, less the number that have not.
std::ptrdiff_t compute_past_poll_surplus(const std::vector<Poll>& polls);
/// Adds the table's polls to the election's, counting once any that it already has. `past_poll_surplus` is
/// that of the election's other tables.
void read_polls(Sheet& sheet, Election& election, std::ptrdiff_t past_poll_surplus);
void read_history(Sheet& sheet, std::vector<PastElection>& history);
/// Gives each poll to the next election of its legislature.
void read_history_polls(Sheet& sheet, Election& election);

/// A firm whose name differs only in case, accents, spaces or punctuation gets its commonest spelling.
void normalise_pollster_names(Election& election, Diagnostics& diagnostics);

/// The same text for the same poll, wherever it is listed.
std::string make_poll_key(const Poll& poll);
void sort_polls_by_end_date(std::vector<Poll>& polls);

}  // namespace hustings
