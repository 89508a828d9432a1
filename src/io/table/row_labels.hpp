#pragma once

// Labels of rows and columns that are not a candidate's, in English, German, French, Spanish and Norwegian.

#include <string_view>

#include "io/table/table.hpp"

namespace hustings {

/// Whether `label` counts ballots or voters and nobody's votes: "Total votes", "Rejected", "None of the
/// above".
bool is_summary_label(std::string_view label);
/// As is_summary_label, for a heading, which may have any other words.
bool is_summary_heading(std::string_view heading);
/// Whether `label` starts or ends with a word such as "Total".
bool is_total_label(std::string_view label);
/// Whether `name` is one person's, and not missing, "Others" or "Write-in".
bool is_personal_name(std::string_view name);

/// Whether any cell of the row is a summary label, such as "Rejected" under a heading "Vote category".
bool has_summary_cell(const CellTable& table, std::size_t row);

}  // namespace hustings
