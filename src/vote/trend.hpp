#pragma once

#include "stats/linear.hpp"
#include "vote/parameters.hpp"
#include "vote/poll_series.hpp"

namespace hustings {

/// The time constant, in days, with which an inactive pollster ceases to affect the level of the trend.
inline constexpr double kActiveMemory = 60;

/// Returns the squared size of a poll's sampling error.
double compute_sampling_variance(const PollObservation& observation, const TrendParameters& parameters);
/// Returns the squared size of the random walk's movement between two days.
double compute_walk_variance(const NationalPollSeries& series, Date from, Date to,
                             const TrendParameters& parameters);

inline constexpr double kRoundingVariance = 1e-4 / 12;  ///< of a share published to the nearest point

struct HouseEffectEstimate {
  std::string pollster;
  int polls = 0;
  std::vector<double> effect;  ///< on each party's log share
};

/// Opinion over time, as the average pollster would find it. Empty for a series without polls.
struct Trend {
  std::vector<Date> days;  ///< those with a poll; older polls up to a week apart share one
  Grid<double> shares;     ///< days by parties
  Grid<double> filtered;   ///< the same from only the polls up to each day
  /// Days by parties: the variance of each share over s(1-s), with that of the houses' common level.
  Grid<double> uncertainty;
  std::vector<double> latest_uncertainty;  ///< the same on the last day, without the houses' common level
  /// Of the roots of the shares on the last day. Only if the latest poll gives nothing but a two-party vote,
  /// which fixes one combination of shares that are each uncertain.
  Matrix latest_root_covariance;
  std::vector<double>
      step_variances;  ///< by day: the same measure of the random walk since the day before it
  std::vector<HouseEffectEstimate> houses;
  std::vector<double> weights;  ///< by observation; below 1 for an outlier
  /// The latest of `days` on which polls first reported a new party that has a material share.
  std::optional<Date> latest_birth;

  /// Interpolated between polls, and level beyond them.
  [[nodiscard]] Shares get_shares_at(Date day) const;
  /// A party's `uncertainty` on any day of the trend: greater between polls, as a Brownian bridge's is.
  [[nodiscard]] double get_uncertainty_at(Date day, std::size_t party_index) const;
  /// The shares as one pollster would find them.
  [[nodiscard]] Shares get_pollster_shares(const std::string& pollster, Date day) const;
};

/// Smooths the polls with a random walk on log shares, house effects and Student-t errors. No party is a
/// reference: the filter works on all the log shares, of which the polls see only differences.
/// `has_bands` asks for the uncertainty on every day; otherwise it is empty.
Trend smooth_polls(const NationalPollSeries& series, const TrendParameters& parameters,
                   bool has_bands = false);

/// A party's share as an observation gives it, on the base of all voters; `expected` says how large the
/// unreported ones are where the observation does not.
PartialShares rescale_to_all_voters(const PollObservation& observation, std::span<const double> expected);

}  // namespace hustings
