#pragma once

// An election's names and terms in the active locale.

#include "election/election.hpp"
#include "i18n/noun.hpp"

namespace hustings {

/// The entry for `key` in the election's words for the active locale; empty if there is none.
WordForms get_word_forms(const ElectionDefinition& definition, const std::string& key);
/// The `form` of the entry for `key`, or `default_text`.
std::string get_word(const ElectionDefinition& definition, const std::string& key, const std::string& form,
                     const std::string& default_text);

/// The terms that the election replaces, among them its `unit`.
WordTable get_election_terms(const ElectionDefinition& definition);
inline Noun get_term(const ElectionDefinition& definition, ElectoralTerm term) {
  return get_term(get_election_terms(definition), term);
}

inline std::string get_election_name(const ElectionDefinition& definition) {
  return get_word(definition, "election", "name", definition.name);
}

/// `side` is a Party or a Bloc.
template <class Side>
Noun get_noun(const ElectionDefinition& definition, const Side& side) {
  return make_party_noun(side.name, side.noun, get_word_forms(definition, side.id));
}

/// `item` is a Party, a Bloc or a Region.
template <class Item>
std::string get_local_name(const ElectionDefinition& definition, const Item& item) {
  return get_word(definition, item.id, "name", item.name);
}

}  // namespace hustings
