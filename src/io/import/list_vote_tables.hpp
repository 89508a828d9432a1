#pragma once

#include "io/table/sheet.hpp"

namespace hustings {

/// Adds the rows of a `list_votes` table, which name a seat or a region, to the regions of `result`.
void read_list_votes(Sheet& sheet, const ElectionDefinition& definition, ElectionResult& result);

/// By region: the votes of a live `list_votes` table, and how far they are counted.
std::vector<DistrictResult> read_live_list_votes(Sheet& sheet, const ElectionDefinition& definition);

/// Whether `definition` has two ballots and `file` is named for the second, or has a column of regions but
/// none of districts.
bool is_list_vote_table(const UserFile& file, const ElectionDefinition& definition);

}  // namespace hustings
