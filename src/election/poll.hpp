#pragma once

#include "base/date.hpp"
#include "election/district.hpp"

namespace hustings {

struct Poll {
  std::string pollster;
  Date start;
  Date end;  ///< a poll counts as known from the day its fieldwork ends
  std::optional<int> sample;
  PartialShares shares;  ///< as published, so they may leave room for the undecided
  std::optional<double> undecided;
  std::optional<double> two_party;        ///< the first bloc's share of the two
  std::vector<RegionIndex> regions;       ///< empty for a seat poll, and usually for a national one
  std::optional<DistrictIndex> district;  ///< set for a poll of one seat
  bool whole_country = false;             ///< a national poll whose base includes the unpolled regions
  bool operator==(const Poll&) const = default;
};

/// One row of a poll's table of voting intention by past vote.
struct VoterTransition {
  Date date;
  PartyIndex from;       ///< the party that these respondents voted for at the last election
  PartialShares shares;  ///< as published, so they may leave room for the undecided
  bool operator==(const VoterTransition&) const = default;
};

}  // namespace hustings
