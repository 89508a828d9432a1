// The national totals: seats, and the vote.

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/sort_indices.hpp"
#include "base/text.hpp"
#include "ui/charts/plot.hpp"
#include "ui/charts/share_ranges.hpp"
#include "ui/views/forecast/figures.hpp"

namespace hustings::ui {
namespace {

constexpr std::size_t kMaxTotalRows = 7;
constexpr float kRidgeTopMargin = 50;
constexpr float kBarOverlap = 0.4F;  ///< hides the antialiasing seams between touching bars in an export
constexpr std::array kRidgeTintStrengths = {0.2F, 0.5F,
                                            1.0F};  // beyond the 90% range, within it, and within the 50%

struct SeatTotalRow {
  const msg::PartyForecast* forecast;
  std::optional<double> result;
  bool major;  ///< drawn taller
};

/// A party's figure, or the sum of a bloc's parties'. Empty if there are no figures at all.
std::optional<double> sum_party_values(const App& app, const msg::PartyValues& figures,
                                       const std::string& id) {
  if (figures.empty()) return std::nullopt;
  const auto& blocs = app.get_election().blocs;
  const auto bloc = std::ranges::find(blocs, id, &msg::BlocInfo::id);
  double total = 0;
  for (const auto& [party, figure] : figures) {
    if (bloc == blocs.end() ? party == id : std::ranges::contains(bloc->parties, party)) total += figure;
  }
  return total;
}

std::string format_rounded_seats(double seats) { return localise_integer(std::llround(seats)); }
std::string format_seat_interval(double low, double high) {
  return format_rounded_seats(low) == format_rounded_seats(high)
             ? format_rounded_seats(low)
             : concat(format_rounded_seats(low), "–", format_rounded_seats(high));
}

float get_ridge_height(const SeatTotalRow& row) { return row.major ? 66 : 42; }

void draw_ridge(Chart& chart, const Scale& scale, const Box& lane, const msg::PartyForecast& party,
                Colour colour) {
  const std::vector<double>& chances = party.distribution.chances;
  const float seat_width = scale(1) - scale(0);
  const int step = static_cast<int>(std::ceil(3 / seat_width));
  const int first = party.distribution.first / step;
  std::vector<double> bins(chances.size() / step + 2);
  for (std::size_t i = 0; i < chances.size(); ++i)
    bins[(party.distribution.first + i) / step - first] += chances[i];
  const double peak = std::ranges::max(bins);
  const float pitch = seat_width * step;
  for (std::size_t i = 0; i < bins.size(); ++i) {
    const double from = static_cast<double>(first + i) * step;
    const double to = from + step - 1;
    const float height = lane.height * static_cast<float>(bins[i] / peak);
    if (!(height > 0.3F) || to > scale.high) continue;
    const msg::Range& seats = party.seats;
    const int depth = static_cast<int>(to >= seats.p05 && from <= seats.p95) +
                      static_cast<int>(to >= seats.p25 && from <= seats.p75);
    chart.surface.fill_rect({scale(from - 0.5), lane.bottom() - std::max(height, 1.0F),
                             pitch + (pitch > 5 ? -1 : kBarOverlap), std::max(height, 1.0F)},
                            chart.theme.make_tint(colour, kRidgeTintStrengths.at(depth)));
  }
}

Tooltip make_seat_total_tooltip(const App& app, const SeatTotalRow& row, Point at) {
  const msg::PartyForecast& party = *row.forecast;
  Tooltip tip{at,
              app.get_name(party.id),
              {{translate("Median"), format_rounded_seats(party.seats.p50)},
               {translate("50% range"), format_seat_interval(party.seats.p25, party.seats.p75)},
               {translate("90% range"), format_seat_interval(party.seats.p05, party.seats.p95)},
               {translate("Majority"), localise_probability(party.majority)}}};
  if (row.result) tip.lines.push_back({translate("Result"), format_rounded_seats(*row.result)});
  return tip;
}

void draw_ridges(Chart& chart, const App& app, const std::vector<SeatTotalRow>& rows, int majority) {
  const Theme& theme = chart.theme;
  const msg::ElectionInfo& election = app.get_election();
  std::vector<KeyItem> key = {
      {localise_percent(0.5, 0), theme.make_tint(theme.muted, kRidgeTintStrengths[2])},
      {translate("90% range"), theme.make_tint(theme.muted, kRidgeTintStrengths[1])}};
  if (rows.front().result) key.push_back({translate("Result"), {}, Symbol::result});
  draw_key(chart, chart.box, key);

  double high = 1.15 * majority;
  float natural = 0;
  for (const SeatTotalRow& row : rows) {
    const msg::Range& seats = row.forecast->seats;
    high = std::max({high, seats.p95 + 0.8 * (seats.p95 - seats.p50), 1.08 * row.result.value_or(0)});
    natural += get_ridge_height(row);
  }
  const float names = chart.is_narrow() ? 98 : 138;
  const Box area = chart.box.inset(names, kRidgeTopMargin, 0, kAxisHeight);
  const Scale scale{-0.5, std::min<double>(high, election.total) + 0.5, area.x, area.right()};
  draw_x_axis(chart, area, scale, make_integer_ticks(scale, 38));
  float y = area.y;
  for (const SeatTotalRow& row : rows) {
    const msg::PartyForecast& party = *row.forecast;
    const Box lane{chart.box.x, y, chart.box.width, get_ridge_height(row) * area.height / natural};
    const Colour colour = app.get_colour(party.id);
    y = lane.bottom();
    chart.surface.draw_line({lane.x, y}, {&row == &rows.back() ? area.x : lane.right(), y}, {theme.grid});
    draw_ridge(chart, scale, lane.inset(0, 12, 0, 0), party, colour);
    const std::string name = chart.measure_text(app.get_name(party.id), kLabelBoldFont) < names - 8
                                 ? app.get_name(party.id)
                                 : app.get_short_name(party.id);
    const Font name_font{chart.measure_text(name, kLabelBoldFont) > names - 6 ? 11 : kLabelBoldFont.size,
                         Face::bold};
    const Font median{row.major ? 19.0F : 14.0F, row.major ? Face::display : Face::bold};
    chart.surface.draw_text({lane.x, y - (row.major ? 35 : 29)},
                            chart.surface.typeface.truncate_text(name, name_font, names - 6),
                            {theme.make_legible(colour), name_font});
    const float baseline = y - 7;
    chart.surface.draw_text({lane.x, baseline - median.size * kCapHeight / 2},
                            format_rounded_seats(party.seats.p50), {theme.foreground, median});
    chart.surface.draw_text(
        {lane.x + chart.measure_text(format_rounded_seats(party.seats.p50), median) + 6,
         baseline - kSmallFont.size * kCapHeight / 2},
        party.seats.p05 == party.seats.p95 ? "" : format_seat_interval(party.seats.p05, party.seats.p95),
        {theme.muted, kSmallFont});
    if (chart.pointer && lane.contains(*chart.pointer))
      chart.tooltip = make_seat_total_tooltip(app, row, {scale(party.seats.p50), lane.y + 12});
  }
  draw_marker(chart, area, scale(majority - 0.5),
              translate("{count} for a majority", {{"count", localise_integer(majority)}}));
  y = area.y;
  for (const SeatTotalRow& row : rows) {
    y += get_ridge_height(row) * area.height / natural;
    if (row.result) draw_result_mark(chart, {scale(*row.result), y});
  }
}

Table make_seat_totals_table(const App& app, const msg::ForecastReply& forecast) {
  Table table{{{translate("Party"), Align::left},
               {translate("Median")},
               {translate("Mean"), Align::right, 3},
               {translate("5th percentile")},
               {translate("95th percentile")},
               {translate("Majority"), Align::right, 1},
               {translate("Largest"), Align::right, 2},
               {translate("Result")}}};
  for (const msg::PartyForecast* party : get_contenders(app, forecast)) {
    const auto result = sum_party_values(app, app.get_election().result_seats, party->id);
    table.rows.push_back({{app.get_name(party->id), app.get_colour(party->id)},
                          make_integer_cell(party->seats.p50),
                          make_number_cell(party->seats.mean, 1),
                          make_integer_cell(party->seats.p05),
                          make_integer_cell(party->seats.p95),
                          make_probability_cell(party->majority),
                          make_probability_cell(party->most_seats),
                          make_integer_cell(result)});
  }
  return table;
}

bool has_two_party_vote(const msg::ElectionInfo& election, const msg::ForecastReply& forecast) {
  return forecast.two_party && election.blocs.size() >= 2;
}

std::string format_seat_totals_title(const App& app, const msg::PartyForecast& leader) {
  const Noun noun = app.get_party_noun(leader.id);
  const std::string low = format_rounded_seats(leader.seats.p05);
  const double high = leader.seats.p95;
  const bool is_exact = std::llround(leader.seats.p05) == std::llround(leader.seats.p95);
  if (app.is_hindcast())
    return is_exact ? translate(
                          "The hindcast gave {party} {count, plural, one {# {seat}} other {# {seat_plural}}}",
                          {{"party", noun},
                           {"count", std::round(high)},
                           {"seat", app.get_term(ElectoralTerm::seat)}})
                    : translate(
                          "The hindcast gave {party} between {low} and {count, plural, one {# {seat}} other "
                          "{# {seat_plural}}}",
                          {{"party", noun},
                           {"low", low},
                           {"count", std::round(high)},
                           {"seat", app.get_term(ElectoralTerm::seat)}});
  return is_exact ? translate("{party} should win {count, plural, one {# {seat}} other {# {seat_plural}}}",
                              {{"party", noun},
                               {"count", std::round(high)},
                               {"seat", app.get_term(ElectoralTerm::seat)}})
                  : translate(
                        "{party} should win between {low} and {count, plural, one {# {seat}} other {# "
                        "{seat_plural}}}",
                        {{"party", noun},
                         {"low", low},
                         {"count", std::round(high)},
                         {"seat", app.get_term(ElectoralTerm::seat)}});
}

std::string format_vote_title(const App& app, const Noun& first, const Noun& second, long lead) {
  if (app.is_hindcast())
    return lead == 0 ? translate("The hindcast had {first} and {second} level on votes",
                                 {{"first", first}, {"second", second}})
                     : translate(
                           "The hindcast had {first} leading the vote by about {count, plural, one {# point} "
                           "other {# points}}",
                           {{"first", first}, {"count", lead}});
  return lead == 0
             ? translate("{first} and {second} are level on votes", {{"first", first}, {"second", second}})
             : translate(
                   "{first} should lead the vote by about {count, plural, one {# point} other {# points}}",
                   {{"first", first}, {"count", lead}});
}

std::string get_vote_subtitle(const msg::ElectionInfo& election, const msg::ForecastReply& forecast) {
  if (election.preferential) return translate("Expected share of first preferences");
  if (election.lists && election.lists->compensation) return translate("Expected share of the list vote");
  // The shares exceed 1 only if some parties stand outside the polled regions: see PartyForecast::vote.
  double total = 0;
  for (const msg::PartyForecast& party : forecast.parties) total += party.vote.mean;
  return total > 1.005 ? translate("Expected share of the vote in the regions that national polls cover")
                       : translate("Expected share of the vote");
}

}  // namespace

std::vector<const msg::PartyForecast*> get_contenders(const App& app, const msg::ForecastReply& forecast) {
  std::vector<const msg::PartyForecast*> all;
  const bool by_bloc = !forecast.blocs.empty();
  for (const msg::PartyForecast& bloc : forecast.blocs) {
    if (by_bloc) all.push_back(&bloc);
  }
  for (const msg::PartyForecast& party : forecast.parties) {
    const auto contains_party = [&](const msg::BlocInfo& bloc) {
      return std::ranges::contains(bloc.parties, party.id);
    };
    if (!by_bloc || std::ranges::none_of(app.get_election().blocs, contains_party)) all.push_back(&party);
  }
  std::vector<const msg::PartyForecast*> ranked;
  for (const std::size_t i :
       sort_indices_by(all.size(), [&](std::size_t index) { return -all[index]->seats.mean; }))
    ranked.push_back(all[i]);
  return ranked;
}

int get_majority(const App& app, const msg::ForecastReply& forecast) {
  return forecast.lists ? forecast.lists->majority : app.get_election().majority;
}

void draw_seat_totals(App& app, Ui& ui, const msg::ForecastReply& forecast) {
  std::vector<SeatTotalRow> rows;
  float height = kRidgeTopMargin + kAxisHeight;
  for (const msg::PartyForecast* party : get_contenders(app, forecast)) {
    const SeatTotalRow row{party, sum_party_values(app, app.get_election().result_seats, party->id),
                           rows.size() < 2 || party->seats.p95 > 0.25 * app.get_election().total};
    if (rows.size() == kMaxTotalRows ||
        (rows.size() >= 2 && party->seats.mean < 0.002 * app.get_election().total))
      break;
    rows.push_back(row);
    height += get_ridge_height(row) * (rows.size() <= 2 ? 1.2F : 1);
  }
  if (rows.empty()) return;
  draw_figure(ui,
              {.id = "seats",
               .title = format_seat_totals_title(app, *rows.front().forecast),
               .subtitle = translate(
                   "Median and <range_90>90% range</range_90> of {seat_plural}; taller bars are likelier",
                   {{"seat", app.get_term(ElectoralTerm::seat)}}),
               .source = app.get_source_name(),
               .height = height,
               .data = [&] { return make_seat_totals_table(app, forecast); }},
              [&](Chart& chart) { draw_ridges(chart, app, rows, get_majority(app, forecast)); });
}

void draw_two_party_vote(App& app, Ui& ui, const msg::ForecastReply& forecast) {
  const msg::ElectionInfo& election = app.get_election();
  if (!has_two_party_vote(election, forecast)) return;
  const msg::Range& first = *forecast.two_party;
  const auto result = election.result_two_party;
  const msg::Range second{1 - first.mean, 1 - first.p95, 1 - first.p75,
                          1 - first.p50,  1 - first.p25, 1 - first.p05};
  const std::vector<ShareRange> rows = {{.name = election.blocs[0].name,
                                         .colour = app.get_colour(election.blocs[0].id),
                                         .range = first,
                                         .result = result},
                                        {.name = election.blocs[1].name,
                                         .colour = app.get_colour(election.blocs[1].id),
                                         .range = second,
                                         .result = result ? std::optional(1 - *result) : std::nullopt}};
  const std::size_t ahead = first.mean >= 0.5 ? 0 : 1;
  const Noun leader = app.get_party_noun(election.blocs[ahead].id);
  const std::string leading_share = localise_number(100 * rows[ahead].range.mean, 1);
  const std::string trailing_share = localise_number(100 * rows[1 - ahead].range.mean, 1);
  draw_share_ranges(
      ui,
      {.id = "two-party",
       .title = leading_share == trailing_share
                    ? format_vote_title(app, leader, app.get_party_noun(election.blocs[1 - ahead].id), 0)
                : app.is_hindcast()
                    ? translate("The hindcast had {party} leading by {leading_share} to {trailing_share}",
                                {{"party", leader},
                                 {"leading_share", leading_share},
                                 {"trailing_share", trailing_share}})
                    : translate("{party} should lead by {leading_share} to {trailing_share}",
                                {{"party", leader},
                                 {"leading_share", leading_share},
                                 {"trailing_share", trailing_share}}),
       .subtitle = translate("Expected <two_party_vote>two-party vote</two_party_vote>"),
       .source = app.get_source_name()},
      rows, true);
}

void draw_national_vote(App& app, Ui& ui, const msg::ForecastReply& forecast) {
  constexpr double kMinDisplayedShare = 0.02;
  const msg::ElectionInfo& election = app.get_election();
  const auto parties = get_contenders(app, forecast);
  std::vector<ShareRange> rows;
  const auto order =
      sort_indices_by(parties.size(), [&](std::size_t index) { return -parties[index]->vote.mean; });
  for (const std::size_t i : order) {
    const std::string& id = parties[i]->id;
    if (forecast.lists && app.find_party(id) != nullptr && app.find_party(id)->kind == "other") continue;
    if (rows.size() == kMaxTotalRows || parties[i]->vote.mean < kMinDisplayedShare) break;
    const auto sum_members = [&](const msg::PartyValues& shares) {
      const auto share = sum_party_values(app, shares, id);
      return share > 0 ? share : std::nullopt;
    };
    rows.push_back({app.get_name(id), app.get_colour(id), parties[i]->vote, sum_members(election.last_vote),
                    sum_members(election.result_vote), app.get_short_name(id)});
  }
  if (rows.size() < (has_two_party_vote(election, forecast) ? 3U : 2U)) return;
  const long lead = std::lround(100 * (rows[0].range.mean - rows[1].range.mean));
  draw_share_ranges(ui,
                    {.id = "vote",
                     .title = format_vote_title(app, app.get_party_noun(parties[order[0]]->id),
                                                app.get_party_noun(parties[order[1]]->id), lead),
                     .subtitle = get_vote_subtitle(election, forecast),
                     .source = app.get_source_name()},
                    rows);
}

}  // namespace hustings::ui
