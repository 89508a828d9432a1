#include "report/names.hpp"

#include "base/text.hpp"
#include "i18n/message.hpp"
#include "report/words.hpp"

namespace hustings {

Noun get_majority_noun(const ElectionDefinition& definition, const Bloc& side) {
  const Noun party = get_noun(definition, side);
  const Noun majority = get_term(definition, ElectoralTerm::majority);
  const bool is_attributive = party.forms.contains("indefinite") && !side.name.ends_with('s');
  const std::string phrase =
      is_attributive ? concat(party.get_form("indefinite"), ' ', majority.text)
                     : translate("{majority} for {party}",
                                 {{"majority", majority.get_form("indefinite")}, {"party", party}});
  return {phrase, {}};
}

Bloc make_single_party_bloc(const ElectionDefinition& definition, PartyIndex party) {
  const Party& it = definition.parties[party];
  return {it.id, it.name, {party}, it.noun};
}

Bloc get_party_group(const ElectionDefinition& definition, const PartyGroupForecast& group) {
  const auto bloc = definition.find_bloc_index(group.parties.front());
  return bloc ? definition.blocs[*bloc] : make_single_party_bloc(definition, group.parties.front());
}

}  // namespace hustings
