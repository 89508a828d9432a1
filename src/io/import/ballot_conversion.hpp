#pragma once

// Polls of the district vote in a mixed-member system, whose model takes polls of the list vote.

#include <map>
#include <span>

#include "io/format/manifest.hpp"

namespace hustings {

/// Follows `entry.ballot`. Without it, the file's name or its `where` option may name the district ballot.
/// Throws an InputError for a ballot other than "list" or "district".
bool has_district_ballot_polls(const TableEntry& entry, const UserFile& file,
                               const ElectionDefinition& definition);

class BallotConverter {
 public:
  /// Converts the national and regional `polls` of `file` to the list vote: each party's share moves by the
  /// gap between the ballots at the last election, in square roots. Returns whether there were any. Throws an
  /// InputError if that election lacks either ballot.
  bool convert_polls(const ElectionDefinition& definition, const UserFile& file, std::span<Poll> polls);
  /// Removes each converted poll whose survey is also in `polls` with a list vote of its own.
  void remove_redundant_polls(std::vector<Poll>& polls) const;

 private:
  std::multimap<std::string, PartialShares> converted_shares_;  ///< by make_survey_key
};

}  // namespace hustings
