#include <array>

#include "base/text.hpp"
#include "messages/horizons.hpp"
#include "ui/app/request.hpp"
#include "ui/views/forecast/basis.hpp"
#include "ui/views/forecast/figures.hpp"
#include "ui/views/views.hpp"

namespace hustings::ui {
namespace {

void draw_forecast_headline(App& app, Ui& ui, const msg::ForecastReply& forecast) {
  draw_headline(ui, forecast.headline);
  draw_standfirst(ui, forecast.standfirst);
  if (app.is_hindcast())
    draw_note(
        ui,
        translate("This is a hindcast: it was computed after the election, from what was known on {date}.",
                  {{"date", localise_date(forecast.as_of)}}));
  draw_forecast_basis(app, ui, forecast.basis, forecast.latest_poll);
  if (forecast.condition) draw_notice(ui, forecast.condition->summary);
}

void draw_election_day_field(App& app, Ui& ui) {
  struct TypedDate {
    std::string text;
    Date source;  ///< the election day from which `text` was last set
  };
  msg::Setup& setup = app.state.setup;
  TypedDate& typed = app.get_view_state<TypedDate>();
  const Date day = setup.election_day.value_or(app.get_election().date);
  if (typed.source != day) typed = {day.to_iso(), day};
  const Date earliest = setup.as_of.value_or(app.get_election().default_as_of) + 1;
  const Date latest = app.get_election().date + static_cast<int>(10 * kDaysPerYear);
  const FieldEdit edit = draw_text_field(ui, translate("Election day"), typed.text,
                                         {.kind = "date", .width = 290, .inline_label = true});
  const auto date = Date::from_iso(typed.text);
  if (!date || *date < earliest || *date > latest) {
    draw_notice(ui,
                translate("Choose a day from {date} to {other_date}.",
                          {{"date", localise_date(earliest)}, {"other_date", localise_date(latest)}}),
                Severity::warning);
  } else if (edit.changed) {
    setup.election_day = date;
  }
}

/// For an election that has not been called: draws the forecast for election day beside the one for an
/// election held now, or the reverse, with a button that switches between them.
void draw_other_horizon(App& app, Ui& ui) {
  if (ui.is_skipping() || ui.input.export_figures) return;  // it costs a forecast, and has no chart
  const bool is_held_now = app.is_held_now();
  const Date day = app.state.setup.election_day.value_or(app.get_election().date);
  msg::ForecastRequest request{.setup = app.get_setup(), .seats = false};
  request.setup.held_today = !is_held_now;
  request.setup.election_day.reset();
  // These need another model, so they must not delay the main forecast's full answer.
  const auto other =
      request_reply(app, request, {.slot = "other horizon", .refine = true, .background = true});
  msg::HorizonsRequest horizons_request{app.get_setup()};
  horizons_request.setup.scenario = {};
  const auto horizons = request_reply(app, horizons_request, {.background = true});
  ui.add_space(kGap);
  ui.draw_card([&] {
    draw_kicker(ui, is_held_now ? translate("The long-range forecast, for a vote on {date}",
                                            {{"date", localise_date(day)}})
                                : translate("The polls as they stand"));
    if (check_response(ui, other, 150)) {
      draw_wrapped_text(ui, other->headline,
                        {.font = {18, Face::bold}, .leading = 1.3F, .gap = 6, .tag = "h2"});
      draw_wrapped_text(ui, other->standfirst, {.font = kControlFont, .terms = true});
      if (horizons) draw_note(ui, horizons->reason);
    }
    if (!app.state.embed.empty()) return;
    if (!is_held_now) draw_election_day_field(app, ui);
    if (!draw_button(
            ui, is_held_now ? translate("Show the long-range forecast") : translate("Show it as if held now"),
            {.id = "horizon"}))
      return;
    app.state.setup.held_today = false;
    app.state.setup.election_day = is_held_now ? std::optional(day) : std::nullopt;
    app.show_view("forecast");
  });
}

}  // namespace

void draw_model_choice(App& app, Ui& ui) {
  constexpr std::array kDescriptions = {
      Message{"The full model follows the polls' trend, allows for <house_effect>house "
              "effects</house_effect> and the <fundamentals>fundamentals</fundamentals>, and gives each seat "
              "its own <swing>swing</swing>. Similar seats err together."},
      Message{"Basic is the yardstick: the latest polls averaged, and the same <swing>swing</swing> in every "
              "seat."},
      Message{"The full model, with other forecasters' seat forecasts taken as further evidence. Only those "
              "published by the forecast's date count."}};
  msg::Setup& setup = app.state.setup;
  int model = setup.model == msg::ModelName::basic ? 1 : setup.blend ? 2 : 0;
  draw_figure_title(ui, translate("How the forecast is made"));
  ui.add_space(4);
  if (draw_segments(ui, translate("Model"),
                    {translate("Full model"), translate("Basic"), translate("Blended")}, model)) {
    setup.model = model == 1 ? msg::ModelName::basic : msg::ModelName::full;
    setup.blend = model == 2;
  }
  draw_wrapped_text(ui, translate(kDescriptions.at(model)), {.font = kControlFont, .terms = true});
  if (!app.get_election().notes.empty()) {
    ui.add_space(-kGap);
    if (draw_disclosure(ui, translate("Notes on the data"))) {
      for (const std::string& text : app.get_election().notes) draw_note(ui, text);
    }
  }
  ui.add_space(kGap);
}

bool check_forecast_response(App& app, Ui& ui, const Response<msg::ForecastReply>& forecast) {
  const bool drawable = check_response(ui, forecast, 640);
  if (!forecast.error.empty() && !forecast.can_retry &&
      draw_button(ui, translate("Back to the ordinary forecast")))
    app.state.setup = {};
  return drawable;
}

void draw_headline_section(App& app, Ui& ui, const Response<msg::ForecastReply>& forecast,
                           DrawRef draw_figures) {
  ui.draw_section("headline", [&] {
    draw_forecast_headline(app, ui, *forecast);
    for (const std::string& warning : forecast.warnings) draw_notice(ui, warning, Severity::warning);
    draw_figures();
    if (app.get_election().date_assumed && app.get_election().result_seats.empty() && !app.has_results())
      draw_other_horizon(app, ui);
  });
}

void draw_forecast_view(App& app, Ui& ui) {
  const auto forecast = app.request_forecast();
  if (!check_forecast_response(app, ui, forecast)) return;

  const bool beside = ui.has_two_columns();
  // A preferential election has two charts of the vote. One balances the columns, unless the other horizon
  // does.
  const bool has_two_party_on_left =
      beside && app.get_election().preferential && !app.get_election().date_assumed;
  const auto draw_votes = [&] {
    if (!has_two_party_on_left) draw_two_party_vote(app, ui, *forecast);
    draw_national_vote(app, ui, *forecast);
  };
  // Two columns put the map beside the headline; one puts it after the seat totals.
  ui.draw_columns(
      [&] {
        draw_headline_section(app, ui, forecast, [&] { draw_outcomes(app, ui, *forecast); });
        draw_seat_totals(app, ui, *forecast);
        if (has_two_party_on_left) draw_two_party_vote(app, ui, *forecast);
      },
      [&] {
        if (beside) ui.add_space(-kGap);
        draw_forecast_map(app, ui, *forecast);
        if (!beside) return;
        draw_votes();
        draw_model_choice(app, ui);
      });
  draw_pendulum(app, ui, *forecast);

  if (!beside) draw_votes();
  draw_history(app, ui);
  draw_changes(app, ui, *forecast);
  if (!beside) draw_model_choice(app, ui);
}

}  // namespace hustings::ui
