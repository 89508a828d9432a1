#pragma once

// The district or regions that each poll of a table covers.

#include "io/import/poll_rows.hpp"

namespace hustings {

/// Sets the area of `read.poll`, or `read.unknown_area` if its row's label matches none.
void read_poll_area(const Sheet& sheet, const Election& election, PollRow& read);

/// Reports and removes the polls of unknown areas, and returns their number. In a table with no national
/// polls otherwise, an unknown area that most polls share is the country's name.
std::size_t remove_unknown_areas(Sheet& sheet, const Election& election, std::vector<PollRow>& rows);

/// Reports a table with no column of areas most of whose polls give a region's own party more than all of
/// that region's votes. It is an error if `is_import`, and otherwise a warning, since a stored election must
/// open.
void check_national_polls(Sheet& sheet, std::span<const Poll> polls, bool is_import);

}  // namespace hustings
