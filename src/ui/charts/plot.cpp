#include "ui/charts/plot.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/sort_indices.hpp"
#include "base/text.hpp"
#include "i18n/formats.hpp"

namespace hustings::ui {
namespace {

constexpr float kKeyLineHeight = 20;
constexpr float kKeySymbolWidth = 16;

/// Returns the left-centre point of each item, relative to the legend's top left.
std::vector<Point> layout_key_items(const Typeface& typeface, float width, std::span<const KeyItem> items) {
  std::vector<Point> offsets;
  Point at{0, kKeyLineHeight / 2};
  for (const KeyItem& item : items) {
    const float item_width = kKeySymbolWidth + typeface.measure_width(item.text, kSmallFont);
    if (at.x > 0 && at.x + item_width > width) at = {0, at.y + kKeyLineHeight};
    offsets.push_back(at);
    at.x += item_width + 14;
  }
  return offsets;
}

int compute_max_tick_count(const Scale& scale, float spacing) {
  return std::max(1, static_cast<int>(std::abs(scale.to - scale.from) / spacing));
}

/// Ticks may be a quarter closer than `spacing` where there would otherwise be fewer than three.
double choose_tick_step(const Scale& scale, float spacing, double low, double high) {
  const double step = compute_tick_step(high - low, compute_max_tick_count(scale, spacing));
  const bool has_three_ticks = std::floor(high / step) - std::ceil(low / step) >= 2;
  return has_three_ticks ? step
                         : compute_tick_step(high - low, compute_max_tick_count(scale, 0.75F * spacing));
}

/// `unit` is 100 for fractions that are labelled as percentages, and otherwise 1.
Ticks make_round_ticks(const Scale& scale, float spacing, double unit, double least_step) {
  constexpr double kSlack = 1e-6;
  const double low = unit * std::min(scale.low, scale.high);
  const double high = unit * std::max(scale.low, scale.high);
  Ticks ticks;
  if (!std::isfinite(high - low)) return ticks;
  const double step = std::max(least_step, choose_tick_step(scale, spacing, low, high));
  const int decimals = std::max(0, -static_cast<int>(std::floor(std::log10(step) + kSlack)));
  for (long long i = std::llround(std::ceil(low / step - kSlack)); i * step <= high + kSlack * step; ++i) {
    const double value = step * i;
    ticks.push_back({value / unit, unit != 1      ? localise_percent(value / unit, decimals)
                                   : decimals > 0 ? localise_number(value, decimals)
                                                  : localise_integer(std::llround(value))});
  }
  return ticks;
}

std::vector<Point> to_plot_points(const Plot& plot, std::span<const double> xs, std::span<const double> ys) {
  std::vector<Point> points(std::min(xs.size(), ys.size()));
  for (std::size_t i = 0; i < points.size(); ++i) points[i] = plot(xs[i], ys[i]);
  return points;
}

}  // namespace

float Scale::operator()(double value) const {
  return high == low ? (from + to) / 2
                     : from + static_cast<float>((value - low) / (high - low)) * (to - from);
}

double compute_tick_step(double span, int count) {
  if (!(span > 0)) return 1;
  const double least = span / count * (1 - 1e-9);
  const double power = std::pow(10.0, std::floor(std::log10(least)));
  for (const double multiple : {1.0, 2.0, 5.0}) {
    if (power * multiple >= least) return power * multiple;
  }
  return 10 * power;
}

Ticks make_number_ticks(const Scale& scale, float spacing) { return make_round_ticks(scale, spacing, 1, 0); }
Ticks make_integer_ticks(const Scale& scale, float spacing) { return make_round_ticks(scale, spacing, 1, 1); }
Ticks make_percent_ticks(const Scale& scale, float spacing) {
  return make_round_ticks(scale, spacing, 100, 0);
}

Ticks make_date_ticks(const Scale& scale, float spacing) {
  const Date first{static_cast<int>(std::ceil(scale.low))};
  const Date last{static_cast<int>(std::floor(scale.high))};
  const double least_days = (scale.high - scale.low) / compute_max_tick_count(scale, spacing);
  Ticks ticks;
  for (const int step : {1, 2, 7, 14}) {
    if (step < least_days) continue;
    for (Date day = last - (last - first) / step * step; day <= last; day = day + step) {
      ticks.push_back({static_cast<double>(day.days), localise_date(day, DateStyle::short_day_month)});
    }
    return ticks;
  }
  const double least_months = least_days * 12 / kDaysPerYear;
  int step = 12 * static_cast<int>(std::max(1.0, compute_tick_step(least_months / 12, 1)));
  for (const int months : {6, 3, 2, 1}) step = months >= least_months ? months : step;
  for (int month = first.get_year() * 12 / step * step; month < (last.get_year() + 1) * 12; month += step) {
    const auto day = Date::from_civil(month / 12, month % 12 + 1, 1);
    if (!day || *day < first || *day > last) continue;
    ticks.push_back({static_cast<double>(day->days),
                     month % 12 == 0 ? concat(month / 12) : localise_date(*day, DateStyle::short_month)});
  }
  return ticks;
}

Plot::Plot(const Box& within, double x_low, double x_high, double y_low, double y_high)
    : area(within), x{x_low, x_high, within.x, within.right()}, y{y_low, y_high, within.bottom(), within.y} {}

void draw_centred_label(Chart& chart, Point at, std::string_view text, TextStyle style) {
  const float half = chart.measure_text(text, style.font) / 2;
  style.align = Align::centre;
  chart.surface.draw_text({std::max(chart.box.x + half, std::min(at.x, chart.box.right() - half)), at.y},
                          text, style);
}

void draw_x_axis(Chart& chart, const Box& area, const Scale& scale, const Ticks& ticks, bool grid) {
  for (const Tick& tick : ticks) {
    const float x = scale(tick.value);
    if (grid) chart.surface.draw_line({x, area.y}, {x, area.bottom()}, {chart.theme.grid});
    chart.surface.draw_line({x, area.bottom()}, {x, area.bottom() + 5}, {chart.theme.faint});
    draw_centred_label(chart, {x, area.bottom() + 16}, tick.label, {chart.theme.muted, kSmallFont});
  }
  chart.surface.draw_line({area.x, area.bottom()}, {area.right(), area.bottom()}, {chart.theme.faint});
}

void draw_y_axis(Chart& chart, const Box& area, const Scale& scale, const Ticks& ticks) {
  for (const Tick& tick : ticks) {
    const float y = scale(tick.value);
    chart.surface.draw_line({area.x, y}, {area.right(), y}, {chart.theme.grid});
    chart.surface.draw_text({area.x - 6, y}, tick.label, {chart.theme.muted, kSmallFont, Align::right});
  }
}

void draw_marker(Chart& chart, const Box& area, float x, std::string_view label, bool dashed) {
  chart.surface.draw_line({x, area.y}, {x, area.bottom()}, {chart.theme.foreground, 1, dashed ? 3.0F : 0});
  draw_centred_label(
      chart, {x, area.y - 10}, label,
      {.colour = chart.theme.foreground, .font = {12, Face::bold}, .halo = chart.theme.background});
}

void draw_plot_line(Chart& chart, const Plot& plot, std::span<const double> xs, std::span<const double> ys,
                    Stroke stroke) {
  chart.surface.draw_polyline(to_plot_points(plot, xs, ys), stroke);
}

void draw_plot_band(Chart& chart, const Plot& plot, std::span<const double> xs, std::span<const double> lows,
                    std::span<const double> highs, Colour colour) {
  chart.surface.fill_band(to_plot_points(plot, xs, highs), to_plot_points(plot, xs, lows), colour);
}

void draw_dot(Chart& chart, Point at, Colour colour, float radius) {
  chart.surface.fill_circle(at, radius + 1.25F, chart.theme.background);
  chart.surface.fill_circle(at, radius, colour);
}

void draw_result_mark(Chart& chart, Point at) {
  for (const float size : {7.0F, 5.0F}) {
    const std::array corners = {at + Point{0, -size}, at + Point{size, 0}, at + Point{0, size},
                                at + Point{-size, 0}};
    chart.surface.fill_polygon(corners, size > 5 ? chart.theme.background : chart.theme.foreground);
  }
}

void draw_bar(Chart& chart, const Scale& scale, double from, double to, float y, float thickness,
              Colour colour) {
  const float left = std::min(scale(from), scale(to));
  chart.surface.fill_rect(
      {left, y - thickness / 2, std::max(1.0F, std::abs(scale(to) - scale(from))), thickness}, colour);
}

std::vector<float> separate_positions(std::span<const float> positions, float gap, float low, float high) {
  // Less the gaps before it, each position must not fall: pool adjacent violators.
  const auto order = sort_indices_by(positions.size(), [&](std::size_t i) { return positions[i]; });
  struct Pool {
    float sum;
    int count;
    [[nodiscard]] float mean() const { return sum / static_cast<float>(count); }
  };
  std::vector<Pool> pools;
  for (std::size_t rank = 0; rank < order.size(); ++rank) {
    Pool pool{positions[order[rank]] - gap * rank, 1};
    for (; !pools.empty() && pools.back().mean() > pool.mean(); pools.pop_back()) {
      pool = {pool.sum + pools.back().sum, pool.count + pools.back().count};
    }
    pools.push_back(pool);
  }
  std::vector<float> adjusted(positions.size());
  std::size_t rank = 0;
  for (const Pool& pool : pools) {
    const float start = std::max(low, std::min(pool.mean(), high - gap * (positions.size() - 1)));
    for (int i = 0; i < pool.count; ++i, ++rank) adjusted[order[rank]] = start + gap * rank;
  }
  return adjusted;
}

void draw_direct_labels(Chart& chart, float x, std::span<const DirectLabel> labels) {
  std::vector<float> positions;
  for (const DirectLabel& label : labels) positions.push_back(label.y);
  const auto adjusted = separate_positions(positions, 15, chart.box.y + 7, chart.box.bottom() - kAxisHeight);
  for (std::size_t i = 0; i < labels.size(); ++i) {
    chart.surface.draw_text(
        {x, adjusted[i]},
        chart.surface.typeface.truncate_text(labels[i].text, kLabelBoldFont, chart.box.right() - x),
        {.colour = chart.theme.make_legible(labels[i].colour),
         .font = kLabelBoldFont,
         .halo = chart.theme.background});
  }
}

float measure_key_height(const Typeface& typeface, float width, std::span<const KeyItem> items) {
  return items.empty() ? 0 : layout_key_items(typeface, width, items).back().y + kKeyLineHeight / 2;
}

float draw_key(Chart& chart, const Box& box, std::span<const KeyItem> items) {
  const std::vector<Point> offsets = layout_key_items(chart.surface.typeface, box.width, items);
  for (std::size_t i = 0; i < items.size(); ++i) {
    const KeyItem& item = items[i];
    const Point at = Point{box.x, box.y} + offsets[i];
    const Point centre = at + Point{5.5F, 0};
    switch (item.symbol) {
      case Symbol::square:
        chart.surface.fill_rect({at.x, at.y - 5.5F, 11, 11}, item.colour);
        break;
      case Symbol::dot:
        chart.surface.fill_circle(centre, 4.5F, item.colour);
        break;
      case Symbol::line:
        chart.surface.draw_line(at, at + Point{11, 0}, {item.colour, 2});
        break;
      case Symbol::tick:
        chart.surface.draw_line(centre - Point{0, 6}, centre + Point{0, 6}, {item.colour, 1.5F});
        break;
      case Symbol::result:
        draw_result_mark(chart, centre);
        break;
    }
    chart.surface.draw_text(at + Point{kKeySymbolWidth, 0}, item.text, {chart.theme.muted, kSmallFont});
  }
  return offsets.empty() ? kKeyLineHeight : offsets.back().y + kKeyLineHeight / 2;
}

}  // namespace hustings::ui
