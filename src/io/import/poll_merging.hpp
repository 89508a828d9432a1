#pragma once

// How a table of polls combines with the tables before it.

#include "base/function_ref.hpp"
#include "io/format/manifest.hpp"
#include "io/table/name_index.hpp"

namespace hustings {

/// Equal for two versions or questions of one survey, whose shares or sample sizes may differ.
std::string make_survey_key(const Poll& poll);

/// Blanks each row of `file` whose poll ends on or before `after`, so that it causes no warning and the other
/// rows keep their numbers. Returns whether any poll remains.
bool blank_polls_through(Date after, UserFile& file, NameIndex& names);

/// Calls `read_table`, which appends one table's polls to `election.polls`, and applies the `supersedes`,
/// `after` and `pollsters` fields of its `entry`.
void merge_poll_table(const TableEntry& entry, Election& election, FunctionRef<void()> read_table);

}  // namespace hustings
