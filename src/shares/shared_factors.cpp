#include "shares/shared_factors.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace hustings {

std::size_t SharedFactors::add_input_group(double degrees_of_freedom) {
  groups.push_back({degrees_of_freedom});
  return groups.size() - 1;
}

std::size_t SharedFactors::add_input(std::size_t group) {
  input_groups.push_back(group);
  return input_groups.size() - 1;
}

std::size_t SharedFactors::add_factor(double standard_deviation, std::size_t group) {
  mixing.push_back({{static_cast<std::uint32_t>(add_input(group)), standard_deviation}});
  return mixing.size() - 1;
}

void SharedFactors::add_loading(std::size_t candidate, std::size_t factor, double weight) {
  if (weight != 0) loadings.append_item(candidate, {static_cast<std::uint32_t>(factor), weight});
}

void SharedFactors::scale_loadings(std::size_t candidate, double multiplier) {
  if (multiplier == 0) loadings.clear_row(candidate);
  for (SparseEntry& loading : loadings[candidate]) loading.weight *= multiplier;
}

Matrix SharedFactors::compute_covariance() const {
  Matrix covariance(mixing.size(), mixing.size());
  // Four factors' weights lie side by side, so one pass over another factor's entries serves them all.
  constexpr std::size_t kGroupSize = 4;
  std::vector<std::array<double, kGroupSize>> dense_rows(get_input_count());
  for (std::size_t first = 0; first < mixing.size(); first += kGroupSize) {
    const std::size_t end = std::min(first + kGroupSize, mixing.size());
    std::ranges::fill(dense_rows, std::array<double, kGroupSize>{});
    for (std::size_t k = first; k < end; ++k) {
      for (const auto& [input, weight] : mixing[k]) dense_rows[input][k - first] += weight;
    }
    for (std::size_t j = 0; j < end; ++j) {
      std::array<double, kGroupSize> sums{};
      for (const auto& [input, weight] : mixing[j]) {
        for (std::size_t k = 0; k < kGroupSize; ++k) sums[k] += weight * dense_rows[input][k];
      }
      for (std::size_t k = std::max(first, j); k < end; ++k)
        covariance[k][j] = covariance[j][k] = sums[k - first];
    }
  }
  return covariance;
}

std::vector<double> SharedFactors::convert_to_inputs(std::span<const double> factor_weights) const {
  std::vector<double> input_weights(get_input_count());
  for (std::size_t k = 0; k < factor_weights.size(); ++k) {
    for (const auto& [input, weight] : mixing[k]) input_weights[input] += factor_weights[k] * weight;
  }
  return input_weights;
}

SparseVector make_sparse_vector(std::span<const double> values, double threshold) {
  SparseVector entries;
  for (std::uint32_t i = 0; i < values.size(); ++i) {
    if (std::abs(values[i]) > threshold) entries.push_back({i, values[i]});
  }
  return entries;
}

double compute_sparse_product(std::span<const SparseEntry> sparse, std::span<const double> dense) {
  double total = 0;
  for (const auto& [index, weight] : sparse) total += weight * dense[index];
  return total;
}

double compute_bilinear_form(std::span<const SparseEntry> left, const Matrix& covariance,
                             std::span<const SparseEntry> right) {
  // Four rows at a time share each entry of `right`, and their sums do not wait for each other.
  constexpr std::size_t kRowCount = 4;
  double total = 0;
  for (; left.size() >= kRowCount; left = left.subspan(kRowCount)) {
    std::array<const double*, kRowCount> rows;
    std::array<double, kRowCount> sums{};
    for (std::size_t k = 0; k < kRowCount; ++k) rows[k] = covariance[left[k].index].data();
    for (const auto& [index, weight] : right) {
      for (std::size_t k = 0; k < kRowCount; ++k) sums[k] += weight * rows[k][index];
    }
    for (std::size_t k = 0; k < kRowCount; ++k) total += left[k].weight * sums[k];
  }
  for (const auto& [index, weight] : left) total += weight * compute_sparse_product(right, covariance[index]);
  return total;
}

void append_scaled(SparseVector& sum, std::span<const SparseEntry> entries, double multiplier) {
  if (multiplier == 0) return;
  for (const auto& [index, weight] : entries) sum.push_back({index, multiplier * weight});
}

void add_scaled(std::span<double> sum, std::span<const double> values, double multiplier) {
  if (multiplier == 0) return;
  for (std::size_t i = 0; i < values.size(); ++i) sum[i] += multiplier * values[i];
}

}  // namespace hustings
