#include "score/distribution_scores.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "stats/distributions.hpp"
#include "stats/random.hpp"
#include "stats/summary.hpp"

namespace hustings {
namespace {

double compute_log_beta(double a, double b) { return std::lgamma(a) + std::lgamma(b) - std::lgamma(a + b); }

}  // namespace

double compute_ranked_probability_score(std::span<const double> chances, std::size_t outcome) {
  double at_most = 0;
  double score = 0;
  for (std::size_t k = 0; k < std::max(chances.size(), outcome); ++k) {
    if (k < chances.size()) at_most += chances[k];
    score += square(at_most - (outcome <= k ? 1 : 0));
  }
  return score;
}

// Both closed forms are in Jordan, Krueger and Lerch (2019), "Evaluating probabilistic forecasts with
// scoringRules".
double compute_normal_crps(double mean, double deviation, double observed) {
  if (deviation <= 0) return std::abs(observed - mean);
  const double z = (observed - mean) / deviation;
  return deviation *
         (z * (2 * compute_normal_cdf(z) - 1) + 2 * compute_normal_density(z) - std::numbers::inv_sqrtpi);
}

double compute_student_t_crps(double centre, double scale, double freedom, double observed) {
  if (scale <= 0) return std::abs(observed - centre);
  const double z = (observed - centre) / scale;
  const double distance = z * (2 * compute_t_cdf(z, freedom) - 1) +
                          2 * compute_t_density(z, freedom) * (freedom + z * z) / (freedom - 1);
  const double betas =
      std::exp(compute_log_beta(0.5, freedom - 0.5) - 2 * compute_log_beta(0.5, freedom / 2));
  return scale * (distance - 2 * std::sqrt(freedom) / (freedom - 1) * betas);
}

double compute_interval_score(double low, double high, double level, double observed) {
  return high - low + 2 / (1 - level) * std::max({low - observed, observed - high, 0.0});
}

double compute_energy_score(const Grid<float>& draws, std::span<const double> observed) {
  std::vector<std::size_t> partners(draws.get_column_count());
  std::iota(partners.begin(), partners.end(), 0);
  RandomStream(0).shuffle_items(std::span(partners));
  double score = 0;
  for (std::size_t i = 0; i < partners.size(); ++i) {
    double to_result = 0;
    double to_partner = 0;
    for (std::size_t row = 0; row < draws.get_row_count(); ++row) {
      to_result += square(draws[row][i] - observed[row]);
      to_partner += square(draws[row][i] - draws[row][partners[i]]);
    }
    score += std::sqrt(to_result) - std::sqrt(to_partner) / 2;
  }
  return score / partners.size();
}

double compute_variogram_score(const Grid<float>& draws, std::span<const double> observed) {
  double score = 0;
  for (std::size_t a = 0; a < draws.get_row_count(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      double expected = 0;
      for (std::size_t i = 0; i < draws.get_column_count(); ++i)
        expected += std::sqrt(std::abs(draws[a][i] - draws[b][i]));
      score += square(std::sqrt(std::abs(observed[a] - observed[b])) - expected / draws.get_column_count());
    }
  }
  return score;
}

Grid<float> shuffle_rows_independently(Grid<float> draws) {
  for (std::size_t row = 0; row < draws.get_row_count(); ++row)
    RandomStream(row + 1).shuffle_items(draws[row]);
  return draws;
}

ErrorDecomposition decompose_errors(std::span<const double> errors) {
  ErrorDecomposition split{.centre = compute_mean(errors)};
  for (const double error : errors) {
    split.mean_absolute += std::abs(error) / errors.size();
    split.spread += square(error - split.centre) / errors.size();
  }
  split.spread = std::sqrt(split.spread);
  split.rms = std::hypot(split.centre, split.spread);
  return split;
}

}  // namespace hustings
