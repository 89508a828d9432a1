#include "vote/trend_fit.hpp"

#include <algorithm>
#include <array>

namespace hustings {
namespace {

constexpr int kMaxPairDays = 45;
constexpr std::ptrdiff_t kPairsPerPoll = 12;
constexpr double kPairsPerObservation = 30;  // pairs overlap, so this many count as one observation
constexpr double kMaxDistanceRatio = 25;     // to the expected squared distance, so that outliers are bounded
constexpr double kMinVarianceRatio = 0.25;   // of a fitted variance to its prior

std::array<double, 4> list_trend_variances(const TrendParameters& parameters) {
  return {square(parameters.drift), square(parameters.campaign_drift), parameters.design,
          square(parameters.house)};
}

/// Returns the squared size of the difference per degree of freedom, over the parties that both polls report.
std::optional<double> compute_poll_distance(const PartialShares& first, const PartialShares& second) {
  double first_total = 0;
  double second_total = 0;
  double overlap = 0;
  double common_count = 0;
  for (std::size_t k = 0; k < first.size(); ++k) {
    if (!first[k] || !second[k]) continue;
    first_total += *first[k];
    second_total += *second[k];
    overlap += std::sqrt(*first[k] * *second[k]);
    ++common_count;
  }
  if (common_count < 2 || first_total <= 0 || second_total <= 0) return std::nullopt;
  return 8 * (1 - overlap / std::sqrt(first_total * second_total)) / (common_count - 1);
}

}  // namespace

Regression collect_trend_evidence(const NationalPollSeries& series) {
  // The coefficients are ratios to the default variances, which keeps the regression well conditioned.
  const auto units = list_trend_variances({});
  Regression evidence(units.size());
  const auto& observations = series.observations;
  for (auto early = observations.begin(); early != observations.end(); ++early) {
    const auto end = std::ranges::upper_bound(early, observations.end(), early->day + kMaxPairDays, {},
                                              &PollObservation::day);
    const std::ptrdiff_t stride = 1 + (end - early) / kPairsPerPoll;
    for (std::ptrdiff_t offset = 1; offset < end - early; offset += stride) {
      const PollObservation& late = early[offset];
      const auto distance = compute_poll_distance(early->shares, late.shares);
      if (!distance) continue;
      const double campaign_days = std::max(0, late.day - std::max(early->day, series.called));
      std::array<double, 4> terms{late.day - early->day - campaign_days, campaign_days,
                                  1 / early->sample + 1 / late.sample,
                                  early->poll->pollster == late.poll->pollster ? 0.0 : 2.0};
      for (std::size_t t = 0; t < terms.size(); ++t) terms[t] *= units[t];
      const double expected = compute_sum(terms);
      evidence.add_observation(terms, std::min(*distance, kMaxDistanceRatio * expected),
                               1 / kPairsPerObservation / square(expected));
    }
  }
  return evidence;
}

TrendParameters fit_trend(Regression evidence, TrendParameters prior, double prior_deviation) {
  const auto units = list_trend_variances({});
  auto variances = list_trend_variances(prior);
  for (std::size_t t = 0; t < units.size(); ++t)
    evidence.set_prior(t, variances[t] / units[t], prior_deviation * variances[t] / units[t]);
  const std::vector<double> ratios = evidence.compute_coefficients();
  for (std::size_t t = 0; t < units.size(); ++t)
    variances[t] = std::max(ratios[t] * units[t], kMinVarianceRatio * variances[t]);
  prior.drift = std::sqrt(variances[0]);
  prior.campaign_drift = std::max(std::sqrt(variances[1]), prior.drift);
  prior.design = variances[2];
  prior.house = std::sqrt(variances[3]);
  return prior;
}

}  // namespace hustings
