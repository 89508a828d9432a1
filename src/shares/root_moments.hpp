#pragma once

// Squaring adds a root's variance to its share, and the division by the district's total moves the mean
// again. These functions convert between expected shares and the centres that deliver them.

#include "shares/share_distribution.hpp"

namespace hustings {

/// The expected shares of roots with these centres and this covariance, to second order in the errors.
Shares compute_expected_shares(std::span<const double> centres, const Matrix& covariance);
/// The inverse: `shares` add up to 1, and so do the roots' expected squares.
std::vector<double> solve_centres(std::span<const double> shares, const Matrix& covariance);

/// The covariance of a district's roots, given SharedFactors::compute_covariance. A withdrawn candidate's
/// row and column are zero.
Matrix compute_root_covariance(const ShareDistribution& distribution, const Matrix& factor_covariance,
                               std::size_t district);

struct RootMoments {
  Matrix factor_covariance;
  CandidateVector centres;
  std::vector<Matrix> covariances;  ///< by district
};
RootMoments compute_root_moments(const ShareDistribution& distribution, std::size_t threads = 1);

}  // namespace hustings
