// How the forecast moved, and the slider that goes back to any day.

#include <algorithm>
#include <cmath>

#include "base/sort_indices.hpp"
#include "ui/app/request.hpp"
#include "ui/charts/plot.hpp"
#include "ui/views/forecast/figures.hpp"

namespace hustings::ui {
namespace {

constexpr int kHistoryDayCount = 25;
constexpr int kMinHistoryDays = 7;
constexpr int kHistorySimulationCount = 2000;
/// Small batches keep the engine available for foreground requests.
constexpr int kDaysPerRequest = 2;
constexpr std::size_t kMaxHistoryLines = 4;

enum HistoryMeasure { kMajorityMeasure, kLargestMeasure, kSeatsMeasure };

struct History {
  std::vector<const msg::HistoryPoint*> points;  ///< by date
  bool complete = true;
};

struct HistoryLine {
  std::string name;
  Colour colour;
  std::vector<double> values;
  std::string party;  ///< empty for the line of no majority
};

History request_history(App& app, Ui& ui, Date first, Date last) {
  msg::HistoryRequest request{app.get_setup()};
  request.setup.as_of.reset();
  request.setup.scenario = {};
  request.setup.sims = kHistorySimulationCount;
  std::vector<Date> days;
  for (int i = 0; i < kHistoryDayCount; ++i) {
    const Date day = last - (last - first) * i / (kHistoryDayCount - 1);
    if (days.empty() || day != days.back()) days.push_back(day);
  }
  History history;
  std::string_view error;
  for (std::size_t i = 0; i < days.size(); i += kDaysPerRequest) {
    request.days = {days.begin() + i, days.begin() + std::min(days.size(), i + kDaysPerRequest)};
    const auto response = request_reply(app, request, {.slot = concat(i), .background = true});
    if (!response.error.empty()) error = response.error;
    history.complete = history.complete && !response.pending;
    if (!response || response.pending || !response.error.empty()) continue;
    for (const msg::HistoryPoint& point : response->points) history.points.push_back(&point);
  }
  draw_notice(ui, error, Severity::error);
  std::vector<const msg::HistoryPoint*> by_date;
  for (const std::size_t i : sort_indices_by(
           history.points.size(), [&](std::size_t index) { return history.points[index]->as_of.days; })) {
    by_date.push_back(history.points[i]);
  }
  history.points = std::move(by_date);
  return history;
}

std::vector<HistoryLine> make_history_lines(App& app, const Theme& theme, const History& history,
                                            HistoryMeasure measure) {
  std::vector<HistoryLine> lines;
  const double min_value = measure == kSeatsMeasure ? 0.05 * app.get_election().total : 0.03;
  // The forecast on show has more simulations than the history, and the line must end on its figure.
  const auto shown = app.request_forecast();
  const bool ends_on_shown =
      !history.points.empty() && history.points.back()->as_of == shown->as_of && !app.has_scenario();
  for (const msg::PartyForecast* party : get_contenders(app, *shown)) {
    HistoryLine line{app.get_short_name(party->id), app.get_colour(party->id), {}, party->id};
    for (const msg::HistoryPoint* point : history.points) {
      const msg::PartyValues& values = measure == kMajorityMeasure  ? point->majority
                                       : measure == kLargestMeasure ? point->most_seats
                                                                    : point->seats;
      line.values.push_back(values.contains(party->id) ? values.at(party->id) : 0);
    }
    if (line.values.empty() || lines.size() == kMaxHistoryLines) break;
    if (ends_on_shown)
      line.values.back() = std::array{party->majority, party->most_seats, party->seats.mean}.at(measure);
    if (lines.size() < 2 || std::ranges::max(line.values) >= min_value) lines.push_back(std::move(line));
  }
  if (measure == kMajorityMeasure && !lines.empty()) {
    lines.push_back({translate("Nobody"), theme.faint});
    for (const msg::HistoryPoint* point : history.points) lines.back().values.push_back(point->hung);
    if (ends_on_shown) lines.back().values.back() = shown->hung;
  }
  return lines;
}

std::string format_history_value(double value, HistoryMeasure measure) {
  return measure == kSeatsMeasure ? localise_integer(std::llround(value)) : localise_probability(value);
}

/// Describes the party whose line moved most.
std::string format_history_title(const App& app, const History& history,
                                 const std::vector<HistoryLine>& lines, HistoryMeasure measure) {
  if (!history.complete || lines.empty()) return translate("How the forecast has moved");
  const HistoryLine& subject = *std::ranges::max_element(lines, {}, [&](const HistoryLine& line) {
    constexpr double kLeaderWeight = 1.25;  // so that the leader is named when two lines mirror each other
    return line.party.empty() ? 0
                              : (&line == lines.data() ? kLeaderWeight : 1) *
                                    std::abs(line.values.back() - line.values.front());
  });
  const Noun party = app.get_party_noun(subject.party);
  const std::string first = format_history_value(subject.values.front(), measure);
  const std::string last = format_history_value(subject.values.back(), measure);
  if (measure == kMajorityMeasure)
    return first == last ? translate("The chance of a majority for {party} ended where it began, at {last}",
                                     {{"party", party}, {"last", last}})
                         : translate("The chance of a majority for {party} went from {first} to {last}",
                                     {{"party", party}, {"first", first}, {"last", last}});
  if (measure == kLargestMeasure)
    return first == last ? translate("The chance of coming first for {party} ended where it began, at {last}",
                                     {{"party", party}, {"last", last}})
                         : translate("The chance of coming first for {party} went from {first} to {last}",
                                     {{"party", party}, {"first", first}, {"last", last}});
  return first == last ? translate("The expected total for {party} ended where it began, at {last}",
                                   {{"party", party}, {"last", last}})
                       : translate("The expected total for {party} went from {first} to {last}",
                                   {{"party", party}, {"first", first}, {"last", last}});
}

void draw_history_lines(Chart& chart, const History& history, const std::vector<HistoryLine>& lines,
                        HistoryMeasure measure, std::array<Date, 3> dates) {
  const auto [first, chosen, last] = dates;
  double high = 1;
  float names = 48;  // so that the axis stays put while the lines arrive
  for (const HistoryLine& line : lines) {
    high = std::max(high, measure == kSeatsMeasure ? 1.1 * std::ranges::max(line.values) : 1);
    names = std::max(names, std::min(chart.measure_text(line.name, kLabelBoldFont), 0.3F * chart.box.width));
  }
  const Plot plot(chart.box.inset(32, 22, names + 10, kAxisHeight), first.days, last.days, 0, high);
  Ticks ticks = make_integer_ticks(plot.y, 40);
  if (measure != kSeatsMeasure) ticks = {{0, "0"}, {0.25, "25"}, {0.5, "50"}, {0.75, "75"}, {1, "100"}};
  draw_y_axis(chart, plot.area, plot.y, ticks);
  draw_x_axis(chart, plot.area, plot.x, make_date_ticks(plot.x, 50));
  if (chosen < last && chosen >= first)
    draw_marker(chart, plot.area, plot.x(chosen.days), format_abbreviated_date(chosen), true);

  std::vector<double> days;
  days.reserve(history.points.size());
  for (const msg::HistoryPoint* point : history.points) days.push_back(point->as_of.days);
  std::vector<DirectLabel> labels;
  for (std::size_t i = lines.size(); i > 0; --i) {
    const HistoryLine& line = lines[i - 1];
    draw_plot_line(chart, plot, days, line.values, {line.colour, 2.5F});
    draw_dot(chart, plot(days.back(), line.values.back()), line.colour, 3.5F);
    labels.push_back({line.name, plot.y(line.values.back()), line.colour});
  }
  draw_direct_labels(chart, plot.area.right() + 9, labels);

  if (!chart.pointer || lines.empty()) return;
  const auto nearest = std::ranges::min_element(
      days, {}, [&](double day) { return std::abs(plot.x(day) - chart.pointer->x); });
  const std::size_t index = nearest - days.begin();
  chart.tooltip = Tooltip{{plot.x(*nearest), chart.pointer->y}, localise_date(history.points[index]->as_of)};
  for (const HistoryLine& line : lines) {
    draw_dot(chart, plot(*nearest, line.values[index]), line.colour);
    chart.tooltip->lines.push_back(
        {line.name, format_history_value(line.values[index], measure), line.colour});
  }
}

}  // namespace

void draw_history(App& app, Ui& ui) {
  const msg::ElectionInfo& election = app.get_election();
  const Options measures = {"majority", "largest", "seats"};
  const Options spans = {"year", "campaign", "all"};
  // A single party rarely has a majority under proportional rules, so the default there is its seats.
  const bool shows_seats_by_default = election.lists && !app.state.options.contains("history");
  int measure = shows_seats_by_default ? kSeatsMeasure : app.get_option("history", measures);
  int span = app.get_option("span", spans);
  const Date last = election.default_as_of;
  const Date chosen = app.state.setup.as_of.value_or(last);
  // Before the first poll the forecast hardly moves.
  const Date span_start =
      span == 2 ? election.earliest_as_of
                : std::max({election.earliest_as_of, last - (span == 0 ? 365 : 48),
                            std::min(election.first_poll.value_or(Date{}), last - kMinHistoryDays)});
  // The axis and the slider must include the as-of date. They do not shrink again while it is dragged.
  struct AxisStart {
    int span = -1;
    Date date;
  };
  AxisStart& axis_start = app.get_view_state<AxisStart>();
  if (axis_start.span != span) axis_start = {span, span_start};
  const Date first = axis_start.date = std::min(axis_start.date, std::max(chosen, election.earliest_as_of));
  if (first >= last) return;

  // The history is requested only after the chart has entered the viewport.
  struct HistoryVisibility {
    bool was_visible = false;
  };
  bool& was_visible = app.get_view_state<HistoryVisibility>().was_visible;
  const History history = was_visible ? request_history(app, ui, first, last) : History{.complete = false};
  const auto shown = static_cast<HistoryMeasure>(measure);
  const std::vector<HistoryLine> lines = make_history_lines(app, ui.theme, history, shown);
  const auto mark_visible = [&] {
    ui.requests.needs_relayout = ui.requests.needs_relayout || !std::exchange(was_visible, true);
  };

  Figure spec{
      .id = "history",
      .title = format_history_title(app, history, lines, shown),
      .subtitle =
          std::array{translate("Chance in 100 of a majority, using only what was known on each day"),
                     translate("Chance in 100 of coming first, using only what was known on each day"),
                     translate("Expected total, using only what was known on each day")}
              .at(measure),
      .source = app.get_source_name(),
      .height = ui.is_narrow() ? 240.0F : 280.0F,
      .ignores_scenario = true};
  spec.controls = [&] {
    if (draw_segments(ui, translate("Measure"),
                      {translate("Majority"), translate("Largest"), translate("Total")}, measure))
      app.state.options["history"] = measure > 0 || election.lists ? measures[measure] : "";
    if (draw_segments(ui, translate("Period"), {translate("A year"), translate("7 weeks"), translate("All")},
                      span))
      app.set_option("span", spans, span);
  };
  spec.data = [&] {
    mark_visible();
    Table table{{{translate("Day"), Align::left}}};
    for (const HistoryLine& line : lines) table.columns.push_back({line.name});
    for (std::size_t i = 0; i < history.points.size(); ++i) {
      table.rows.push_back({make_date_cell(history.points[i]->as_of)});
      for (const HistoryLine& line : lines)
        table.rows.back().push_back(shown == kSeatsMeasure ? make_integer_cell(line.values[i])
                                                           : make_probability_cell(line.values[i]));
    }
    return table;
  };
  spec.after = [&] {
    double day = chosen.days;
    ui.add_space(6);
    if (!draw_slider(ui, translate("Show the forecast as of"), day,
                     {.low = static_cast<double>(std::min(first, chosen).days),
                      .high = static_cast<double>(std::max(last, chosen).days),
                      .step = 1,
                      .text = localise_date(chosen)}))
      return;
    const Date selected_date{static_cast<int>(day)};
    app.state.setup.as_of = selected_date == last ? std::nullopt : std::optional(selected_date);
    app.state.setup.without_poll.reset();
  };
  draw_figure(ui, spec, [&](Chart& chart) {
    mark_visible();
    draw_history_lines(chart, history, lines, shown, {first, chosen, last});
  });
}

}  // namespace hustings::ui
