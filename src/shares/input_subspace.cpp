#include "shares/input_subspace.hpp"

#include <cmath>
#include <optional>

#include "stats/summary.hpp"

namespace hustings {

void extend_directions(const SharedFactors& factors, std::span<const double> input_weights, double min_norm,
                       std::vector<InputDirection>& directions) {
  for (std::size_t group = 0; group < factors.groups.size(); ++group) {
    std::vector<double> weights(input_weights.size());
    for (std::size_t input = 0; input < weights.size(); ++input) {
      if (factors.input_groups[input] == group) weights[input] = input_weights[input];
    }
    for (const InputDirection& direction : directions) {
      if (direction.group == group)
        add_scaled(weights, direction.weights, -compute_dot_product(weights, direction.weights));
    }
    const double norm = std::sqrt(compute_dot_product(weights, weights));
    if (norm < min_norm) continue;
    for (double& weight : weights) weight /= norm;
    directions.push_back({group, std::move(weights)});
  }
}

InputSubspace::InputSubspace(const SharedFactors& factors, const std::vector<bool>& is_observed)
    : projected_{.groups = factors.groups} {
  // A factor with at most this many inputs keeps them as coordinates, so that its mixing stays sparse.
  constexpr std::size_t kMaxSparseInputCount = 4;
  constexpr double kMinNorm = 1e-7;
  std::vector<std::optional<std::uint32_t>> coordinates(factors.get_input_count());
  for (std::size_t k = 0; k < is_observed.size(); ++k) {
    if (!is_observed[k] || factors.mixing[k].size() > kMaxSparseInputCount) continue;
    for (const SparseEntry& entry : factors.mixing[k]) {
      if (coordinates[entry.index]) continue;
      coordinates[entry.index] = projected_.add_input(factors.input_groups[entry.index]);
      inputs_.push_back(entry.index);
    }
  }
  for (std::size_t k = 0; k < is_observed.size(); ++k) {
    if (!is_observed[k] || factors.mixing[k].size() <= kMaxSparseInputCount) continue;
    std::vector<double> weights(factors.get_input_count());
    for (const auto& [input, weight] : factors.mixing[k]) weights[input] += coordinates[input] ? 0 : weight;
    extend_directions(factors, weights, kMinNorm, directions_);
  }
  for (const InputDirection& direction : directions_) projected_.add_input(direction.group);
  for (const SparseVector& row : factors.mixing) {
    SparseVector& projection = projected_.mixing.emplace_back();
    for (const auto& [input, weight] : row) {
      if (coordinates[input]) projection.push_back({*coordinates[input], weight});
    }
    for (std::size_t d = 0; d < directions_.size(); ++d) {
      if (const double weight = compute_sparse_product(row, directions_[d].weights); weight != 0)
        projection.push_back({static_cast<std::uint32_t>(inputs_.size() + d), weight});
    }
  }
}

void InputSubspace::apply_covariance(const Matrix& covariance_root, std::span<const double> group_variances,
                                     SharedFactors& factors) const {
  constexpr double kNegligibleWeight = 1e-5;
  std::vector<double> group_deviations;
  for (const double variance : group_variances) group_deviations.push_back(std::sqrt(variance));
  for (std::size_t k = 0; k < factors.get_factor_count(); ++k) {
    std::vector<double> weights(factors.get_input_count());
    for (const auto& [input, weight] : factors.mixing[k])
      weights[input] += weight * group_deviations[factors.input_groups[input]];
    // That scales the subspace too, so its part is replaced.
    std::vector<double> changes(projected_.get_input_count());
    for (const auto& [coordinate, weight] : projected_.mixing[k]) {
      add_scaled(changes, covariance_root[coordinate], weight);
      changes[coordinate] -= weight * group_deviations[projected_.input_groups[coordinate]];
    }
    for (std::size_t i = 0; i < inputs_.size(); ++i) weights[inputs_[i]] += changes[i];
    for (std::size_t d = 0; d < directions_.size(); ++d)
      add_scaled(weights, directions_[d].weights, changes[inputs_.size() + d]);
    factors.mixing[k] = make_sparse_vector(weights, kNegligibleWeight);
  }
}

}  // namespace hustings
