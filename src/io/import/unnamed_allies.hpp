#pragma once

#include "io/table/sheet.hpp"

namespace hustings {

/// The least last share at which a party's absence from polls needs explaining.
inline constexpr double kMinMajorPartyShare = 0.15;

/// Adds an error for each column of polls that seems to include some of the `absent` parties, such as "Red+",
/// unless an option gives its parties. `last_shares` are by party.
void report_unnamed_allies(Sheet& sheet, std::span<const double> last_shares,
                           std::span<const PartyIndex> absent);

}  // namespace hustings
