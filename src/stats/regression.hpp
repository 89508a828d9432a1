#pragma once

#include "stats/linear.hpp"

namespace hustings {

/// Weighted least squares in which each coefficient may have a Gaussian prior. Weights are precisions.
class Regression {
 public:
  explicit Regression(std::size_t terms) : precision_(terms, terms), moments_(terms) {}

  void add_observation(std::span<const double> terms, double outcome, double weight = 1);
  /// Adds the observations and priors of `other`, with their weights multiplied by `weight`.
  void add_regression(const Regression& other, double weight);
  void set_prior(std::size_t term, double mean, double deviation);
  [[nodiscard]] std::vector<double> compute_coefficients() const {
    return multiply_matrix(compute_covariance(), moments_);
  }
  [[nodiscard]] Matrix compute_covariance() const { return invert_matrix(precision_); }

 private:
  Matrix precision_;
  std::vector<double> moments_;
};

/// One of several regressions on the same cases: a row of terms and an outcome for each case.
struct RegressionEquation {
  Matrix terms;
  std::vector<double> outcomes;
};

/// Zellner's seemingly unrelated regressions: least squares on each equation, then one step of
/// generalised least squares with the covariance of their residuals. Each equation has the same number of
/// terms, and more cases than that. Returns a row of coefficients for each.
Matrix fit_seemingly_unrelated(std::span<const RegressionEquation> equations);

}  // namespace hustings
