#pragma once

// Keeps an election's parties in step with its tables while they are read.

#include "io/format/manifest.hpp"
#include "io/import/party_revision.hpp"

namespace hustings {

/// Other parties for the election, with which its tables must be read again.
struct PartyRevision {
  std::vector<Party> parties;
  Diagnostics notes;
};

class TableParties {
 public:
  /// Adds a provisional party for others to `definition`, unless it has one.
  TableParties(ElectionDefinition& definition, NameIndex& names, bool is_new_election);

  /// Sets a revision if the polls need other parties. Returns whether they can be read with the present ones.
  bool check_poll_parties(Sheet& sheet);
  /// The same for votes. Lists that have since vanished need not be parties, so only the election's own
  /// result adds any, and the last result of a new election.
  bool check_list_parties(Sheet& sheet, bool is_own, bool is_last);

  void record_other_party_use(const Sheet& sheet);
  void record_other_party_use(const DistrictResult& result);
  /// Removes the provisional party if no table has used it.
  void remove_unused_other_party();

  /// Set if a table needs other parties, so that reading must stop.
  std::optional<PartyRevision> revision;
  /// Set if the election's own result does. It waits for every other revision, which must not depend on it.
  std::optional<PartyRevision> result_revision;

 private:
  bool check_parties(Sheet& sheet, std::vector<double> last_shares, NewPartyPolicy policy, bool is_scored);
  /// Zeros until the last result has been read.
  [[nodiscard]] std::vector<double> compute_last_shares() const;

  ElectionDefinition& definition_;
  bool is_new_election_;
  std::size_t listed_party_count_;                ///< without the provisional party
  std::optional<PartyIndex> unused_other_party_;  ///< while it is unused
};

/// Makes `file` read as if the election lacked `names`, the parties that only its result has shown, if a
/// forecast uses it.
void hide_result_parties(const TableEntry& entry, std::span<const std::string> names, UserFile& file);

}  // namespace hustings
