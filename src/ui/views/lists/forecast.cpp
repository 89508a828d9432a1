// The Forecast view where party lists share seats.

#include <algorithm>
#include <cmath>

#include "base/sort_indices.hpp"
#include "base/text.hpp"
#include "ui/charts/probability_bars.hpp"
#include "ui/views/forecast/figures.hpp"
#include "ui/views/lists/figures.hpp"

namespace hustings::ui {
namespace party_lists {
namespace {

/// A probability closer than this to 0 or 1 is not in doubt.
constexpr double kMinDoubt = 0.02;

double get_any_seat_probability(const msg::PartyForecast& party) {
  const msg::SeatTotals& totals = party.distribution;
  return totals.first > 0 || totals.chances.empty() ? 1 : 1 - totals.chances.front();
}

std::string format_threshold_title(const App& app, const std::string& id, double probability,
                                   bool has_threshold) {
  if (std::abs(probability - 0.5) > 0.5 - kMinDoubt) return translate("No party is close to the threshold");
  const Noun party = app.get_party_noun(id);
  const std::string chance = localise_probability(probability);
  if (has_threshold)
    return app.is_hindcast() ? translate("The chance of passing the threshold was {chance} for {party}",
                                         {{"party", party}, {"chance", chance}})
                             : translate("The chance of passing the threshold is {chance} for {party}",
                                         {{"party", party}, {"chance", chance}});
  return app.is_hindcast() ? translate("The chance of entering the chamber was {chance} for {party}",
                                       {{"party", party}, {"chance", chance}})
                           : translate("The chance of entering the chamber is {chance} for {party}",
                                       {{"party", party}, {"chance", chance}});
}

std::string format_threshold_subtitle(const App& app, const msg::ListSystemInfo& system) {
  if (system.national_threshold == 0)
    return translate("The chance of winning at least one {seat}, for each party that is in doubt",
                     {{"seat", app.get_term(ElectoralTerm::seat)}});
  const std::string share = localise_threshold(system.national_threshold);
  if (system.exempting_wins == 0)
    return translate("The chance of at least {share} of the vote, beside each party’s expected share",
                     {{"share", share}});
  return translate(
      "The chance of at least {share} of the list vote or {count, plural, one {# {district}} other {# "
      "{district_plural}}}, beside each party’s expected share",
      {{"share", share}, {"count", system.exempting_wins}, {"district", app.get_district_term()}});
}

}  // namespace

void draw_thresholds(App& app, Ui& ui, const msg::ForecastReply& forecast) {
  const msg::ListSummary& lists = *forecast.lists;
  const bool has_threshold = lists.system.national_threshold > 0;
  std::vector<std::pair<const msg::PartyForecast*, double>> parties;
  for (const msg::PartyForecast& party : forecast.parties) {
    if (app.find_party(party.id)->kind != "party" || party.vote.mean == 0) continue;
    if (const auto found = lists.threshold.find(party.id); has_threshold && found != lists.threshold.end())
      parties.emplace_back(&party, found->second);
    if (const double probability = get_any_seat_probability(party);
        !has_threshold && probability >= kMinDoubt && probability <= 1 - kMinDoubt)
      parties.emplace_back(&party, probability);
  }
  if (parties.empty()) return;
  std::vector<ProbabilityBar> bars;
  // The vote breaks ties between parties that qualify in every simulation or in none.
  for (const std::size_t i : sort_indices_by(parties.size(), [&](std::size_t index) {
         return -parties[index].second - 1e-6 * parties[index].first->vote.mean;
       })) {
    const auto& [party, probability] = parties[i];
    bars.push_back({app.get_name(party->id), has_threshold ? localise_percent(party->vote.mean) : "",
                    app.get_colour(party->id), probability});
  }
  const auto& [closest, probability] =
      *std::ranges::min_element(parties, {}, [](const auto& item) { return std::abs(item.second - 0.5); });
  draw_probability_bars(ui,
                        {.id = "threshold",
                         .title = format_threshold_title(app, closest->id, probability, has_threshold),
                         .subtitle = format_threshold_subtitle(app, lists.system),
                         .source = app.get_source_name()},
                        bars,
                        has_threshold ? std::ranges::count_if(parties,
                                                              [&](const auto& item) {
                                                                return item.first->vote.mean >
                                                                       lists.system.national_threshold / 2;
                                                              })
                                      : 0);
}

void draw_unseated_winners(App& app, Ui& ui, const msg::ForecastReply& forecast) {
  const std::vector<double>& unseated = forecast.lists->unseated;
  if (unseated.size() != forecast.seats.size()) return;
  std::vector<std::size_t> districts =
      sort_indices_by(unseated.size(), [&](std::size_t i) { return -unseated[i]; });
  std::erase_if(districts, [&](std::size_t i) { return unseated[i] < kMinDoubt; });
  if (districts.empty()) return;
  Table table{{{capitalise_sentence(app.get_district_term().text), Align::left},
               {translate("Favourite"), Align::left},
               {translate("No seat")}}};
  for (const std::size_t i : districts) {
    const std::string& party = forecast.seats[i].favourite;
    table.rows.push_back({forecast.seats[i].name,
                          {app.get_short_name(party), app.get_colour(party)},
                          make_probability_cell(unseated[i])});
  }
  double expected_count = 0;
  for (const double probability : unseated) expected_count += probability;
  const double count = std::round(expected_count);
  const std::string title =
      app.is_hindcast()
          ? translate(
                "The hindcast left about {count, plural, one {# winner} other {# winners}} without a seat",
                {{"count", count}})
          : translate("About {count, plural, one {# winner} other {# winners}} should be left without a seat",
                      {{"count", count}});
  draw_figure(ui,
              {.id = "unseated",
               .title = title,
               .subtitle = translate("The chance that the winner gets no seat, because their party’s list "
                                     "vote in the region does not cover it"),
               .source = app.get_source_name(),
               .data = [&] { return table; },
               .after =
                   [&] {
                     const TableOptions options{.page_size = 8, .selectable = true, .exportable = false};
                     if (const auto row = draw_table(ui, title, table, options))
                       app.show_district(districts[*row]);
                   }});
}

}  // namespace party_lists

void draw_list_forecast_view(App& app, Ui& ui) {
  using namespace party_lists;
  // A single party's majority is a real outcome unless no majority is at least this probable.
  constexpr double kMaxHungProbability = 0.95;
  const auto response = app.request_forecast();
  if (!check_forecast_response(app, ui, response)) return;
  if (!response->lists) return draw_placeholder(ui, 640);  // the reply predates the scenario's system
  const msg::ForecastReply& forecast = *response;
  const msg::ListSummary& lists = *forecast.lists;
  const bool has_constituencies = lists.system.compensation.has_value();
  const auto draw_members = [&] {
    if (const auto district = draw_member_map(app, ui, forecast, has_constituencies ? "members" : "map"))
      app.show_district(*district);
  };

  const auto draw_votes = [&] {
    draw_two_party_vote(app, ui, forecast);
    draw_national_vote(app, ui, forecast);
  };

  const bool has_two_columns = ui.has_two_columns();
  ui.draw_columns(
      [&] {
        draw_headline_section(app, ui, response, [&] {
          draw_note(ui, lists.changes);
          if (forecast.hung < kMaxHungProbability || lists.coalitions.empty())
            draw_outcomes(app, ui, forecast);
          draw_coalitions(app, ui, forecast);
        });
        if (!has_two_columns) draw_chamber(app, ui, forecast);
        draw_seat_totals(app, ui, forecast);
      },
      [&] {
        if (has_two_columns) {
          ui.add_space(-kGap);
          draw_chamber(app, ui, forecast);
        }
        if (has_constituencies) {
          draw_thresholds(app, ui, forecast);
          draw_votes();
        } else {
          draw_members();
        }
      });
  if (has_constituencies) ui.draw_columns([&] { draw_forecast_map(app, ui, forecast); }, draw_members);
  ui.draw_columns(
      [&] {
        if (!has_constituencies) {
          draw_votes();
          draw_thresholds(app, ui, forecast);
        }
        draw_unseated_winners(app, ui, forecast);
        draw_model_choice(app, ui);
      },
      [&] { draw_history(app, ui); });
  draw_changes(app, ui, forecast);
}

}  // namespace hustings::ui
