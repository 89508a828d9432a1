#include "count/lists/batch_allocation.hpp"

#include <algorithm>
#include <numeric>

#include "base/error.hpp"
#include "base/rows.hpp"
#include "count/lists/district_batch.hpp"
#include "count/lists/levelling.hpp"
#include "count/lists/party_list.hpp"
#include "count/lists/thresholds.hpp"
#include "count/lists/unseating_batch.hpp"

namespace hustings {

BatchAllocator::BatchAllocator(const ListSystem& system,
                               const std::vector<std::vector<PartyIndex>>& row_lists,
                               std::size_t simulation_count)
    : definition_(system.definition),
      row_lists_(row_lists),
      seats_{.totals = {system.lists.size(), simulation_count},
             .area_seats = {system.areas.size() * system.lists.size(), simulation_count},
             .qualified = {system.lists.size(), simulation_count},
             .unseated = {system.has_unseated_winners() ? definition_.districts.size() : 0, simulation_count},
             .is_failed = std::vector<std::uint8_t>(simulation_count)},
      national_ballot_(1, system.lists.size()),
      regional_ballot_(definition_.regions.size(), system.lists.size()),
      party_wins_(system.lists.size()),
      mixed_member_count_(definition_, regional_ballot_),
      national_votes_(system.lists.size() + 1, simulation_count),
      is_unresolved_(simulation_count),
      district_votes_(system.lists.size()),
      district_seats_(system.lists.size()),
      surplus_counts_(system.has_unseated_winners() ? seats_.area_seats.get_row_count() : 0,
                      simulation_count) {
  if (BatchCompensator::supports_rules(definition_)) compensator_.emplace(definition_, simulation_count);
}

/// Calls `count` unless the simulation has failed, and records an InputError as its failure.
template <class Count>
void BatchAllocator::count_simulation(std::size_t simulation, const Count& count) {
  if (seats_.is_failed[simulation] != 0) return;
  lot_.ties.clear();
  try {
    count();
  } catch (const InputError& error) {
    seats_.is_failed[simulation] = 1;
    seats_.failure = error.what();
  }
}

void BatchAllocator::record_qualified(std::size_t simulation) {
  for (std::size_t party = 0; party < definition_.parties.size(); ++party)
    seats_.qualified[party][simulation] = allocation_.qualified[party] ? 1 : 0;
}

void BatchAllocator::apply_thresholds(std::size_t simulation) {
  const std::size_t party_count = definition_.parties.size();
  for (std::size_t party = 0; party < party_count; ++party)
    national_ballot_.votes[0][party] = national_votes_[party][simulation];
  national_ballot_.totals[0] = national_votes_[party_count][simulation];
  apply_national_thresholds(definition_, national_ballot_, party_wins_, allocation_);
}

/// `party_wins`, by party, is null if there are no single-member districts.
void BatchAllocator::apply_thresholds_to_batch(const VoteBatch& votes, const Grid<std::int32_t>* party_wins) {
  const std::size_t party_count = definition_.parties.size();
  std::ranges::fill(national_votes_.get_cells(), 0);
  for (std::size_t row = 0; row < row_lists_.size(); ++row) {
    for (const PartyIndex party : row_lists_[row])
      add_row(national_votes_[party], votes.lists[row * party_count + party]);
    add_row(national_votes_[party_count], votes.totals[row]);
  }
  for (std::size_t simulation = 0; simulation < seats_.is_failed.size(); ++simulation) {
    for (std::size_t party = 0; party < party_count && party_wins != nullptr; ++party)
      party_wins_[party] = (*party_wins)[party][simulation];
    count_simulation(simulation, [&] {
      apply_thresholds(simulation);
      record_qualified(simulation);
    });
  }
}

void BatchAllocator::allocate_district(const VoteBatch& votes, std::size_t district) {
  const std::vector<PartyIndex>& lists = row_lists_[district];
  const std::size_t first_row = district * definition_.parties.size();
  apportion_district_batch(definition_, district, lists, votes, seats_, is_unresolved_);
  for (std::size_t simulation = 0; simulation < is_unresolved_.size(); ++simulation) {
    if (is_unresolved_[simulation] == 0) continue;
    count_simulation(simulation, [&] {
      std::ranges::fill(district_votes_, 0);
      for (const PartyIndex party : lists) {
        district_votes_[party] = votes.lists[first_row + party][simulation];
        allocation_.qualified[party] = seats_.qualified[party][simulation] != 0;
      }
      apportion_district(definition_, DistrictIndex(district), district_votes_,
                         votes.totals[district][simulation], allocation_.qualified, district_seats_, lot_);
      for (const PartyIndex party : lists)
        seats_.area_seats[first_row + party][simulation] = static_cast<std::int16_t>(district_seats_[party]);
    });
  }
  for (const PartyIndex party : lists) add_row(seats_.totals[party], seats_.area_seats[first_row + party]);
}

void BatchAllocator::level_seats(std::size_t simulation) {
  const std::size_t party_count = definition_.parties.size();
  apply_thresholds(simulation);
  for (std::size_t party = 0; party < party_count; ++party)
    allocation_.seats[party] = seats_.totals[party][simulation];
  award_levelling_seats(definition_, allocation_, lot_);
  for (std::size_t party = 0; party < party_count; ++party) {
    std::int16_t& total = seats_.totals[party][simulation];
    seats_.area_seats[definition_.districts.size() * party_count + party][simulation] =
        static_cast<std::int16_t>(allocation_.seats[party] - total);
    total = static_cast<std::int16_t>(allocation_.seats[party]);
  }
}

void BatchAllocator::allocate_one_ballot(const VoteBatch& votes) {
  const std::size_t simulation_count = seats_.is_failed.size();
  std::ranges::fill(seats_.totals.get_cells(), 0);
  apply_thresholds_to_batch(votes, nullptr);
  for (std::size_t district = 0; district < row_lists_.size(); ++district) allocate_district(votes, district);
  if (definition_.system.lists->levelling_seats == 0) return;
  for (std::size_t simulation = 0; simulation < simulation_count; ++simulation)
    count_simulation(simulation, [&] { level_seats(simulation); });
}

[[gnu::noinline]] void BatchAllocator::allocate_two_ballots(const VoteBatch& votes, std::size_t simulation) {
  const std::size_t party_count = definition_.parties.size();
  const std::size_t stride = seats_.is_failed.size();
  MixedMemberCount& count = mixed_member_count_;
  for (std::size_t region = 0; region < row_lists_.size(); ++region) {
    regional_ballot_.totals[region] = votes.totals[region][simulation];
    const std::span<VoteCount> region_votes = regional_ballot_.votes[region];
    const std::int32_t* column = &votes.lists[region * party_count][simulation];
    for (const PartyIndex party : row_lists_[region]) region_votes[party] = column[party * stride];
  }
  const std::uint8_t* winner = &votes.winners[0][simulation];
  const std::span<std::uint8_t> winners = count.winners;
  for (std::size_t district = 0; district < winners.size(); ++district)
    winners[district] = winner[district * stride];
  compensate_district_wins(count, allocation_, lot_);

  record_qualified(simulation);
  for (std::size_t party = 0; party < party_count; ++party)
    seats_.totals[party][simulation] = static_cast<std::int16_t>(allocation_.seats[party]);
  const bool is_national = allocation_.region_seats.get_row_count() == 0;
  const std::span<const int> seats =
      is_national ? std::span(allocation_.seats) : allocation_.region_seats.get_cells();
  const std::span<const int> wins = is_national ? std::span(count.party_wins) : count.region_wins.get_cells();
  std::int16_t* list_seats = &seats_.area_seats[0][simulation];
  for (std::size_t row = 0; row < seats.size(); ++row)
    list_seats[row * stride] = static_cast<std::int16_t>(std::max(0, seats[row] - wins[row]));
  for (std::size_t row = 0; row < surplus_counts_.get_row_count(); ++row)
    surplus_counts_[row][simulation] = static_cast<std::uint32_t>(std::max(0, wins[row] - seats[row]));
}

void BatchAllocator::unseat_winners(const VoteBatch& votes) {
  const std::size_t party_count = definition_.parties.size();
  std::ranges::fill(seats_.unseated.get_cells(), 0);
  for (std::size_t row = 0; row < surplus_counts_.get_row_count(); ++row) {
    const std::span<std::uint32_t> counts = surplus_counts_[row];
    if (std::reduce(counts.begin(), counts.end()) == 0) continue;
    unseat_surplus_winners_batch(votes, mixed_member_count_.region_districts[row / party_count],
                                 PartyIndex(row % party_count), counts, share_keys_, seats_.unseated);
    std::ranges::fill(counts, 0U);
  }
}

const SeatBatch& BatchAllocator::allocate_seats(const VoteBatch& votes, std::uint64_t lot_key) {
  lot_.stream = RandomStream(lot_key);
  std::ranges::fill(seats_.is_failed, 0);
  if (!definition_.system.is_mixed_member()) {
    allocate_one_ballot(votes);
    return seats_;
  }
  if (compensator_) {
    apply_thresholds_to_batch(votes, &compensator_->count_district_wins(votes));
    compensator_->compensate_wins(votes, national_votes_, seats_, surplus_counts_, is_unresolved_);
  } else {
    std::ranges::fill(is_unresolved_, 1);
  }
  for (std::size_t simulation = 0; simulation < seats_.is_failed.size(); ++simulation) {
    if (is_unresolved_[simulation] != 0)
      count_simulation(simulation, [&] { allocate_two_ballots(votes, simulation); });
  }
  unseat_winners(votes);
  return seats_;
}

}  // namespace hustings
