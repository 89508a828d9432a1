#pragma once

#include <vector>

namespace hustings {

double compute_normal_density(double x);
double compute_normal_cdf(double x);
double compute_normal_quantile(double probability);

/// Student's t with unit scale. `degrees_of_freedom` must be positive.
double compute_t_density(double x, double degrees_of_freedom);
double compute_t_cdf(double x, double degrees_of_freedom);
double compute_t_quantile(double probability, double degrees_of_freedom);
/// Returns P(|X| >= |error|) for a t variable X with a positive `scale`.
double compute_t_two_sided_tail(double error, double scale, double degrees_of_freedom);

/// Degrees of freedom at which a t is numerically close to a Gaussian.
inline constexpr double kGaussianDegreesOfFreedom = 1000;

/// Returns the quantile, at standard normal score `z`, of the mixing factor that turns a standard normal into
/// a unit-variance t. It increases with `z`. Requires `degrees_of_freedom` > 2.
double compute_t_scale_factor(double z, double degrees_of_freedom);

/// A t of variance 1, tabulated for speed, with a relative error under 0.1% in the tails.
class UnitVarianceT {
 public:
  /// Requires `degrees_of_freedom` > 2.
  explicit UnitVarianceT(double degrees_of_freedom);

  /// Returns P(X > x), which is always positive.
  [[nodiscard]] double compute_tail(double x) const;
  [[nodiscard]] double compute_density(double x) const;
  [[nodiscard]] double compute_quantile(double probability) const;

 private:
  double degrees_of_freedom_;
  double scale_;
  double peak_;
  std::vector<double> log_tails_;  ///< at even steps of asinh(x), from 0
};

}  // namespace hustings
