#include "shares/root_moments.hpp"

#include "base/parallel.hpp"

namespace hustings {

// For a fat-tailed error x of variance v, E[max(c + x, 0)^2] is close to q^2, where
// q = (c + sqrt(c^2 + 2 v)) / 2. That is exact at c = 0 and for large c, and inverts to c = q - v / 2q.
Shares compute_expected_shares(std::span<const double> centres, const Matrix& covariance) {
  const std::size_t count = centres.size();
  Shares squares(count);
  std::vector<double> half_slopes(count);  // half the derivative of each expected square by its centre
  for (std::size_t c = 0; c < count; ++c) {
    const double hypotenuse = std::sqrt(square(centres[c]) + 2 * covariance[c][c]);
    squares[c] = square((centres[c] + hypotenuse) / 2);
    half_slopes[c] = hypotenuse > 0 ? squares[c] / hypotenuse : 0;
  }
  // For a square a and the total N, E[a / N] = (E a / E N) (1 + Var N / E N^2) - Cov(a, N) / E N^2.
  const double total = compute_sum(squares);
  std::vector<double> covariances_with_total(count);
  for (std::size_t c = 0; c < count; ++c) {
    // The second term is the variance of the squared error, which matters where the error exceeds the centre.
    covariances_with_total[c] = (4 * half_slopes[c] * compute_dot_product(covariance[c], half_slopes) +
                                 2 * square(covariance[c][c])) /
                                square(total);
  }
  const double total_variance = compute_sum(covariances_with_total);
  for (std::size_t c = 0; c < count; ++c) {
    const double share = squares[c] / total;
    squares[c] = std::max(share * (1 + total_variance) - covariances_with_total[c], share / 2);
  }
  normalise_sum(squares);
  return squares;
}

std::vector<double> solve_centres(std::span<const double> shares, const Matrix& covariance) {
  constexpr int kCorrectionCount = 2;
  Shares squares(shares.begin(), shares.end());
  std::vector<double> centres(shares.size());
  for (int corrections = 0;; ++corrections) {
    for (std::size_t c = 0; c < shares.size(); ++c) {
      const double root = std::sqrt(squares[c]);
      centres[c] = root > 0 ? root - covariance[c][c] / (2 * root) : 0;
    }
    if (corrections == kCorrectionCount) return centres;
    const Shares delivered = compute_expected_shares(centres, covariance);
    for (std::size_t c = 0; c < shares.size(); ++c) {
      if (delivered[c] > 0) squares[c] *= shares[c] / delivered[c];
    }
    normalise_sum(squares);
  }
}

Matrix compute_root_covariance(const ShareDistribution& distribution, const Matrix& factor_covariance,
                               std::size_t district) {
  const auto shares = distribution.candidates.slice_district(district, distribution.shares);
  const std::size_t first = distribution.candidates.offsets[district];
  Matrix covariance(shares.size(), shares.size());
  for (std::size_t i = 0; i < shares.size(); ++i) {
    if (shares[i] == 0) continue;
    for (std::size_t j = 0; j <= i; ++j) {
      if (shares[j] == 0) continue;
      covariance[i][j] = covariance[j][i] =
          compute_bilinear_form(distribution.factors.get_loadings(first + i), factor_covariance,
                                distribution.factors.get_loadings(first + j));
    }
    covariance[i][i] = std::max(0.0, covariance[i][i]) + square(distribution.deviations[first + i]);
  }
  return covariance;
}

RootMoments compute_root_moments(const ShareDistribution& distribution, std::size_t threads) {
  const CandidateTable& table = distribution.candidates;
  RootMoments moments{distribution.factors.compute_covariance(), CandidateVector(distribution.shares.size()),
                      std::vector<Matrix>(table.get_district_count())};
  parallel_for(table.get_district_count(), threads, [&](std::size_t district, std::size_t) {
    const Matrix& covariance = moments.covariances[district] =
        compute_root_covariance(distribution, moments.factor_covariance, district);
    std::ranges::copy(solve_centres(table.slice_district(district, distribution.shares), covariance),
                      table.slice_district(district, moments.centres).begin());
  });
  return moments;
}

}  // namespace hustings
