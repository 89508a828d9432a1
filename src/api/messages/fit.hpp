#pragma once

#include "messages/common.hpp"

namespace hustings::msg {

struct FitReply {
  std::string parameters;  ///< the text of parameters.json
  std::vector<std::string> fitted_on;
  std::string summary;  ///< a text table of the main estimates
  HUSTINGS_FIELDS(parameters, fitted_on, summary)
};

/// Estimates an election's parameters from its history, and from those of the open elections `from`
/// that were held before it. With an empty `election`, estimates the defaults.
struct FitRequest {
  static constexpr std::string_view kOp = "fit";
  using Reply = FitReply;
  std::string election;
  std::vector<std::string> from;
  int threads = 1;
  std::optional<Date> before;  ///< for the defaults: only elections before this day are used
  HUSTINGS_FIELDS(election, from, threads, before)
};

}  // namespace hustings::msg
