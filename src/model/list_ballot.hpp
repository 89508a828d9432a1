#pragma once

// The second ballot of a mixed-member system, as one extra district for each region. The district model then
// swings both ballots together and gives them shared errors. districts/ticket_splitting.hpp sets the gap
// between them.

#include "shares/share_distribution.hpp"

namespace hustings {

/// Throws an InputError if `definition` has party lists, but no earlier list votes to swing from, or is
/// too large to be forecast.
void check_list_forecast_inputs(const ElectionDefinition& definition);

/// Returns `snapshot` with the list districts appended in region order. They outweigh the real districts, so
/// the national vote is the list vote, which polls measure.
ElectionSnapshot append_list_districts(const ElectionSnapshot& snapshot);
/// Returns `snapshot` with the list districts alone, and without polls of single districts.
ElectionSnapshot select_list_districts(const ElectionSnapshot& snapshot);
/// Returns `result` with a district for each region's list votes, to match append_list_districts.
ElectionResult append_list_results(ElectionResult result);

}  // namespace hustings
