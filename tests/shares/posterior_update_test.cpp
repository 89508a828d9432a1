#include "shares/posterior_update.hpp"

#include <gtest/gtest.h>

#include <array>
#include <random>

#include "shares/root_moments.hpp"
#include "stats/distributions.hpp"
#include "support/synthetic_election.hpp"

namespace hustings {
namespace {

constexpr double kResidualDeviation = 0.012;

/// Three parties with Gaussian errors: for each, a factor for all districts and one for the odd ones.
ShareDistribution make_distribution(const ElectionDefinition& definition) {
  ShareDistribution distribution{.candidates = CandidateTable(definition),
                                 .degrees_of_freedom = kGaussianDegreesOfFreedom};
  distribution.preferences = {.flows = {definition, {}, Plurality{}},
                              .district_flow_offsets = std::vector<double>(definition.districts.size()),
                              .party_flow_offsets = std::vector<double>(3)};
  const std::size_t group = distribution.factors.add_input_group(kGaussianDegreesOfFreedom);
  for (int k = 0; k < 6; ++k) distribution.factors.add_factor(k < 3 ? 0.015 : 0.01, group);
  for (std::size_t c = 0; c < distribution.candidates.records.size(); ++c) {
    distribution.shares.push_back(std::array{0.42, 0.4, 0.18}[c % 3]);
    distribution.deviations.push_back(kResidualDeviation);
    distribution.factors.add_loading(c, c % 3, 1);
    distribution.factors.add_loading(c, 3 + c % 3, static_cast<double>(c / 3 % 2));
  }
  return distribution;
}

/// The covariance of all candidates' roots.
Matrix compute_dense_covariance(const ShareDistribution& distribution) {
  Matrix loadings(distribution.shares.size(), 6);
  for (std::size_t c = 0; c < distribution.shares.size(); ++c) {
    for (const auto& [factor, weight] : distribution.factors.get_loadings(c))
      loadings[c][factor] = weight * (factor < 3 ? 0.015 : 0.01);
  }
  Matrix covariance = multiply_matrix(loadings, transpose_matrix(loadings));
  for (std::size_t c = 0; c < distribution.shares.size(); ++c) covariance[c][c] += square(kResidualDeviation);
  return covariance;
}

TEST(Posterior, AgreesWithDenseGaussianConditioningOnLogRatios) {
  const Election election = make_synthetic_election({.seats = 4, .shares = {0.4, 0.4, 0.2}});
  const ShareDistribution prior = make_distribution(election.definition);
  const std::vector<ShareObservation> observations = {{DistrictIndex(0), {0.44, 0.38, 0.18}},
                                                      {DistrictIndex(1), {0.45, 0.38, 0.17}}};
  ShareDistribution posterior = prior;
  update_posterior(posterior, observations, UpdateScope::everything);

  // Rows 0 to 3 are the observed log ratios to the first candidate, and row 4 is one in the last district.
  Matrix contrasts(5, 12);
  std::vector<double> errors;
  for (const auto& [row, base, other] : {std::array{0, 0, 1}, {1, 0, 2}, {2, 3, 4}, {3, 3, 5}, {4, 9, 10}}) {
    contrasts[row][other] = 2 / std::sqrt(prior.shares[other]);
    contrasts[row][base] = -2 / std::sqrt(prior.shares[base]);
    if (row == 4) continue;
    const PartialShares& shares = observations[base / 3].shares;
    errors.push_back(std::log(*shares[other % 3] / *shares[0] * prior.shares[base] / prior.shares[other]));
  }
  const Matrix joint = multiply_matrix(
      contrasts, multiply_matrix(compute_dense_covariance(prior), transpose_matrix(contrasts)));
  Matrix observed(4, 4);
  for (std::size_t row = 0; row < 4; ++row) std::ranges::copy(joint[row].first(4), observed[row].begin());
  const std::vector<double> gains = multiply_matrix(invert_matrix(observed), joint[4].first(4));
  EXPECT_NEAR(std::log(posterior.shares[10] / posterior.shares[9] * 0.42 / 0.4),
              compute_dot_product(gains, errors), 0.004);

  const Matrix roots = compute_root_moments(posterior).covariances[3];
  const auto contrast = contrasts[4].subspan(9);
  double variance = compute_dot_product(contrast, multiply_matrix(roots, contrast));
  // The update also learns the residuals' scale, which the dense calculation takes as known.
  for (std::size_t c = 0; c < 3; ++c)
    variance += square(contrast[c]) * (square(kResidualDeviation) - square(posterior.deviations[9 + c]));
  EXPECT_NEAR(variance / (joint[4][4] - compute_dot_product(gains, joint[4].first(4))), 1, 0.08);
  EXPECT_NEAR(posterior.shares[0], 0.44, 1e-3);
}

TEST(Posterior, WinnersAloneAgreeWithRejectionSampling) {
  const Election election = make_synthetic_election({.seats = 8, .shares = {0.4, 0.4, 0.2}});
  const ShareDistribution prior = make_distribution(election.definition);
  const std::vector<std::size_t> winners = {1, 1, 0, 1, 1, 1};
  const Matrix lower = compute_cholesky(compute_dense_covariance(prior));
  std::mt19937 random(1);
  std::normal_distribution<double> normal;
  WeightedMean share;
  std::vector<double> normals(24);
  while (share.weight < 300) {
    for (double& value : normals) value = normal(random);
    std::vector<double> roots = multiply_matrix(lower, normals);
    for (std::size_t c = 0; c < roots.size(); ++c) roots[c] += std::sqrt(prior.shares[c]);
    bool matches = true;
    for (std::size_t district = 0; district < winners.size(); ++district)
      matches = matches && (roots[3 * district + 1] > roots[3 * district]) == (winners[district] == 1);
    if (matches)
      share.add_value(square(roots[22]) / (square(roots[21]) + square(roots[22]) + square(roots[23])));
  }
  std::vector<ShareObservation> observations;
  for (DistrictIndex district; district < winners.size(); ++district)
    observations.push_back({.district = district, .winner = winners[district]});
  ShareDistribution posterior = prior;
  update_posterior(posterior, observations, UpdateScope::everything);
  EXPECT_GT(share.get_mean(), 0.415);
  EXPECT_NEAR(posterior.shares[22], share.get_mean(), 0.004);
}

TEST(Posterior, LearnsThatResidualsAreLargerThanExpected) {
  const Election election = make_synthetic_election({.seats = 201, .shares = {0.4, 0.4, 0.2}});
  ShareDistribution distribution = make_distribution(election.definition);
  std::mt19937 random(1);
  std::normal_distribution<double> normal(0, 2 * kResidualDeviation);
  std::vector<ShareObservation> observations;
  for (DistrictIndex district; district < 200; ++district) {
    observations.push_back({district});
    for (std::size_t c = 0; c < 3; ++c)
      observations.back().shares.emplace_back(square(std::sqrt(distribution.shares[c]) + normal(random)));
  }
  update_posterior(distribution, observations, UpdateScope::everything);
  EXPECT_NEAR(distribution.deviations[600] / kResidualDeviation, 2, 0.25);
}

}  // namespace
}  // namespace hustings
