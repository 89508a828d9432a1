#include "report/forecast.hpp"

#include <algorithm>
#include <cmath>

#include "i18n/formats.hpp"
#include "i18n/message.hpp"
#include "report/names.hpp"
#include "report/night.hpp"
#include "report/words.hpp"
#include "simulate/outcomes.hpp"

namespace hustings {
namespace {

/// Below this effective sample, a probability of 0.5 has a standard error above 0.02.
constexpr double kSmallEffectiveSample = 500;
/// Above this probability of a hung parliament, the standfirst also says who comes first.
constexpr double kNotableHungProbability = 0.25;

/// If two party groups each have at least this probability of a majority, the headline names neither.
constexpr double kTossUpProbability = 0.45;

std::string_view classify_likelihood(double probability) {
  if (probability > 0.99) return "certain";
  if (probability > 0.9) return "very_likely";
  if (probability > 0.7) return "likely";
  return std::lround(100 * probability) > 50 ? "probable" : "likeliest";
}

/// "a hung parliament", or "a deadlock" where the winners form no chamber.
Noun get_hung_noun(const ElectionDefinition& definition) {
  if (definition.unit != "seat" && !get_election_terms(definition).contains("hung_parliament"))
    return {translate("a deadlock"), {}};
  return {get_term(definition, ElectoralTerm::hung_parliament).get_form("indefinite"), {}};
}

/// The median and 90% range of a party group's seats.
struct GroupTotal {
  Noun party;
  std::size_t median = 0;
  std::size_t low = 0;
  std::size_t high = 0;

