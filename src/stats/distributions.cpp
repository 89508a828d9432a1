#include "stats/distributions.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>
#include <unsupported/Eigen/SpecialFunctions>

#include "stats/checks.hpp"
#include "stats/optimise.hpp"
#include "stats/random.hpp"

namespace hustings {
namespace {

constexpr std::size_t kTailTableSteps = 512;
constexpr double kTailTableStep = 0.01;  // of asinh(x), so the table reaches x = 83
constexpr double kSmallestTail = 1e-300;

double compute_t_kernel(double x, double degrees_of_freedom) {
  return std::pow(1 + x * x / degrees_of_freedom, -(degrees_of_freedom + 1) / 2);
}

/// Returns `degrees_of_freedom` if a t distribution with that many has a finite variance.
double check_finite_variance(const char* function, double degrees_of_freedom) {
  if (!(degrees_of_freedom > 2))
    throw_invalid_argument(function, "degrees_of_freedom", degrees_of_freedom, "a value above 2");
  return degrees_of_freedom;
}

}  // namespace

double compute_normal_density(double x) { return std::exp(-x * x / 2) / std::sqrt(2 * std::numbers::pi); }
double compute_normal_cdf(double x) { return std::erfc(-x / std::numbers::sqrt2) / 2; }
double compute_normal_quantile(double probability) {
  check_probability("compute_normal_quantile", probability);
  return Eigen::numext::ndtri(probability);
}

double compute_t_density(double x, double degrees_of_freedom) {
  check_positive("compute_t_density", "degrees_of_freedom", degrees_of_freedom);
  const double ratio =
      std::exp(std::lgamma((degrees_of_freedom + 1) / 2) - std::lgamma(degrees_of_freedom / 2));
  return ratio / std::sqrt(degrees_of_freedom * std::numbers::pi) * compute_t_kernel(x, degrees_of_freedom);
}

double compute_t_cdf(double x, double degrees_of_freedom) {
  const double tail = compute_t_two_sided_tail(x, 1, degrees_of_freedom) / 2;
  return x < 0 ? tail : 1 - tail;
}

double compute_t_quantile(double probability, double degrees_of_freedom) {
  check_probability("compute_t_quantile", probability);
  constexpr double kMaxAsinh = 40;
  return std::sinh(find_root_by_bisection(
      [&](double u) { return compute_t_cdf(std::sinh(u), degrees_of_freedom) - probability; }, -kMaxAsinh,
      kMaxAsinh));
}

double compute_t_two_sided_tail(double error, double scale, double degrees_of_freedom) {
  check_positive("compute_t_two_sided_tail", "scale", scale);
  check_positive("compute_t_two_sided_tail", "degrees_of_freedom", degrees_of_freedom);
  const double x = error / scale;
  return Eigen::numext::betainc(degrees_of_freedom / 2, 0.5,
                                degrees_of_freedom / (degrees_of_freedom + x * x));
}

double compute_t_scale_factor(double z, double degrees_of_freedom) {
  constexpr double kConvergedChange = 1e-6;  // the error that is left is about its square
  // Wilson and Hilferty's cube-root approximation starts Newton's method on the gamma's distribution.
  const double shape = check_finite_variance("compute_t_scale_factor", degrees_of_freedom) / 2;
  const double target = compute_normal_cdf(-z);
  double x = shape * std::pow(std::max(0.05, 1 - 1 / (9 * shape) - z / (3 * std::sqrt(shape))), 3);
  for (int step = 0; step < 8; ++step) {
    const double below = Eigen::numext::igamma(shape, x);
    const double slope = std::exp(shape * std::log(x) - x - std::lgamma(shape)) / below;
    const double log_change = std::log(target / below) / slope;
    x *= std::exp(std::clamp(log_change, -2.0, 2.0));
    if (std::abs(log_change) < kConvergedChange) break;
  }
  return std::sqrt((shape - 1) / x);
}

UnitVarianceT::UnitVarianceT(double degrees_of_freedom)
    : degrees_of_freedom_(check_finite_variance("UnitVarianceT", degrees_of_freedom)),
      scale_(std::sqrt((degrees_of_freedom - 2) / degrees_of_freedom)),
      peak_(compute_t_density(0, degrees_of_freedom) / scale_),
      log_tails_(kTailTableSteps + 1) {
  // Simpson's rule, inwards from the far tail.
  const auto integrand = [&](double step) {
    return compute_density(std::sinh(step * kTailTableStep)) * std::cosh(step * kTailTableStep);
  };
  double tail = std::max(kSmallestTail, compute_t_cdf(-std::sinh(kTailTableSteps * kTailTableStep) / scale_,
                                                      degrees_of_freedom));
  log_tails_[kTailTableSteps] = std::log(tail);
  for (std::size_t i = kTailTableSteps; i-- > 0;) {
    const auto step = static_cast<double>(i);
    tail += kTailTableStep / 6 * (integrand(step) + 4 * integrand(step + 0.5) + integrand(step + 1));
    log_tails_[i] = std::log(tail);
  }
}

double UnitVarianceT::compute_tail(double x) const {
  const double position = std::min(std::asinh(std::abs(x)) / kTailTableStep, kTailTableSteps - 1e-9);
  const auto i = static_cast<std::size_t>(position);
  const double beyond =
      std::exp(log_tails_[i] + (log_tails_[i + 1] - log_tails_[i]) * (position - static_cast<double>(i)));
  return x < 0 ? 1 - beyond : beyond;
}

double UnitVarianceT::compute_density(double x) const {
  return peak_ * compute_t_kernel(x / scale_, degrees_of_freedom_);
}

double UnitVarianceT::compute_quantile(double probability) const {
  check_probability("UnitVarianceT::compute_quantile", probability);
  const double target = std::log(std::min(probability, 1 - probability));
  const auto after = std::lower_bound(log_tails_.begin() + 1, log_tails_.end() - 1, target, std::greater());
  const double within = (target - after[-1]) / (after[0] - after[-1]);
  const double x = std::sinh((static_cast<double>(after - log_tails_.begin() - 1) + within) * kTailTableStep);
  return probability < 0.5 ? -x : x;
}

double RandomStream::draw_normal() { return compute_normal_quantile(draw_uniform()); }

double RandomStream::draw_gamma(double shape) {
  check_positive("draw_gamma", "shape", shape);
  // Marsaglia and Tsang's method.
  if (shape < 1) {
    const double boosted = draw_gamma(shape + 1);
    return boosted * std::pow(draw_uniform(), 1 / shape);
  }
  const double d = shape - 1.0 / 3;
  for (;;) {
    const double z = draw_normal();
    const double v = std::pow(1 + z / std::sqrt(9 * d), 3);
    if (v > 0 && std::log(draw_uniform()) < z * z / 2 + d - d * v + d * std::log(v)) return d * v;
  }
}

}  // namespace hustings
