#pragma once

#include "io/table/sheet.hpp"

namespace hustings {

/// Gives a new election's `parties` the other names that `sheet`, its last result, shows for them.
void infer_party_aliases(const Sheet& sheet, std::vector<Party>& parties);

}  // namespace hustings
