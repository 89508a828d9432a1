#include "shares/input_subspace.hpp"

#include <gtest/gtest.h>

#include <array>
#include <cmath>

#include "shares/input_posterior.hpp"
#include "stats/random.hpp"

namespace hustings {
namespace {

/// Twenty factors with an input each, in two groups, and then two that depend on every input.
SharedFactors make_mixed_factors() {
  SharedFactors factors;
  const std::array groups = {factors.add_input_group(6), factors.add_input_group(6)};
  RandomStream stream(1);
  for (std::size_t k = 0; k < 20; ++k) factors.add_factor(0.5 + stream.draw_uniform(), groups[k % 2]);
  for (int k = 0; k < 2; ++k) {
    SparseVector& row = factors.mixing.emplace_back();
    for (std::uint32_t input = 0; input < 20; ++input) row.push_back({input, stream.draw_normal() / 3});
  }
  return factors;
}

TEST(InputSubspace, GivesTheKalmanUpdateOfEveryFactor) {
  constexpr double kNoiseVariance = 0.3;
  constexpr double kObservedValue = 1.7;
  const std::vector<double> group_variances = {1, 2.5};
  const SparseVector combination = {{0, 1}, {3, -0.5}, {20, 0.8}, {21, 0.4}};
  SharedFactors factors = make_mixed_factors();
  const std::size_t factor_count = factors.get_factor_count();

  SharedFactors scaled = factors;
  for (SparseVector& row : scaled.mixing) {
    for (auto& [input, weight] : row) weight *= std::sqrt(group_variances[scaled.input_groups[input]]);
  }
  const Matrix prior = scaled.compute_covariance();
  const double total_variance = compute_bilinear_form(combination, prior, combination) + kNoiseVariance;

  std::vector<bool> is_observed(factor_count);
  for (const SparseEntry& entry : combination) is_observed[entry.index] = true;
  const InputSubspace subspace(factors, is_observed);
  EXPECT_EQ(subspace.get_factors().get_input_count(), 2U + 2 * 2);
  FactorLikelihood likelihood(factor_count);
  likelihood.add_term(combination, kObservedValue / kNoiseVariance, 1 / kNoiseVariance);
  const InputPosterior posterior = solve_input_posterior(subspace.get_factors(), likelihood, group_variances);
  subspace.apply_covariance(posterior.covariance_root, group_variances, factors);
  const Matrix covariance = factors.compute_covariance();
  for (std::size_t i = 0; i < factor_count; ++i) {
    const double gain = compute_sparse_product(combination, prior[i]) / total_variance;
    EXPECT_NEAR(compute_sparse_product(subspace.get_factors().mixing[i], posterior.mean),
                gain * kObservedValue, 1e-9);
    for (std::size_t j = 0; j < factor_count; ++j)
      EXPECT_NEAR(covariance[i][j], prior[i][j] - gain * compute_sparse_product(combination, prior[j]), 1e-4);
  }
}

}  // namespace
}  // namespace hustings
