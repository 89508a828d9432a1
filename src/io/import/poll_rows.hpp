#pragma once

// The rows of a table of polls, read one by one. A row that cannot be trusted is named and left out.

#include "io/table/sheet.hpp"

namespace hustings {

struct PollRow {
  Poll poll;
  std::size_t row = 0;
  bool has_year = true;
  std::string unknown_area;
};

/// `latest` is the last day on which a poll could have ended.
std::vector<PollRow> read_poll_rows(Sheet& sheet, const Election& election, Date latest);

}  // namespace hustings
