#pragma once

#include "base/user_file.hpp"
#include "io/table/diagnostics.hpp"
#include "io/table/name_index.hpp"

namespace hustings {

/// Gives the contest's seats their cells in a HexJSON file.
void read_hexes(const UserFile& file, const NameIndex& names, ElectionDefinition& contest,
                Diagnostics& problems);
/// The seats' boundaries in a GeoJSON file, projected so that the longer side is a few thousand units.
/// Sets `projection_values` as Election::outline_projection describes.
std::vector<Outline> read_outlines(const UserFile& file, const NameIndex& names, Diagnostics& problems,
                                   std::vector<double>& projection_values);

}  // namespace hustings
