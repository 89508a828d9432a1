#pragma once

// The effect of changes since the last election on who holds each district and who defends it.

#include <span>

#include "election/election.hpp"

namespace hustings {

/// Returns `definition` with its candidates amended by `changes`, which are in date order: the sitting member
/// stands for their current party unless they are retiring. A district whose candidates already record a
/// defection or a by-election, or include no incumbent, has a final list, and only gains leadership flags.
ElectionDefinition apply_member_changes(ElectionDefinition definition,
                                        std::span<const MemberChange* const> changes);

/// Returns the party of the sitting member on the snapshot's date, or else the last winner, real or notional.
std::optional<PartyIndex> find_holder(const ElectionSnapshot& snapshot, DistrictIndex district);

}  // namespace hustings
