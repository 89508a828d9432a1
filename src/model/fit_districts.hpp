#pragma once

// Fitting the district model on elections with results, each given its true vote in each area.

#include "model/parameters.hpp"

namespace hustings {

/// The parameters for a country that has no data, pooled over the countries of `elections`. With no election
/// it returns the priors. `others` supplies the vote and flow parameters.
DistrictParameters fit_district_parameters(std::span<const Election* const> elections,
                                           const Parameters& others, std::size_t threads = 1);

/// The parameters for `family`: `others.seats`, which must come from fit_district_parameters, updated with
/// `elections` of the same country.
DistrictParameters fit_family_parameters(std::string_view family, std::span<const Election* const> elections,
                                         const Parameters& others, std::size_t threads = 1);

/// The last election before `definition`, as an election to fit on. Empty unless `definition` has two earlier
/// results and the later one has a date.
std::optional<Election> make_previous_election(const ElectionDefinition& definition);

}  // namespace hustings
