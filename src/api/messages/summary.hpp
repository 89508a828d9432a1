#pragma once

#include "messages/common.hpp"

namespace hustings::msg {

struct SummaryLabelsReply {
  std::string majority;       ///< such as "A majority takes 326 of the 650 seats"
  std::string all_districts;  ///< such as "All 650 seats"
  std::string district;       ///< such as "Seat"
  HUSTINGS_FIELDS(majority, all_districts, district)
};

/// The labels of a published summary that use the election's own terms.
struct SummaryLabelsRequest {
  static constexpr std::string_view kOp = "summary-labels";
  using Reply = SummaryLabelsReply;
  std::string election;
  HUSTINGS_FIELDS(election)
};

}  // namespace hustings::msg
