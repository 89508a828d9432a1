#include "count/lists/district_batch.hpp"

#include <array>

#include "count/lists/divisor_lanes.hpp"
#include "count/lists/remainder_lanes.hpp"
#include "count/lists/thresholds.hpp"

namespace hustings {

// Not inlined, because WebAssembly engines optimise a function between calls and never during one.
[[gnu::noinline]] void apportion_district_batch(const ElectionDefinition& definition, std::size_t district,
                                                std::span<const PartyIndex> lists, const VoteBatch& votes,
                                                SeatBatch& seats, std::span<std::int32_t> is_unresolved) {
  const ListAllocation& rules = *definition.system.lists;
  const bool has_divisors = rules.rule.has_divisors();
  const DivisorLanes divisors(rules.rule);
  const RemainderLanes remainders(rules.rule);
  const Floats seat_count = static_cast<float>(definition.districts[district].seat_count);
  const float threshold = static_cast<float>(scale_threshold(rules.district_threshold)) / kThresholdScale;
  const std::size_t first_row = district * definition.parties.size();
  std::array<ListLanes, kMaxParties> storage;
  const std::span<ListLanes> lanes = std::span(storage).first(lists.size());
  for (ListLanes& list : lanes) list.min_seats = 0;
  for (std::size_t lane = 0; lane < is_unresolved.size(); lane += Floats::size) {
    const Floats cutoff = threshold * xsimd::to_float(load_lanes(&votes.totals[district][lane]));
    const Floats margin = kRoundingMargin * cutoff;
    FloatMask needs_exact_rule(false);
    for (std::size_t index = 0; index < lists.size(); ++index) {
      const Floats count = xsimd::to_float(load_lanes(&votes.lists[first_row + lists[index]][lane]) &
                                           -load_lanes(&seats.qualified[lists[index]][lane]));
      needs_exact_rule = needs_exact_rule || xsimd::abs(count - cutoff) < margin;
      lanes[index].votes = mask_floats(count >= cutoff, count);
    }
    needs_exact_rule = needs_exact_rule | (has_divisors ? divisors.award_seats(lanes, seat_count)
                                                        : remainders.award_seats(lanes, seat_count));
    for (std::size_t index = 0; index < lists.size(); ++index) {
      if (definition.parties[lists[index]].kind != PartyKind::party)
        needs_exact_rule = needs_exact_rule || lanes[index].seats > 1;
      store_seat_lanes(lanes[index].seats, &seats.area_seats[first_row + lists[index]][lane]);
    }
    xsimd::bitwise_cast<std::int32_t>(xsimd::bitwise_cast<float>(needs_exact_rule))
        .store_unaligned(&is_unresolved[lane]);
  }
}

}  // namespace hustings
