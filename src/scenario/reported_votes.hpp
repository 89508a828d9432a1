#pragma once

// Matches the votes in a district's report to the model's candidates.

#include "scenario/count_progress.hpp"

namespace hustings {

/// The party whose candidates in `district` take the votes reported for `party`.
PartyIndex find_listed_party(const ElectionDefinition& definition, DistrictIndex district, PartyIndex party);

/// The indices in the district of a party's standing candidates, in descending order of `shares`.
std::vector<std::size_t> rank_party_candidates(const CandidateTable& table, DistrictIndex district,
                                               PartyIndex party, std::span<const double> shares);

/// By index in the district. A party's total is divided between its candidates if they are not listed
/// separately.
PartialShares assign_votes(const ShareDistribution& model, const Declaration& declaration);

}  // namespace hustings
