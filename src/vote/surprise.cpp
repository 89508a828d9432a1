#include "vote/surprise.hpp"

#include <algorithm>

#include "stats/distributions.hpp"
#include "vote/trend_fit.hpp"

namespace hustings {
namespace {

constexpr double kSeriesTrendDeviation = 0.5;  // of one series' variances, relative to the fitted ones
/// A smaller party's published share is mostly rounding, so it is not chosen as the furthest off.
constexpr double kMinComparedShare = 0.02;

/// The distribution of one poll, given the polls before it.
struct PollPrediction {
  Shares shares;                  ///< with the pollster's house effect
  std::vector<double> offsets;    ///< that house effect, in share
  std::vector<double> variances;  ///< squared sizes
};

PollPrediction predict_poll(const NationalPollSeries& earlier, const Trend& trend,
                            const std::optional<CurrentVoteEstimate>& current,
                            const PollObservation& observation, const NationalVoteDistribution& prior,
                            const TrendParameters& fitted) {
  // Polls are noisier in some parliaments than in others, so the noise is estimated from this one's.
  const TrendParameters parameters =
      fit_trend(collect_trend_evidence(earlier), fitted, kSeriesTrendDeviation);
  const double sampling = compute_sampling_variance(observation, parameters);
  const std::size_t count = earlier.parties.size();
  PollPrediction prediction{prior.mean, std::vector<double>(count), std::vector<double>(count)};
  if (!current) {
    for (std::size_t k = 0; k < count; ++k)
      prediction.variances[k] = sampling + square(parameters.house) + square(2 * prior.compute_deviation(k));
    return prediction;
  }
  const std::string& pollster = observation.poll->pollster;
  const auto house = std::ranges::find(trend.houses, pollster, &HouseEffectEstimate::pollster);
  const double own_poll_count = house == trend.houses.end() ? 0 : house->polls;
  const double house_variance = 1 / (1 / square(parameters.house) + own_poll_count / sampling);
  const double walk_variance = compute_walk_variance(
      earlier, trend.days.back(), std::max(observation.day, trend.days.back()), parameters);
  const Shares level = trend.get_shares_at(observation.day);
  prediction.shares = trend.get_pollster_shares(pollster, observation.day);
  for (std::size_t k = 0; k < count; ++k) {
    prediction.offsets[k] = prediction.shares[k] - level[k];
    prediction.variances[k] = sampling + house_variance + walk_variance + trend.latest_uncertainty[k];
  }
  return prediction;
}

double convert_to_share_variance(double squared_size, double share) {
  return squared_size * share * (1 - share);
}

double compute_t_scale(double variance) {
  return std::sqrt(variance * (kSurpriseDegreesOfFreedom - 2) / kSurpriseDegreesOfFreedom);
}

}  // namespace

std::optional<PollSurprise> compute_poll_surprise(const NationalPollSeries& series,
                                                  const PollObservation& observation,
                                                  const VoteParameters& parameters,
                                                  std::optional<std::size_t> party_index) {
  const NationalPollSeries with = series.truncate_at(observation.poll->end);
  NationalPollSeries without = with;
  std::erase_if(without.observations,
                [&](const PollObservation& other) { return other.poll == observation.poll; });
  const Trend before = smooth_polls(without, parameters.trend);
  const auto current = estimate_current_vote(without, before, parameters.trend);
  PollSurprise surprise{
      .prior = project_national_vote(without, current, parameters),
      .posterior = project_national_vote(
          with, estimate_current_vote(with, smooth_polls(with, parameters.trend), parameters.trend),
          parameters)};
  const PollPrediction prediction =
      predict_poll(without, before, current, observation, surprise.prior, parameters.trend);
  const PartialShares shares = rescale_to_all_voters(observation, prediction.shares);
  const auto compute_predictive_variance = [&](std::size_t k) {
    return convert_to_share_variance(prediction.variances[k], prediction.shares[k]) + kRoundingVariance;
  };

  double comparison_count = 1;
  if (!party_index) {
    std::vector<double> distances(shares.size(), -1);
    double compared_share = 0;
    comparison_count = 0;
    for (std::size_t k = 0; k < shares.size(); ++k) {
      if (!shares[k]) continue;
      distances[k] = 0;
      if (prediction.shares[k] < kMinComparedShare) continue;
      // The second term breaks the tie between two parties that share the whole vote.
      distances[k] = std::abs(*shares[k] - prediction.shares[k]) / std::sqrt(compute_predictive_variance(k)) +
                     1e-9 * prediction.shares[k];
      compared_share += prediction.shares[k];
      ++comparison_count;
    }
    // Shares that sum to 1 have one degree of freedom fewer than their number.
    comparison_count = std::max(1.0, comparison_count - compared_share);
    party_index = sort_indices_descending(distances).front();
  }
  const std::size_t k = *party_index;
  if (!shares[k]) return std::nullopt;
  surprise.party_index = k;
  surprise.published = *shares[k];
  surprise.expected = prediction.shares[k];

  const Shares& result = surprise.prior.mean;
  const DriftState state{result, series.last};
  const double skew =
      result[k] - apply_drift(series, state, parameters.polling.skew)[k] + prediction.offsets[k];
  const double poll_variance = convert_to_share_variance(
      compute_sampling_variance(observation, parameters.trend) + square(parameters.trend.house), result[k]);
  const double polling_variance = convert_to_share_variance(
      4 * compute_angle_variance(result, make_root_covariance(series, state, parameters.polling.error), k),
      result[k]);
  const auto make_step = [&](double error, double variance) {
    const double scale = compute_t_scale(variance);
    const double tail = compute_t_two_sided_tail(error, scale, kSurpriseDegreesOfFreedom);
    // Sidak's correction, for having chosen the furthest of several parties.
    return PollError{error, scale, -std::expm1(comparison_count * std::log1p(-tail))};
  };
  const double raw_error = surprise.published - result[k];
  surprise.steps = {make_step(raw_error, poll_variance + polling_variance),
                    make_step(raw_error - skew, poll_variance + polling_variance),
                    make_step(surprise.published - surprise.expected, compute_predictive_variance(k))};
  surprise.likelihood_scale =
      compute_t_scale(poll_variance + convert_to_share_variance(
                                          square(2 * surprise.posterior.compute_deviation(k)), result[k]));
  return surprise;
}

SurpriseDensities compute_surprise_densities(const PollSurprise& surprise) {
  constexpr int kPoints = 120;
  const std::size_t k = surprise.party_index;
  const double centre = surprise.prior.mean[k] + surprise.steps.back().error;
  const double scale = surprise.likelihood_scale;
  const double margin = 3.5 * std::max(scale, surprise.prior.compute_deviation(k) *
                                                  compute_share_per_angle(surprise.prior.mean[k]));
  const double low = std::max(0.0, std::min(centre, surprise.prior.mean[k]) - margin);
  const double high = std::min(1.0, std::max(centre, surprise.prior.mean[k]) + margin);
  const UnitVarianceT errors(kNationalDegreesOfFreedom);
  SurpriseDensities densities;
  for (int i = 0; i <= kPoints; ++i) {
    const double share = std::lerp(low, high, static_cast<double>(i) / kPoints);
    const auto compute_density = [&](const NationalVoteDistribution& projection) {
      return errors.compute_density((to_angle(share) - to_angle(projection.mean[k])) /
                                    projection.compute_deviation(k)) /
             errors.compute_density(0);
    };
    densities.shares.push_back(share);
    densities.prior.push_back(compute_density(surprise.prior));
    densities.posterior.push_back(compute_density(surprise.posterior));
    densities.likelihood.push_back(compute_t_density((share - centre) / scale, kSurpriseDegreesOfFreedom) /
                                   compute_t_density(0, kSurpriseDegreesOfFreedom));
  }
  return densities;
}

}  // namespace hustings
