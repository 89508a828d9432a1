#pragma once

#include "messages/scenario.hpp"

namespace hustings::msg {

struct HorizonsReply {
  PartyValues polling;  ///< the trend's latest shares; a scenario with these as its polls changes nothing
  /// A heading for the long-range forecast, and sentences on why it differs from that for an election held
  /// now. Both are empty if the election has been called.
  std::string title;
  std::string reason;
  HUSTINGS_FIELDS(polling, title, reason)
};

/// Compares the polls, the vote if the election were held now, and the vote on election day. It runs no
/// simulations, and ignores the setup's scenario and `held_today`.
struct HorizonsRequest {
  static constexpr std::string_view kOp = "horizons";
  using Reply = HorizonsReply;
  Setup setup;
  HUSTINGS_FIELDS(setup)
};

}  // namespace hustings::msg
