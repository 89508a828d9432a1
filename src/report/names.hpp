#pragma once

// Parties and blocs as a sentence refers to them.

#include <string>

#include "election/election.hpp"
#include "i18n/noun.hpp"
#include "simulate/forecast.hpp"

namespace hustings {

/// "a Blue majority", but "a majority for the Blues", in the active locale and the election's own terms.
Noun get_majority_noun(const ElectionDefinition& definition, const Bloc& side);

/// A party as a bloc of one.
Bloc make_single_party_bloc(const ElectionDefinition& definition, PartyIndex party);
/// The bloc that `group` is, or its one party.
Bloc get_party_group(const ElectionDefinition& definition, const PartyGroupForecast& group);

}  // namespace hustings
