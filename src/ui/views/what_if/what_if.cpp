#include "ui/views/what_if/what_if.hpp"

#include <algorithm>
#include <cmath>

#include "base/sort_indices.hpp"
#include "base/text.hpp"
#include "ui/app/fingerprint.hpp"
#include "ui/views/lists/figures.hpp"
#include "ui/views/lists/what_if.hpp"
#include "ui/views/what_if/changes.hpp"

namespace hustings::ui {
namespace {

enum WhatIfTab : std::uint8_t { kVoteTab, kDistrictsTab, kGovernmentTab, kSystemTab, kNightTab };

struct WhatIfState {
  std::string error;
  std::uint64_t restored_fingerprint = 0;  ///< `error` is shown until the scenario differs from this
  float summary_height = 0;
  float summary_width = 0;
};

/// Reverts a change that the engine rejected and stores the error. Returns whether it did.
bool revert_rejected_change(App& app, Ui& ui, const Response<msg::ForecastReply>& forecast) {
  WhatIfState& view_state = app.get_view_state<WhatIfState>();
  msg::Scenario& scenario = app.state.setup.scenario;
  if (!forecast.error.empty() && !forecast.pending && !forecast.can_retry && app.has_scenario()) {
    view_state.error = concat(forecast.error, forecast.error.ends_with('.') ? " " : ". ",
                              translate("That change was not made."));
    app.revert_scenario();
    view_state.restored_fingerprint = compute_fingerprint(scenario);
    ui.requests.needs_relayout = true;
    return true;
  }
  if (!view_state.error.empty() && view_state.restored_fingerprint != compute_fingerprint(scenario))
    view_state.error.clear();
  return false;
}

/// Its height never decreases, so that a slider below it does not move during a drag.
void draw_scenario_summary(const WhatIfContext& view) {
  Ui& ui = view.ui;
  WhatIfState& view_state = view.app.get_view_state<WhatIfState>();
  const float top = ui.get_y();
  draw_headline(ui, view.now.headline);
  const auto& condition = view.now.condition;
  draw_standfirst(ui, !condition          ? view.now.standfirst
                      : condition->chance ? condition->summary
                                          : concat(condition->summary, ' ', view.now.standfirst));
  if (view_state.summary_width != ui.get_width()) view_state.summary_height = 0;
  view_state.summary_width = ui.get_width();
  view_state.summary_height = std::max(view_state.summary_height, ui.get_y() - top);
  ui.add_space(top + view_state.summary_height - ui.get_y());
}

/// Draws a button labelled `change`. Returns whether it was pressed.
bool draw_remove_button(Ui& ui, const std::string& change) {
  return draw_button(ui, change + "  ×",
                     {.accessible_name = translate("Remove: {change}", {{"change", change}})});
}

void draw_changes(const WhatIfContext& view) {
  const auto& [app, ui, scenario, now, before] = view;
  if (app.has_what_if()) {
    draw_subheading(ui, translate("Your scenario"));
    ui.draw_in_scope("changes", [&] {
      ui.draw_row([&] {
        for (const ScenarioChange& change : list_scenario_changes(app)) {
          if (draw_remove_button(ui, change.label)) return change.remove(scenario);
        }
      });
    });
  }
  if (!scenario.declared.empty() || scenario.replay) {
    draw_subheading(ui, translate("Results in use"));
    ui.draw_row([&] {
      if (!scenario.declared.empty() &&
          draw_remove_button(ui,
                             translate("{count, plural, one {# entered result} other {# entered results}}",
                                       {{"count", scenario.declared.size()}})))
        scenario.declared.clear();
      if (scenario.replay &&
          draw_remove_button(ui, translate("Replay of {count, plural, one {# result} other {# results}}",
                                           {{"count", *scenario.replay}})))
        scenario.replay.reset();
    });
  }
  if (!app.has_scenario()) return;
  draw_note(
      ui,
      translate("This page's address holds all your changes: share it, and others see the same numbers."));
  ui.add_space(2 * kGap);
}

void draw_toolbar(App& app, Ui& ui) {
  ui.draw_row([&] {
    if (draw_button(ui, translate("Undo"), {.enabled = app.can_undo()})) app.undo_scenario();
    if (draw_button(ui, translate("Redo"), {.enabled = app.can_redo()})) app.redo_scenario();
    const auto coalition = app.state.options.find("coalition");
    const bool has_coalition = coalition != app.state.options.end() && !coalition->second.empty();
    if (draw_button(ui, translate("Reset"), {.enabled = app.has_scenario() || has_coalition})) {
      app.state.setup.scenario = {};
      app.state.options.erase("coalition");
    }
  });
  draw_notice(ui, app.get_view_state<WhatIfState>().error, Severity::error);
  ui.add_space(kGap / 2);
}

using PanelList = std::initializer_list<void (*)(const WhatIfContext&)>;

/// Two columns where they fit. Stacked, whatever grows with the scenario comes after the map, which
/// would otherwise move between one tap and the next.
void draw_panels(const WhatIfContext& view, PanelList left, PanelList right, PanelList stacked) {
  constexpr float kLeftShare = 0.42F;
  const float whole = view.ui.get_width();
  const auto draw_parts = [&](PanelList parts) {
    for (const auto part : parts) part(view);
  };
  view.ui.draw_columns([&] { draw_parts(view.ui.get_width() < whole ? left : stacked); },
                       [&] { draw_parts(view.ui.get_width() < whole ? right : PanelList{}); }, kLeftShare);
}

/// Adapts a figure that requires ForecastReply::lists to a panel, which is empty without them.
template <auto draw_list_figure>
void draw_list_panel(const WhatIfContext& view) {
  if (view.now.lists) draw_list_figure(view.app, view.ui, view.now);
}

/// Draws the controls that pin a constituency's winner, if the election has constituencies.
void draw_constituency_pins(const WhatIfContext& view) {
  if (!party_lists::has_multi_member_districts(view.app.get_election())) draw_district_controls(view);
}

void draw_list_scenario_map(const WhatIfContext& view) {
  if (view.now.lists->system.compensation) return draw_pin_map(view);
  App& app = view.app;
  if (const auto index = party_lists::draw_member_map(app, view.ui, view.now, "what-if-map",
                                                      app.find_district_index(app.state.seat)))
    app.state.seat = app.get_election().seats[*index].id;
}

void draw_what_if_tab(const WhatIfContext& view, int tab_index) {
  using namespace party_lists;
  constexpr auto kChamber = draw_list_panel<draw_chamber>;
  constexpr auto kCoalitions = draw_list_panel<draw_coalitions>;
  constexpr auto kThresholds = draw_list_panel<draw_thresholds>;
  const bool has_lists = view.now.lists.has_value();
  if (tab_index == kSystemTab) {
    draw_panels(view, {draw_system_controls, draw_joint_list_controls, draw_changes, draw_reallocated_result},
                {draw_comparison, kCoalitions},
                {draw_system_controls, draw_comparison, draw_reallocated_result, draw_joint_list_controls,
                 kCoalitions, draw_changes});
  } else if (has_lists && tab_index == kVoteTab) {
    draw_panels(view, {draw_vote_controls, draw_changes, kThresholds}, {draw_comparison, kCoalitions},
                {draw_vote_controls, draw_comparison, kCoalitions, kThresholds, draw_changes});
  } else if (has_lists && tab_index == kDistrictsTab) {
    draw_panels(view, {draw_seat_count_pin_controls, draw_constituency_pins, draw_changes, draw_comparison},
                {draw_list_scenario_map, kCoalitions},
                {draw_seat_count_pin_controls, draw_list_scenario_map, draw_constituency_pins, draw_changes,
                 draw_comparison, kCoalitions});
  } else if (has_lists && tab_index == kGovernmentTab) {
    draw_panels(view, {kCoalitions, draw_changes}, {kChamber}, {kChamber, kCoalitions, draw_changes});
  } else if (tab_index == kVoteTab) {
    draw_panels(view, {draw_vote_controls, draw_changes}, {draw_comparison, draw_pin_map},
                {draw_vote_controls, draw_comparison, draw_pin_map, draw_changes});
  } else if (tab_index == kDistrictsTab) {
    draw_panels(view, {draw_district_controls, draw_changes, draw_comparison}, {draw_pin_map},
                {draw_pin_map, draw_district_controls, draw_changes, draw_comparison});
  } else if (tab_index == kNightTab) {
    draw_panels(
        view, {draw_night_controls, draw_comparison, draw_changes},
        {draw_replay_chart, kCoalitions, draw_night_map},
        {draw_night_controls, draw_replay_chart, draw_comparison, kCoalitions, draw_night_map, draw_changes});
  } else {
    draw_changes(view);
    draw_coalition(view);
    draw_majority_path(view);
  }
}

}  // namespace

double get_party_value(const msg::PartyValues& values, const std::string& party) {
  const auto found = values.find(party);
  return found == values.end() ? 0 : found->second;
}

const msg::PartyForecast* find_party_forecast(const msg::ForecastReply& forecast, std::string_view id) {
  for (const auto* list : {&forecast.parties, &forecast.blocs}) {
    const auto found = std::ranges::find(*list, id, &msg::PartyForecast::id);
    if (found != list->end()) return &*found;
  }
  return nullptr;
}

std::vector<std::string> get_leading_parties(const WhatIfContext& view, std::size_t max_count,
                                             double min_seats) {
  const auto& [now, before] = std::tie(view.now.parties, view.before.parties);
  const auto get_larger_mean = [&](std::size_t i) {
    return std::max(now[i].seats.mean, before[i].seats.mean);
  };
  std::vector<std::size_t> chosen =
      sort_indices_by(now.size(), [&](std::size_t i) { return -get_larger_mean(i); });
  chosen.resize(std::min(max_count, chosen.size()));
  std::vector<std::string> ids;
  for (const std::size_t rank :
       sort_indices_by(chosen.size(), [&](std::size_t i) { return -before[chosen[i]].seats.mean; })) {
    if (get_larger_mean(chosen[rank]) >= min_seats) ids.push_back(now[chosen[rank]].id);
  }
  return ids;
}

std::vector<std::string> get_leading_blocs(const WhatIfContext& view, std::size_t max_count,
                                           double min_seats) {
  std::vector<std::string> sides;
  for (const std::string& party : get_leading_parties(view, max_count, min_seats)) {
    const std::string side = get_party_bloc(view.app, party).id;
    if (!std::ranges::contains(sides, side)) sides.push_back(side);
  }
  return sides;
}

std::vector<std::string> get_district_parties(const WhatIfContext& view, std::size_t seat) {
  const msg::PartyValues& win = view.before.seats[seat].win;
  const std::vector<std::pair<std::string, double>> chances(win.begin(), win.end());
  std::vector<std::string> ids;
  for (const std::size_t i :
       sort_indices_by(chances.size(), [&](std::size_t index) { return -chances[index].second; }))
    ids.push_back(chances[i].first);
  return ids;
}

msg::BlocInfo get_party_bloc(const App& app, const std::string& party) {
  for (const msg::BlocInfo& bloc : app.get_election().blocs) {
    if (bloc.parties.size() > 1 && std::ranges::contains(bloc.parties, party)) return bloc;
  }
  return {party, app.get_name(party), {party}};
}

Options get_party_names(const App& app, std::span<const std::string> ids) {
  Options names;
  for (const std::string& id : ids) names.push_back(app.get_name(id));
  return names;
}

std::string format_seat_count(const App& app, double seats) {
  return translate("{count, plural, one {# {seat}} other {# {seat_plural}}}",
                   {{"count", std::round(seats)}, {"seat", app.get_term(ElectoralTerm::seat)}});
}

void draw_what_if_view(App& app, Ui& ui) {
  receive_results(app);
  auto forecast = app.request_forecast();
  const auto unaltered = app.request_base_forecast();
  if (revert_rejected_change(app, ui, forecast)) forecast.error = {};
  const bool shows_error = !forecast.pending && (forecast.can_retry || !app.has_scenario());
  draw_request_status(ui, shows_error ? forecast.error : "", forecast.value != nullptr, 640,
                      forecast.can_retry);
  if (!forecast) return;
  const WhatIfContext view{app, ui, app.state.setup.scenario, *forecast, unaltered ? *unaltered : *forecast};
  draw_scenario_summary(view);

  const Options tab_ids = {"vote", "seats", "government", "system", "night"};
  int tab_index = app.get_option("ask", tab_ids);
  if (draw_tabs(ui, translate("Question"),
                {translate("The vote"), translate("Pin seats"), translate("Who governs"),
                 translate("Other rules"), translate("Election night")},
                tab_index)) {
    app.set_option("ask", tab_ids, tab_index);
    app.get_view_state<WhatIfState>().summary_height = 0;
  }
  ui.add_space(-kGap);
  draw_toolbar(app, ui);
  ui.draw_in_scope(tab_ids[tab_index], [&] { draw_what_if_tab(view, tab_index); });
}

}  // namespace hustings::ui
