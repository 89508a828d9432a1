#pragma once

// The shading of a district by its favourite's win probability, shared by the app and the published page.

#include <array>
#include <cstddef>

namespace hustings::msg {

/// The lowest probability of each shade after the first. Four steps read better than a continuous scale.
inline constexpr std::array kMapShadeThresholds = {0.6, 0.8, 0.95};
/// The strength of the party's colour in each step, from 0 (background) to 1.
inline constexpr std::array kMapShades = {0.24, 0.46, 0.72, 1.0};

constexpr double compute_map_shade(double probability) {
  std::size_t step = 0;
  while (step < kMapShadeThresholds.size() && probability >= kMapShadeThresholds[step]) ++step;
  return kMapShades[step];
}

}  // namespace hustings::msg
