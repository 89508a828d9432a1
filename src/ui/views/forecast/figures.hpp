#pragma once

// The figures of the Forecast view.

#include "ui/app/app.hpp"

namespace hustings::ui {

/// As check_response(), with a button that clears a setup that the engine rejected.
bool check_forecast_response(App& app, Ui& ui, const Response<msg::ForecastReply>& forecast);
/// Draws the part that embeds as "headline", with `draw_figures` below its text.
void draw_headline_section(App& app, Ui& ui, const Response<msg::ForecastReply>& forecast,
                           DrawRef draw_figures);
void draw_model_choice(App& app, Ui& ui);
void draw_outcomes(App& app, Ui& ui, const msg::ForecastReply& forecast);
void draw_seat_totals(App& app, Ui& ui, const msg::ForecastReply& forecast);
/// Draws nothing if the election has no two-party vote.
void draw_two_party_vote(App& app, Ui& ui, const msg::ForecastReply& forecast);
void draw_national_vote(App& app, Ui& ui, const msg::ForecastReply& forecast);
void draw_forecast_map(App& app, Ui& ui, const msg::ForecastReply& forecast);
/// Draws nothing if `forecast.pivot_seat` is empty.
void draw_pendulum(App& app, Ui& ui, const msg::ForecastReply& forecast);
/// Also draws the as-of slider.
void draw_history(App& app, Ui& ui);
/// A button, and once it is pressed the change since an earlier date and its causes.
void draw_changes(App& app, Ui& ui, const msg::ForecastReply& forecast);

/// Returns the seats needed for a majority; of the median chamber if its size varies.
int get_majority(const App& app, const msg::ForecastReply& forecast);
/// Returns the blocs and the parties outside them, in descending order of mean seats.
std::vector<const msg::PartyForecast*> get_contenders(const App& app, const msg::ForecastReply& forecast);

}  // namespace hustings::ui
