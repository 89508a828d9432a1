#include "shares/aggregates.hpp"

#include "stats/distributions.hpp"

namespace hustings {
namespace {

constexpr double kNegligibleMixingWeight = 1e-7;

/// Sets the mixing of the last factors, one for each row of `gradients` (over factors), so that each
/// gradient's product with the factors equals the same row of `targets` (over inputs). It is a ridge
/// regression, because shares that add up to 1 leave the system singular.
void solve_last_factors(SharedFactors& factors, const Matrix& gradients, const Matrix& targets,
                        double ridge) {
  const std::size_t count = gradients.get_row_count();
  const std::size_t first = factors.get_factor_count() - count;
  Matrix normal_matrix(count, count);
  Matrix right_side(count, factors.get_input_count());
  for (std::size_t row = 0; row < count; ++row) {
    const auto responses = gradients[row].subspan(first);
    std::vector<double> shortfall(targets[row].begin(), targets[row].end());
    add_scaled(shortfall, factors.convert_to_inputs(gradients[row].first(first)), -1);
    add_outer_product(normal_matrix, responses);
    normal_matrix[row][row] += ridge;
    for (std::size_t k = 0; k < count; ++k) add_scaled(right_side[k], shortfall, responses[k]);
  }
  const Matrix solution = multiply_matrix(invert_matrix(normal_matrix), right_side);
  for (std::size_t k = 0; k < count; ++k)
    factors.mixing[first + k] = make_sparse_vector(solution[k], kNegligibleMixingWeight);
}

/// Adds a factor, as yet zero, on which the group's candidates in `districts` load.
void add_group_factor(ShareDistribution& distribution, const DistrictList& districts, PartyIndex group,
                      const CandidateVector& pattern) {
  SharedFactors& factors = distribution.factors;
  factors.mixing.emplace_back();
  for (const DistrictIndex district : districts) {
    for (const std::size_t c : distribution.candidates.get_candidate_indices(district)) {
      if (distribution.candidates.records[c].group == group)
        factors.add_loading(c, factors.get_factor_count() - 1, pattern.empty() ? 1 : pattern[c]);
    }
  }
}

/// Rows by inputs: the errors in the roots of `shares` once they are rescaled to 1. The inputs are new.
Matrix add_national_inputs(SharedFactors& factors, const Shares& shares, const Matrix& covariance,
                           double degrees_of_freedom) {
  const std::size_t group = factors.add_input_group(degrees_of_freedom);
  factors.groups[group].is_national = true;
  const std::size_t first_input = factors.get_input_count();
  for (std::size_t k = 0; k < shares.size(); ++k) factors.add_input(group);
  const Matrix lower = compute_cholesky(covariance);
  Matrix errors(shares.size(), factors.get_input_count());
  std::vector<double> radial_error(factors.get_input_count());
  for (std::size_t k = 0; k < shares.size(); ++k) {
    // A very small party cannot err far downwards, so its root's standard deviation is at most half the root.
    const double scale = std::sqrt(shares[k] / std::max(4 * covariance[k][k], shares[k]));
    add_scaled(errors[k].subspan(first_input), lower[k], scale);
    add_scaled(radial_error, errors[k], std::sqrt(shares[k]));
  }
  for (std::size_t k = 0; k < shares.size(); ++k) add_scaled(errors[k], radial_error, -std::sqrt(shares[k]));
  return errors;
}

void add_flow_factors(ShareDistribution& distribution) {
  Preferences& preferences = distribution.preferences;
  SharedFactors& factors = distribution.factors;
  const std::size_t group = factors.add_input_group(kGaussianDegreesOfFreedom);
  const auto add_factor = [&](double deviation) {
    return SparseEntry{static_cast<std::uint32_t>(factors.add_factor(deviation, group)), 1};
  };
  preferences.flow_loadings.assign(distribution.candidates.get_party_count(),
                                   {add_factor(preferences.errors.common_error)});
  for (SparseVector& loadings : preferences.flow_loadings)
    loadings.push_back(add_factor(preferences.errors.party_error));
}

void derive_parent_district(ShareDistribution& distribution, DistrictIndex parent,
                            const DistrictList& children) {
  const CandidateTable& table = distribution.candidates;
  SharedFactors& factors = distribution.factors;
  const double total_votes = table.sum_votes(children);
  for (const std::size_t c : table.get_candidate_indices(parent)) {
    // The parent's root changes by the sum of weight x child root x change in child root, over its own root.
    double share = 0;
    double variance = 0;
    std::vector<double> loadings(factors.get_factor_count());
    for (const DistrictIndex child : children) {
      const double weight = table.expected_votes[child] / total_votes;
      for (const std::size_t source : table.get_candidate_indices(child)) {
        if (table.find_parent_candidate(source) != c) continue;
        const double slope = weight * std::sqrt(distribution.shares[source]);
        share += weight * distribution.shares[source];
        variance += square(slope * distribution.deviations[source]);
        for (const auto& [factor, loading] : factors.get_loadings(source))
          loadings[factor] += slope * loading;
      }
    }
    distribution.shares[c] = share;
    distribution.deviations[c] = share > 0 ? std::sqrt(variance / share) : 0;
    factors.scale_loadings(c, 0);
    for (std::size_t k = 0; k < loadings.size() && share > 0; ++k)
      factors.add_loading(c, k, loadings[k] / std::sqrt(share));
  }
  normalise_sum(table.slice_district(parent, distribution.shares));
}

}  // namespace

Matrix compute_aggregate_gradients(const ShareDistribution& distribution, const DistrictList& districts,
                                   PartyIndex CandidateRecord::* key, std::optional<PartyIndex> only_row) {
  const CandidateTable& table = distribution.candidates;
  Matrix gradients(table.get_party_count(), distribution.factors.get_factor_count());
  const double total_votes = table.sum_votes(districts);
  for (const DistrictIndex district : districts) {
    if (table.expected_votes[district] == 0) continue;
    const double weight = table.expected_votes[district] / total_votes;
    for (const std::size_t source : table.get_candidate_indices(district)) {
      // The derivative of share c by root j is 2 sqrt(share j) ([c = j] - share c).
      const double slope = 2 * weight * std::sqrt(distribution.shares[source]);
      for (const std::size_t c : table.get_candidate_indices(district)) {
        if (only_row && table.records[c].*key != *only_row) continue;
        const double derivative = slope * ((c == source ? 1 : 0) - distribution.shares[c]);
        const std::span<double> row = gradients[table.records[c].*key];
        for (const auto& [factor, loading] : distribution.factors.get_loadings(source))
          row[factor] += derivative * loading;
      }
    }
  }
  return gradients;
}

void convert_to_relative_roots(Shares& shares, Matrix& gradients) {
  const double total = compute_sum(shares);
  normalise_sum(shares);
  std::vector<double> total_gradient(gradients.get_column_count());
  for (std::size_t k = 0; k < shares.size(); ++k) add_scaled(total_gradient, gradients[k], 1);
  for (std::size_t k = 0; k < shares.size(); ++k) {
    add_scaled(gradients[k], total_gradient, -shares[k]);
    for (double& value : gradients[k]) value /= 2 * total * std::sqrt(shares[k]);
  }
}

void add_national_factors(ShareDistribution& distribution, std::span<const PartyIndex> groups,
                          const Matrix& covariance, double degrees_of_freedom, const CandidateVector& pattern,
                          std::span<const PartyIndex> exempt_groups) {
  // Limits the factor of a group that stands in few districts to about 7 times its national error.
  constexpr double kRidge = 0.005;
  const CandidateTable& table = distribution.candidates;
  const Shares nation = table.aggregate_shares(table.polled, distribution.shares);
  std::vector<std::size_t> included;
  Shares shares;
  for (std::size_t k = 0; k < groups.size(); ++k) {
    if (nation[groups[k]] == 0 || std::ranges::contains(exempt_groups, groups[k])) continue;
    included.push_back(k);
    shares.push_back(nation[groups[k]]);
    add_group_factor(distribution, table.polled, groups[k], pattern);
  }
  if (!included.empty()) {
    const Matrix all_gradients = compute_aggregate_gradients(distribution, table.polled);
    Matrix gradients(included.size(), all_gradients.get_column_count());
    Matrix included_covariance(included.size(), included.size());
    for (std::size_t i = 0; i < included.size(); ++i) {
      std::ranges::copy(all_gradients[groups[included[i]]], gradients[i].begin());
      for (std::size_t j = 0; j < included.size(); ++j)
        included_covariance[i][j] = covariance[included[i]][included[j]];
    }
    convert_to_relative_roots(shares, gradients);
    const Matrix targets =
        add_national_inputs(distribution.factors, shares, included_covariance, degrees_of_freedom);
    solve_last_factors(distribution.factors, gradients, targets, kRidge);
  }
  if (distribution.get_definition().system.has_transfers()) add_flow_factors(distribution);
  derive_parent_districts(distribution);
}

void fix_aggregate_shares(ShareDistribution& distribution, std::span<const AggregateShare> fixed_shares) {
  constexpr double kRidge = 1e-5;
  if (fixed_shares.empty()) return;
  const CandidateTable& table = distribution.candidates;
  const auto get_districts = [&](const AggregateShare& fixed) -> const DistrictList& {
    return fixed.region ? table.regions[*fixed.region] : table.polled;
  };
  for (const AggregateShare& fixed : fixed_shares) {
    add_group_factor(distribution, get_districts(fixed), fixed.group, {});
    if (!fixed.region) distribution.fixed_groups.push_back(fixed.group);
  }
  Matrix gradients(fixed_shares.size(), distribution.factors.get_factor_count());
  for (std::size_t row = 0; row < fixed_shares.size(); ++row) {
    const DistrictList& districts = get_districts(fixed_shares[row]);
    const PartyIndex group = fixed_shares[row].group;
    const double share = table.aggregate_shares(districts, distribution.shares)[group];
    add_scaled(gradients[row],
               compute_aggregate_gradients(distribution, districts, &CandidateRecord::group, group)[group],
               1 / (2 * std::sqrt(std::max(share, kMinShare))));
  }
  solve_last_factors(distribution.factors, gradients,
                     Matrix(fixed_shares.size(), distribution.factors.get_input_count()), kRidge);
}

void derive_parent_districts(ShareDistribution& distribution) {
  for (const auto& [parent, children] : distribution.candidates.children) {
    if (!distribution.has_exact_shares(parent))
      derive_parent_district(distribution, DistrictIndex(parent), children);
  }
}

}  // namespace hustings
