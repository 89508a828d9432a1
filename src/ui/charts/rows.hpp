#pragma once

// The layout of a chart with one labelled row per item and a shared x axis.

#include "ui/charts/plot.hpp"

namespace hustings::ui {

struct RowLabel {
  std::string name;
  std::string figure;  ///< right-aligned
  bool bold = false;
  bool heading = false;  ///< a group heading, with no marks
};

struct RowAxis {
  double low = 0;
  double high = 0;
  Ticks (*ticks)(const Scale&, float) = make_number_ticks;

  /// Extends the range to include `value`, if it is finite.
  void include_value(double value);
};

struct RowLayout {
  Box area;
  Scale x;
  float pitch = 0;
  std::optional<std::size_t> hovered;

  [[nodiscard]] float get_y(std::size_t row) const {
    return area.y + pitch * (static_cast<float>(row) + 0.5F);
  }
};

/// Returns the chart height for `count` rows and a legend of `key_lines` lines.
float compute_rows_height(std::size_t count, int key_lines = 0, float pitch = 28);

/// Draws the legend, labels, axis and zero line. Returns the layout for the marks.
RowLayout draw_rows(Chart& chart, std::span<const RowLabel> labels, RowAxis axis,
                    std::span<const KeyItem> key = {});

}  // namespace hustings::ui
