#include "count/lists/divisor_lanes.hpp"

namespace hustings {

DivisorLanes::DivisorLanes(const ApportionmentRule& rule) {
  const DivisorSequence divisors(rule);
  first_divisor_ = static_cast<float>(divisors.first) / static_cast<float>(divisors.step);
  divisor_offset_ = static_cast<float>(DivisorSequence::kScale) / static_cast<float>(divisors.step);
}

/// Awards every quotient that reaches a cutoff, subtracts all seats from `remaining_count`, and returns the
/// cutoff. It starts where it would fill the seats on average, and rises until it awards no more than that.
[[gnu::always_inline]] inline Floats DivisorLanes::award_quota_seats(std::span<ListLanes> lists,
                                                                     Floats& remaining_count) const {
  constexpr float kMinQuotaCount = 1e-6F;
  const Floats seat_count = remaining_count;
  const Floats first_divisor = first_divisor_;
  const Floats rounding = 1 - divisor_offset_;
  const Floats mean_loss = 0.5F - rounding;
  const Floats one = rounding + divisor_offset_;
  Floats total = 0;
  Floats quota_count = seat_count;
  for (const ListLanes& list : lists) {
    total += list.votes;
    quota_count += mask_floats(list.votes > 0, mean_loss);
  }
  total = xsimd::max(total, one);
  // The steps grow, because a rise of the cutoff takes no seat from a list that is at its minimum.
  for (Floats step = one;; step *= 1.5F) {
    quota_count = xsimd::max(quota_count, Floats(kMinQuotaCount));
    const Floats quotas_per_vote = quota_count / total;
    remaining_count = seat_count;
    for (ListLanes& list : lists) {
      const Floats quotas = list.votes * quotas_per_vote;
      list.seats = xsimd::max(list.min_seats, mask_floats(quotas >= first_divisor,
                                                          xsimd::max(xsimd::floor(quotas + rounding), one)));
      remaining_count -= list.seats;
    }
    const FloatMask is_overfilled = remaining_count < 0 && quota_count > kMinQuotaCount;
    if (xsimd::none(is_overfilled)) return total / quota_count;
    quota_count += mask_floats(is_overfilled, step * remaining_count);
  }
}

// Not inlined, because WebAssembly engines optimise a function between calls and never during one.
[[gnu::noinline]] FloatMask DivisorLanes::award_seats(std::span<ListLanes> lists, Floats seat_count) const {
  Floats remaining_count = seat_count;
  Floats least_winning = award_quota_seats(lists, remaining_count);
  const Floats divisor_offset = divisor_offset_;
  IndexLanes best = 0;
  for (ListLanes& list : lists) {
    list.quotient = get_float_bits(
        list.votes / xsimd::select(list.seats > 0, list.seats + divisor_offset, first_divisor_));
    best = xsimd::max(best, list.quotient);
  }
  while (true) {
    const Floats quotient = xsimd::bitwise_cast<float>(best);
    const FloatMask is_open = remaining_count > 0 && quotient > 0;
    if (xsimd::none(is_open))
      return remaining_count != 0 || quotient * (1 + kRoundingMargin) >= least_winning;
    least_winning = xsimd::select(is_open, xsimd::min(least_winning, quotient), least_winning);
    const IndexLanes winning = get_float_bits(xsimd::select(is_open, quotient, Floats(-1)));
    best = 0;
    for (ListLanes& list : lists) {
      const auto has_won = list.quotient == winning;
      // All bits set is the integer -1.
      const Floats loss = xsimd::to_float(xsimd::bitwise_cast<std::int32_t>(has_won));
      list.seats -= loss;
      remaining_count += loss;
      list.quotient =
          xsimd::select(has_won, get_float_bits(list.votes / (list.seats + divisor_offset)), list.quotient);
      best = xsimd::max(best, list.quotient);
    }
  }
}

}  // namespace hustings
