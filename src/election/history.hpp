#pragma once

#include "election/poll.hpp"

namespace hustings {

/// Who holds power as an election is called.
struct Government {
  std::vector<PartyIndex> parties;  ///< the leading party first
  std::optional<Date> since;
  std::vector<PartyIndex> federal;  ///< for a state election, who governs nationally
  bool operator==(const Government&) const = default;
};

/// An earlier election as national totals, in the parties of the election that holds it.
struct PastElection {
  std::string name;
  /// Empty for this legislature. Other legislatures' elections help to fit, and give no prior.
  std::string other_legislature;
  Date date;
  std::optional<Date> called;  ///< when the campaign began
  Government government;
  PartialShares shares;  ///< of the vote in the polled regions
  std::optional<double> two_party;
  std::vector<Poll> polls;  ///< national ones since the election before, by end date; a lean pack has none
  bool operator==(const PastElection&) const = default;
};

}  // namespace hustings
