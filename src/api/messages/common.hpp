#pragma once

// The engine's messages. A request travels as {"op", "args", "report"} and its response as
// {"value", "report", "warnings"} or {"code", "error"} (api/error_code.hpp). Each request names its op and
// its Reply. Shares and
// probabilities are fractions of 1, and lists of parties and seats are in the election's own order.

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/date.hpp"
#include "base/fields.hpp"

namespace hustings::msg {

/// By party id.
using PartyValues = std::map<std::string, double>;

struct Range {
  double mean = 0;
  double p05 = 0;
  double p25 = 0;
  double p50 = 0;
  double p75 = 0;
  double p95 = 0;
  HUSTINGS_FIELDS(mean, p05, p25, p50, p75, p95)
};

struct EmptyReply {
  HUSTINGS_FIELDS()
};

}  // namespace hustings::msg
