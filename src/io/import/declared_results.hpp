#pragma once

// A live table of results, which may be incomplete, corrected by appended rows, or partly written.

#include "base/user_file.hpp"
#include "election/election.hpp"

namespace hustings {

/// A row with an error. Its district has no result until the row is corrected.
struct HeldBackRow {
  std::optional<DistrictIndex> district;  ///< empty if the row names no known district
  int row_number = 0;
  std::string text;
};

struct DeclaredResults {
  ElectionResult result;  ///< with a winner only where the table names one
  std::vector<HeldBackRow> held_back;
};

/// A later row for the same district and candidate replaces the earlier one. Throws only for an error in the
/// table as a whole.
DeclaredResults read_declared_results(const UserFile& file, const ElectionDefinition& definition,
                                      std::vector<std::string>& warnings);

}  // namespace hustings
