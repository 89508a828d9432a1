// The maps, and what can be changed in one seat.

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "ui/charts/district_map.hpp"
#include "ui/views/district/search.hpp"
#include "ui/views/what_if/edits.hpp"
#include "ui/views/what_if/what_if.hpp"

namespace hustings::ui {
namespace {

/// Repeated taps go through this many of a seat's likeliest winners.
constexpr std::size_t kTapCycle = 3;
constexpr double kMaxAdjustment = 0.4;

struct PinState {
  std::string tap_party;  ///< the party that a tap pins; empty to go through the likeliest
  std::string adjusted_party;
};

int find_id_index(std::span<const std::string> ids, const std::string& id) {
  const auto found = std::ranges::find(ids, id);
  return found == ids.end() ? -1 : static_cast<int>(found - ids.begin());
}

DistrictMap make_scenario_map(const WhatIfContext& view) {
  DistrictMap map = make_favourites_map(view.app, view.ui.theme, view.now);
  map.selected = view.app.find_district_index(view.app.state.seat);
  map.max_height = 680;
  return map;
}

Table make_scenario_map_table(const WhatIfContext& view) {
  Table table{{{capitalise_sentence(view.app.get_district_term().text), Align::left},
               {translate("Favourite"), Align::left},
               {translate("Chance")},
               {translate("In the forecast"), Align::right, 1}},
              {}};
  for (std::size_t i = 0; i < view.now.seats.size(); ++i) {
    const msg::SeatForecast& seat = view.now.seats[i];
    const std::string& party = seat.favourite;
    table.rows.push_back({seat.name,
                          {view.app.get_short_name(party), view.app.get_colour(party)},
                          make_probability_cell(get_favourite_probability(seat)),
                          make_probability_cell(get_party_value(view.before.seats[i].win, party))});
    if (seat.settled) table.rows.back()[2].text = translate("settled");
  }
  return table;
}

std::string format_pin_map_title(const WhatIfContext& view) {
  if (!view.app.has_scenario())
    return translate("Tap {district_indefinite} to pin its winner",
                     {{"district", view.app.get_district_term()}});
  long long changed = 0;
  for (std::size_t i = 0; i < view.now.seats.size(); ++i)
    changed += static_cast<int>(view.now.seats[i].favourite != view.before.seats[i].favourite);
  return translate(
      "{count, plural, =0 {No {district} has a new favourite} one {# {district} has a new favourite} other "
      "{# {district_plural} have a new favourite}}",
      {{"count", changed}, {"district", view.app.get_district_term()}});
}

void draw_tap_party_selector(const WhatIfContext& view) {
  std::string& tap_party = view.app.get_view_state<PinState>().tap_party;
  const auto ids = get_leading_parties(view, view.now.parties.size(), 0);
  Options names = get_party_names(view.app, ids);
  names.insert(names.begin(), translate("each likely winner in turn"));
  int chosen = find_id_index(ids, tap_party) + 1;
  if (draw_select(view.ui, translate("A tap pins"), names, chosen))
    tap_party = chosen == 0 ? "" : ids[chosen - 1];
}

void handle_district_tap(const WhatIfContext& view, std::size_t index) {
  const std::string& seat = view.app.state.seat = view.app.get_election().seats[index].id;
  const std::string& tap_party = view.app.get_view_state<PinState>().tap_party;
  std::vector<std::string> order =
      tap_party.empty() ? get_district_parties(view, index) : std::vector{tap_party};
  if (tap_party.empty()) {
    std::erase_if(order, [&](const std::string& party) {
      return is_withdrawn(view.scenario, seat, party) || is_withdrawn(view.scenario, "", party);
    });
    order.resize(std::min(order.size(), kTapCycle));
  } else if (get_pinned_party(view.scenario, seat) != tap_party) {
    set_pin(view.scenario, seat, "");
  }
  cycle_pin(view.scenario, seat, order);
}

void draw_pin_chips(const WhatIfContext& view, std::size_t index, std::span<const std::string> parties) {
  const msg::SeatForecast& seat = view.now.seats[index];
  for (const std::string& party : parties) {
    bool pinned = get_pinned_party(view.scenario, seat.id) == party;
    if (draw_chip(view.ui, view.app.get_short_name(party), pinned, view.app.get_colour(party)))
      set_pin(view.scenario, seat.id, pinned ? party : "");
  }
}

void draw_candidate_controls(const WhatIfContext& view, const std::string& seat,
                             std::span<const std::string> parties) {
  const auto& [app, ui, scenario, now, before] = view;
  std::string& party = app.get_view_state<PinState>().adjusted_party;
  int chosen = std::max(0, find_id_index(parties, party));
  bool down = false;
  ui.draw_row([&] {
    draw_select(ui, translate("Candidate"), get_party_names(app, parties), chosen);
    party = parties[chosen];
    down = is_withdrawn(scenario, seat, party);
    if (draw_toggle(ui, translate("Stands down"), down)) set_withdrawn(scenario, {seat, party}, down);
  });
  double change = get_adjustment(scenario, seat, party);
  const SliderOptions options{
      .low = -kMaxAdjustment,
      .high = kMaxAdjustment,
      .step = 0.005,
      .text = change == 0 ? translate("none")
                          : translate("{change} points", {{"change", localise_signed(100 * change, 1)}}),
      .colour = app.get_colour(party),
      .mark = 0};
  if (!down && draw_slider(ui, translate("Change to their vote here"), change, options))
    set_adjustment(scenario, {seat, party, change});
  if (down) draw_transfer_sliders(view, party, parties);
}

void draw_district_card(const WhatIfContext& view, std::size_t index) {
  const auto& [app, ui, scenario, now, before] = view;
  const msg::SeatForecast& seat = now.seats[index];
  const auto parties = get_district_parties(view, index);
  const std::string& leader = seat.favourite;
  const double win = get_favourite_probability(seat);
  const std::string forecast = localise_probability(get_party_value(before.seats[index].win, leader));
  draw_subheading(ui, seat.name);
  const std::string party_name = app.get_name(leader);
  const std::string chance = localise_probability(win);
  draw_note(ui, seat.settled ? translate("{party} wins (forecast: {forecast}).",
                                         {{"party", party_name}, {"forecast", forecast}})
                : app.has_scenario()
                    ? translate("{party}: {chance} (forecast: {forecast}).",
                                {{"party", party_name}, {"chance", chance}, {"forecast", forecast}})
                    : translate("{party}: {chance}.", {{"party", party_name}, {"chance", chance}}));
  ui.draw_row([&] {
    draw_label(ui, translate("Pin"));
    draw_pin_chips(view, index, parties);
  });
  draw_candidate_controls(view, seat.id, parties);
}

struct NightStyle {
  Message name;
  float strength;  ///< of the party's colour
};

/// No report, and then each msg::CountState.
constexpr std::array<NightStyle, 4> kNightStyles = {{{Message{"No votes yet"}, 0.16F},
                                                     {Message{"Leading"}, 0.42F},
                                                     {Message{"Projected"}, 0.7F},
                                                     {Message{"Declared"}, 1}}};

const NightStyle& get_night_style(const msg::SeatForecast& seat) {
  return kNightStyles.at(seat.count ? static_cast<std::size_t>(seat.count->state) + 1 : 0);
}

const std::string& get_night_party(const msg::SeatForecast& seat) {
  return seat.count ? seat.count->party : seat.favourite;
}

Table make_night_table(const WhatIfContext& view) {
  Table table{{{capitalise_sentence(view.app.get_district_term().text), Align::left},
               {translate("Status"), Align::left},
               {translate("Party"), Align::left},
               {translate("Chance")},
               {translate("Counted"), Align::right, 1}}};
  for (const msg::SeatForecast& seat : view.now.seats) {
    const std::string& party = get_night_party(seat);
    table.rows.push_back({seat.name,
                          translate(get_night_style(seat).name),
                          {view.app.get_short_name(party), view.app.get_colour(party)},
                          make_probability_cell(get_party_value(seat.win, party)),
                          make_percent_cell(seat.count ? seat.count->counted : 0, 0)});
    if (seat.settled) table.rows.back()[3].text = translate("settled");
  }
  return table;
}

std::string format_night_title(const App& app, const msg::ForecastReply& forecast) {
  const msg::Condition condition = forecast.condition.value_or(msg::Condition{});
  const std::size_t total = forecast.seats.size();
  if (condition.counting > 0)
    return translate(
        "{declared} of {total, plural, one {# {district}} other {# {district_plural}}} declared, and "
        "{counting} partly counted",
        {{"declared", condition.declared},
         {"total", total},
         {"counting", condition.counting},
         {"district", app.get_district_term()}});
  if (condition.declared == 0)
    return translate("No {district} has declared yet", {{"district", app.get_district_term()}});
  return translate(
      "{declared} of {total, plural, one {# {district}} other {# {district_plural}}} declared",
      {{"declared", condition.declared}, {"total", total}, {"district", app.get_district_term()}});
}

}  // namespace

std::optional<std::size_t> draw_district_selector(const WhatIfContext& view) {
  App& app = view.app;
  if (const auto found = draw_district_search(
          app, view.ui, translate("Find {district_indefinite}", {{"district", app.get_district_term()}})))
    app.state.seat = app.get_election().seats[*found].id;
  return app.find_district_index(app.state.seat);
}

void draw_district_controls(const WhatIfContext& view) {
  draw_paragraph(
      view.ui,
      translate(
          "A pin is news, not an edit: an upset in one seat moves the national vote, and seats like it."));
  if (const auto index = draw_district_selector(view))
    view.ui.draw_card([&] { draw_district_card(view, *index); });
  view.ui.add_space(kGap);
}

void draw_pin_map(const WhatIfContext& view) {
  DistrictMap map = make_scenario_map(view);
  map.marked = [&](std::size_t seat) {
    return !get_pinned_party(view.scenario, view.now.seats[seat].id).empty();
  };
  const Figure spec{
      .id = "what-if-map",
      .title = format_pin_map_title(view),
      .subtitle = translate("The favourite in each {district}. A dot marks a pin; tap again to change it.",
                            {{"district", view.app.get_district_term()}}),
      .source = view.app.get_source_name(),
      .controls = [&] { draw_tap_party_selector(view); },
      .data = [&] { return make_scenario_map_table(view); },
      .after =
          [&] {
            if (view.now.condition) draw_note(view.ui, view.now.condition->summary);
          }};
  if (const auto index = draw_district_map(view.app, view.ui, spec, map)) handle_district_tap(view, *index);
}

void draw_night_map(const WhatIfContext& view) {
  const auto& [app, ui, scenario, now, before] = view;
  const auto get_party = [&](std::size_t index) -> std::string_view {
    return get_night_party(now.seats[index]);
  };
  DistrictMap map = make_scenario_map(view);
  map.fill = [&](std::size_t index) {
    return ui.theme.make_tint(app.get_colour(get_party(index)), get_night_style(now.seats[index]).strength);
  };
  map.ramp = {};
  map.key = make_party_key(app, get_party);
  for (const NightStyle& style : kNightStyles)
    map.key.push_back(
        {translate(style.name), ui.theme.make_tint(ui.theme.foreground, style.strength), Symbol::dot});
  const Figure spec{
      .id = "night-map",
      .title = format_night_title(app, now),
      .subtitle = translate("The winner, projected winner or leader in each, and otherwise the favourite."),
      .source = app.get_source_name(),
      .data = [&] { return make_night_table(view); }};
  if (const auto index = draw_district_map(app, ui, spec, map))
    app.state.seat = app.get_election().seats[*index].id;
}

}  // namespace hustings::ui
