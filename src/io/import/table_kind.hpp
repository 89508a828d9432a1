#pragma once

#include "base/user_file.hpp"
#include "election/election.hpp"
#include "io/table/column_roles.hpp"

namespace hustings {

/// What a file most likely is, from its headings, its values and last its name. `contest` supplies the
/// parties, if any are known yet. With `starting`, the election is being made, so results are earlier ones.
TableKind infer_table_kind(const UserFile& file, const ElectionDefinition& contest, bool starting);

/// Changes to by-elections each of `kinds` that is not `given`, and is an earlier result with dates and at
/// most a quarter of another's districts.
void find_byelections_by_size(std::span<const UserFile> files,
                              std::span<const std::optional<TableKind>> given,
                              std::span<std::optional<TableKind>> kinds);

/// Whether two or more columns with unknown headings hold numbers large enough to be votes.
bool has_party_vote_columns(const UserFile& file);

}  // namespace hustings
