#pragma once

// The swings that polls of regions and districts show since the last election.

#include <map>
#include <set>

#include "election/election.hpp"
#include "stats/shares.hpp"
#include "stats/summary.hpp"
#include "vote/vote_conversion.hpp"

namespace hustings {

/// Polls within this many days of each other are compared or pooled.
inline constexpr int kWindowDays = 28;

/// What a local poll covers.
struct AreaKey {
  std::optional<std::size_t> district;
  std::vector<std::size_t> regions;  ///< in ascending order
  auto operator<=>(const AreaKey&) const = default;
};

/// The polls of one area. Shares and angles are by polling group.
struct AreaSwings {
  std::vector<DistrictIndex> districts;  ///< empty if any of them swings separately from the nation
  Shares last_shares;
  double last_votes = 0;
  /// The nation's swing per unit of this area's, if every district swings alike. `angles` and `gaps` include
  /// it.
  std::vector<double> national_scales;
  std::vector<WeightedMean> angles;  ///< in the latest polls, weighted by sample
  std::vector<WeightedMean> gaps;    ///< by which earlier polls' swings exceeded those of national polls then
  double sample = 0;
};

struct AreaPolls {
  std::map<AreaKey, AreaSwings> areas;  ///< those whose polls show a swing
  double mainland_votes = 0;            ///< last time, in all districts that swing with the nation
  int poll_count = 0;
  std::set<std::string_view> pollsters;
  Date first_day;
  Date last_day;
};

/// By polling group: the change in its angle from `last`. A group that the poll omits keeps its share.
PartialShares compute_poll_swings(const ElectionDefinition& definition, const Poll& poll, const Shares& last);

/// Groups the local polls that ended after `start` by area.
AreaPolls collect_area_polls(const ElectionSnapshot& snapshot, Date start, const VoteConversion& conversion);

/// Sets the areas' gaps from their polls up to `start`. `national_last` is the last national result.
void measure_area_gaps(const ElectionSnapshot& snapshot, Date start, const Shares& national_last,
                       AreaPolls& polls);

}  // namespace hustings
