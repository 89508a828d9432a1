#pragma once

#include "count/lists/divisor_lanes.hpp"

namespace hustings {

/// The vectorised form of award_largest_remainders.
class RemainderLanes {
 public:
  explicit RemainderLanes(const ApportionmentRule& rule)
      : is_hare_(rule.method == ApportionmentMethod::hare) {}

  /// As DivisorLanes::award_seats, but it ignores `min_seats`.
  [[nodiscard]] FloatMask award_seats(std::span<ListLanes> lists, Floats seat_count) const;

 private:
  bool is_hare_;
};

}  // namespace hustings
