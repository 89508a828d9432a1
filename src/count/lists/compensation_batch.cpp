#include "count/lists/compensation_batch.hpp"

#include <algorithm>

#include "base/rows.hpp"
#include "count/lists/compensation.hpp"

namespace hustings {
namespace {

Floats load_counts(const Grid<std::int32_t>& grid, std::size_t row, std::size_t column) {
  return xsimd::to_float(load_lanes(&grid[row][column]));
}

FloatMask load_qualified(const SeatBatch& seats, PartyIndex party, std::size_t column) {
  return xsimd::batch_bool_cast<float>(load_lanes(&seats.qualified[party][column]) > 0);
}

}  // namespace

bool BatchCompensator::supports_rules(const ElectionDefinition& definition) {
  const ListAllocation& rules = *definition.system.lists;
  return rules.rule.has_divisors() &&
         (rules.compensation == Compensation::capped || rules.compensation == Compensation::enlarged);
}

BatchCompensator::BatchCompensator(const ElectionDefinition& definition, std::size_t simulation_count)
    : definition_(definition),
      is_enlarged_(definition.system.lists->compensation == Compensation::enlarged),
      rule_(definition.system.lists->rule),
      region_lanes_(definition.regions.size()),
      region_wins_(definition.regions.size() * definition.parties.size(), simulation_count),
      party_wins_(definition.parties.size(), simulation_count),
      region_minimums_(is_enlarged_ ? region_wins_.get_row_count() : 0, simulation_count),
      guarantees_(simulation_count / Floats::size, definition.parties.size()),
      party_seats_(definition.parties.size(), simulation_count) {
  party_lanes_.reserve(definition.parties.size());
  if (!is_enlarged_) return;
  Lot lot{.stream = RandomStream(0)};
  region_quotas_ = apportion_region_quotas(definition, lot);
  has_tied_quotas_ = !lot.ties.empty();
}

[[gnu::noinline]] const Grid<std::int32_t>& BatchCompensator::count_district_wins(const VoteBatch& votes) {
  constexpr std::size_t kStep = 16;
  const std::size_t party_count = definition_.parties.size();
  const std::size_t simulation_count = party_wins_.get_column_count();
  std::ranges::fill(region_wins_.get_cells(), 0);
  std::ranges::fill(party_wins_.get_cells(), 0);
  for (std::size_t district = 0; district < definition_.districts.size(); ++district) {
    const std::uint8_t* winners = votes.winners[district].data();
    std::int32_t* wins = region_wins_[definition_.districts[district].region * party_count].data();
    for (std::size_t first = 0; first < simulation_count; first += kStep, winners += kStep, wins += kStep)
      for_each_index<kStep>([&](std::size_t i) { ++(wins + i)[winners[i] * simulation_count]; });
  }
  for (std::size_t row = 0; row < region_wins_.get_row_count(); ++row)
    add_row(party_wins_[row % party_count], region_wins_[row]);
  return party_wins_;
}

void BatchCompensator::mark_unresolved(std::size_t column, FloatMask mask) {
  (load_lanes(&is_unresolved_[column]) | xsimd::bitwise_cast<std::int32_t>(xsimd::bitwise_cast<float>(mask)))
      .store_unaligned(&is_unresolved_[column]);
}

void BatchCompensator::compensate_wins(const VoteBatch& votes, const Grid<std::int32_t>& national_votes,
                                       SeatBatch& seats, Grid<std::uint32_t>& surplus_counts,
                                       std::span<std::int32_t> is_unresolved) {
  is_unresolved_ = is_unresolved;
  std::ranges::fill(is_unresolved, has_tied_quotas_ ? 1 : 0);
  parties_.clear();
  for (PartyIndex party; party < definition_.parties.size(); ++party) {
    if (std::ranges::contains(seats.qualified[party], 1)) parties_.push_back(party);
  }
  party_lanes_.assign(parties_.size(), {0, 0, 0, 0});
  std::ranges::fill(guarantees_.get_cells(), GuaranteeLanes{});
  for (std::size_t region = 0; region < region_quotas_.size(); ++region)
    guarantee_region_seats(region, votes, seats);
  for (std::size_t column = 0; column < is_unresolved.size(); column += Floats::size)
    share_chamber(column, national_votes, seats);
  for (PartyIndex party; party < definition_.parties.size(); ++party)
    share_party_seats(party, votes, seats, surplus_counts);
}

[[gnu::noinline]] void BatchCompensator::guarantee_region_seats(std::size_t region, const VoteBatch& votes,
                                                                const SeatBatch& seats) {
  const std::size_t first_row = region * definition_.parties.size();
  for (std::size_t column = 0; column < is_unresolved_.size(); column += Floats::size) {
    Floats seat_count = static_cast<float>(region_quotas_[region]);
    Floats total = 0;
    for (PartyIndex party; party < definition_.parties.size(); ++party)
      seat_count -= mask_floats(!load_qualified(seats, party, column),
                                load_counts(region_wins_, first_row + party, column));
    for (std::size_t index = 0; index < parties_.size(); ++index) {
      total += party_lanes_[index].votes =
          mask_floats(load_qualified(seats, parties_[index], column),
                      load_counts(votes.lists, first_row + parties_[index], column));
    }
    mark_unresolved(column,
                    (total == 0) | rule_.award_seats(party_lanes_, xsimd::max(seat_count, Floats(0))));
    for (std::size_t index = 0; index < parties_.size(); ++index) {
      const Floats wins = load_counts(region_wins_, first_row + parties_[index], column);
      const Floats provisional = party_lanes_[index].seats;
      // That is `wins` for a party that has not qualified, because it has no provisional seats.
      const Floats minimum = xsimd::max(wins, xsimd::floor((wins + provisional + 1) * 0.5F));
      minimum.store_unaligned(&region_minimums_[first_row + parties_[index]][column]);
      GuaranteeLanes& guarantee = guarantees_[column / Floats::size][index];
      guarantee.region_minimum_sum += mask_floats(load_qualified(seats, parties_[index], column), minimum);
      guarantee.provisional_sum += provisional;
      guarantee.excess_wins += xsimd::max(wins - provisional, Floats(0));
    }
  }
}

/// The fewest seats, from `min_size` up, that meet the guarantees when shared between `party_lanes_`. No
/// party loses a seat as the chamber grows, so bisection finds it.
Floats BatchCompensator::find_chamber_size(std::size_t column, Floats min_size) {
  constexpr int kLargestStep = 512;
  const std::span<const GuaranteeLanes> guarantees = guarantees_[column / Floats::size];
  const Floats unlevelled_overhang = static_cast<float>(definition_.system.lists->unlevelled_overhang);
  Floats size = min_size;
  for (int step = kLargestStep; step > 0; step /= 2) {
    mark_unresolved(column, rule_.award_seats(party_lanes_, size + static_cast<float>(step - 1)));
    FloatMask is_too_small(false);
    Floats total_shortfall = 0;
    for (std::size_t index = 0; index < parties_.size(); ++index) {
      const Floats shortfall =
          xsimd::max(guarantees[index].get_minimum() - party_lanes_[index].seats, Floats(0));
      is_too_small = is_too_small || shortfall > guarantees[index].excess_wins;
      total_shortfall += shortfall;
    }
    size += mask_floats(is_too_small || total_shortfall > unlevelled_overhang, static_cast<float>(step));
  }
  // The greatest size is the only one that has not been tried.
  mark_unresolved(column, size == min_size + static_cast<float>(2 * kLargestStep - 1) ||
                              size >= static_cast<float>(kMaxSeatCount));
  return size;
}

/// Sets `party_seats_` in the lanes that start at `column`.
[[gnu::noinline]] void BatchCompensator::share_chamber(std::size_t column,
                                                       const Grid<std::int32_t>& national_votes,
                                                       const SeatBatch& seats) {
  Floats seat_count = static_cast<float>(definition_.system.lists->chamber_seats);
  for (PartyIndex party; party < definition_.parties.size(); ++party) {
    // These winners keep their seats, outside the proportional share.
    const FloatMask is_outside = is_enlarged_
                                     ? !load_qualified(seats, party, column)
                                     : FloatMask(definition_.parties[party].kind != PartyKind::party);
    const Floats outside_seats = mask_floats(is_outside, load_counts(party_wins_, party, column));
    outside_seats.store_unaligned(&party_seats_[party][column]);
    seat_count -= outside_seats;
  }
  Floats total = 0;
  Floats most_votes = 0;
  for (std::size_t index = 0; index < parties_.size(); ++index) {
    total += party_lanes_[index].votes = mask_floats(load_qualified(seats, parties_[index], column),
                                                     load_counts(national_votes, parties_[index], column));
    most_votes = xsimd::max(most_votes, party_lanes_[index].votes);
  }
  if (is_enlarged_) seat_count = find_chamber_size(column, seat_count);
  constexpr float kMajorityMargin = 1e-4F;
  mark_unresolved(
      column, (most_votes > (0.5F - kMajorityMargin) * total) | rule_.award_seats(party_lanes_, seat_count));
  for (std::size_t index = 0; index < parties_.size(); ++index) {
    float* party_seats = &party_seats_[parties_[index]][column];
    (load_lanes(party_seats) +
     xsimd::max(party_lanes_[index].seats, guarantees_[column / Floats::size][index].get_minimum()))
        .store_unaligned(party_seats);
  }
}

[[gnu::noinline]] void BatchCompensator::share_party_seats(PartyIndex party, const VoteBatch& votes,
                                                           SeatBatch& seats,
                                                           Grid<std::uint32_t>& surplus_counts) {
  const std::size_t party_count = definition_.parties.size();
  const std::size_t simulation_count = is_unresolved_.size();
  const bool has_surplus = surplus_counts.get_row_count() > 0;
  for (std::size_t column = 0; column < simulation_count; column += Floats::size)
    store_seat_lanes(load_lanes(&party_seats_[party][column]), &seats.totals[party][column]);
  if (!std::ranges::contains(parties_, party)) {
    const bool is_unseated = definition_.parties[party].kind == PartyKind::party;
    for (std::size_t row = party; row < region_wins_.get_row_count(); row += party_count) {
      std::ranges::fill(seats.area_seats[row], 0);
      for (std::size_t i = 0; i < simulation_count && has_surplus; ++i)
        surplus_counts[row][i] = is_unseated ? static_cast<std::uint32_t>(region_wins_[row][i]) : 0;
    }
    return;
  }
  const std::size_t region_stride = party_count * simulation_count;
  for (std::size_t column = 0; column < simulation_count; column += Floats::size) {
    const std::size_t first_cell = party * simulation_count + column;
    const std::int32_t* list_votes = votes.lists.get_cells().data();
    const float* minimums = is_enlarged_ ? region_minimums_.get_cells().data() : nullptr;
    std::size_t cell = first_cell;
    for (ListLanes& region : region_lanes_) {
      region.votes = xsimd::to_float(load_lanes(list_votes + cell));
      region.min_seats = minimums != nullptr ? load_lanes(minimums + cell) : Floats(0);
      cell += region_stride;
    }
    mark_unresolved(column, rule_.award_seats(region_lanes_, load_lanes(&party_seats_[party][column])));
    const std::int32_t* wins = region_wins_.get_cells().data();
    std::int16_t* area_seats = seats.area_seats.get_cells().data();
    std::uint32_t* surpluses = surplus_counts.get_cells().data();
    cell = first_cell;
    for (const ListLanes& region : region_lanes_) {
      const Floats list_seats = region.seats - xsimd::to_float(load_lanes(wins + cell));
      store_seat_lanes(xsimd::max(list_seats, Floats(0)), area_seats + cell);
      if (has_surplus) {
        (xsimd::bitwise_cast<std::uint32_t>(0x1p23F - xsimd::min(list_seats, Floats(0))) & 0xFFFFU)
            .store_unaligned(surpluses + cell);
      }
      cell += region_stride;
    }
  }
}

}  // namespace hustings
