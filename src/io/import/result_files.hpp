#pragma once

// Which election each imported table of results belongs to.

#include "io/import/election_import.hpp"

namespace hustings {

/// Sets `draft.is_supplement`, and makes the votes of a table that is named as a count of the last two
/// candidates its `final` votes. Requires `draft.kinds`.
void find_supplementary_results(ElectionImportOptions& draft);

/// The files' indices. Earlier results with a later year in their names come first, and supplements last.
std::vector<std::size_t> order_files_by_recency(const ElectionImportOptions& draft);

/// Returns the name of the earlier result that `file`, a supplement or a table of list votes, belongs to: the
/// one with the same year in its file's name, or else the latest. Returns nothing if that year is the
/// election's own result's.
std::optional<std::string> find_main_result_name(const ElectionImportOptions& draft, const UserFile& file);

/// The error for a `file` that is not the result of `definition`, as `evidence` shows.
std::string describe_earlier_result(const UserFile& file, std::string_view evidence,
                                    const ElectionDefinition& definition);

/// Whether the election's own result has the votes of an earlier one in nine tenths of its districts.
bool repeats_earlier_result(const Election& election);

/// Throws an InputError if the years in the name or the columns of `file` show that it is of an earlier
/// election than `definition`.
void check_result_year(const UserFile& file, const ElectionDefinition& definition);

/// Warns if no year shows that the file at `last_index` is later than another earlier result.
void warn_of_unordered_results(const ElectionImportOptions& draft, std::size_t last_index,
                               Diagnostics& problems);

}  // namespace hustings
