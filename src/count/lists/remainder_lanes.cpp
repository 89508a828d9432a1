#include "count/lists/remainder_lanes.hpp"

namespace hustings {

// A list within rounding error of a whole quota needs no check: if it is a seat short, it has the largest
// remainder. Not inlined, because WebAssembly engines optimise a function between calls and never during one.
[[gnu::noinline]] FloatMask RemainderLanes::award_seats(std::span<ListLanes> lists, Floats seat_count) const {
  Floats total = 0;
  for (const ListLanes& list : lists) total += list.votes;
  total = xsimd::max(total, Floats(1));
  const Floats quotas_per_vote =
      is_hare_ ? seat_count / total : 1 / (xsimd::floor(total / (seat_count + 1)) + 1);
  // In quotas. Rounding error can also move Droop's whole quota by one vote.
  const Floats margin =
      (seat_count + 1) * (is_hare_ ? Floats(kRoundingMargin) : kRoundingMargin + quotas_per_vote);
  Floats remaining_count = seat_count;
  IndexLanes best = 0;
  for (ListLanes& list : lists) {
    const Floats quotas = list.votes * quotas_per_vote;
    list.seats = xsimd::floor(quotas);
    list.quotient = get_float_bits(quotas - list.seats);
    remaining_count -= list.seats;
    best = xsimd::max(best, list.quotient);
  }
  for (Floats least_winning = 1;;) {
    const Floats remainder = xsimd::bitwise_cast<float>(best);
    const FloatMask is_open = remaining_count > 0 && remainder > 0;
    if (xsimd::none(is_open)) return remaining_count != 0 || remainder + margin >= least_winning;
    least_winning = xsimd::select(is_open, remainder, least_winning);
    const IndexLanes winning = get_float_bits(xsimd::select(is_open, remainder, Floats(-1)));
    best = 0;
    for (ListLanes& list : lists) {
      // All bits set is the integer -1.
      const IndexLanes has_won = xsimd::bitwise_cast<std::int32_t>(list.quotient == winning);
      list.seats -= xsimd::to_float(has_won);
      remaining_count += xsimd::to_float(has_won);
      list.quotient = xsimd::bitwise_andnot(list.quotient, has_won);
      best = xsimd::max(best, list.quotient);
    }
  }
}

}  // namespace hustings
