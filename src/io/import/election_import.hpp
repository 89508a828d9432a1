#pragma once

// An election made from loose tables, or one that has had tables added to it.

#include "io/import/table_loader.hpp"

namespace hustings {

struct ElectionImportOptions {
  std::optional<Election> base;  ///< empty to start afresh, with the settings below
  std::string name;
  std::optional<Date> date;  ///< assumed, if it is not given
  std::optional<Date> last_date;
  ElectoralSystem system;
  std::vector<UserFile> files;
  std::vector<std::optional<TableKind>> kinds;  ///< one for each file; the empty ones are filled in
  /// Filled in for each file: whether it adds the final count to a result in another file.
  std::vector<bool> is_supplement;
};

/// If the system has a two-party vote, makes the first parties into blocs until there are two.
void add_default_blocs(ElectionDefinition& definition);

/// Empty if `problems` then has an error. A new election's parties are those that won a seat or a hundredth
/// of the vote last time, and any more in the polls.
std::optional<Election> import_election(ElectionImportOptions& draft, Diagnostics& problems,
                                        const SheetObserver& observer);

}  // namespace hustings
