#pragma once

#include "election/election.hpp"

namespace hustings {

/// A district that a party has left to a partner.
struct CededDistrict {
  DistrictIndex district;
  PartyIndex party;    ///< had votes there last time, and has no candidate
  PartyIndex partner;  ///< has a candidate
};

/// Finds the electoral pacts that the candidates show. Two parties are partners if they mostly opposed each
/// other last time, hardly do now, and have each left districts to the other. If several partners stand in a
/// district, the first takes it.
std::vector<CededDistrict> list_ceded_districts(const ElectionDefinition& definition);

}  // namespace hustings
