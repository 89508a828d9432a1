#pragma once

#include "base/user_file.hpp"
#include "messages/common.hpp"

namespace hustings::msg {

struct ClassifyScoredReply {
  std::vector<std::string> kinds;  ///< for each file: "rival", "odds" or "result"
  HUSTINGS_FIELDS(kinds)
};

/// Says which of some tables that are to be scored are forecasts, odds and results. They may be about any
/// election.
struct ClassifyScoredRequest {
  static constexpr std::string_view kOp = "classify-scored";
  using Reply = ClassifyScoredReply;
  std::string election;  ///< an open election, whose parties the tables may name
  std::vector<UserFile> files;
  bool has_forecast = false;  ///< a forecast was given earlier
  HUSTINGS_FIELDS(election, files, has_forecast)
};

}  // namespace hustings::msg
