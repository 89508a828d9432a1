// The scenario beside the unaltered forecast.

#include <algorithm>
#include <cmath>

#include "base/sort_indices.hpp"
#include "base/text.hpp"
#include "ui/charts/plot.hpp"
#include "ui/views/forecast/figures.hpp"
#include "ui/views/what_if/what_if.hpp"

namespace hustings::ui {
namespace {

constexpr std::size_t kMaxComparisonRows = 7;
constexpr std::size_t kMaxListComparisonRows = 8;
constexpr float kComparisonRowHeight = 38;
constexpr float kComparisonTopMargin = 44;
constexpr double kMinOutcomeProbability = 0.01;

struct ComparisonRow {
  std::string party;
  msg::Range now;
  msg::Range before;

  [[nodiscard]] double get_change() const { return now.p50 - before.p50; }
};

bool is_forecast_altered(const App& app) { return app.has_what_if() || app.has_results(); }

std::string format_seat_range(const msg::Range& range) {
  return translate("{low} to {high}", {{"low", std::round(range.p05)}, {"high", std::round(range.p95)}});
}

std::string format_comparison_title(const App& app, std::span<const ComparisonRow> rows) {
  if (rows.empty()) return translate("No party expects a seat");
  if (!is_forecast_altered(app))
    return app.is_hindcast()
               ? translate(
                     "The hindcast gave {party} {count, plural, one {# {seat}} other {# {seat_plural}}}",
                     {{"party", app.get_party_noun(rows[0].party)},
                      {"count", std::round(rows[0].now.p50)},
                      {"seat", app.get_term(ElectoralTerm::seat)}})
               : translate(
                     "As things stand, {party} can expect {count, plural, one {# {seat}} other {# "
                     "{seat_plural}}}",
                     {{"party", app.get_party_noun(rows[0].party)},
                      {"count", std::round(rows[0].now.p50)},
                      {"seat", app.get_term(ElectoralTerm::seat)}});
  const ComparisonRow& most = *std::ranges::max_element(
      rows, {}, [](const ComparisonRow& row) { return std::abs(row.get_change()); });
  if (most.get_change() == 0) return translate("The totals are as in the forecast");
  const std::string party = app.get_name(most.party);
  const double change = most.get_change();
  return change > 0
             ? translate(
                   "{party}: {count, plural, one {# {seat}} other {# {seat_plural}}} more than forecast",
                   {{"party", party},
                    {"count", std::round(change)},
                    {"seat", app.get_term(ElectoralTerm::seat)}})
             : translate(
                   "{party}: {count, plural, one {# {seat}} other {# {seat_plural}}} fewer than forecast",
                   {{"party", party},
                    {"count", std::round(-change)},
                    {"seat", app.get_term(ElectoralTerm::seat)}});
}

std::string get_current_series_name(const App& app) {
  return app.has_what_if()   ? translate("Your scenario")
         : app.has_results() ? translate("The projection")
                             : translate("The forecast");
}

Table make_comparison_table(const App& app, std::span<const ComparisonRow> rows) {
  Table table{{{translate("Party"), Align::left},
               {translate("Median")},
               {translate("5th percentile"), Align::right, 1},
               {translate("95th percentile"), Align::right, 1},
               {translate("Forecast")},
               {translate("Change")}}};
  for (const ComparisonRow& row : rows) {
    table.rows.push_back({{app.get_name(row.party), app.get_colour(row.party)},
                          make_integer_cell(row.now.p50),
                          make_integer_cell(row.now.p05),
                          make_integer_cell(row.now.p95),
                          make_integer_cell(row.before.p50),
                          make_integer_cell(row.get_change())});
  }
  return table;
}

void draw_comparison_row(Chart& chart, const App& app, const Scale& scale, const ComparisonRow& row,
                         float y) {
  const Theme& theme = chart.theme;
  const bool altered = is_forecast_altered(app);
  const Colour colour = app.get_colour(row.party);
  chart.surface.draw_text({chart.box.x, y}, app.get_short_name(row.party),
                          {theme.make_legible(colour), kLabelBoldFont});
  if (altered) {
    draw_bar(chart, scale, row.before.p05, row.before.p95, y + 12, 2, theme.faint);
    draw_dot(chart, {scale(row.before.p50), y + 12}, theme.muted, 2.5F);
  }
  // The dot is the median, like every total in the text.
  msg::Range drawn = row.now;
  drawn.mean = drawn.p50;
  draw_range_bar(chart, scale, drawn, y, colour, 12);
  chart.surface.draw_text({chart.box.right() - 44, y}, localise_number(row.now.p50, 0),
                          {theme.foreground, {15, Face::bold, true}, Align::right});
  if (row.get_change() != 0)
    chart.surface.draw_text({chart.box.right(), y}, localise_signed(row.get_change(), 0),
                            {theme.muted, kTabularFont, Align::right});
  if (chart.pointer && std::abs(chart.pointer->y - y) < kComparisonRowHeight / 2) {
    chart.tooltip = Tooltip{{scale(row.now.p50), y},
                            app.get_name(row.party),
                            {{translate("90% range"), format_seat_range(row.now), colour}}};
    if (altered)
      chart.tooltip->lines.push_back(
          {translate("In the forecast"), format_seat_range(row.before), theme.faint});
  }
}

void draw_comparison_rows(Chart& chart, const App& app, std::span<const ComparisonRow> rows, int majority) {
  const msg::ElectionInfo& election = app.get_election();
  float names = 0;
  double highest = 1.2 * majority;
  for (const ComparisonRow& row : rows) {
    names = std::max(names, chart.measure_text(app.get_short_name(row.party), kLabelBoldFont));
    highest = std::max({highest, row.now.p95, row.before.p95});
  }
  // The axis grows in steps, so that it holds still while a slider moves.
  const double step = compute_tick_step(election.total, 8);
  const Box area = chart.box.inset(names + 16, kComparisonTopMargin, 84, kAxisHeight);
  const Scale scale{0, std::min<double>(election.total, step * std::ceil(highest / step)), area.x,
                    area.right()};
  const std::vector<KeyItem> key = {
      {get_current_series_name(app), chart.theme.make_tint(chart.theme.muted, 0.6F)},
      {translate("The forecast"), chart.theme.faint, Symbol::line}};
  if (is_forecast_altered(app)) draw_key(chart, chart.box, key);
  draw_x_axis(chart, area, scale, make_integer_ticks(scale, 44), true);
  draw_marker(chart, area, scale(majority), translate("Majority {count}", {{"count", majority}}));
  const float pitch = area.height / static_cast<float>(std::max<std::size_t>(1, rows.size()));
  for (std::size_t i = 0; i < rows.size(); ++i)
    draw_comparison_row(chart, app, scale, rows[i], area.y + pitch * (static_cast<float>(i) + 0.42F));
}

double get_outcome_probability(const msg::ForecastReply& forecast, const msg::Outcome& outcome) {
  const auto found = std::ranges::find_if(forecast.outcomes, [&](const msg::Outcome& other) {
    return other.kind == outcome.kind && other.party == outcome.party;
  });
  return found == forecast.outcomes.end() ? 0 : found->chance;
}

/// The likeliest outcomes, each beside its chance in the forecast.
void draw_outcome_probabilities(const WhatIfContext& view) {
  const auto& outcomes = view.now.outcomes;
  const bool decided = std::ranges::all_of(view.now.seats, &msg::SeatForecast::settled);
  const std::size_t most = decided ? 1 : view.ui.is_narrow() ? 2 : 3;
  std::vector<Statistic> items;
  for (const std::size_t i :
       sort_indices_by(outcomes.size(), [&](std::size_t index) { return -outcomes[index].chance; })) {
    if (items.size() == most) break;
    const msg::Outcome& outcome = outcomes[i];
    const double before = get_outcome_probability(view.before, outcome);
    if (!items.empty() && std::max(outcome.chance, before) < kMinOutcomeProbability) continue;
    const std::string label =
        is_forecast_altered(view.app)
            ? translate("{outcome} (was {chance})",
                        {{"outcome", outcome.label}, {"chance", localise_probability(before)}})
            : outcome.label;
    items.push_back({decided ? translate("Decided") : localise_probability(outcome.chance), label,
                     view.app.get_colour(outcome.party)});
  }
  draw_statistics(view.ui, items);
}

}  // namespace

void draw_comparison(const WhatIfContext& view) {
  const App& app = view.app;
  std::vector<ComparisonRow> rows;
  for (const std::string& party :
       get_leading_blocs(view, view.now.lists ? kMaxListComparisonRows : kMaxComparisonRows, 0.5))
    rows.push_back(
        {party, find_party_forecast(view.now, party)->seats, find_party_forecast(view.before, party)->seats});
  draw_figure(
      view.ui,
      {.id = "what-if-totals",
       .title = format_comparison_title(app, rows),
       .subtitle = translate("Median {seat_plural}, with the <range_50>50% range</range_50> and the "
                             "<range_90>90% range</range_90>.",
                             {{"seat", app.get_term(ElectoralTerm::seat)}}),
       .source = app.get_source_name(),
       .height = kComparisonTopMargin + kComparisonRowHeight * static_cast<float>(rows.size()) + kAxisHeight,
       .data = [&] { return make_comparison_table(app, rows); },
       .after =
           [&] {
             view.ui.add_space(kGap);
             if (!view.now.lists || view.now.lists->coalitions.empty()) draw_outcome_probabilities(view);
             // Embedded alone, the figure must say for itself what it rests on.
             if (view.now.condition && !view.ui.embedded_id.empty())
               draw_note(view.ui, view.now.condition->summary);
           }},
      [&](Chart& chart) { draw_comparison_rows(chart, app, rows, get_majority(app, view.now)); });
}

}  // namespace hustings::ui
