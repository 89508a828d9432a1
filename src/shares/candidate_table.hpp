#pragma once

#include <ranges>

#include "election/election.hpp"
#include "stats/shares.hpp"

namespace hustings {

/// Distinguishes a candidate with no votes from one who has withdrawn.
inline constexpr double kTraceShare = 1e-9;

/// One candidate in one seat.
struct CandidateRecord {
  DistrictIndex district;
  PartyIndex party;
  PartyIndex group;  ///< the party whose vote it rises and falls with
  const Candidate* candidate = nullptr;
  bool has_personal_vote = false;  ///< has a following of its own, which no swing moves
};

/// A number for each candidate of a CandidateTable.
using CandidateVector = std::vector<double>;
using DistrictList = std::vector<DistrictIndex>;

/// Every candidate of an election in one list, seat by seat. It refers to its ElectionDefinition.
struct CandidateTable {
  const ElectionDefinition* definition = nullptr;
  std::vector<CandidateRecord> records;
  std::vector<std::size_t> offsets;    ///< each seat's first entry, and then the end
  std::vector<double> expected_votes;  ///< the votes that each seat is expected to cast
  std::vector<DistrictList> regions;
  DistrictList polled;
  /// The parts of the country that swing separately: the polled mainland first, then each other region.
  std::vector<DistrictList> areas;

  /// By parent district: the districts whose votes it sums. A parent's own `expected_votes` are zero.
  std::map<std::size_t, DistrictList> children;

  explicit CandidateTable(const ElectionDefinition& of);

  [[nodiscard]] std::size_t get_district_count() const { return expected_votes.size(); }
  [[nodiscard]] std::size_t get_party_count() const { return definition->parties.size(); }
  [[nodiscard]] auto get_candidate_indices(std::size_t seat) const {
    return std::views::iota(offsets[seat], offsets[seat + 1]);
  }
  [[nodiscard]] std::span<double> slice_district(std::size_t seat, CandidateVector& values) const {
    return std::span(values).subspan(offsets[seat], offsets[seat + 1] - offsets[seat]);
  }
  [[nodiscard]] std::span<const double> slice_district(std::size_t seat,
                                                       const CandidateVector& values) const {
    return std::span(values).subspan(offsets[seat], offsets[seat + 1] - offsets[seat]);
  }
  [[nodiscard]] RegionIndex get_region(std::size_t entry) const {
    return definition->districts[records[entry].district].region;
  }
  /// Whether it stands for a party, rather than as an individual.
  [[nodiscard]] bool is_partisan(std::size_t entry) const {
    return definition->parties[records[entry].party].kind == PartyKind::party;
  }
  [[nodiscard]] std::vector<PartyIndex> get_district_parties(std::size_t seat) const;
  /// The first candidate of the same party in the parent of this candidate's district.
  [[nodiscard]] std::optional<std::size_t> find_parent_candidate(std::size_t candidate) const;
  [[nodiscard]] double sum_votes(const DistrictList& some) const;

  /// Shares of the vote in some seats, by party or by group.
  [[nodiscard]] Shares aggregate_shares(const DistrictList& some, const CandidateVector& shares,
                                        PartyIndex CandidateRecord::* by = &CandidateRecord::group) const;
  /// Each entry's share of a real result. Individuals are matched by name, and otherwise in order.
  [[nodiscard]] CandidateVector match_result_shares(const ElectionResult& result) const;
  /// Adds to the angles, keeping a share of zero at zero, and rescales each seat to 1.
  void shift_angles(CandidateVector& shares, const CandidateVector& angles) const;
};

/// What a candidate who stands is never expected to fall below.
inline constexpr double kMinShare = 5e-4;

}  // namespace hustings
