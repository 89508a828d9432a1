#include "vote/projection.hpp"

#include <algorithm>

#include "stats/distributions.hpp"

namespace hustings {
namespace {

constexpr double kLongestHorizon = 4;  // years, beyond which polls grow no less informative
constexpr double kMinProjectedShare = 1e-4;
constexpr double kHerdingCost = 1;  // a judgement: the extra polling variance if all pollsters agreed exactly
/// A squared root cannot have a mean below the root's variance, so the variance is limited to this part of
/// the mean.
constexpr double kMaxVariancePerShare = 0.5;

Shares apply_share_floor(Shares shares) {
  for (double& share : shares) share = std::max(share, kMinProjectedShare);
  normalise_sum(shares);
  return shares;
}

NationalVoteDistribution limit_small_party_variances(NationalVoteDistribution distribution) {
  Matrix& covariance = distribution.covariance;
  for (std::size_t k = 0; k < distribution.mean.size(); ++k) {
    const double limit = kMaxVariancePerShare * distribution.mean[k];
    if (covariance[k][k] <= limit) continue;
    scale_variable(covariance, k, std::sqrt(limit / covariance[k][k]));
  }
  return distribution;
}

/// The error in roots from the trend's own uncertainty. Where polls do not measure a party that error is a
/// random walk's since the last election, so it is limited to the error of a forecast with no polls.
Matrix compute_trend_covariance(const NationalPollSeries& series, const CurrentVoteEstimate& current,
                                const FundamentalsParameters& parameters) {
  const Matrix limits = make_root_covariance(series, {series.last, series.usual}, parameters.error);
  const std::size_t count = current.shares.size();
  Matrix covariance(count, count);
  if (current.root_covariance.get_row_count() == 0) {
    for (std::size_t k = 0; k < count; ++k)
      covariance[k][k] = std::min(current.uncertainty[k] / 4, limits[k][k]);
    return covariance;
  }
  double scale = 1;
  for (std::size_t k = 0; k < count; ++k)
    scale = std::min(scale, limits[k][k] / current.root_covariance[k][k]);
  add_scaled_matrix(covariance, current.root_covariance, scale);
  return covariance;
}

Matrix compute_polls_covariance(const NationalPollSeries& series, const CurrentVoteEstimate& current,
                                int horizon, const VoteParameters& parameters) {
  const auto components = make_error_components(series, make_drift_state(series, current));
  const double drift_variance = compute_drift_variance(horizon, parameters.campaign);
  Matrix covariance(current.shares.size(), current.shares.size());
  for (std::size_t t = 0; t < components.size(); ++t) {
    add_scaled_matrix(covariance, components[t],
                      compute_herding_factor(current) * square(parameters.polling.error.*kErrorTerms[t]) +
                          drift_variance * square(parameters.campaign.drift.*kErrorTerms[t]));
  }
  for (std::size_t k = 0; k < current.shares.size(); ++k) {
    const double house_size =
        parameters.polling.house_level * parameters.trend.house * compute_error_scale(series.parties[k]);
    covariance[k][k] += square(house_size) * current.house_weight / 4;
  }
  add_scaled_matrix(covariance, compute_trend_covariance(series, current, parameters.fundamentals), 1);
  return covariance;
}

}  // namespace

double NationalVoteDistribution::compute_deviation(std::size_t party_index) const {
  return std::sqrt(compute_angle_variance(mean, covariance, party_index));
}

double compute_median_angle(double mean_share, double angle_variance) {
  // The mean of sin^2(a + e) is (1 - cos(2a) exp(-2 var(e))) / 2 for a Gaussian e.
  return std::acos(std::clamp((1 - 2 * mean_share) * std::exp(2 * angle_variance), -1.0, 1.0)) / 2;
}

double compute_drift_fraction(int days, const CampaignParameters& parameters) {
  constexpr int kFinalWeekDays = 7;  // polls of the last week are the final polls
  constexpr double kShape = 0.7;     // below 1, so that the last weeks count for more than their length
  return 1 - std::exp(-std::pow(std::max(days - kFinalWeekDays, 0) / parameters.days, kShape));
}

double compute_drift_variance(int days, const CampaignParameters& parameters) {
  return std::pow(std::clamp((days - 1) / kDaysPerYear, 0.0, kLongestHorizon), parameters.power);
}

double compute_herding_factor(const CurrentVoteEstimate& current) {
  return 1 + kHerdingCost * std::max(0.0, 1 - current.herding);
}

DriftState make_drift_state(const NationalPollSeries& series, const CurrentVoteEstimate& current) {
  return {current.shares, series.last, current.momentum, current.volatility};
}

Shares project_final_polls(const Shares& today, int days, const NationalPollSeries& series,
                           const CampaignParameters& parameters) {
  return apply_drift(series, {today, series.last}, parameters.tendency,
                     compute_drift_fraction(days, parameters));
}

Shares project_fundamentals(const NationalPollSeries& series, const FundamentalsParameters& parameters) {
  return apply_share_floor(apply_drift(series, {series.last, series.usual}, parameters.tendency));
}

NationalVoteDistribution project_national_vote(const NationalPollSeries& series,
                                               const std::optional<CurrentVoteEstimate>& current,
                                               const VoteParameters& parameters) {
  if (!current) {
    return limit_small_party_variances(
        {.mean = project_fundamentals(series, parameters.fundamentals),
         .covariance =
             make_root_covariance(series, {series.last, series.usual}, parameters.fundamentals.error),
         .fundamentals_weight = 1});
  }
  const int horizon = series.election_day - current->day;
  return project_from_final_polls(project_final_polls(current->shares, horizon, series, parameters.campaign),
                                  series, *current, parameters);
}

NationalVoteDistribution project_from_final_polls(const Shares& expected_polls,
                                                  const NationalPollSeries& series,
                                                  const CurrentVoteEstimate& current,
                                                  const VoteParameters& parameters) {
  const int horizon = std::max(0, series.election_day - current.day);
  NationalVoteDistribution distribution{
      .mean = apply_share_floor(
          apply_drift(series, {expected_polls, series.last, current.momentum}, parameters.polling.skew)),
      .covariance = compute_polls_covariance(series, current, horizon, parameters)};
  const DriftState state{current.shares, series.last};
  WeightedMean fade;
  for (std::size_t k = 0; k < current.shares.size(); ++k) {
    fade.add_value(compute_fade_fraction(series, state, parameters.campaign.tendency, k),
                   std::abs(current.shares[k] - series.last[k]));
  }
  distribution.fundamentals_weight =
      std::clamp(fade.get_mean(), 0.0, 1.0) * compute_drift_fraction(horizon, parameters.campaign);
  return limit_small_party_variances(std::move(distribution));
}

Shares compute_poll_average(const NationalPollSeries& series, Date day) {
  constexpr int kFortnight = 14;
  constexpr std::size_t kFallbackPollCount = 3;
  std::vector<const PollObservation*> observations = find_latest_by_pollster(series, day, kFortnight);
  if (observations.empty()) {
    for (std::size_t i = series.observations.size(); i-- > 0 && observations.size() < kFallbackPollCount;) {
      if (series.observations[i].poll->end <= day) observations.push_back(&series.observations[i]);
    }
  }
  std::vector<WeightedMean> means(series.parties.size());
  for (const PollObservation* observation : observations) {
    const PartialShares shares = rescale_to_all_voters(*observation, series.last);
    for (std::size_t k = 0; k < means.size(); ++k) {
      if (shares[k]) means[k].add_value(*shares[k]);
    }
  }
  double left = 1;
  double unreported = 0;
  for (std::size_t k = 0; k < means.size(); ++k) {
    left -= means[k].get_mean();
    unreported += means[k].weight > 0 ? 0 : series.last[k];
  }
  Shares average(means.size());
  for (std::size_t k = 0; k < means.size(); ++k) {
    average[k] =
        means[k].get_mean(series.last[k] * std::max(left / std::max(unreported, kMinProjectedShare), 0.25));
  }
  return apply_share_floor(average);
}

NationalVoteDistribution project_average(const NationalPollSeries& series, Date day,
                                         const AverageParameters& parameters) {
  Shares mean = compute_poll_average(series, day);
  for (std::size_t k = 0; k < mean.size(); ++k) {
    mean[k] = std::max(mean[k] + get_value_or_zero(parameters.shift, series.parties[k].id), mean[k] / 2);
  }
  normalise_sum(mean);
  Matrix covariance(mean.size(), mean.size());
  for (std::size_t k = 0; k < mean.size(); ++k) covariance[k][k] = square(parameters.size) / 4;
  return {.mean = mean, .covariance = covariance, .degrees_of_freedom = kGaussianDegreesOfFreedom};
}

}  // namespace hustings
