#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/error.hpp"
#include "count/lists/apportionment.hpp"
#include "count/lists/compensation.hpp"
#include "count/lists/thresholds.hpp"

namespace hustings {
namespace {

struct SeatGuarantees {
  Grid<int> region_minimums;        ///< by region and party
  std::vector<int> party_minimums;  ///< by party
  std::vector<int>
      excess_wins;  ///< by party: districts won beyond its provisional seats, summed over regions
};

/// Shares the nominal chamber among the regions by population, and provisionally among the parties in each.
/// A party's minimum in a region is its wins, or their mean with its provisional seats if that is larger.
SeatGuarantees compute_seat_guarantees(const MixedMemberCount& count, const std::vector<bool>& qualified,
                                       Lot& lot) {
  const ElectionDefinition& definition = count.definition;
  const ListAllocation& rules = *definition.system.lists;
  const std::size_t party_count = qualified.size();
  std::vector<int> region_quotas = apportion_region_quotas(definition, lot);

  SeatGuarantees guarantees{count.region_wins, std::vector<int>(party_count), std::vector<int>(party_count)};
  std::vector<VoteCount> eligible(party_count);
  std::vector<int> provisional(party_count);
  std::vector<int> provisional_totals(party_count);
  for (RegionIndex region; region < region_quotas.size(); ++region) {
    const std::span<const int> wins = count.region_wins[region];
    for (std::size_t party = 0; party < party_count; ++party)
      region_quotas[region] -= qualified[party] ? 0 : wins[party];
    select_eligible_votes(count.lists.votes[region], count.lists.totals[region],
                          definition.regions[region].name, qualified, 0, eligible);
    lot.scope = {.region = region};
    apportion_seats(eligible, rules.rule, std::max(0, region_quotas[region]), provisional, lot);
    for (std::size_t party = 0; party < party_count; ++party) {
      if (!qualified[party]) continue;
      const int minimum = std::max(wins[party], (wins[party] + provisional[party] + 1) / 2);
      guarantees.region_minimums[region][party] = minimum;
      guarantees.party_minimums[party] += minimum;
      guarantees.excess_wins[party] += std::max(0, wins[party] - provisional[party]);
      provisional_totals[party] += provisional[party];
    }
  }
  for (std::size_t party = 0; party < party_count; ++party)
    guarantees.party_minimums[party] = std::max(guarantees.party_minimums[party], provisional_totals[party]);
  return guarantees;
}

bool are_guarantees_met(const SeatGuarantees& guarantees, std::span<const int> entitlements,
                        int unlevelled_overhang) {
  for (std::size_t party = 0; party < entitlements.size(); ++party) {
    const int shortfall = std::max(0, guarantees.party_minimums[party] - entitlements[party]);
    if (shortfall > guarantees.excess_wins[party]) return false;
    unlevelled_overhang -= shortfall;
  }
  return unlevelled_overhang >= 0;
}

}  // namespace

std::vector<int> apportion_region_quotas(const ElectionDefinition& definition, Lot& lot) {
  const ListAllocation& rules = *definition.system.lists;
  std::vector<VoteCount> populations;
  populations.reserve(definition.regions.size());
  for (const Region& region : definition.regions) populations.push_back(std::llround(*region.population));
  std::vector<int> quotas(populations.size());
  lot.scope = {.is_between_parties = false};
  apportion_seats(populations, rules.rule, rules.chamber_seats, quotas, lot);
  return quotas;
}

void compensate_by_enlargement(MixedMemberCount& count, SeatAllocation& allocation, Lot& lot) {
  const ListAllocation& rules = *count.definition.system.lists;
  const SeatGuarantees guarantees = compute_seat_guarantees(count, allocation.qualified, lot);
  const std::span<const VoteCount> votes = count.qualified_votes;
  int shared_count = rules.chamber_seats;
  for (std::size_t party = 0; party < votes.size(); ++party) {
    if (!allocation.qualified[party]) shared_count -= allocation.seats[party];
  }
  const std::span<int> entitlements = count.party_buffer;
  const std::size_t tie_count = lot.ties.size();
  lot.scope = {};
  const auto is_large_enough = [&](int seat_count) {
    lot.ties.resize(tie_count);
    apportion_seats(votes, rules.rule, seat_count, entitlements, lot);
    return are_guarantees_met(guarantees, entitlements, rules.unlevelled_overhang);
  };
  // No party loses a seat as the chamber grows, so every size below one that is too small can be skipped.
  for (const int step : {64, 8}) {
    while (shared_count + step < kMaxSeatCount && !is_large_enough(shared_count + step)) shared_count += step;
  }
  is_large_enough(shared_count);
  std::vector<Tie> previous_ties;
  while (!are_guarantees_met(guarantees, entitlements, rules.unlevelled_overhang)) {
    if (++shared_count > kMaxSeatCount) {
      throw_input_error("Levelling the districts won would enlarge the chamber beyond the limit of ",
                        format_integer(kMaxSeatCount), " seats.");
    }
    previous_ties.assign(lot.ties.begin() + static_cast<std::ptrdiff_t>(tie_count), lot.ties.end());
    lot.ties.resize(tie_count);
    award_highest_averages(votes, rules.rule, 1, entitlements, lot);
  }
  // The last seat may have gone to a party that lost the lot for the one before. That lot decided the
  // chamber's size if another of the tied parties could have done without its seat.
  const auto has_spare_seat = [&](std::size_t party) {
    std::vector<int> reduced(entitlements.begin(), entitlements.end());
    --reduced[party];
    return are_guarantees_met(guarantees, reduced, rules.unlevelled_overhang);
  };
  for (const Tie& tie : previous_ties) {
    if (lot.ties.size() == tie_count && std::ranges::any_of(tie.indices, has_spare_seat))
      lot.ties.push_back(tie);
  }
  for (std::size_t party = 0; party < votes.size(); ++party) {
    if (!allocation.qualified[party]) continue;
    allocation.seats[party] = std::max(entitlements[party], guarantees.party_minimums[party]);
    allocation.overhang[party] = allocation.seats[party] - entitlements[party];
  }
  apply_majority_clause(votes, allocation.seats);

  allocation.region_seats = guarantees.region_minimums;
  const std::span<int> region_seats = count.region_buffer;
  lot.scope = {.is_between_parties = false};
  for (std::size_t party = 0; party < votes.size(); ++party) {
    for (std::size_t region = 0; region < region_seats.size(); ++region)
      region_seats[region] = guarantees.region_minimums[region][party];
    const int remaining_count =
        allocation.seats[party] - std::reduce(region_seats.begin(), region_seats.end());
    award_highest_averages(select_regional_votes(count, party), rules.rule, remaining_count, region_seats,
                           lot);
    for (std::size_t region = 0; region < region_seats.size(); ++region)
      allocation.region_seats[region][party] = region_seats[region];
  }
}

}  // namespace hustings
