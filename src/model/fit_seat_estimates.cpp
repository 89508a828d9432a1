#include "model/fit_seat_estimates.hpp"

#include <algorithm>
#include <cmath>

#include "districts/seat_estimate_pool.hpp"
#include "districts/seat_estimates.hpp"
#include "stats/summary.hpp"

namespace hustings {
namespace {

/// One election measures a pollster's own variance only to about this, so no record is taken to be smaller.
constexpr double kMinPollsterVariance = 0.05;
constexpr double kMaxPollsterVariance = 10;
constexpr double kMaxCommonVariance = 0.9;

/// Moments of the errors of roots, as fractions of the model's mean squared error.
struct EstimateErrors {
  std::string pollster_key;
  double variance = 0;
  double covariance = 0;  ///< with the model's errors
  double age_multiplier = 1;
};

std::optional<EstimateErrors> measure_estimate_errors(const SeatEstimateTrial& trial,
                                                      const ExternalForecast& estimates) {
  const CandidateTable& table = trial.model->candidates;
  const CandidateVector& shares = trial.model->shares;
  const CandidateVector recentred = recentre_estimates(table, shares, estimates, table.areas);
  double model_squares = 0;
  double estimate_squares = 0;
  double products = 0;
  for (std::size_t candidate = 0; candidate < shares.size(); ++candidate) {
    const double observed = (*trial.observed_shares)[candidate];
    if (observed == 0 || estimates.districts[table.records[candidate].district].shares.empty()) continue;
    const double weight = (shares[candidate] + recentred[candidate]) / 2;
    const double model_error = std::sqrt(shares[candidate]) - std::sqrt(observed);
    const double estimate_error = std::sqrt(recentred[candidate]) - std::sqrt(observed);
    model_squares += weight * square(model_error);
    estimate_squares += weight * square(estimate_error);
    products += weight * model_error * estimate_error;
  }
  if (model_squares == 0) return std::nullopt;
  const ElectionDefinition& definition = trial.election->definition;
  return EstimateErrors{get_pollster_key(estimates), estimate_squares / model_squares,
                        products / model_squares,
                        compute_age_multiplier(definition, estimates.published.value_or(definition.date))};
}

}  // namespace

SeatEstimateParameters fit_seat_estimates(std::span<const SeatEstimateTrial> trials,
                                          const SeatEstimateParameters& fallback) {
  WeightedMean common_variance;
  std::map<std::string, WeightedMean> log_variances;
  for (const SeatEstimateTrial& trial : trials) {
    std::vector<const ExternalForecast*> forecasts;
    for (const ExternalForecast& forecast : trial.election->external_forecasts) {
      if (forecast.published <= trial.election->definition.date) forecasts.push_back(&forecast);
    }
    std::vector<EstimateErrors> records;
    WeightedMean covariance;
    for (const ExternalForecast* estimates : select_latest_estimates(forecasts)) {
      if (auto errors = measure_estimate_errors(trial, *estimates)) {
        covariance.add_value(errors->covariance);
        records.push_back(std::move(*errors));
      }
    }
    if (records.empty()) continue;
    const double common = std::clamp(covariance.get_mean(), 0.0, kMaxCommonVariance);
    common_variance.add_value(common);
    for (const EstimateErrors& errors : records) {
      const double own = (errors.variance - common - kSharedEstimateVariance) / errors.age_multiplier;
      log_variances[errors.pollster_key].add_value(
          std::log(std::clamp(own, kMinPollsterVariance, kMaxPollsterVariance)));
    }
  }
  if (log_variances.empty()) return fallback;
  SeatEstimateParameters fitted;
  fitted.common_variance = common_variance.get_shrunk_mean(fitted.common_variance, 1);
  for (const auto& [pollster, mean] : log_variances)
    fitted.pollster_variances[pollster] = std::exp(mean.get_shrunk_mean(std::log(kPriorPollsterVariance), 1));
  return fitted;
}

}  // namespace hustings
