#pragma once

#include "io/format/manifest.hpp"

namespace hustings {

/// Applies `entry.splits` to `result`, on both ballots. A new party takes its fraction only in the districts
/// where it has a candidate, if candidates are listed. Throws an InputError for an unknown party id, or for
/// fractions of one party that are negative or add up to more than 1.
void apply_party_splits(const TableEntry& entry, const ElectionDefinition& definition,
                        ElectionResult& result);

}  // namespace hustings
