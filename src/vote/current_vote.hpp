#pragma once

#include "stats/linear.hpp"
#include "vote/trend.hpp"

namespace hustings {

/// The state of the polls after the latest of them. Vectors are indexed as NationalPollSeries::parties.
struct CurrentVoteEstimate {
  Date day;
  Shares shares;
  std::vector<double> uncertainty;  ///< squared sizes from sampling, raised where the latest polls disagree
  double house_weight = 0;  ///< the variance of the active pollsters' mean house effect, over that of one
  /// The scatter of the pollsters' latest leads over that of sampling alone; 1 with fewer than two pollsters.
  double herding = 1;
  std::vector<double>
      momentum;  ///< the trend's change in share over its last fortnight; empty before the campaign
  /// The covariance of the trend's eight-week changes in the square roots of the shares. It is negative
  /// between parties that trade votes.
  Matrix volatility;
  Matrix root_covariance;  ///< Trend::latest_root_covariance. If it has rows, it replaces `uncertainty`
};

/// Returns nullopt if the series has no polls.
std::optional<CurrentVoteEstimate> estimate_current_vote(const NationalPollSeries& series, const Trend& trend,
                                                         const TrendParameters& parameters);

/// Returns each pollster's latest observation among those that ended in the `days` up to `day`.
std::vector<const PollObservation*> find_latest_by_pollster(const NationalPollSeries& series, Date day,
                                                            int days);

/// Returns, for each party, whether a poll that ended in the 90 days up to `day` reports it.
std::vector<bool> find_reported_parties(const NationalPollSeries& series, Date day);

}  // namespace hustings
