#include "report/night.hpp"

#include <algorithm>
#include <cmath>

#include "i18n/formats.hpp"
#include "i18n/message.hpp"
#include "report/words.hpp"

namespace hustings {

std::string format_count_headline(const ElectionDefinition& definition, DistrictIndex district,
                                  const msg::SeatCount& count, double probability) {
  const Noun party = get_noun(definition, *std::ranges::find(definition.parties, count.party, &Party::id));
  const std::string& name = definition.districts[district].name;
  const std::string chance = localise_probability(probability);
  const std::string counted = localise_percent(std::clamp(count.counted, 0.01, 0.99), 0);
  const MessageArguments arguments = {
      {"district", name}, {"party", party}, {"chance", chance}, {"counted", counted}};
  if (count.state == msg::CountState::projected) {
    return count.counted == 1 ? translate(
                                    "{district}: {party} {party_number, select, plural {are} other {is}} "
                                    "projected to win, with every first preference counted",
                                    arguments)
                              : translate(
                                    "{district}: {party} {party_number, select, plural {are} other {is}} "
                                    "projected to win, with about {counted} counted",
                                    arguments);
  }
  return count.counted == 1 ? translate(
                                  "{district}: {party} {party_number, select, plural {lead} other {leads}} "
                                  "with preferences still to count, and the chance of winning is {chance}",
                                  arguments)
                            : translate(
                                  "{district}: {party} {party_number, select, plural {lead} other {leads}} "
                                  "with about {counted} counted, and the chance of winning is {chance}",
                                  arguments);
}

std::string format_counting_summary(const msg::Condition& condition) {
  if (condition.declared > 0)
    return translate("{count, plural, one {# more is} other {# more are}} being counted.",
                     {{"count", condition.counting}});
  return translate("None has declared, and {count, plural, one {# is} other {# are}} being counted.",
                   {{"count", condition.counting}});
}

std::string format_path_finding(const ElectionDefinition& definition, const Bloc& side,
                                DistrictIndex district, double lead) {
  const Noun party = get_noun(definition, side);
  const std::string points = localise_number(100 * std::abs(lead), 1);
  const MessageArguments arguments = {
      {"party", party}, {"district", definition.districts[district].name}, {"points", points}};
  return lead < 0 ? translate(
                        "The path to a majority for {party} ends at {district}, where the forecast has "
                        "{party_number, select, plural {them} other {it}} {points} points behind",
                        arguments)
                  : translate(
                        "The path to a majority for {party} ends at {district}, where the forecast has "
                        "{party_number, select, plural {them} other {it}} {points} points ahead",
                        arguments);
}

std::string format_no_path_finding(const ElectionDefinition& definition, const Bloc& side,
                                   int contested_seats) {
  return translate(
      "There is no path to a majority for {party}: {party_number, select, plural {their} other {its}} "
      "candidates contest only {count, plural, one {# {seat}} other {# {seat_plural}}}",
      {{"party", get_noun(definition, side)},
       {"count", contested_seats},
       {"seat", get_term(definition, ElectoralTerm::seat)}});
}

std::string format_coalition_finding(const ElectionDefinition& definition, const Bloc& coalition,
                                     double probability) {
  return translate(
      "The chance of a working majority for {party} is {chance}",
      {{"party", get_noun(definition, coalition)}, {"chance", localise_probability(probability)}});
}

}  // namespace hustings
