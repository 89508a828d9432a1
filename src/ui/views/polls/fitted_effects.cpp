// The fitted effects: each pollster's house effect, and the weight of the polls at each horizon.

#include <algorithm>
#include <cmath>

#include "ui/charts/rows.hpp"
#include "ui/views/polls/figures.hpp"

namespace hustings::ui::polls {
namespace {

constexpr std::size_t kMaxPollsters = 12;
constexpr std::size_t kMaxEffectParties = 4;

double get_house_effect_points(const msg::HouseEffect& house, const std::string& party) {
  const auto effect = house.effect.find(party);
  return effect == house.effect.end() ? NAN : 100 * effect->second;
}

using Curve = std::vector<double> msg::CampaignCurve::*;

struct CurveFigure {
  Figure spec;
  Curve values;
  double scale = 1;
  Ticks (*ticks)(const Scale&, float) = make_percent_ticks;
  double level = 0;  ///< where the polls would need no correction
};

void draw_campaign_curve(App& app, Ui& ui, const msg::PollsReply& reply,
                         std::span<const msg::CampaignCurve* const> curves, CurveFigure shown) {
  shown.spec.ignores_scenario = true;
  shown.spec.source = app.get_source_name();
  shown.spec.data = [&] {
    Table table{{{translate("Days to go")}}};
    for (const msg::CampaignCurve* curve : curves)
      table.columns.push_back({get_polled_short_name(app, reply, curve->party)});
    for (std::size_t i = 0; i < reply.days_to_go.size(); ++i) {
      auto& row = table.rows.emplace_back(1, make_integer_cell(reply.days_to_go[i]));
      for (const msg::CampaignCurve* curve : curves)
        row.push_back(make_percent_cell((curve->*shown.values)[i]));
    }
    return table;
  };
  // The curves lie too close together for direct labels.
  std::vector<KeyItem> key = {{translate("All parties"), ui.theme.foreground, Symbol::line}};
  if (std::ranges::any_of(curves, [&](const msg::CampaignCurve* curve) {
        return std::abs((curve->*shown.values).back() - (curves[0]->*shown.values).back()) >= 1e-4;
      })) {
    key.clear();
    for (const msg::CampaignCurve* curve : curves)
      key.push_back(
          {get_polled_short_name(app, reply, curve->party), app.get_colour(curve->party), Symbol::line});
  }
  draw_figure(ui, shown.spec, [&](Chart& chart) {
    RowAxis span;
    span.include_value(shown.level);
    span.include_value(1);  // so that a flat line does not get an axis of hundredths
    for (const msg::CampaignCurve* curve : curves) {
      for (const double value : curve->*shown.values) span.include_value(shown.scale * value);
    }
    const double slack = 0.05 * (span.high - span.low);
    const Plot plot(chart.box.inset(40, draw_key(chart, chart.box, key) + 22, 8, kAxisHeight + 18),
                    reply.days_to_go.back(), 0, span.low < 0 ? span.low - slack : 0, span.high + slack);
    draw_y_axis(chart, plot.area, plot.y, shown.ticks(plot.y, 36));
    draw_x_axis(chart, plot.area, plot.x, make_integer_ticks(plot.x, 48));
    draw_centred_label(chart, {plot.area.centre().x, chart.box.bottom() - 7},
                       translate("Days to the election"), {chart.theme.muted, kSmallFont});
    chart.surface.draw_line(plot(plot.x.low, shown.level), plot(0, shown.level), {chart.theme.muted});
    const int to_go = reply.election_day - reply.as_of;
    draw_marker(chart, plot.area, plot.x(std::min(to_go, reply.days_to_go.back())),
                localise_date(reply.as_of, DateStyle::short_full), true);
    for (std::size_t index = 0; index < key.size(); ++index) {
      std::vector<Point> points;
      points.reserve(reply.days_to_go.size());
      for (std::size_t i = 0; i < reply.days_to_go.size(); ++i)
        points.push_back(plot(reply.days_to_go[i], shown.scale * (curves[index]->*shown.values)[i]));
      chart.surface.draw_polyline(points, {key[index].colour, 2});
    }
  });
}

}  // namespace

void draw_house_effects(App& app, Ui& ui, const msg::PollsReply& reply) {
  if (reply.houses.size() < 2) return;
  const auto houses = std::span(reply.houses).first(std::min(kMaxPollsters, reply.houses.size()));
  const std::vector<std::string> parties = get_leading_polled_parties(app, reply, kMaxEffectParties);
  std::vector<RowLabel> labels;
  RowAxis axis;
  std::string title = translate("No pollster leans far from the rest");
  double greatest = 0.5;
  for (const msg::HouseEffect& house : houses) {
    labels.push_back({house.pollster,
                      translate("{count, plural, one {# poll} other {# polls}}", {{"count", house.polls}})});
    for (const std::string& party : parties) {
      const double points = get_house_effect_points(house, party);
      axis.include_value(points);
      axis.include_value(-points);
      if (!(std::abs(points) > greatest)) continue;
      greatest = std::abs(points);
      title = translate(
          "{pollster} puts {party} {points} points {side, select, above {above} other {below}} the trend",
          {{"pollster", house.pollster},
           {"party", get_polled_noun(app, reply, party)},
           {"points", localise_number(greatest, 1)},
           {"side", points > 0 ? "above" : "below"}});
    }
  }
  const auto make_rows = [&] {
    Table table{{{translate("Pollster"), Align::left}, {translate("Polls")}}};
    for (const std::string& party : parties)
      table.columns.push_back({get_polled_short_name(app, reply, party)});
    for (const msg::HouseEffect& house : reply.houses) {
      auto& row = table.rows.emplace_back();
      row = {house.pollster, make_integer_cell(house.polls)};
      for (const std::string& party : parties)
        row.push_back(make_signed_cell(get_house_effect_points(house, party), 1));
    }
    return table;
  };
  draw_figure(
      ui,
      {.id = "house-effects",
       .title = title,
       .subtitle = translate(
           "The <house_effect>house effect</house_effect> of the most prolific pollsters, in points"),
       .source = app.get_source_name(),
       .height = compute_rows_height(labels.size(), 1),
       .ignores_scenario = true,
       .data = make_rows},
      [&](Chart& chart) {
        std::vector<KeyItem> key;
        key.reserve(parties.size());
        for (const std::string& party : parties)
          key.push_back({get_polled_short_name(app, reply, party), app.get_colour(party), Symbol::dot});
        const RowLayout rows = draw_rows(chart, labels, axis, key);
        if (rows.hovered) chart.tooltip = Tooltip{*chart.pointer, houses[*rows.hovered].pollster};
        for (std::size_t i = 0; i < houses.size(); ++i) {
          for (const std::string& party : parties) {
            const double points = get_house_effect_points(houses[i], party);
            if (std::isnan(points)) continue;
            draw_dot(chart, {rows.x(points), rows.get_y(i)}, app.get_colour(party), 4.5F);
            if (rows.hovered == i)
              chart.tooltip->lines.push_back(
                  {get_polled_name(app, reply, party), localise_signed(points, 1), app.get_colour(party)});
          }
        }
      });
}

void draw_campaign_curves(App& app, Ui& ui, const msg::PollsReply& reply) {
  std::vector<const msg::CampaignCurve*> curves;
  for (const std::string& party : get_leading_polled_parties(app, reply, kMaxEffectParties)) {
    const auto curve = std::ranges::find(reply.curves, party, &msg::CampaignCurve::party);
    if (curve != reply.curves.end()) curves.push_back(&*curve);
  }
  if (curves.empty() || reply.days_to_go.size() < 2) return;
  const int longest = reply.days_to_go.back();
  const msg::CampaignCurve& bumped = **std::ranges::max_element(
      curves, {}, [](const msg::CampaignCurve* curve) { return std::abs(curve->bump.back()); });
  const double bump = 100 * bumped.bump.back();
  const CurveFigure weights{
      .spec = {.id = "poll-weight",
               .title = translate("With {days, plural, one {# day} other {# days}} to go, expect {weight} of "
                                  "the swing in the polls for {party} to last",
                                  {{"days", longest},
                                   {"weight", localise_percent(curves.front()->weight.back(), 0)},
                                   {"party", get_polled_noun(app, reply, curves.front()->party)}}),
               .subtitle = translate("Weight: how much of a party's change since the last election is still "
                                     "there in the final polls")},
      .values = &msg::CampaignCurve::weight,
      .level = 1};
  const CurveFigure bumps{
      .spec = {.id = "poll-bump",
               .title =
                   std::abs(bump) < 0.05
                       ? translate("No party tends to gain as the election nears")
                       : translate("Swing aside, expect {party} to {side, select, gain {gain} other {lose}} "
                                   "{points} points over the last {days, plural, one {# day} other {# days}}",
                                   {{"party", get_polled_noun(app, reply, bumped.party)},
                                    {"side", bump > 0 ? "gain" : "lose"},
                                    {"points", localise_number(std::abs(bump), 1)},
                                    {"days", longest}}),
               .subtitle = translate("Bump: the points that a party tends to gain by the final polls, from "
                                     "its size, its record and being in government")},
      .values = &msg::CampaignCurve::bump,
      .scale = 100,
      .ticks = make_number_ticks};
  ui.draw_columns([&] { draw_campaign_curve(app, ui, reply, curves, weights); },
                  [&] { draw_campaign_curve(app, ui, reply, curves, bumps); });
}

}  // namespace hustings::ui::polls
