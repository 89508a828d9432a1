#include "report/list_scorecard.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/strings.hpp"
#include "base/text.hpp"
#include "i18n/formats.hpp"
#include "i18n/message.hpp"
#include "report/scorecard.hpp"
#include "report/scorecard_tables.hpp"
#include "report/words.hpp"
#include "stats/summary.hpp"

namespace hustings {
namespace {

std::string get_scored_party_name(const ElectionDefinition& definition, std::string_view id) {
  return get_local_name(definition, *std::ranges::find(definition.parties, id, &Party::id));
}

std::string get_scored_coalition_name(const ElectionDefinition& definition, const std::string& id) {
  const auto named = std::ranges::find(definition.coalitions, id, &Bloc::id);
  if (named != definition.coalitions.end()) return get_local_name(definition, *named);
  std::vector<std::string> names;
  for (const std::string_view party_id : split_text(id, '+')) {
    // An id that itself contains "+" is shown as it is.
    if (!std::ranges::contains(definition.parties, party_id, &Party::id)) return id;
    names.push_back(get_scored_party_name(definition, party_id));
  }
  return localise_list(names);
}

std::string format_events_finding(Message finding, const msg::EventScores& scores) {
  const auto is_called = [](const msg::EventScore& event) { return event.brier < 0.25; };
  return translate(
      finding, {{"right", std::ranges::count_if(scores.events, is_called)}, {"count", scores.events.size()}});
}

std::string format_chamber_finding(const msg::ChamberScores& own, const std::string& name) {
  if (own.party_error)
    return translate("{name} missed the parties' seat totals by {error} on average",
                     {{"name", name}, {"error", localise_number(*own.party_error, 1)}});
  return translate("{name} missed the parties' vote shares by {error} points on average",
                   {{"name", name}, {"error", localise_number(100 * own.vote_error.value_or(0), 1)}});
}

std::string format_optional_points(const std::optional<double>& share) {
  return share ? format_fixed(100 * *share, 2) : "-";
}

std::string format_events_section(const std::optional<msg::EventScores>& scores, std::string heading) {
  if (!scores) return "";
  ReportRows rows = {{std::move(heading), "Chance", "Result", "Brier"}};
  for (const msg::EventScore& event : scores->events)
    rows.push_back({event.name, format_probability(event.chance), event.happened ? "yes" : "no",
                    format_fixed(event.brier, 3)});
  return format_section(scores->finding, rows);
}

}  // namespace

void add_list_wording(msg::ListScores& scores, const std::string& name,
                      const ElectionDefinition& definition) {
  if (!scores.chambers.empty()) scores.finding = format_chamber_finding(scores.chambers.front(), name);
  if (scores.thresholds) {
    for (msg::EventScore& event : scores.thresholds->events)
      event.name = get_scored_party_name(definition, event.id);
    scores.thresholds->finding =
        format_events_finding(Message{"The threshold was called correctly for {right} of {count, plural, one "
                                      "{# party} other {# parties}}"},
                              *scores.thresholds);
  }
  if (scores.coalitions) {
    for (msg::EventScore& event : scores.coalitions->events)
      event.name = get_scored_coalition_name(definition, event.id);
    scores.coalitions->finding =
        format_events_finding(Message{"The majority was called correctly for {right} of {count, plural, one "
                                      "{# coalition} other {# coalitions}}"},
                              *scores.coalitions);
  }
  if (scores.districts.empty()) return;
  const auto is_exact = [](const msg::ListDistrictScore& district) { return district.wrong == 0; };
  scores.districts_finding = translate(
      "Every seat was called correctly in {right} of {count, plural, one {# {district}} other {# "
      "{district_plural}}}",
      {{"right", std::ranges::count_if(scores.districts, is_exact)},
       {"count", scores.districts.size()},
       {"district", get_term(definition, ElectoralTerm::district)}});
}

std::string format_chamber_sections(const msg::ListScores& scores) {
  ReportRows rows = {{"Chamber", "Parties", "Misallocated", "Seat error", "CRPS", "Vote error", "CRPS",
                      "Threshold", "Coalitions"}};
  for (const msg::ChamberScores& chamber : scores.chambers) {
    rows.push_back(
        {chamber.name, format_integer(chamber.parties), format_optional_number(chamber.misallocated, 1),
         format_optional_number(chamber.party_error, 1), format_optional_number(chamber.seat_crps, 2),
         format_optional_points(chamber.vote_error), format_optional_points(chamber.vote_crps),
         format_optional_number(chamber.threshold_brier, 3),
         format_optional_number(chamber.coalition_brier, 3)});
  }
  return format_section(scores.finding, rows,
                        "Errors and CRPS are means over the parties that polls report; votes are in points.\n"
                        "Threshold and Coalitions are mean Brier scores.") +
         format_events_section(scores.thresholds, "Passes the threshold") +
         format_events_section(scores.coalitions, "Has a majority");
}

std::string format_list_districts_section(const msg::ListScores& scores,
                                          std::span<const msg::ScoreBreakdown> parties) {
  ReportRows rows = {{"Costliest districts", "Actual less called", "Seats", "Wrong", "Brier"}};
  for (const msg::ListDistrictScore& district : scores.districts) {
    if (rows.size() > kMaxScoreReportRows || district.brier == 0) break;
    std::string errors;
    for (const msg::ListPartyScore& party : district.parties) {
      const double error = party.actual - party.called;
      const auto named = std::ranges::find(parties, party.party, &msg::ScoreBreakdown::id);
      if (error != 0)
        errors += concat(errors.empty() ? "" : ", ", named == parties.end() ? party.party : named->name,
                         error > 0 ? " +" : " -", format_seat_count(std::abs(error)));
    }
    rows.push_back({district.name, errors, format_integer(district.members),
                    format_seat_count(district.wrong), format_fixed(district.brier, 2)});
  }
  return format_section(scores.districts_finding, rows, "", 2);
}

msg::BacktestTable make_lists_table(std::span<const msg::BacktestReply> elections) {
  using msg::NumberFormat;
  msg::BacktestTable table{
      "lists",
      translate("Party lists: district seats called, and mean errors over the parties that polls report"),
      {{translate("Days before")},
       {translate("Seats")},
       {translate("Called")},
       {translate("Seat error"), NumberFormat::number, 1},
       {translate("Vote error"), NumberFormat::points, 2},
       {translate("Vote CRPS"), NumberFormat::points, 2},
       {translate("Totals")},
       {translate("Inside the 90% range"), NumberFormat::percent}}};
  const auto add_row = [&](const std::string& id, const std::string& label,
                           std::span<const msg::ListCheck> checks) {
    const auto compute_chamber_mean = [&](std::optional<double> msg::ChamberScores::* measure) {
      WeightedMean mean;
      for (const msg::ListCheck& check : checks) mean.add_value((check.chamber.*measure).value_or(0));
      return mean.get_mean();
    };
    msg::ListCheck sum;
    for (const msg::ListCheck& check : checks) {
      sum.seats += check.seats;
      sum.wrong += check.wrong;
      sum.totals += check.totals;
      sum.totals_held += check.totals_held;
    }
    table.rows.push_back(
        {concat(id, ':', checks.front().days),
         label,
         {checks.front().days, sum.seats, sum.seats - sum.wrong,
          compute_chamber_mean(&msg::ChamberScores::party_error),
          compute_chamber_mean(&msg::ChamberScores::vote_error),
          compute_chamber_mean(&msg::ChamberScores::vote_crps), sum.totals,
          sum.totals > 0 ? std::optional(1.0 * sum.totals_held / sum.totals) : std::nullopt}});
  };
  std::map<std::pair<std::string, int>, std::vector<msg::ListCheck>> by_country;
  std::map<int, std::vector<msg::ListCheck>> by_horizon;
  for (const msg::BacktestReply& election : elections) {
    for (const msg::ListCheck& check : election.lists) {
      add_row(election.id, election.id, {&check, 1});
      by_country[{election.country, check.days}].push_back(check);
      by_horizon[check.days].push_back(check);
    }
  }
  for (const auto& [key, checks] : by_country) {
    if (checks.size() > 1 && checks.size() < by_horizon[key.second].size())
      add_row(key.first, translate("{country}, all", {{"country", key.first}}), checks);
  }
  for (const auto& [days, checks] : by_horizon) {
    if (checks.size() > 1) add_row("all", translate("All"), checks);
  }
  return table;
}

}  // namespace hustings
