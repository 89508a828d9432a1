// The chamber, and the coalitions that could command it.

#include <algorithm>
#include <array>
#include <cmath>

#include "base/sort_indices.hpp"
#include "base/text.hpp"
#include "messages/government.hpp"
#include "ui/app/request.hpp"
#include "ui/charts/hemicycle.hpp"
#include "ui/charts/probability_bars.hpp"
#include "ui/views/lists/figures.hpp"
#include "ui/views/what_if/coalition_choice.hpp"
#include "ui/views/what_if/what_if.hpp"

namespace hustings::ui::party_lists {
namespace {

constexpr std::size_t kMaxCoalitionRows = 7;
constexpr float kCoalitionBarHeight = 33;  ///< with its range and the gap below
constexpr float kCoalitionTopMargin = 22;
/// A coalition is counted in the title if it has at least this probability of a majority.
constexpr double kRealMajorityProbability = 0.05;

int get_central_seats(const msg::ListSummary& lists, const std::string& party) {
  const auto found = lists.seats.find(party);
  return found == lists.seats.end() ? 0 : found->second;
}

msg::PartySeats select_central_seats(const msg::ListSummary& lists, std::span<const std::string> parties) {
  msg::PartySeats seats;
  for (const std::string& party : parties) seats[party] = get_central_seats(lists, party);
  return seats;
}

int sum_seats(const msg::PartySeats& seats) {
  int total = 0;
  for (const auto& [party, count] : seats) total += count;
  return total;
}

std::string format_interval(const msg::Range& seats) {
  return concat(localise_number(seats.p05, 0), "–", localise_number(seats.p95, 0));
}

/// The parties in the election's order, but with those of `coalition` first and the others tinted.
std::vector<HemicycleGroup> make_chamber_groups(const App& app, const Theme& theme,
                                                const msg::ListSummary& lists,
                                                std::span<const std::string> coalition) {
  std::vector<HemicycleGroup> groups;
  for (const bool is_partner : {true, false}) {
    for (const msg::PartyInfo& party : app.get_election().parties) {
      const int seats = get_central_seats(lists, party.id);
      if (seats == 0 || std::ranges::contains(coalition, party.id) != is_partner) continue;
      const float strength = is_partner || coalition.empty() ? 1 : 0.25F;
      groups.push_back(
          {party.name, static_cast<double>(seats), theme.make_tint(app.get_colour(party.id), strength)});
    }
  }
  return groups;
}

std::string format_chamber_title(const App& app, const msg::ListSummary& lists) {
  const auto party_count =
      std::ranges::count_if(lists.seats, [](const auto& item) { return item.second > 0; });
  const Noun seat = app.get_term(ElectoralTerm::seat);
  const int total = sum_seats(lists.seats);
  return app.is_hindcast()
             ? translate(
                   "In the hindcast, {count, plural, one {one party took} other {# parties shared}} "
                   "the {total, number} {seat_plural}",
                   {{"count", party_count}, {"total", total}, {"seat", seat}})
             : translate(
                   "{count, plural, one {One party should take} other {# parties should share}} the "
                   "{total, number} {seat_plural}",
                   {{"count", party_count}, {"total", total}, {"seat", seat}});
}

std::string format_chamber_subtitle(const msg::ForecastReply& forecast) {
  constexpr double kMinOmittedSeatShare = 0.01;
  const msg::ListSummary& lists = *forecast.lists;
  std::string text = translate("A central outcome, with one dot for each member.");
  double omitted_seats = 0;
  for (const msg::PartyForecast& party : forecast.parties)
    omitted_seats += get_central_seats(lists, party.id) == 0 ? party.seats.mean : 0;
  if (omitted_seats >= kMinOmittedSeatShare * lists.chamber.p50)
    text += ' ' + translate(
                      "It leaves out parties that are likely to win nothing, so the others have more than "
                      "their medians.");
  if (lists.chamber.p05 < lists.chamber.p95)
    text +=
        ' ' + translate("Nine times in ten, the chamber has from {low, number} to {high, number} members.",
                        {{"low", std::round(lists.chamber.p05)}, {"high", std::round(lists.chamber.p95)}});
  return text;
}

Table make_chamber_table(const App& app, const msg::ListSummary& lists) {
  Table table{{{translate("Party"), Align::left}, {translate("Seats")}}};
  for (const auto& [party, count] : rank_party_seats(lists.seats))
    table.rows.push_back({{app.get_name(party), app.get_colour(party)}, make_integer_cell(count)});
  return table;
}

void draw_coalition_builder(App& app, Ui& ui, const msg::ForecastReply& forecast,
                            const std::vector<std::string>& chosen,
                            const Response<msg::CoalitionReply>& response) {
  ui.add_space(4);
  draw_wrapped_text(ui, translate("Build your own coalition"), {.font = kControlBoldFont, .gap = 0});
  ui.draw_row([&] {
    draw_coalition_chips(app, ui, list_coalition_partners(app, forecast), chosen);
    if (!chosen.empty() && draw_button(ui, translate("Clear"), {.emphasis = Emphasis::quiet}))
      app.state.options.erase("coalition");
  });
  draw_notice(ui, response.pending ? "" : response.error, Severity::error);
  if (!response) return;
  const msg::PartyForecast& together = response->together;
  draw_statistics(
      ui, std::array{Statistic{localise_probability(together.majority), translate("Chance of a majority")},
                     Statistic{format_interval(together.seats),
                               translate("Its {seat_plural}, 9 times in 10",
                                         {{"seat", app.get_term(ElectoralTerm::seat)}})}});
}

double get_mean_seats(const msg::ForecastReply& forecast, const std::string& party) {
  const auto found = std::ranges::find(forecast.parties, party, &msg::PartyForecast::id);
  return found == forecast.parties.end() ? 0 : found->seats.mean;
}

struct CoalitionPartner {
  msg::BlocInfo bloc;  ///< one party, or a bloc whose parties are all in the coalition
  double mean_seats = 0;
};

/// Returns the partners in descending order of mean seats.
std::vector<CoalitionPartner> rank_coalition_partners(const App& app, const msg::ForecastReply& forecast,
                                                      const msg::CoalitionForecast& coalition) {
  const auto is_member = [&](const std::string& party) {
    return std::ranges::contains(coalition.parties, party);
  };
  std::vector<CoalitionPartner> partners;
  for (const std::string& party : coalition.parties) {
    msg::BlocInfo bloc = get_party_bloc(app, party);
    if (!std::ranges::all_of(bloc.parties, is_member)) bloc = {party, app.get_name(party), {party}};
    if (bloc.parties.front() != party) continue;
    CoalitionPartner& partner = partners.emplace_back(bloc);
    for (const std::string& member : bloc.parties) partner.mean_seats += get_mean_seats(forecast, member);
  }
  std::vector<CoalitionPartner> ranked;
  for (const std::size_t i :
       sort_indices_by(partners.size(), [&](std::size_t index) { return -partners[index].mean_seats; }))
    ranked.push_back(partners[i]);
  return ranked;
}

/// Returns "Red + Green".
std::string format_partner_names(const App& app, std::span<const CoalitionPartner> partners) {
  std::string names;
  for (const CoalitionPartner& partner : partners)
    names += concat(names.empty() ? "" : " + ", app.get_short_name(partner.bloc.id));
  return names;
}

struct CoalitionRow {
  const msg::CoalitionForecast* coalition = nullptr;
  std::vector<CoalitionPartner> partners;
  ProbabilityLabel label;
  float height = 0;
};

CoalitionRow make_coalition_row(const App& app, const Ui& ui, const msg::ForecastReply& forecast,
                                const msg::CoalitionForecast& coalition) {
  CoalitionRow row{&coalition, rank_coalition_partners(app, forecast, coalition)};
  const bool name_lists_partners = std::ranges::all_of(row.partners, [&](const CoalitionPartner& partner) {
    return coalition.name.contains(app.get_short_name(partner.bloc.id));
  });
  row.label = {capitalise_sentence(coalition.name),
               name_lists_partners ? "" : format_partner_names(app, row.partners),
               coalition.together.majority, kRealMajorityProbability};
  row.height = measure_probability_label_height(ui.typeface, row.label, ui.get_width()) + kCoalitionBarHeight;
  return row;
}

/// The bar's length is the coalition's median seats, divided in proportion to the partners' mean seats.
void draw_coalition_row(Chart& chart, const App& app, int majority, const Scale& scale,
                        const CoalitionRow& row, float top) {
  const Theme& theme = chart.theme;
  const msg::Range& seats = row.coalition->together.seats;
  const float bar_y = top + draw_probability_label(chart, row.label, top) + 10;
  draw_bar(chart, scale, 0, scale.high, bar_y, 14, theme.panel);
  double total_mean = 0;
  for (const CoalitionPartner& partner : row.partners) total_mean += partner.mean_seats;
  double cumulative = 0;
  for (const CoalitionPartner& partner : row.partners) {
    if (partner.mean_seats < 0.5) continue;
    const float left = scale(cumulative);
    cumulative += seats.p50 * partner.mean_seats / total_mean;
    chart.surface.fill_rect({left, bar_y - 7, std::max(1.0F, scale(cumulative) - left - 1), 14},
                            app.get_colour(partner.bloc.id));
  }
  draw_bar(chart, scale, seats.p05, seats.p95, bar_y + 11, 2, theme.muted);
  const float majority_x = scale(majority - 0.5);
  chart.surface.draw_line({majority_x, bar_y - 10}, {majority_x, bar_y + 14}, {theme.foreground, 1.5F});
  chart.surface.draw_text({chart.box.right(), bar_y}, localise_number(seats.p50, 0),
                          {theme.foreground, kTabularFont, Align::right});
}

Tooltip make_coalition_tooltip(const App& app, const CoalitionRow& row, Point at) {
  const msg::Range& seats = row.coalition->together.seats;
  Tooltip tooltip{at, row.label.name, {}};
  for (const CoalitionPartner& partner : row.partners)
    tooltip.lines.push_back({app.get_name(partner.bloc.id), localise_number(partner.mean_seats, 0),
                             app.get_colour(partner.bloc.id)});
  tooltip.lines.push_back({translate("Median"), localise_number(seats.p50, 0)});
  tooltip.lines.push_back({translate("90% range"), format_interval(seats)});
  return tooltip;
}

Table make_coalition_table(const App& app, const msg::ForecastReply& forecast) {
  Table table{{{translate("Coalition"), Align::left},
               {translate("Parties"), Align::left, 2},
               {translate("Median")},
               {translate("5th percentile"), Align::right, 1},
               {translate("95th percentile"), Align::right, 1},
               {translate("Majority")}}};
  for (const msg::CoalitionForecast& coalition : forecast.lists->coalitions) {
    const msg::PartyForecast& together = coalition.together;
    table.rows.push_back({coalition.name,
                          format_partner_names(app, rank_coalition_partners(app, forecast, coalition)),
                          make_integer_cell(together.seats.p50), make_integer_cell(together.seats.p05),
                          make_integer_cell(together.seats.p95), make_probability_cell(together.majority)});
  }
  return table;
}

std::string format_coalitions_title(const App& app, std::span<const msg::CoalitionForecast> coalitions) {
  const auto count = std::ranges::count_if(coalitions, [](const msg::CoalitionForecast& coalition) {
    return coalition.together.majority >= kRealMajorityProbability;
  });
  return app.is_hindcast()
             ? translate(
                   "{count, plural, =0 {None of these coalitions} one {One of these coalitions} other "
                   "{# of these coalitions}} had a real chance of a majority",
                   {{"count", count}})
             : translate(
                   "{count, plural, =0 {None of these coalitions has} one {One of these coalitions "
                   "has} other {# of these coalitions have}} a real chance of a majority",
                   {{"count", count}});
}

}  // namespace

void draw_chamber(App& app, Ui& ui, const msg::ForecastReply& forecast) {
  const msg::ListSummary& lists = *forecast.lists;
  const int total = sum_seats(lists.seats);
  if (total == 0) return;
  const std::vector<std::string> chosen = get_chosen_coalition(app).value_or(std::vector<std::string>{});
  const auto response = chosen.empty() ? Response<msg::CoalitionReply>{}
                                       : request_reply(app, msg::CoalitionRequest{app.get_setup(), chosen},
                                                       {.refine = app.request_forecast().pending});
  const std::vector<HemicycleGroup> groups = make_chamber_groups(app, ui.theme, lists, chosen);
  const int centre_count = chosen.empty() ? total : sum_seats(select_central_seats(lists, chosen));
  std::vector<KeyItem> key;
  for (const auto& [party, count] : rank_party_seats(lists.seats))
    key.push_back({concat(app.get_short_name(party), ' ', localise_integer(count)), app.get_colour(party),
                   Symbol::dot});
  const float key_height = measure_key_height(ui.typeface, ui.get_width(), key);
  draw_figure(ui,
              {.id = "chamber",
               .title = response ? response->finding : format_chamber_title(app, lists),
               .subtitle = format_chamber_subtitle(forecast),
               .source = app.get_source_name(),
               .height = key_height + compute_hemicycle_height(ui.get_width()),
               .data = [&] { return make_chamber_table(app, lists); },
               .after = [&] { draw_coalition_builder(app, ui, forecast, chosen, response); }},
              [&](Chart& chart) {
                chart.box = chart.box.inset(0, draw_key(chart, chart.box, key), 0, 0);
                draw_hemicycle(chart, {groups, total, static_cast<double>(lists.majority),
                                       static_cast<double>(centre_count)});
              });
}

void draw_coalitions(App& app, Ui& ui, const msg::ForecastReply& forecast) {
  constexpr float kTotalWidth = 40;
  const msg::ListSummary& lists = *forecast.lists;
  const auto coalitions =
      std::span(lists.coalitions).first(std::min(lists.coalitions.size(), kMaxCoalitionRows));
  if (coalitions.empty()) return;
  std::vector<CoalitionRow> rows;
  double max_seats = 1.25 * lists.majority;
  float height = kCoalitionTopMargin;
  for (const msg::CoalitionForecast& coalition : coalitions) {
    max_seats = std::max(max_seats, coalition.together.seats.p95);
    height += rows.emplace_back(make_coalition_row(app, ui, forecast, coalition)).height;
  }
  std::string subtitle = translate(
      "The chance of a majority, with each coalition’s median {seat_plural} and their <range_90>90% "
      "range</range_90>.",
      {{"seat", app.get_term(ElectoralTerm::seat)}});
  if (!std::ranges::all_of(coalitions, &msg::CoalitionForecast::named))
    subtitle += ' ' + translate("These are sums, whether or not the parties would govern together.");
  draw_figure(ui,
              {.id = "coalitions",
               .title = format_coalitions_title(app, coalitions),
               .subtitle = subtitle,
               .source = app.get_source_name(),
               .height = height,
               .elastic = false,
               .data = [&] { return make_coalition_table(app, forecast); }},
              [&](Chart& chart) {
                const Scale scale{0, max_seats, chart.box.x, chart.box.right() - kTotalWidth};
                const Point marker{scale(lists.majority - 0.5), chart.box.y + 7};
                chart.surface.draw_text(marker, "↓", {chart.theme.muted, kSmallFont, Align::centre});
                chart.surface.draw_text(
                    {marker.x - 8, marker.y},
                    translate("{count} for a majority", {{"count", localise_integer(lists.majority)}}),
                    {chart.theme.muted, kSmallFont, Align::right});
                float top = chart.box.y + kCoalitionTopMargin;
                for (const CoalitionRow& row : rows) {
                  draw_coalition_row(chart, app, lists.majority, scale, row, top);
                  if (chart.pointer && chart.pointer->y >= top && chart.pointer->y < top + row.height) {
                    chart.tooltip = make_coalition_tooltip(app, row, {chart.pointer->x, top + 24});
                    if (chart.clicked && !chart.is_touch) set_chosen_coalition(app, row.coalition->parties);
                  }
                  top += row.height;
                }
              });
}

}  // namespace hustings::ui::party_lists
