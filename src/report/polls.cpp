#include "report/polls.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "i18n/formats.hpp"
#include "i18n/message.hpp"
#include "report/words.hpp"

namespace hustings {
namespace {

/// The cases of the patterns' `frequency` argument.
std::string_view classify_frequency(double probability) {
  if (probability > 0.5) return "often";
  return probability > kNegligibleProbability ? "other" : "never";
}

long long get_return_period(double probability) {
  return probability > kNegligibleProbability ? round_reciprocal(probability) : 0;
}

std::string format_poll_frequency(double probability) {
  return translate(
      "{frequency, select, often {Most polls are this far off} never {A poll is practically never this far "
      "off} "
      "other {About one poll in {count, number} is this far off}}",
      {{"frequency", classify_frequency(probability)}, {"count", get_return_period(probability)}});
}

std::string format_final_poll_frequency(double probability) {
  return translate(
      "{frequency, select, often {A final poll is this far off in most elections} never {A final poll is "
      "practically never this far off} other {A final poll is this far off about once in {count, number} "
      "elections}}",
      {{"frequency", classify_frequency(probability)}, {"count", get_return_period(probability)}});
}

}  // namespace

Bloc make_polled_bloc(const ElectionDefinition& definition, PartyIndex party) {
  const Party& leader = definition.parties[party];
  Bloc joint{leader.id, leader.name, {party}, leader.noun};
  std::vector<std::string> names{get_local_name(definition, leader)};
  for (PartyIndex member; member < definition.parties.size(); ++member) {
    if (member == party || definition.get_polling_group(member) != party) continue;
    joint.parties.push_back(member);
    names.push_back(get_local_name(definition, definition.parties[member]));
  }
  if (joint.parties.size() == 1) return joint;
  if (leader.kind == PartyKind::other)
    return {.name = translate("All others"), .parties = joint.parties, .noun = translate("all others")};
  for (const Bloc& bloc : definition.blocs) {
    if (std::ranges::is_permutation(bloc.parties, joint.parties)) return bloc;
  }
  return {.name = localise_list(names), .parties = joint.parties, .noun = localise_list(names)};
}

std::string format_polls_finding(const ElectionDefinition& definition, const NationalPollSeries& series,
                                 const std::optional<CurrentVoteEstimate>& current) {
  if (!current) return translate("There are no national polls yet");
  std::vector<std::size_t> order = sort_indices_descending(current->shares);
  if (order.size() > 1) std::erase(order, series.other);
  const auto is_unpolled = [&](std::size_t k) {
    return std::ranges::none_of(series.observations,
                                [&](const PollObservation& poll) { return poll.shares[k].has_value(); });
  };
  if (!std::ranges::all_of(order, is_unpolled)) std::erase_if(order, is_unpolled);
  const auto get_ranked_noun = [&](std::size_t rank) {
    return get_noun(definition, make_polled_bloc(definition, series.parties[order[rank]].party));
  };
  if (order.size() < 2) return translate("The polls name only {party}", {{"party", get_ranked_noun(0)}});
  const long long lead = std::llround(100 * (current->shares[order[0]] - current->shares[order[1]]));
  const std::string finding =
      lead == 0
          ? translate("The polls put {first} and {second} level",
                      {{"first", get_ranked_noun(0)}, {"second", get_ranked_noun(1)}})
          : translate(
                "The polls put {first} {lead, plural, one {# point} other {# points}} ahead of {second}",
                {{"first", get_ranked_noun(0)}, {"lead", lead}, {"second", get_ranked_noun(1)}});
  return definition.system.has_transfers() && series.parties.size() > 2
             ? translate("{finding} on first preferences", {{"finding", finding}})
             : finding;
}

std::string format_surprise_finding(const std::string& pollster, const Noun& party,
                                    const PollSurprise& surprise, bool is_party_chosen) {
  const double probability = surprise.steps.back().tail_probability;
  return concat(
      translate("{pollster} put {party} on {published} when {expected} was expected of it.",
                {{"pollster", pollster},
                 {"party", party},
                 {"published", localise_percent(surprise.published)},
                 {"expected", localise_percent(surprise.expected)}}),
      ' ',
      is_party_chosen
          ? format_poll_frequency(probability)
          : translate(
                "{frequency, select, often {Most polls are this far off for some party} never {A poll is "
                "practically never this far off} other {About one poll in {count, number} is this far off "
                "for some party}}",
                {{"frequency", classify_frequency(probability)}, {"count", get_return_period(probability)}}));
}

std::vector<msg::SurpriseStep> describe_surprise_steps(const PollSurprise& surprise) {
  constexpr std::array kLabels = {Message{"As published"}, Message{"After skew"},
                                  Message{"After time to go"}};
  constexpr std::array kGaps = {
      Message{
          "It is {points} points {side, select, under {under} other {over}} the forecast for election day."},
      Message{"Allowing for the pollster's lean and the polls' past errors, it is {points} points {side, "
              "select, under {under} other {over}}."},
      Message{"Allowing also for the movement expected by election day, it is {points} points {side, select, "
              "under {under} other {over}}."}};
  std::vector<msg::SurpriseStep> steps;
  for (std::size_t i = 0; i < kLabels.size(); ++i) {
    const auto& [error, scale, probability] = surprise.steps[i];
    const std::string gap = translate(kGaps[i], {{"points", localise_number(100 * std::abs(error), 1)},
                                                 {"side", error < 0 ? "under" : "over"}});
    const std::string frequency = i + 1 == kLabels.size() ? format_poll_frequency(probability)
                                                          : format_final_poll_frequency(probability);
    steps.push_back({translate(kLabels[i]), error, scale, probability, concat(gap, ' ', frequency, '.')});
  }
  return steps;
}

std::string format_long_range_title(Date election_day) {
  return translate("The long-range forecast, for a vote on {date}", {{"date", localise_date(election_day)}});
}

std::string format_long_range_reason(const ElectionDefinition& definition, int day_count, const Shares& now,
                                     const Shares& later) {
  constexpr double kMinNotableChange = 0.015;
  constexpr int kDaysInTwoMonths = 61;
  std::string text = day_count < kDaysInTwoMonths
                         ? translate(
                               "Opinion has {days, plural, one {# day} other {# days}} to move, so the "
                               "long-range forecast's ranges are wider.",
                               {{"days", day_count}})
                         : translate(
                               "Opinion has {months, plural, one {# month} other {# months}} to move, so the "
                               "long-range forecast's ranges are wider.",
                               {{"months", std::lround(12 * day_count / kDaysPerYear)}});
  std::vector<double> changes(now.size());
  for (std::size_t party = 0; party < changes.size(); ++party) {
    if (definition.parties[party].kind == PartyKind::party) changes[party] = later[party] - now[party];
  }
  const std::vector<std::size_t> order = sort_indices_descending(changes);
  std::string movements;
  for (const std::size_t party : {order.front(), order.back()}) {
    if (std::abs(changes[party]) < kMinNotableChange) continue;
    movements += ' ' + translate(
                           "{party} would get about {now} now, and {party_number, select, plural {are} other "
                           "{is}} expected to get {later} then.",
                           {{"party", get_noun(definition, make_polled_bloc(definition, PartyIndex(party)))},
                            {"now", localise_percent(now[party], 0)},
                            {"later", localise_percent(later[party], 0)}});
  }
  if (movements.empty()) return text;
  return concat(
      text, ' ',
      translate(
          "At past elections, parties have tended to move part of the way back to their earlier results."),
      movements);
}

}  // namespace hustings
