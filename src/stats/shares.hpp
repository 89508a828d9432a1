#pragma once

// The scales on which shares of a whole are modelled.

#include <algorithm>
#include <cmath>
#include <numbers>
#include <span>
#include <vector>

#include "stats/summary.hpp"

namespace hustings {

using Shares = std::vector<double>;

inline double compute_log_ratio(double share, double reference) { return std::log(share / reference); }

/// Adds `log_change` to the logs of `shares` and renormalises.
inline Shares apply_log_change(Shares shares, std::span<const double> log_change) {
  for (std::size_t i = 0; i < shares.size(); ++i) shares[i] *= std::exp(log_change[i]);
  normalise_sum(shares);
  return shares;
}

/// The arcsine square root. A step of 0.01 is one point at 50% and 2 sqrt(s(1-s)) points at s, so errors
/// of one size on this scale suit parties of every size.
inline double to_angle(double share) { return std::asin(std::sqrt(std::clamp(share, 0.0, 1.0))); }
inline double from_angle(double angle) {
  return square(std::sin(std::clamp(angle, 0.0, std::numbers::pi / 2)));
}
/// Returns the derivative of the share with respect to its angle.
inline double compute_share_per_angle(double share) {
  return 2 * std::sqrt(std::max(0.0, share * (1 - share)));
}

}  // namespace hustings
