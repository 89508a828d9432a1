#pragma once

// One district's rows as each candidate's votes.

#include <span>

#include "io/import/party_rows.hpp"

namespace hustings {

struct VoteLeader {
  std::optional<PartyIndex> party;
  bool is_tied = false;
};

VoteLeader find_vote_leader(const std::vector<CandidateVotes>& votes);
/// By the final pair, or else the two-party share where a bloc leads, or else first preferences.
VoteLeader find_vote_leader(const ElectionDefinition& definition, const DistrictResult& result);
/// The first bloc's share, if `pair` holds the votes of the two blocs alone.
std::optional<double> compute_two_party_share(const ElectionDefinition& definition,
                                              const std::vector<CandidateVotes>& pair);

/// Whether the winner column flags a row, and does not name a party.
bool has_winner_flags(const Sheet& sheet);

/// The row's party. Without one, a named candidate is an independent, and any other row counts among the
/// others.
std::optional<PartyIndex> get_party_or_default(Sheet& sheet, const PartyRowReference& entry);

/// What a district's rows show that its DistrictResult does not.
struct DistrictVoteSummary {
  const PartyRowReference* leader =
      nullptr;                   ///< the main row of the candidate with the most votes at the last stage
  VoteLeader last_stage_leader;  ///< set if the count has several stages
  std::optional<PartyIndex> unopposed;           ///< the only candidate, where no votes were counted
  bool is_stated_unopposed = false;              ///< its votes cell says so, and is not merely blank or zero
  std::vector<const PartyRowReference*> blanks;  ///< candidates whose votes are missing
  bool has_votes = false;
};

/// Whether the table is laid out as a saved election's results are.
bool has_saved_headings(const Sheet& sheet);

/// Sums a candidate's rows over party lines, sub-areas and voting methods, and reduces the stages of a count.
class DistrictVoteReader {
 public:
  /// `entries` are all of the table's, from which the scale of shares is inferred.
  DistrictVoteReader(Sheet& sheet, std::span<const PartyRowReference> entries);

  /// Adds the votes, final pair, transfers and two-party share of one district's `entries` to `result`.
  DistrictVoteSummary read_district(std::span<const PartyRowReference> entries, DistrictResult& result);

 private:
  struct CandidateTotal {
    const PartyRowReference* main_entry = nullptr;  ///< the row with the most votes, which gives the party
    PartyIndex party;
    int stage = 0;
    double votes = 0;
    double main_votes = 0;
    std::uint32_t last_row = 0;
    std::size_t identity_hash = 0;
  };

  [[nodiscard]] std::string_view get_name(std::size_t row) const;
  [[nodiscard]] bool is_unopposed(const PartyRowReference& entry) const;
  [[nodiscard]] bool have_equal_cells(std::size_t row, std::size_t other,
                                      const std::vector<std::size_t>& columns) const;
  /// Equal for any two entries that are the same candidate.
  [[nodiscard]] std::size_t hash_identity(const PartyRowReference& entry) const;
  bool is_same_candidate(const CandidateTotal& total, const PartyRowReference& entry);
  std::optional<double> read_votes(const PartyRowReference& entry, std::size_t column);
  int read_stage(std::size_t row);
  void add_votes(std::vector<CandidateTotal>& totals, const PartyRowReference& entry, int stage,
                 double votes);
  void read_entry(const PartyRowReference& entry, DistrictVoteSummary& count);
  void store_stages(DistrictResult& result, DistrictVoteSummary& count);

  Sheet& sheet_;
  ColumnRole role_ = ColumnRole::votes;
  bool is_wide_ = false;
  bool has_percentages_ = false;
  std::vector<std::size_t> identity_columns_;
  std::vector<std::size_t> subarea_columns_;
  std::vector<CandidateTotal> totals_;
  std::vector<CandidateTotal> final_totals_;
};

}  // namespace hustings
