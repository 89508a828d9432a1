// The scores that only an election with party lists has.

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "ui/charts/probability_bars.hpp"
#include "ui/views/scorecard/figures.hpp"

namespace hustings::ui::scorecard {
namespace {

void draw_scored_table(App& app, Ui& ui, Figure spec, const Table& table,
                       const std::function<void(std::size_t)>& select_row = {}) {
  spec.source = app.get_source_name();
  spec.data = [&] { return table; };
  spec.after = [&] {
    const TableOptions options{
        .page_size = 10, .selectable = static_cast<bool>(select_row), .exportable = false};
    if (const auto row = draw_table(ui, spec.title, table, options)) select_row(*row);
  };
  draw_figure(ui, spec);
}

Table make_chamber_score_table(std::span<const msg::ChamberScores> chambers) {
  struct Measure {
    Message title;
    std::optional<double> msg::ChamberScores::* value;
    int decimals;
    double scale = 1;
  };
  static constexpr Measure kMeasures[] = {
      {Message{"Seats misallocated"}, &msg::ChamberScores::misallocated, 1},
      {Message{"Seat error per party"}, &msg::ChamberScores::party_error, 1},
      {Message{"Seat CRPS"}, &msg::ChamberScores::seat_crps, 2},
      {Message{"Vote error, points"}, &msg::ChamberScores::vote_error, 2, 100},
      {Message{"Vote CRPS, points"}, &msg::ChamberScores::vote_crps, 2, 100},
      {Message{"Threshold Brier"}, &msg::ChamberScores::threshold_brier, 3},
      {Message{"Coalition Brier"}, &msg::ChamberScores::coalition_brier, 3}};
  Table table{{{translate("Forecast"), Align::left}}};
  for (const msg::ChamberScores& scores : chambers) table.rows.push_back({scores.name});
  for (const Measure& measure : kMeasures) {
    if (std::ranges::none_of(chambers,
                             [&](const auto& scores) { return (scores.*measure.value).has_value(); }))
      continue;
    table.columns.push_back({translate(measure.title), Align::right, table.columns.size() > 1 ? 1 : 0});
    for (std::size_t i = 0; i < chambers.size(); ++i)
      table.rows[i].push_back(make_number_cell(
          (chambers[i].*measure.value).transform([&](double value) { return value * measure.scale; }),
          measure.decimals));
  }
  return table;
}

void draw_event_scores(App& app, Ui& ui, Figure spec, const std::optional<msg::EventScores>& scores,
                       const std::string& happened_label, const std::string& not_happened_label) {
  if (!scores || scores->events.empty()) return;
  std::vector<ProbabilityBar> bars;
  for (const msg::EventScore& event : scores->events)
    bars.push_back({capitalise_sentence(event.name), event.happened ? happened_label : not_happened_label,
                    event.happened ? ui.theme.foreground : ui.theme.faint, event.chance});
  spec.title = scores->finding;
  spec.source = app.get_source_name();
  draw_probability_bars(ui, spec, bars, bars.size());
}

void draw_list_district_scores(App& app, Ui& ui, const msg::ListScores& scores) {
  if (scores.districts.empty()) return;
  Table table{{{capitalise_sentence(app.get_district_term().text), Align::left},
               {translate("Seats"), Align::right, 2},
               {translate("Wrong")},
               {translate("Score")},
               {translate("Against the call"), Align::left, 1}}};
  for (const msg::ListDistrictScore& district : scores.districts) {
    std::string differences;
    for (const msg::ListPartyScore& party : district.parties) {
      const double difference = party.actual - party.called;
      if (std::abs(difference) >= 0.5)
        differences += concat(differences.empty() ? "" : ", ", app.get_short_name(party.party), ' ',
                              localise_signed(difference, 0));
    }
    table.rows.push_back({district.name, make_integer_cell(district.members),
                          make_fractional_count_cell(district.wrong), make_number_cell(district.brier, 2),
                          differences});
  }
  draw_scored_table(app, ui,
                    {.id = "district-scores",
                     .title = scores.districts_finding,
                     .subtitle = translate("Seats given to the wrong party, and half the sum of the parties’ "
                                           "ranked probability scores")},
                    table, [&](std::size_t row) { app.show_district(scores.districts[row].seat); });
}

}  // namespace

void draw_chamber_scores(App& app, Ui& ui, const msg::ListScores& scores) {
  if (!scores.chambers.empty())
    draw_scored_table(
        app, ui,
        {.id = "chamber-scores",
         .title = scores.finding,
         .subtitle = translate("Forecasts of the whole chamber. <crps>CRPS</crps> and the "
                               "<brier_score>Brier score</brier_score> also judge how sure each was")},
        make_chamber_score_table(scores.chambers));
  const auto draw_coalition_scores = [&] {
    draw_event_scores(
        app, ui,
        {.id = "coalition-scores",
         .subtitle = translate("Each coalition’s forecast chance of a majority, and the outcome")},
        scores.coalitions, translate("had a majority"), translate("fell short"));
  };
  if (scores.thresholds) {
    ui.draw_columns(draw_coalition_scores, [&] {
      draw_event_scores(
          app, ui,
          {.id = "threshold-scores",
           .subtitle = translate("Each party’s forecast chance of passing the threshold, and the outcome")},
          scores.thresholds, translate("passed it"), translate("fell short"));
    });
    draw_list_district_scores(app, ui, scores);
  } else {
    ui.draw_columns(draw_coalition_scores, [&] { draw_list_district_scores(app, ui, scores); });
  }
}

}  // namespace hustings::ui::scorecard
