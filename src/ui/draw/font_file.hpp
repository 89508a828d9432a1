#pragma once

// A publisher's font, which has not been through scripts/assets.ts.

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace hustings::ui {

/// ImGui sizes a font by its ascent plus descent, which in Inter is this many ems.
inline constexpr float kEmsPerSize = 2478.0F / 2048;

struct PreparedFont {
  std::vector<std::byte> true_type;   ///< with its ascent plus descent set to kEmsPerSize
  std::vector<std::int16_t> metrics;  ///< as Typeface::load_metrics() takes them
};

/// Empty if `true_type` is not a TrueType or OpenType font.
PreparedFont prepare_font(std::span<const std::byte> true_type);

}  // namespace hustings::ui
