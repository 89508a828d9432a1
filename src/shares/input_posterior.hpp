#pragma once

#include "shares/shared_factors.hpp"

namespace hustings {

/// A Gaussian log likelihood of the factors f: information' f - f' precision f / 2.
struct FactorLikelihood {
  explicit FactorLikelihood(std::size_t factor_count)
      : half_precision(factor_count, factor_count), information(factor_count) {}

  /// Adds `slope` x - `curvature` x^2 / 2, where x is the product of `combination` and f.
  void add_term(std::span<const SparseEntry> combination, double slope, double curvature);

  Matrix half_precision;  ///< plus its transpose, it is the precision
  std::vector<double> information;
};

/// The Gaussian posterior of the inputs.
struct InputPosterior {
  std::vector<double> mean;
  Matrix covariance_root;  ///< upper triangular; times its transpose, it is the covariance
};

/// `group_variances` are the prior variances of the inputs, by InputGroup.
InputPosterior solve_input_posterior(const SharedFactors& factors, const FactorLikelihood& likelihood,
                                     std::span<const double> group_variances);

}  // namespace hustings
