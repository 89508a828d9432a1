#pragma once

// Tables of what is known about each seat before the vote.

#include "io/import/party_rows.hpp"

namespace hustings {

/// Makes the contest's seats. Regions are added as they are met if `add_regions`.
void read_districts(Sheet& sheet, ElectionDefinition& contest, bool add_regions);
void read_traits(Sheet& sheet, ElectionDefinition& contest);

}  // namespace hustings
