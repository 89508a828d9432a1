#pragma once

// Reduces a table of results to the rows that hold candidates' votes in one election.

#include "io/import/party_rows.hpp"

namespace hustings {

/// Clears the district of every other row. Throws if the table holds several elections. It needs no parties,
/// so it can precede their discovery, and a second call changes nothing.
void select_result_rows(Sheet& sheet, RowDistricts& districts);

/// The order of a stage such as "general" or "run-off": 0 for a primary, and empty if it is unknown.
std::optional<int> parse_stage(std::string_view label);

/// Replaces a rare label that extends a major party's name, and never opposes that party, by the party's
/// label.
void merge_party_variants(Sheet& sheet, const RowDistricts& districts);
/// Replaces an unknown label of at least `min_row_count` rows that contains the name of a national party, as
/// "Northern Red Party" does, and never opposes it. The table has a row for each candidate.
void match_extended_party_names(Sheet& sheet, const RowDistricts& districts, std::size_t min_row_count);
/// Replaces an unknown label of at least `min_row_count` rows that abbreviates or expands a party which the
/// table otherwise lacks.
void match_absent_parties(Sheet& sheet, const RowDistricts& districts, std::size_t min_row_count);

/// In an election with no party for others, leaves out each unknown label that is always far behind the
/// leader.
void remove_minor_unknown_rows(Sheet& sheet, RowDistricts& districts);

}  // namespace hustings
