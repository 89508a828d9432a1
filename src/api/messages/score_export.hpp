#pragma once

// The simulations package: every draw and probability of a forecast, as CSV.

#include "messages/scenario.hpp"

namespace hustings::msg {

struct ExportReply {
  std::vector<std::string> files;  ///< all that the package holds
  std::string text;
  std::optional<int> next;  ///< where the file's next slice begins; empty at its end
  HUSTINGS_FIELDS(files, text, next)
};

/// One slice of one file, a few megabytes at most. With no `file`, only the list of them.
struct ExportRequest {
  static constexpr std::string_view kOp = "export";
  using Reply = ExportReply;
  Setup setup;
  std::string file;
  int from = 0;
  bool seat_votes = false;  ///< the package includes seat_votes.csv
  HUSTINGS_FIELDS(setup, file, from, seat_votes)
};

}  // namespace hustings::msg
