#include "report/list_wording.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/sort_indices.hpp"
#include "base/text.hpp"
#include "i18n/formats.hpp"
#include "i18n/message.hpp"
#include "messages/list_system.hpp"
#include "report/names.hpp"
#include "report/words.hpp"
#include "simulate/coalitions.hpp"
#include "simulate/outcomes.hpp"

namespace hustings {
namespace {

const PlausibleCoalition* find_headline_coalition(const ListForecast& lists) {
  const PlausibleCoalition* chosen = nullptr;
  for (const PlausibleCoalition& coalition : lists.coalitions) {
    const PartyGroupForecast& group = coalition.together;
    if (!coalition.named || group.majority < kMinMajorityProbability) continue;
    if (chosen == nullptr || (group.majority > 0.5 && group.parties.size() < chosen->together.parties.size()))
      chosen = &coalition;
  }
  return chosen;
}

std::string get_method_name(const ApportionmentRule& rule) {
  switch (rule.method) {
    case ApportionmentMethod::dhondt:
      return translate("the D’Hondt method");
    case ApportionmentMethod::sainte_lague:
      return translate("the Sainte-Laguë method");
    case ApportionmentMethod::hare:
      return translate("the Hare quota");
    case ApportionmentMethod::droop:
      break;
  }
  return translate("the Droop quota");
}

std::string describe_list_rules(const ListSystem& system) {
  constexpr std::array<std::string_view, 3> kLevelKeys = {"district", "region", "nation"};
  const ListAllocation& rules = *system.definition.system.lists;
  std::string text = translate(
      "Seats are shared{level, select, region { in each region} nation { nationally} other {}} by {method}.",
      {{"level",
        rules.compensation ? "district" : kLevelKeys[static_cast<std::size_t>(system.areas.front().level)]},
       {"method", get_method_name(rules.rule)}});
  if (rules.rule.first_divisor != 1)
    text += ' ' + translate("The first divisor is {divisor}.",
                            {{"divisor", localise_number(rules.rule.first_divisor, 2)}});
  if (rules.national_threshold > 0)
    text += ' ' + translate("The national threshold is {share}.",
                            {{"share", localise_threshold(rules.national_threshold)}});
  if (rules.district_threshold > 0)
    text += ' ' + translate("The local threshold is {share}.",
                            {{"share", localise_threshold(rules.district_threshold)}});
  if (rules.national_threshold == 0 && rules.district_threshold == 0)
    text += ' ' + translate("There is no threshold.");
  return text;
}

/// Whether the headline is the same as in an election without lists.
bool has_party_headline(const Forecast& forecast, ForecastTense tense) {
  return forecast.party_groups[rank_party_groups(forecast).front()].majority > 0.5 ||
         tense == ForecastTense::declared;
}

}  // namespace

bool has_first_place_headline(const Forecast& forecast, const ListForecast& lists, ForecastTense tense) {
  return !has_party_headline(forecast, tense) && find_headline_coalition(lists) == nullptr;
}

std::string format_list_headline(const ElectionDefinition& definition, const Forecast& forecast,
                                 const ListForecast& lists, ForecastTense tense) {
  const PartyGroupForecast& leader = forecast.party_groups[rank_party_groups(forecast).front()];
  if (has_party_headline(forecast, tense)) return format_forecast_headline(definition, forecast, tense);
  const PlausibleCoalition* coalition = find_headline_coalition(lists);
  const Bloc side =
      coalition != nullptr ? definition.coalitions[*coalition->named] : get_party_group(definition, leader);
  return translate(
      "{tense, select, held_now {If the election were held now, the} other {The}} chance of {outcome, "
      "select, "
      "majority {a majority} other {the most seats}} for {party} {tense, select, past {was} held_now {would "
      "be} "
      "other {is}} {chance}",
      {{"tense", tense == ForecastTense::hindcast   ? "past"
                 : tense == ForecastTense::held_now ? "held_now"
                                                    : "present"},
       {"outcome", coalition != nullptr ? "majority" : "most_seats"},
       {"party", get_noun(definition, side)},
       {"chance",
        localise_probability(coalition != nullptr ? coalition->together.majority : leader.most_seats)}});
}

Bloc name_party_combination(const ElectionDefinition& definition, std::span<const PartyIndex> parties) {
  Bloc combination{.parties = {parties.begin(), parties.end()}};
  for (const PartyIndex index : parties) {
    const Party& party = definition.parties[index];
    const auto bloc = definition.find_bloc_index(index);
    if (bloc && definition.blocs[*bloc].parties.front() != index) continue;
    const bool is_first = combination.id.empty();
    combination.id += concat(is_first ? "" : "+", bloc ? definition.blocs[*bloc].id : party.id);
    combination.name +=
        concat(is_first ? "" : " + ", bloc ? get_local_name(definition, definition.blocs[*bloc])
                                           : get_word(definition, party.id, "short_name", party.short_name));
  }
  return combination;
}

std::string describe_system_change(const ListSystem& system, bool has_changed_rules) {
  const ElectionDefinition& definition = system.definition;
  std::string text = has_changed_rules ? describe_list_rules(system) : "";
  for (PartyIndex list; list < system.lists.size(); ++list) {
    std::vector<std::string> names = {get_local_name(definition, definition.parties[list])};
    for (PartyIndex party; party < system.lists.size(); ++party) {
      if (party != list && system.lists[party] == list)
        names.push_back(get_local_name(definition, definition.parties[party]));
    }
    if (names.size() == 1) continue;
    text +=
        (text.empty() ? "" : " ") + translate("{parties} stand as one list, shown as {name}.",
                                              {{"parties", localise_list(names)}, {"name", names.front()}});
  }
  return text;
}

std::string format_seat_split(const ElectionDefinition& definition, DistrictIndex district,
                              std::span<const int> seats) {
  std::vector<std::string> parts;
  for (const std::size_t index :
       sort_indices_by(seats.size(), [&](std::size_t party) { return -seats[party]; })) {
    const Party& party = definition.parties[index];
    if (seats[index] > 0)
      parts.push_back(
          concat(get_word(definition, party.id, "short_name", party.short_name), ' ', seats[index]));
  }
  return translate("The likeliest seats in {name}: {parties}",
                   {{"name", definition.districts[district].name}, {"parties", localise_list(parts)}});
}

std::string format_last_seat_finding(const ElectionDefinition& definition, PartyIndex winner,
                                     PartyIndex runner_up, double probability, double margin,
                                     std::optional<double> vote_count) {
  // A simulated margin is good to two significant figures.
  const double votes = std::max(1.0, margin * vote_count.value_or(0));
  const double unit = std::pow(10, std::max(0.0, std::floor(std::log10(votes)) - 1));
  return translate(
      "The last seat most often goes to {party}, with {rival} next: {chance}. The typical margin is {unit, "
      "select, "
      "votes {{count, plural, one {# vote} other {# votes}}} other {{share} of the vote}}.",
      {{"party", get_noun(definition, definition.parties[winner])},
       {"rival", get_noun(definition, definition.parties[runner_up])},
       {"chance", localise_probability(probability)},
       {"unit", vote_count ? "votes" : "share"},
       {"count", std::round(votes / unit) * unit},
       {"share", localise_percent(margin)}});
}

}  // namespace hustings
