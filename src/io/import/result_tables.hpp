#pragma once

// Tables of votes and winners.

#include <span>

#include "io/import/block_vote.hpp"
#include "io/import/district_votes.hpp"
#include "io/import/pooled_votes.hpp"

namespace hustings {

/// The id of the catch-all that holds the votes of parties which a scored forecast does not cover.
inline constexpr std::string_view kUnforecastPartyId = "(not forecast)";

class CountStatusReader;
class UnlistedVoteReader;

/// Gathers one result from one table or several.
class ResultReader {
 public:
  enum class Purpose {
    earlier,   ///< every district with votes has a winner
    own,       ///< an election's own result
    scored,    ///< a blank winner is no result yet, and an unknown one counts among the others
    declared,  ///< the winner is set only where the table names one
  };

  ResultReader(const ElectionDefinition& definition, Purpose purpose);

  void read_sheet(Sheet& sheet, RowDistricts districts, std::optional<Date> election_day);
  void read_transfers(Sheet& sheet);
  /// Resolves the winners.
  std::vector<DistrictResult> finish_results(Diagnostics& diagnostics);
  /// After finish_results: how the parties' candidates stood.
  [[nodiscard]] SlateKind get_slate_kind() const { return slate_kind_; }
  /// After finish_results: the district's winners, or under the block vote its largest slate if that is more.
  [[nodiscard]] int get_member_count(DistrictIndex district) const { return states_[district].member_count; }

  /// Before finish_results: reports a table that lists only each district's leading candidates.
  void check_all_candidates_listed(Sheet& sheet) const;

 private:
  /// Where a district's figures came from, and what affects its winner.
  struct DistrictState {
    std::uint32_t file_index = 0;
    int row_number = 0;  ///< 0 until the district is met
    bool is_undecided = false;
    std::string unmatched_label;  ///< of the winner or leader, if it matches no party
    std::optional<PartyIndex>
        passed_over_leader;  ///< has the largest entry, which is several candidates' sum
    int member_count = 0;
    double unlisted_votes = 0;
    std::optional<Diagnostic> split_error;  ///< set if its winners are of several parties
  };

  void select_columns(Sheet& sheet, RowDistricts& districts) const;
  void read_counts(Sheet& sheet, std::span<const PartyRowReference> entries,
                   const UnlistedVoteReader& unlisted_reader, std::optional<Date> election_day);
  void apply_count(Sheet& sheet, const PartyRowReference& first, const DistrictVoteSummary& count);
  void read_winner(Sheet& sheet, std::span<const PartyRowReference> entries, bool has_flags);
  void read_status(CountStatusReader& reader, std::span<const PartyRowReference> entries);
  void report_blank_votes(Sheet& sheet, const std::vector<PartyRowReference>& blanks,
                          std::size_t entry_count);
  /// Counts the districts' unlisted votes among the others, unless rounding or invalid ballots explain them
  /// all.
  void add_omitted_parties(Diagnostics& diagnostics);
  void resolve_slates(Diagnostics& diagnostics);
  void resolve_winner(DistrictIndex district, const PooledVotes& pooled_votes, Diagnostics& diagnostics);
  void report_passed_over_leaders(Diagnostics& diagnostics) const;
  void report_outpolled_winners(Diagnostics& diagnostics) const;
  void report_unmatched_winners(Diagnostics& diagnostics);

  const ElectionDefinition& definition_;
  Purpose purpose_;
  std::vector<DistrictResult> results_;
  std::vector<DistrictState> states_;
  std::vector<UserFile> files_;  ///< without their text
  SlateKind slate_kind_ = SlateKind::none;
  bool has_selected_parties_ = false;      ///< a table has columns for some parties, and none for the others
  bool may_have_reversed_shares_ = false;  ///< a table that is not a saved one gave two-party shares
};

std::vector<ByElection> read_byelections(Sheet& sheet);

}  // namespace hustings
