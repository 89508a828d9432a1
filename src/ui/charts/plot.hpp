#pragma once

// Scales, axes, marks and labels, from which charts are built.

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "base/date.hpp"
#include "ui/widgets/figure.hpp"

namespace hustings::ui {

/// Maps values from `low` to `high` onto pixels from `from` to `to`. A date's value is its `days`.
struct Scale {
  double low = 0;
  double high = 1;
  float from = 0;
  float to = 1;

  float operator()(double value) const;
};

struct Tick {
  double value = 0;
  std::string label;
};
using Ticks = std::vector<Tick>;

/// Returns 1, 2 or 5 times a power of ten, such that `span` has at most `count` steps.
double compute_tick_step(double span, int count);
/// Returns round values within `scale`, about `spacing` pixels apart or more.
Ticks make_number_ticks(const Scale& scale, float spacing = 56);
/// As make_number_ticks(), with integer values only.
Ticks make_integer_ticks(const Scale& scale, float spacing = 56);
/// As make_number_ticks(), for fractions labelled as percentages.
Ticks make_percent_ticks(const Scale& scale, float spacing = 56);
/// Returns ticks at days, months or years, depending on the span.
Ticks make_date_ticks(const Scale& scale, float spacing = 64);

/// The height that draw_x_axis() uses below a plot's area.
inline constexpr float kAxisHeight = 26;

/// Two scales over an area of a chart.
struct Plot {
  Plot(const Box& within, double x_low, double x_high, double y_low, double y_high);
  Point operator()(double x_value, double y_value) const { return {x(x_value), y(y_value)}; }

  Box area;
  Scale x;
  Scale y;
};

/// Draws the axis line, ticks and labels below `area`, and vertical grid lines if `grid` is set.
void draw_x_axis(Chart& chart, const Box& area, const Scale& scale, const Ticks& ticks, bool grid = false);
/// Draws horizontal grid lines, with labels that need about 36 pixels to the left of `area`.
void draw_y_axis(Chart& chart, const Box& area, const Scale& scale, const Ticks& ticks);
/// Draws a vertical line at `x`, with `label` above `area`.
void draw_marker(Chart& chart, const Box& area, float x, std::string_view label, bool dashed = false);
/// Draws `text` centred on `at`, clamped to the chart.
void draw_centred_label(Chart& chart, Point at, std::string_view text, TextStyle style);

void draw_plot_line(Chart& chart, const Plot& plot, std::span<const double> xs, std::span<const double> ys,
                    Stroke stroke);
void draw_plot_band(Chart& chart, const Plot& plot, std::span<const double> xs, std::span<const double> lows,
                    std::span<const double> highs, Colour colour);
/// Draws a dot with an outline in the background colour.
void draw_dot(Chart& chart, Point at, Colour colour, float radius = 4);
/// Draws the diamond that marks an actual result.
void draw_result_mark(Chart& chart, Point at);
/// Draws a horizontal bar between two values, centred on `y` and at least 1 pixel long.
void draw_bar(Chart& chart, const Scale& scale, double from, double to, float y, float thickness,
              Colour colour);
/// Draws bars for the 90% and 50% intervals, and a dot for the mean.
template <class Range>
void draw_range_bar(Chart& chart, const Scale& scale, const Range& range, float y, Colour colour,
                    float thickness = 10) {
  draw_bar(chart, scale, range.p05, range.p95, y, thickness, chart.theme.make_tint(colour, 0.28F));
  draw_bar(chart, scale, range.p25, range.p75, y, thickness, chart.theme.make_tint(colour, 0.6F));
  draw_dot(chart, {scale(range.mean), y}, colour, 0.34F * thickness);
}

/// Returns the least-squares adjustment of `positions` that is `gap` apart and within [`low`, `high`].
std::vector<float> separate_positions(std::span<const float> positions, float gap, float low, float high);

struct DirectLabel {
  std::string text;
  float y = 0;
  Colour colour;
};
/// Draws series labels at `x`, shifted vertically to avoid overlap.
void draw_direct_labels(Chart& chart, float x, std::span<const DirectLabel> labels);

enum class Symbol { square, dot, line, tick, result };
struct KeyItem {
  std::string text;
  Colour colour;
  Symbol symbol = Symbol::square;
};
/// Draws a legend along the top of `box`, with wrapping. Returns its height.
float draw_key(Chart& chart, const Box& box, std::span<const KeyItem> items);
/// Returns the height that draw_key() uses in a box of `width`.
float measure_key_height(const Typeface& typeface, float width, std::span<const KeyItem> items);

}  // namespace hustings::ui
