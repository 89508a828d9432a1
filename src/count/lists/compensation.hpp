#pragma once

// The rules of Compensation, one in each file of that name. Each receives an allocation whose `seats` hold
// the districts won, and adds the list seats.

#include "count/lists/seat_allocation.hpp"

namespace hustings {

/// The input of a compensation rule, and buffers that successive counts reuse.
struct MixedMemberCount {
  static constexpr std::uint8_t kNoWinner = UINT8_MAX;

  MixedMemberCount(const ElectionDefinition& election, const VoteTable& regional_lists);

  const ElectionDefinition& definition;
  const VoteTable& lists;
  std::vector<std::uint8_t> winners;  ///< by district: a PartyIndex, or kNoWinner

  std::vector<std::vector<std::size_t>> region_districts;
  Grid<int> region_wins;  ///< by region and party
  std::vector<int> party_wins;
  std::vector<VoteCount> qualified_votes;  ///< by party: its national list votes if it qualified, or else 0

  std::vector<int> party_buffer;
  std::vector<int> region_buffer;
  std::vector<VoteCount> regional_votes;
};

/// Sets every member of `allocation` but `district_seats` and `unseated_winners`, from `count.winners` and
/// `count.lists`.
void compensate_district_wins(MixedMemberCount& count, SeatAllocation& allocation, Lot& lot);

void compensate_regionally(MixedMemberCount& count, SeatAllocation& allocation, Lot& lot);
void compensate_with_overhang(MixedMemberCount& count, SeatAllocation& allocation, Lot& lot);
void compensate_with_cap(MixedMemberCount& count, SeatAllocation& allocation, Lot& lot);
void compensate_by_enlargement(MixedMemberCount& count, SeatAllocation& allocation, Lot& lot);

/// The first step of compensate_by_enlargement: shares the nominal chamber between the regions by population.
std::vector<int> apportion_region_quotas(const ElectionDefinition& definition, Lot& lot);

/// Completes compensate_with_cap: where a party won more districts than it has seats, its winners with the
/// lowest shares of `districts` get none.
void unseat_surplus_winners(const MixedMemberCount& count, const VoteTable& districts,
                            SeatAllocation& allocation, Lot& lot);

/// Returns the list votes of `party` by region, in `count.regional_votes`.
std::span<const VoteCount> select_regional_votes(MixedMemberCount& count, std::size_t party);
/// Gives a party with more than half of `votes` further seats until it has more than half of all `seats`.
void apply_majority_clause(std::span<const VoteCount> votes, std::span<int> seats);

}  // namespace hustings
