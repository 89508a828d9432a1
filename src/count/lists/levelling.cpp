#include "count/lists/levelling.hpp"

#include "base/error.hpp"
#include "count/lists/apportionment.hpp"
#include "count/lists/thresholds.hpp"

namespace hustings {

void award_levelling_seats(const ElectionDefinition& definition, SeatAllocation& allocation, Lot& lot) {
  const ListAllocation& rules = *definition.system.lists;
  const std::size_t party_count = definition.parties.size();
  std::vector<VoteCount> eligible(party_count);
  int shared_count = rules.levelling_seats;
  for (std::size_t party = 0; party < party_count; ++party) {
    if (!allocation.qualified[party] || definition.parties[party].kind != PartyKind::party ||
        !reaches_threshold(allocation.list_votes[party], allocation.total_list_votes,
                           rules.levelling_threshold))
      continue;
    eligible[party] = allocation.list_votes[party];
    shared_count += allocation.seats[party];
  }
  if (std::ranges::max(eligible) == 0) {
    throw_input_error("No party reaches the levelling_threshold of ",
                      format_percent(rules.levelling_threshold),
                      ", so the levelling seats cannot be filled.");
  }
  std::vector<int> entitlements(party_count);
  const std::size_t tie_count = lot.ties.size();
  lot.scope = {};
  for (bool has_dropout = true; has_dropout;) {
    lot.ties.resize(tie_count);
    apportion_seats(eligible, rules.rule, shared_count, entitlements, lot);
    has_dropout = false;
    for (std::size_t party = 0; party < party_count; ++party) {
      if (eligible[party] == 0 || entitlements[party] >= allocation.seats[party]) continue;
      eligible[party] = 0;
      shared_count -= allocation.seats[party];
      has_dropout = true;
    }
  }
  for (std::size_t party = 0; party < party_count; ++party)
    allocation.seats[party] = std::max(allocation.seats[party], entitlements[party]);
}

}  // namespace hustings
