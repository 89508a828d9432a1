#pragma once

// Changes to an election's parties that a table of polls, or of votes for lists, shows to be needed.

#include "io/table/sheet.hpp"

namespace hustings {

/// What happens to a label that is no other name for a party of the election.
enum class NewPartyPolicy { add, reject, pool_with_others };

struct PartyRevisionContext {
  std::vector<double> last_shares;  ///< of the last result, by PartyIndex
  bool is_new_election = false;     ///< its parties were inferred, and so may be revised freely
  NewPartyPolicy policy = NewPartyPolicy::add;
  bool is_scored = false;  ///< a forecast of the present parties is scored against the sheet
};

/// Makes each UnknownParty of the sheet an alias of one of `parties`, or else follows the policy. One that
/// could be a party which the sheet otherwise lacks is an error of the sheet. Each change is explained in
/// `notes`. `parties` starts as a prefix of the sheet's parties.
void revise_parties(Sheet& sheet, const PartyRevisionContext& context, std::vector<Party>& parties,
                    Diagnostics& notes);

/// Returns `definition` after revise_parties for a table of votes, if it has party lists. Its parties keep
/// their indices. Throws an InputError for any error of the table's parties.
ElectionDefinition revise_list_parties(const UserFile& file, TableKind kind, NewPartyPolicy policy,
                                       ElectionDefinition definition, std::vector<std::string>& warnings);

}  // namespace hustings
