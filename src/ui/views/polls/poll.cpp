// One poll: how surprising it was, how it moved the forecast, and the forecast without it.

#include <algorithm>
#include <array>

#include "base/sort_indices.hpp"
#include "ui/app/request.hpp"
#include "ui/views/polls/figures.hpp"

namespace hustings::ui::polls {
namespace {

constexpr std::size_t kMaxComparedParties = 4;

void draw_densities(App& app, Ui& ui, const msg::PollsReply& polls, const msg::PollReply& reply) {
  const auto make_rows = [&] {
    Table table{{{translate("Vote share")},
                 {translate("Before")},
                 {translate("The poll alone")},
                 {translate("After")}}};
    for (std::size_t i = 0; i < reply.shares.size(); ++i)
      table.rows.push_back({make_percent_cell(reply.shares[i]), make_number_cell(reply.prior[i], 3),
                            make_number_cell(reply.likelihood[i], 3),
                            make_number_cell(reply.posterior[i], 3)});
    return table;
  };
  draw_figure(
      ui,
      {.id = "poll-update",
       .title = reply.finding,
       .subtitle = translate("The vote expected for {party} on election day: before the poll (the prior), by "
                             "the poll alone (the likelihood) and after it (the posterior)",
                             {{"party", get_polled_noun(app, polls, reply.party)}}),
       .source = app.get_source_name(),
       .height = ui.is_narrow() ? 230.0F : 340,
       .ignores_scenario = true,
       .data = make_rows},
      [&](Chart& chart) {
        if (reply.shares.empty()) return;
        const Theme& theme = chart.theme;
        const Colour colour = app.get_colour(reply.party);
        const std::array<KeyItem, 3> key = {{{translate("Before"), theme.faint.with_opacity(0.45F)},
                                             {translate("The poll alone"), theme.foreground, Symbol::line},
                                             {translate("After"), colour, Symbol::line}}};
        const float top = draw_key(chart, chart.box, key) + 10;
        const Plot plot(chart.box.inset(0, top, 0, kAxisHeight), reply.shares.front(), reply.shares.back(), 0,
                        1);
        const std::vector<double> floor(reply.shares.size());
        draw_plot_band(chart, plot, reply.shares, floor, reply.prior, key[0].colour);
        draw_plot_band(chart, plot, reply.shares, floor, reply.posterior, colour.with_opacity(0.14F));
        draw_plot_line(chart, plot, reply.shares, reply.likelihood, {theme.foreground, 1});
        draw_plot_line(chart, plot, reply.shares, reply.posterior, {colour, 2.5F});
        draw_x_axis(chart, plot.area, plot.x, make_percent_ticks(plot.x));
      });
}

void draw_surprise_steps(Ui& ui, const msg::PollReply& reply) {
  draw_subheading(ui, translate("How surprising was it?"));
  for (const msg::SurpriseStep& step : reply.steps) {
    draw_wrapped_text(ui, step.label, {.font = kControlBoldFont, .gap = 0});
    draw_wrapped_text(ui, step.sentence, {.font = kControlFont, .gap = 10, .terms = true});
  }
}

void draw_forecast_without_poll(App& app, Ui& ui, const msg::PollPoint& poll) {
  if (ui.is_skipping() || ui.input.export_figures) return;  // it costs two forecasts, and has no chart
  draw_subheading(ui, translate("The forecast with it, and without"));
  msg::ForecastRequest request{.setup = app.get_setup(), .seats = false};
  request.setup.without_poll = poll.index;
  const auto with = app.request_forecast();
  const auto without = request_reply(app, request, {.slot = "without", .background = true});
  if (!check_response(ui, without, 180) || !with || with->parties.size() != without->parties.size()) return;
  const Noun seat = app.get_term(ElectoralTerm::seat);
  std::string majority;
  Table data{{{translate("Party"), Align::left},
              {translate("Vote")},
              {translate("Vote without")},
              {capitalise_sentence(seat.get_form("plural"))},
              {translate("{seat_plural} without", {{"seat", seat}})}}};
  for (const std::size_t i :
       sort_indices_by(with->parties.size(), [&](std::size_t at) { return -with->parties[at].vote.mean; })) {
    const msg::PartyForecast& now = with->parties[i];
    const msg::PartyForecast& then = without->parties[i];
    if (data.rows.size() == kMaxComparedParties) break;
    data.rows.push_back({{app.get_short_name(now.id), app.get_colour(now.id)},
                         make_percent_cell(now.vote.mean),
                         make_percent_cell(then.vote.mean),
                         make_number_cell(now.seats.mean, 1),
                         make_number_cell(then.seats.mean, 1)});
    if (majority.empty() && std::max(now.majority, then.majority) >= 0.01)
      majority = translate("The chance of a majority for {party} is {with} with it, and {without} without.",
                           {{"party", app.get_party_noun(now.id)},
                            {"with", localise_probability(now.majority)},
                            {"without", localise_probability(then.majority)}});
  }
  draw_table(ui, translate("The forecast without this poll"), data, {.exportable = false});
  if (!majority.empty()) draw_note(ui, majority);
  if (!draw_button(ui, translate("See the whole forecast without it"))) return;
  app.state.setup.without_poll = poll.index;
  app.show_view("forecast");
}

}  // namespace

void draw_poll(App& app, Ui& ui, const msg::PollsReply& polls, const msg::PollPoint& poll) {
  draw_heading(ui, translate("Weighing one poll: {poll}", {{"poll", format_poll_name(poll)}}));
  Options ids = {""};
  Options names = {translate("The furthest off")};
  for (const msg::PartyInfo& party : app.get_election().parties) {
    if (!poll.shares.contains(party.id) || party.kind != "party") continue;
    ids.push_back(party.id);
    names.push_back(get_polled_name(app, polls, party.id));
  }
  int party = app.get_option("party", ids);
  if (draw_select(ui, translate("Party"), names, party)) app.set_option("party", ids, party);
  const auto reply = request_reply(app, msg::PollRequest{app.get_setup(), poll.index, ids[party]});
  if (!check_response(ui, reply, 420)) return;
  ui.draw_columns([&] { draw_densities(app, ui, polls, *reply); },
                  [&] {
                    draw_surprise_steps(ui, *reply);
                    draw_forecast_without_poll(app, ui, poll);
                  });
}

}  // namespace hustings::ui::polls
