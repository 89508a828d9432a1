#include "report/forecast_text.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/text.hpp"
#include "base/text_table.hpp"

namespace hustings {
namespace {

using TextRows = std::vector<std::vector<std::string>>;

constexpr std::size_t kMaxForecastReportRows = 12;

const std::string& get_party_name(const ElectionDefinition& definition, const std::string& id) {
  const auto party = std::ranges::find(definition.parties, id, &Party::id);
  return party == definition.parties.end() ? id : party->name;
}

std::string format_share_range(const msg::Range& range) {
  return concat(format_fixed(100 * range.p05, 1), " to ", format_fixed(100 * range.p95, 1));
}
std::string format_seat_range(const msg::Range& range) {
  return concat(format_fixed(range.p05, 0), " to ", format_fixed(range.p95, 0));
}

std::vector<std::string> make_party_heading() {
  return {"", "Vote", "90% range", "Seats", "90% range", "Majority", "Most seats"};
}

std::vector<std::string> make_party_row(const std::string& name, const msg::PartyForecast& side) {
  return {name,
          format_percent(side.vote.mean),
          format_share_range(side.vote),
          format_fixed(side.seats.mean, 1),
          format_seat_range(side.seats),
          format_probability(side.majority),
          format_probability(side.most_seats)};
}

std::string format_two_party_line(const ElectionDefinition& definition,
                                  const std::optional<msg::Range>& range) {
  return range ? concat("\nTwo-party vote for ", definition.blocs[0].name, ": ", format_percent(range->mean),
                        " (", format_share_range(*range), ")\n")
               : "";
}

/// Empty unless the parties' votes have different denominators.
std::string format_unpolled_note(const ElectionDefinition& definition,
                                 std::span<const msg::PartyForecast> parties) {
  constexpr double kVisibleExcess = 0.001;
  std::vector<std::string> regions;
  for (const Region& region : definition.regions) {
    if (!region.polled) regions.push_back(region.name);
  }
  double sum = 0;
  for (const msg::PartyForecast& party : parties) sum += party.vote.mean;
  if (regions.empty() || sum < 1 + kVisibleExcess) return "";
  return concat("The votes add up to ", format_percent(sum), " because they leave out ", format_list(regions),
                ", as the polls do, except for parties that stand only there.\n");
}

std::string format_closest_seats(const ElectionDefinition& definition, const msg::ForecastReply& reply) {
  using Chance = std::pair<double, std::string>;
  std::vector<std::pair<std::vector<Chance>, std::string>> seats;
  for (const msg::SeatForecast& seat : reply.seats) {
    if (seat.settled || seat.win.size() < 2) continue;
    std::vector<Chance> chances;
    for (const auto& [party, probability] : seat.win) chances.emplace_back(probability, party);
    std::ranges::sort(chances, std::greater());
    seats.emplace_back(std::move(chances), seat.name);
  }
  if (seats.empty()) return "";
  std::ranges::sort(seats);
  seats.resize(std::min(seats.size(), kMaxForecastReportRows));
  TextRows rows{{"Closest seats", "Favourite", "", "Next", ""}};
  for (const auto& [chances, name] : seats) {
    rows.push_back({name, get_party_name(definition, chances[0].second), format_probability(chances[0].first),
                    get_party_name(definition, chances[1].second), format_probability(chances[1].first)});
  }
  return "\n" + format_text_table(rows, rows[0].size());
}

std::string format_list_summary(const ElectionDefinition& definition, const msg::ListSummary& lists) {
  constexpr double kMinDoubt = 0.005;
  std::string text = concat("The chamber has ", format_count(std::llround(lists.chamber.p50), "seat"));
  if (lists.chamber.p05 < lists.chamber.p95)
    text += concat(" (90% range ", format_seat_range(lists.chamber), ')');
  text += ".\n";
  TextRows thresholds{{"Near the threshold", "Threshold", "Qualifies"}};
  for (const auto& [party, chance] : lists.threshold) {
    if (chance < kMinDoubt || chance > 1 - kMinDoubt) continue;
    const double threshold = lists.system.thresholds.at(party);
    thresholds.push_back({get_party_name(definition, party),
                          format_percent(threshold, count_percent_decimals(threshold)),
                          format_probability(chance)});
  }
  if (thresholds.size() > 1) text += '\n' + format_text_table(thresholds);
  if (lists.coalitions.empty()) return text;
  TextRows coalitions{make_party_heading()};
  coalitions.front().front() = "Coalitions";
  for (const msg::CoalitionForecast& coalition : lists.coalitions)
    coalitions.push_back(make_party_row(coalition.name, coalition.together));
  for (std::vector<std::string>& row : coalitions) row.pop_back();
  return concat(text, '\n', format_text_table(coalitions),
                "These are sums of seats, whether or not the parties would govern together.\n");
}

std::string format_multi_member_tables(const ElectionDefinition& definition, const msg::SeatReply& reply) {
  constexpr double kMinListedChance = 0.005;
  TextRows rows{{"", "Vote", "90% range", "Last seat", "Seats", "Chance"}};
  for (const msg::CandidateForecast& list : reply.candidates) {
    const auto last_seat = reply.lists->last_seat.find(list.party);
    std::vector<std::string> row = {
        get_party_name(definition, list.party), format_percent(list.vote.mean), format_share_range(list.vote),
        last_seat == reply.lists->last_seat.end() ? "" : format_probability(last_seat->second)};
    const auto found = reply.lists->chances.find(list.party);
    const std::vector<double> chances =
        found == reply.lists->chances.end() ? std::vector{1.0} : found->second;
    for (std::size_t count = 0; count < chances.size(); ++count) {
      if (chances[count] < kMinListedChance) continue;
      rows.push_back(std::exchange(row, std::vector<std::string>(row.size())));
      rows.back().insert(rows.back().end(), {concat(count), format_probability(chances[count])});
    }
  }
  return concat(reply.region, '\n', reply.headline, ".\n", reply.lists->finding, "\n\n",
                format_text_table(rows));
}

}  // namespace

std::string format_report(const ElectionDefinition& definition, const msg::ForecastReply& reply) {
  const std::string day = reply.as_of.format_long();
  const std::string title =
      reply.hindcast
          ? concat(definition.name, ": a hindcast, computed afterwards from what was known on ", day)
          : concat(definition.name, ", as of ", day);
  std::string text = concat(title, "\n\n", reply.headline, ".\n", reply.standfirst, "\n");
  if (reply.lists && !reply.lists->changes.empty()) text += reply.lists->changes + "\n";
  if (reply.condition && !reply.condition->summary.empty()) text += reply.condition->summary + "\n";
  std::vector<msg::PartyForecast> parties = reply.parties;
  std::erase_if(parties, [](const msg::PartyForecast& party) { return party.vote.mean == 0; });
  std::ranges::stable_sort(parties, std::greater(),
                           [](const msg::PartyForecast& party) { return party.seats.mean; });
  TextRows rows{make_party_heading()};
  for (const msg::PartyForecast& party : parties) {
    rows.push_back(make_party_row(get_party_name(definition, party.id), party));
    // The column compares blocs, so that it adds up to 100.
    const auto index =
        std::ranges::find(definition.parties, party.id, &Party::id) - definition.parties.begin();
    if (const auto bloc = definition.find_bloc_index(PartyIndex(index)))
      rows.back().back() = definition.blocs[*bloc].parties.size() > 1
                               ? "-"
                               : format_probability(reply.blocs[*bloc].most_seats);
  }
  for (std::size_t bloc = 0; bloc < reply.blocs.size(); ++bloc) {
    if (definition.blocs[bloc].parties.size() > 1)
      rows.push_back(make_party_row(definition.blocs[bloc].name + " together", reply.blocs[bloc]));
  }
  return concat(
      text, '\n', format_text_table(rows), format_unpolled_note(definition, parties),
      format_two_party_line(definition, reply.two_party),
      reply.lists ? format_list_summary(definition, *reply.lists) : "",
      !reply.lists || reply.lists->system.compensation ? format_closest_seats(definition, reply) : "", '\n',
      reply.basis, '\n');
}

std::string format_report(const ElectionDefinition& definition, const msg::SeatReply& reply) {
  if (reply.lists) return format_multi_member_tables(definition, reply);
  TextRows rows{{"", "", "", "Chance", "Vote", "90% range"}};
  for (const msg::CandidateForecast& candidate : reply.candidates) {
    rows.push_back({get_party_name(definition, candidate.party), candidate.name, candidate.note,
                    format_probability(candidate.win), format_percent(candidate.vote.mean),
                    format_share_range(candidate.vote)});
  }
  const msg::CandidateForecast& favourite = reply.candidates.front();
  TextRows why{{"Why " + get_party_name(definition, favourite.party), "Points"}};
  for (const msg::WaterfallStep& step : favourite.why)
    why.push_back({step.label, why.size() == 1 ? format_fixed(100 * step.change, 1)
                                               : format_signed(100 * step.change, 1)});
  why.push_back({"Forecast", format_fixed(100 * favourite.vote.mean, 1)});
  TextRows pairs{{"Final pair", "Chance", "First's vote", "90% range"}};
  for (const msg::FinalPair& pair : reply.final_pairs) {
    if (pair.chance < 0.01) break;
    pairs.push_back(
        {concat(get_party_name(definition, pair.first), " against ", get_party_name(definition, pair.second)),
         format_probability(pair.chance), format_percent(pair.two_candidate.mean),
         format_share_range(pair.two_candidate)});
  }
  std::string changes;
  for (const std::string& sentence : reply.changes) changes += sentence + '\n';
  if (reply.unseated)
    changes +=
        concat("The chance that the winner gets no seat is ", format_probability(*reply.unseated), ".\n");
  return concat(reply.region, "\n", reply.headline, ".\n", changes, '\n', format_text_table(rows, 3), '\n',
                format_text_table(why), pairs.size() > 1 ? "\n" + format_text_table(pairs) : "",
                format_two_party_line(definition, reply.two_party));
}

std::string format_report(const ElectionDefinition& definition, const msg::PathReply& reply) {
  std::vector<msg::PathSeat> seats = reply.seats;
  std::ranges::stable_sort(seats, std::greater(), &msg::PathSeat::tipping);
  TextRows tipping{{"Likeliest tipping points", "Tips it", "Chance there", "Lead", "Running total"}};
  for (const msg::PathSeat& seat : std::span(seats).first(std::min(seats.size(), kMaxForecastReportRows))) {
    if (seat.tipping > 0)
      tipping.push_back({definition.districts[seat.seat].name, format_percent(seat.tipping),
                         format_probability(seat.win), format_signed(100 * seat.lead, 1),
                         format_integer(seat.running_total)});
  }
  TextRows curve{{"Vote", "Seats", "90% range", "Majority"}};
  for (const msg::CurvePoint& point : reply.curve)
    curve.push_back({format_percent(point.vote), format_fixed(point.seats.mean, 0),
                     format_seat_range(point.seats), format_probability(point.majority)});
  return concat(reply.finding, ".\n", tipping.size() > 1 ? "\n" + format_text_table(tipping) : "",
                curve.size() > 1 ? "\n" + format_text_table(curve, 0) : "");
}

std::string format_report(const ElectionDefinition&, const msg::CoalitionReply& reply) {
  return concat(reply.finding, ".\n\n",
                format_text_table({make_party_heading(), make_party_row("Together", reply.together)}),
                "A working majority takes about ", format_fixed(reply.needed, 0), " members.\n");
}

std::string format_report(const ElectionDefinition& definition, const msg::PollsReply& reply) {
  const auto format_latest = [](const msg::ShareBand& band) {
    return concat(format_fixed(100 * band.low.back(), 1), " to ", format_fixed(100 * band.high.back(), 1));
  };
  TextRows parties{{"", "Polls now", "90% range", "Fundamentals", "Election day", "90% range"}};
  TextRows houses{{"House effects", "Polls"}};
  TextRows polls{{"Latest polls", "Ended", "Number"}};
  for (std::size_t k = 0; k < reply.fan.size(); ++k) {
    const msg::ShareBand& fan = reply.fan[k];
    const bool polled = !reply.trend.empty();
    parties.push_back({reply.joint.contains(fan.party) ? reply.joint.at(fan.party).name
                                                       : get_party_name(definition, fan.party),
                       polled ? format_percent(reply.trend[k].mean.back()) : "-",
                       polled ? format_latest(reply.trend[k]) : "-",
                       format_percent(reply.fundamentals.at(fan.party)), format_percent(fan.mean.back()),
                       format_latest(fan)});
    houses[0].push_back(reply.joint.contains(fan.party) ? reply.joint.at(fan.party).name : fan.party);
    polls[0].push_back(houses[0].back());
  }
  std::string text =
      concat(reply.finding, ", as of ", reply.as_of.format_long(), ".\n\n", format_text_table(parties));
  if (reply.polls.empty()) return text;
  for (const msg::HouseEffect& house :
       std::span(reply.houses).first(std::min(reply.houses.size(), kMaxForecastReportRows))) {
    houses.push_back({house.pollster, format_integer(house.polls)});
    for (const msg::ShareBand& band : reply.fan)
      houses.back().push_back(format_signed(100 * house.effect.at(band.party), 1));
  }
  for (const msg::PollPoint& poll :
       std::span(reply.polls).last(std::min(reply.polls.size(), kMaxForecastReportRows))) {
    polls.push_back({poll.pollster, poll.end.to_iso(), concat(poll.index)});
    for (const msg::ShareBand& band : reply.fan)
      polls.back().push_back(
          poll.shares.contains(band.party) ? format_fixed(100 * poll.shares.at(band.party), 0) : "-");
  }
  return concat(text, '\n', format_text_table(houses), '\n', format_text_table(polls, 2));
}

std::string format_report(const ElectionDefinition&, const msg::PollReply& reply) {
  TextRows rows;
  for (const msg::SurpriseStep& step : reply.steps) rows.push_back({step.label, step.sentence});
  return concat(reply.finding, ".\n\n", format_text_table(rows, 2));
}

std::string format_fit_report(const msg::FitReply& reply) {
  if (reply.fitted_on.empty())
    return "There are no earlier elections to fit on, so the parameters are the priors.\n";
  return reply.summary;
}

}  // namespace hustings
