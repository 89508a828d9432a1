#pragma once

// The input and output of every rule for party lists.

#include <algorithm>

#include "base/grid.hpp"
#include "count/lists/lot.hpp"
#include "election/election.hpp"

namespace hustings {

/// The votes cast in each of several areas.
struct VoteTable {
  /// By area and party. The entry of a party of kind `other` is 0, and that of an independent is the
  /// strongest such candidate's, so that only votes that can win a seat appear.
  Grid<VoteCount> votes;
  std::vector<VoteCount> totals;  ///< by area: all valid votes, which are the base of a threshold

  VoteTable() = default;
  VoteTable(std::size_t area_count, std::size_t party_count)
      : votes(area_count, party_count), totals(area_count) {}

  void add_votes(std::size_t area, PartyIndex party, PartyKind kind, VoteCount count) {
    totals[area] += count;
    if (kind == PartyKind::party)
      votes[area][party] += count;
    else if (kind != PartyKind::other)
      votes[area][party] = std::max(votes[area][party], count);
  }
};

struct CastVotes {
  VoteTable districts;
  VoteTable regional_lists;  ///< the second ballot of a mixed-member system, by region; otherwise empty
};

struct SeatAllocation {
  Grid<int> district_seats;           ///< by district and party
  std::vector<int> seats;             ///< by party: district, list and levelling seats together
  std::vector<int> overhang;          ///< by party: those of `seats` that exceed its proportional share
  std::vector<bool> qualified;        ///< by party: whether it passed the national threshold or was exempt
  std::vector<VoteCount> list_votes;  ///< by party: the national total of the ballot that decides the shares
  VoteCount total_list_votes = 0;     ///< including the votes that cannot win a seat
  Grid<int> region_seats;             ///< by region and party; empty unless the system shares seats by region
  std::vector<std::pair<DistrictIndex, PartyIndex>> unseated_winners;
};

}  // namespace hustings
