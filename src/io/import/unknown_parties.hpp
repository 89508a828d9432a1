#pragma once

// The columns or labels of a table that hold a party's figures and match no party of the election.

#include "io/table/sheet.hpp"

namespace hustings {

struct UnknownParty {
  std::string label;
  double mean_share = 0;  ///< in the polls that report it, or of all the table's votes
};

/// For a table of polls.
std::vector<UnknownParty> list_unknown_polled_parties(const Sheet& sheet);

/// Whether `parties` are several that all stood in one district at the last election.
bool are_rival_lists(const ElectionDefinition& definition, std::span<const PartyIndex> parties);

/// For a table of votes under party lists: those with enough votes that they might win a seat, the largest
/// first. "Others" follows for the rest, if the election has no such party.
std::vector<UnknownParty> list_unknown_contending_lists(const Sheet& sheet);

/// Under party lists, counts each column of votes that matches no party among the others, so that thresholds
/// apply to the whole vote.
void pool_unknown_vote_columns(Sheet& sheet);

}  // namespace hustings
