#pragma once

#include <span>

#include "count/lanes.hpp"
#include "count/lists/highest_averages.hpp"

namespace hustings {

/// A relative margin that exceeds every rounding error in a threshold or a quotient.
inline constexpr float kRoundingMargin = 2e-6F;

/// One list in one vector of simulations. Numbers of seats are whole.
struct ListLanes {
  Floats votes;
  Floats min_seats;
  Floats seats;
  /// The bits of the next quotient or of the remainder. Those of non-negative floats are in the same order as
  /// the values.
  IndexLanes quotient;
};

/// The vectorised form of award_highest_averages.
class DivisorLanes {
 public:
  explicit DivisorLanes(const ApportionmentRule& rule);

  /// Sets each list's `seats` to its `min_seats`, and adds seats until there are `seat_count` in all. Returns
  /// the lanes that need the exact rule: those where the last seat is within rounding error of a tie, or
  /// where `seat_count` cannot be met.
  [[nodiscard]] FloatMask award_seats(std::span<ListLanes> lists, Floats seat_count) const;

 private:
  [[nodiscard]] Floats award_quota_seats(std::span<ListLanes> lists, Floats& remaining_count) const;

  Floats first_divisor_;   ///< in steps between divisors, as is the next
  Floats divisor_offset_;  ///< a list's later divisors are its seats plus this
};

/// Stores whole numbers of seats.
[[gnu::always_inline]] inline void store_seat_lanes(Floats seats, std::int16_t* destination) {
  // Adding 2^23 leaves a whole number in the low bits.
  std::array<std::int32_t, Floats::size> bits;
  xsimd::bitwise_cast<std::int32_t>(seats + 0x1p23F).store_unaligned(bits.data());
  for (std::size_t lane = 0; lane < bits.size(); ++lane)
    destination[lane] = static_cast<std::int16_t>(bits[lane]);
}

}  // namespace hustings
