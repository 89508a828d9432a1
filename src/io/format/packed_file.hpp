#pragma once

// An election as one compact JSON text.

#include "election/election.hpp"

namespace hustings {

std::string pack_election(const Election& election);

/// Rejects text that is damaged or of a newer format. `file` names it in messages.
Election unpack_election(std::string_view text, const std::string& file);

/// Without what a first forecast does not need: rivals, odds, outlines, transfers, the history's polls and
/// most candidates' names.
Election make_lean_election(Election election);

}  // namespace hustings
