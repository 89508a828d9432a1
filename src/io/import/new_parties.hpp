#pragma once

// Ids and colours for parties that tables name and no manifest defines.

#include <vector>

#include "election/party.hpp"

namespace hustings {

/// Appends a party with an id made from `name`, unless `name` means others or independents and they exist.
void add_named_party(std::vector<Party>& parties, const std::string& name);
/// Gives each party that lacks a colour one that no other has, while any remain.
void assign_party_colours(std::vector<Party>& parties);

}  // namespace hustings
