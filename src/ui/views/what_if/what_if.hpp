#pragma once

// The parts of the What-if view.

#include "ui/app/app.hpp"

namespace hustings::ui {

/// The arguments shared by the parts of the view.
struct WhatIfContext {
  App& app;
  Ui& ui;
  msg::Scenario& scenario;
  /// The last successful forecast, which may be for an earlier scenario.
  const msg::ForecastReply& now;
  /// The forecast without the scenario and results; aliases `now` until it arrives.
  const msg::ForecastReply& before;
};

/// Returns 0 if `party` is absent.
double get_party_value(const msg::PartyValues& values, const std::string& party);
/// Returns null if `id` is neither a party nor a bloc.
const msg::PartyForecast* find_party_forecast(const msg::ForecastReply& forecast, std::string_view id);
/// Returns up to `max_count` parties with a mean of at least `min_seats` in either forecast, ordered by
/// `view.before`.
std::vector<std::string> get_leading_parties(const WhatIfContext& view, std::size_t max_count,
                                             double min_seats);
/// As get_leading_parties(), with each bloc replacing its parties.
std::vector<std::string> get_leading_blocs(const WhatIfContext& view, std::size_t max_count,
                                           double min_seats);
/// Returns the parties that contest `seat`, by descending win probability in `view.before`.
std::vector<std::string> get_district_parties(const WhatIfContext& view, std::size_t seat);
/// Returns the bloc that contains `party`, or a bloc of that party alone.
msg::BlocInfo get_party_bloc(const App& app, const std::string& party);
Options get_party_names(const App& app, std::span<const std::string> ids);
/// "312 seats", in the election's own unit.
std::string format_seat_count(const App& app, double seats);

void draw_vote_controls(const WhatIfContext& view);
void draw_district_controls(const WhatIfContext& view);
void draw_night_controls(const WhatIfContext& view);
void draw_replay_controls(const WhatIfContext& view);
void draw_result_form(const WhatIfContext& view);
/// Draws sliders that split the vote of the withdrawn `party` between `recipients` and abstention.
void draw_transfer_sliders(const WhatIfContext& view, const std::string& party,
                           std::span<const std::string> recipients);

/// Draws each party's seats in `view.now` and `view.before`.
void draw_comparison(const WhatIfContext& view);
/// Selecting a district pins it.
void draw_pin_map(const WhatIfContext& view);
/// Selecting a district opens its result form.
void draw_night_map(const WhatIfContext& view);
/// Draws the projection by time of night, if is_replay_selected().
void draw_replay_chart(const WhatIfContext& view);
void draw_coalition(const WhatIfContext& view);
void draw_majority_path(const WhatIfContext& view);

/// Draws the district search. Returns the index of the district selected there or on a map.
std::optional<std::size_t> draw_district_selector(const WhatIfContext& view);
/// Adds pasted or loaded results to the scenario when they arrive.
void receive_results(App& app);
[[nodiscard]] bool is_replay_selected(const App& app);

}  // namespace hustings::ui
