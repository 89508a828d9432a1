#pragma once

// Loads an election from its directory.

#include <functional>

#include "io/format/manifest.hpp"
#include "io/table/sheet.hpp"

namespace hustings {

/// Shown each table once it has been read, or once reading it has failed.
using SheetObserver = std::function<void(const Sheet&)>;

/// Reads the tables into the election, which may be whole already. Empty if `problems` then has an error.
std::optional<Election> load_tables(Manifest manifest, std::span<const UserFile> files, Diagnostics& problems,
                                    const SheetObserver& observer = {});

/// `files` holds election.json and what it names. Empty if `problems` then has an error.
std::optional<Election> load_election_directory(std::span<const UserFile> files, Diagnostics& problems);

}  // namespace hustings
