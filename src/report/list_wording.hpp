#pragma once

// The sentences of a forecast with party lists.

#include "count/lists/list_system.hpp"
#include "report/forecast.hpp"
#include "simulate/list_forecast.hpp"

namespace hustings {

/// Leads with a majority if one party group is likely to have one. Otherwise it leads with the smallest named
/// coalition that is, or the likeliest, and failing that with who will have the most seats.
std::string format_list_headline(const ElectionDefinition& definition, const Forecast& forecast,
                                 const ListForecast& lists, ForecastTense tense);

/// Whether that headline gives the chance of the most seats.
bool has_first_place_headline(const Forecast& forecast, const ListForecast& lists, ForecastTense tense);

/// `parties` as a bloc named after its blocs and parties, such as "Red + Green".
Bloc name_party_combination(const ElectionDefinition& definition, std::span<const PartyIndex> parties);

/// Describes the joint lists of `system` and, if `has_changed_rules`, its rules. Empty if there is neither.
std::string describe_system_change(const ListSystem& system, bool has_changed_rules);

/// `seats` is by party.
std::string format_seat_split(const ElectionDefinition& definition, DistrictIndex district,
                              std::span<const int> seats);

/// `margin` is a typical fraction of the district's `vote_count`, if that is known.
std::string format_last_seat_finding(const ElectionDefinition& definition, PartyIndex winner,
                                     PartyIndex runner_up, double probability, double margin,
                                     std::optional<double> vote_count);

}  // namespace hustings