  [[nodiscard]] std::string_view get_range_key() const { return low == high ? "exact" : "range"; }
};

GroupTotal summarise_group_total(const ElectionDefinition& definition, const PartyGroupForecast& group) {
  return {get_noun(definition, get_party_group(definition, group)),
          find_weighted_quantile_index(group.totals, 0.5), find_weighted_quantile_index(group.totals, 0.05),
          find_weighted_quantile_index(group.totals, 0.95)};
}

std::string format_duration(int days) {
  if (days < 730) return translate("{count, plural, one {# day} other {# days}}", {{"count", days}});
  return translate("{years} years", {{"years", localise_number(days / kDaysPerYear, 1)}});
}

std::string format_latest_poll(const ForecastInputs& inputs) {
  const int age = inputs.today.value_or(inputs.as_of) - *inputs.latest_poll;
  if (inputs.is_held_now)
    return translate("The latest ended on {ended}{since, select, today {, {age} ago} other {}}.",
                     {{"ended", localise_date(*inputs.latest_poll)},
                      {"since", age > 1 && inputs.today ? "today" : "none"},
                      {"age", format_duration(age)}});
  return translate(
      "The latest ended on {ended}, {since, select, today {{age} ago and } forecast {{age} before this "
      "forecast and } other {}}{lead_time} before {schedule, select, assumed {an election assumed for} other "
      "{the election on}} {day}.",
      {{"ended", localise_date(*inputs.latest_poll)},
       {"since", age <= 1       ? "none"
                 : inputs.today ? "today"
                                : "forecast"},
       {"age", format_duration(age)},
       {"lead_time", format_duration(inputs.election_day - *inputs.latest_poll)},
       {"schedule", inputs.is_date_assumed ? "assumed" : "fixed"},
       {"day", localise_date(inputs.election_day)}});
}

}  // namespace

std::string format_outcome_label(const ElectionDefinition& definition, msg::OutcomeKind kind,
                                 const Bloc& side) {
  if (kind == msg::OutcomeKind::tie) return translate("Tie for most");
  const Noun party = get_noun(definition, side);
  if (kind == msg::OutcomeKind::majority)
    return translate("{party_name} {majority}",
                     {{"party", party}, {"majority", get_term(definition, ElectoralTerm::majority)}});
  return definition.unit == "seat" ? translate("Hung, {party_name} largest", {{"party", party}})
                                   : translate("Deadlock, {party_name} ahead", {{"party", party}});
}

std::string format_forecast_headline(const ElectionDefinition& definition, const Forecast& forecast,
                                     ForecastTense tense) {
  const PartyGroupForecast& favourite =
      *std::ranges::max_element(forecast.party_groups, {}, &PartyGroupForecast::majority);
  const double hung = compute_hung_probability(forecast);
  const Noun outcome = hung > favourite.majority
                           ? get_hung_noun(definition)
                           : get_majority_noun(definition, get_party_group(definition, favourite));
  if (tense == ForecastTense::declared) return translate("The result is {outcome}", {{"outcome", outcome}});
  const auto is_close = [](const PartyGroupForecast& group) { return group.majority >= kTossUpProbability; };
  if (std::ranges::count_if(forecast.party_groups, is_close) > 1)
    return translate(
        "{tense, select, held_now {If the election were held now, the race for {majority_indefinite} would "
        "be} "
        "past {The race for {majority_indefinite} was} other {The race for {majority_indefinite} is}} too "
        "close to call",
        {{"majority", get_term(definition, ElectoralTerm::majority)},
         {"tense", tense == ForecastTense::held_now   ? "held_now"
                   : tense == ForecastTense::hindcast ? "past"
                                                      : "present"}});
  const double probability = std::max(hung, favourite.majority);
  if (tense == ForecastTense::held_now)
    return translate(
        "If the election were held now, {outcome} would be {likelihood, select, certain {all but certain} "
        "very_likely {very likely} likely {likely} probable {more likely than not} other {the likeliest "
        "outcome}}: {chance}",
        {{"outcome", outcome},
         {"likelihood", classify_likelihood(probability)},
         {"chance", localise_probability(probability)}});
  return translate(
      "{outcome} {tense, select, past {was} other {is}} {likelihood, select, certain {all but certain} "
      "very_likely {very likely} likely {likely} probable {more likely than not} other {the likeliest "
      "outcome}}: {chance}",
      {{"outcome", outcome},
       {"tense", tense == ForecastTense::hindcast ? "past" : "present"},
       {"likelihood", classify_likelihood(probability)},
       {"chance", localise_probability(probability)}});
}

std::string format_standfirst(const ElectionDefinition& definition, const Forecast& forecast,
                              ForecastTense tense, bool is_first_place_headlined) {
  const std::vector<std::size_t> order = rank_party_groups(forecast);
  const PartyGroupForecast& leader = forecast.party_groups[order[0]];
  const GroupTotal first = summarise_group_total(definition, leader);
  const GroupTotal second =
      summarise_group_total(definition, forecast.party_groups[order[order.size() > 1 ? 1 : 0]]);
  const std::string_view tense_key = tense == ForecastTense::hindcast ? "past" : "present";
  std::string text = translate(
      "The {tense, select, past {hindcast put} other {forecast puts}} {party} on {count, plural, one {# "
      "{seat}} "
      "other {# {seat_plural}}}{range, select, exact {} other { ({low} to {high} nine times in "
      "ten)}}{second, select, none {} exact { and {rival} on {rival_count}} other { and {rival} on "
      "{rival_count} ({rival_low} to {rival_high})}}.",
      {{"tense", tense_key},
       {"party", first.party},
       {"count", first.median},
       {"seat", get_term(definition, ElectoralTerm::seat)},
       {"range", first.get_range_key()},
       {"low", first.low},
       {"high", first.high},
       {"second", order.size() > 1 ? second.get_range_key() : "none"},
       {"rival", second.party},
       {"rival_count", second.median},
       {"rival_low", second.low},
       {"rival_high", second.high}});
  text += ' ' + translate("{majority_indefinite} {tense, select, past {took} other {takes}} {count, number}.",
                          {{"majority", get_term(definition, ElectoralTerm::majority)},
                           {"tense", tense_key},
                           {"count", definition.get_majority()}});
  if (is_first_place_headlined || compute_hung_probability(forecast) <= kNotableHungProbability) return text;
  return text + ' ' +
         translate("The chance of {party} coming first {tense, select, past {was} other {is}} {chance}.",
                   {{"party", first.party},
                    {"tense", tense_key},
                    {"chance", localise_probability(leader.most_seats)}});
}

std::string format_forecast_inputs(const ForecastInputs& inputs) {
  if (!inputs.latest_poll) {
    return translate(
        "{count, plural, one {# simulation} other {# simulations}} from past results alone: there were no "
        "polls by {day}.",
        {{"count", inputs.simulation_count}, {"day", localise_date(inputs.as_of)}});
  }
  std::string text = translate(
                         "{count, plural, one {# simulation} other {# simulations}} from {polls, plural, one "
                         "{# poll} other {# polls}}.",
                         {{"count", inputs.simulation_count}, {"polls", inputs.poll_count}}) +
                     ' ' + format_latest_poll(inputs);
  if (inputs.seat_estimate_names.empty()) return text;
  return text + ' ' +
         translate("It also uses seat-by-seat estimates from {pollsters}.",
                   {{"pollsters", localise_list(inputs.seat_estimate_names)}});
}

std::string format_condition_summary(const msg::Condition& condition, std::size_t district_count,
                                     std::size_t pin_count) {
  std::string text;
  if (condition.declared > 0)
    text = translate("{count, number} of {total, number} declared.",
                     {{"count", condition.declared}, {"total", district_count}});
  if (condition.counting > 0) text += (text.empty() ? "" : " ") + format_counting_summary(condition);
  if (!condition.chance) return text;
  if (!text.empty()) text += ' ';
  const std::string chance =
      *condition.chance < 0.01 ? localise_one_in(*condition.chance) : localise_probability(*condition.chance);
  text += translate(
      "{count, plural, one {This pin has} other {These # pins together have}} a chance of {chance}.",
      {{"count", pin_count}, {"chance", chance}});
  const long long sample = std::llround(condition.effective_sample);
  return text + ' ' +
         (condition.effective_sample < kSmallEffectiveSample
              ? translate("The figures rest on the equivalent of only {count, plural, one {# simulation} "
                          "other {# simulations}}, so treat them as rough.",
                          {{"count", sample}})
              : translate("The figures rest on the equivalent of {count, plural, one {# simulation} other {# "
                          "simulations}}.",
                          {{"count", sample}}));
}

}  // namespace hustings
