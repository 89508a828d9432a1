#pragma once

#include "vote/projection.hpp"
#include "vote/vote_conversion.hpp"

namespace hustings {

/// What the polls of one area or seat say of election day, once the nation's movement since is added.
struct LocalPollEstimate {
  std::vector<RegionIndex> regions;
  std::optional<DistrictIndex> seat;
  PartialShares shares;  ///< by party; only their proportions matter
  std::optional<double> two_party;
  double variance = 0;  ///< on the angle scale, from sampling and age
  int polls = 0;
  std::size_t pollster_count = 1;

  /// `variance` plus that of the pollsters' own errors. `deviation` is that of one pollster's, and the part
  /// of it above what all pollsters share averages out.
  [[nodiscard]] double compute_total_variance(double deviation) const;
};

/// The national and local vote on election day.
struct VoteDistribution {
  NationalPollSeries series;
  Trend trend;
  std::optional<CurrentVoteEstimate> current;
  NationalVoteDistribution national;
  Shares uncut_mean;  ///< `national.mean` before the cuts for districts without a candidate; empty for Basic
  std::vector<bool> reported;   ///< by party: whether any of the latest polls gives its share
  bool has_remainder = false;   ///< whether any of them bounds the parties that it omits
  double unassigned_share = 0;  ///< their mean gap from 100% that is given to no party
  std::vector<LocalPollEstimate> local;
  /// How far published two-party figures run above those that the same polls' primaries imply.
  double two_party_gap = 0;
  /// The local polls that also inform `current`, through compute_implied_poll.
  int implying_poll_count = 0;
  bool is_rebased = false;  ///< see ImpliedPoll::rebased_polls
};

/// The whole vote model. `to_first_bloc` is as for make_poll_series.
VoteDistribution project_vote(const ElectionSnapshot& snapshot, const VoteParameters& parameters,
                              std::span<const double> to_first_bloc = {});

/// Basic's: a plain average, and no local polls.
VoteDistribution project_average_vote(const ElectionSnapshot& snapshot, const VoteParameters& parameters,
                                      std::span<const double> to_first_bloc = {});

/// Pools the regional and seat polls of each area, given the vote's trend and national mean.
std::vector<LocalPollEstimate> estimate_local_polls(const ElectionSnapshot& snapshot,
                                                    const VoteDistribution& vote,
                                                    const VoteConversion& conversion,
                                                    const TrendParameters& parameters);

/// The first bloc's two-party share that shares by party imply.
double compute_implied_two_party(const NationalPollSeries& series, std::span<const double> shares);

}  // namespace hustings
