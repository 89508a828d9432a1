#include "ui/charts/probability_bars.hpp"

#include <algorithm>

#include "i18n/formats.hpp"
#include "i18n/message.hpp"
#include "ui/charts/plot.hpp"

namespace hustings::ui {
namespace {

constexpr float kLabelLineHeight = 19;
constexpr float kLabelDetailGap = 8;
constexpr float kProbabilityBarHeight = 21;  ///< with the gap below

/// Returns the width that the probability leaves on its line.
float measure_label_space(const Typeface& typeface, const ProbabilityLabel& label, float width) {
  return width - typeface.measure_width(localise_probability(label.probability), kControlBoldFont) - kGap;
}

bool needs_two_lines(const Typeface& typeface, const ProbabilityLabel& label, float width) {
  const float detail_width =
      label.detail.empty() ? 0 : kLabelDetailGap + typeface.measure_width(label.detail, kLabelFont);
  return typeface.measure_width(label.name, kControlBoldFont) + detail_width >
         measure_label_space(typeface, label, width);
}

ProbabilityLabel make_bar_label(const ProbabilityBar& bar) { return {bar.name, bar.detail, bar.chance}; }

}  // namespace

float measure_probability_label_height(const Typeface& typeface, const ProbabilityLabel& label, float width) {
  return 2 + (needs_two_lines(typeface, label, width) ? 2 : 1) * kLabelLineHeight;
}

float draw_probability_label(Chart& chart, const ProbabilityLabel& label, float top) {
  const Typeface& typeface = chart.surface.typeface;
  const Theme& theme = chart.theme;
  const Box& box = chart.box;
  const bool has_two_lines = needs_two_lines(typeface, label, box.width);
  const float space = measure_label_space(typeface, label, box.width);
  const float name_width = chart.measure_text(label.name, kControlBoldFont);
  const float first_y = top + 9;
  const float last_y = first_y + (has_two_lines ? kLabelLineHeight : 0);
  // The probability shares the name's line unless the name needs all of it.
  const bool is_name_long = name_width > space;
  chart.surface.draw_text({box.x, first_y}, typeface.truncate_text(label.name, kControlBoldFont, box.width),
                          {theme.foreground, kControlBoldFont});
  chart.surface.draw_text({box.x + (has_two_lines ? 0 : name_width + kLabelDetailGap), last_y},
                          typeface.truncate_text(label.detail, kLabelFont, is_name_long ? space : box.width),
                          {theme.muted, kLabelFont});
  const bool is_remote = label.probability < label.min_bold_probability;
  chart.surface.draw_text({box.right(), is_name_long ? last_y : first_y},
                          localise_probability(label.probability),
                          {is_remote ? theme.muted : theme.foreground,
                           is_remote ? kControlFont : kControlBoldFont, Align::right});
  return measure_probability_label_height(typeface, label, box.width);
}

void draw_probability_bars(Ui& ui, Figure spec, const std::vector<ProbabilityBar>& bars,
                           std::size_t min_count) {
  const auto likely =
      std::ranges::count_if(bars, [](const ProbabilityBar& row) { return row.chance >= 0.01; });
  const auto shown = std::span(bars).first(std::min(bars.size(), std::max<std::size_t>(min_count, likely)));
  if (shown.size() < bars.size())
    spec.subtitle += ". " +
                     translate("Not shown: {count} with a chance under 1 in 100",
                               {{"count", bars.size() - shown.size()}}) +
                     ".";
  spec.height = 0;
  for (const ProbabilityBar& row : shown)
    spec.height += measure_probability_label_height(ui.typeface, make_bar_label(row), ui.get_width()) +
                   kProbabilityBarHeight;
  spec.elastic = false;
  spec.data = [&] {
    Table table{
        {{translate("Name"), Align::left}, {translate("Detail"), Align::left, 1}, {translate("Chance")}}};
    for (const ProbabilityBar& row : bars)
      table.rows.push_back({{row.name, row.colour}, row.detail, make_probability_cell(row.chance)});
    return table;
  };
  draw_figure(ui, spec, [&](Chart& chart) {
    const Scale scale{0, 1, chart.box.x, chart.box.right()};
    float y = chart.box.y;
    for (const ProbabilityBar& row : shown) {
      y += draw_probability_label(chart, make_bar_label(row), y);
      draw_bar(chart, scale, 0, 1, y + 5, 10, chart.theme.panel);
      draw_bar(chart, scale, 0, row.chance, y + 5, 10, row.colour);
      y += kProbabilityBarHeight;
    }
  });
}

}  // namespace hustings::ui
