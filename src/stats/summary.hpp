#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/rows.hpp"

namespace hustings {

constexpr double square(double x) { return x * x; }

/// Returns 0 if `values` is empty.
double compute_mean(std::span<const double> values);
double compute_dot_product(std::span<const double> left, std::span<const double> right);
/// Scales to a sum of 1, unless the sum is zero.
void normalise_sum(std::span<double> values);
/// Returns the indices of `values`, stably sorted by descending value.
std::vector<std::size_t> sort_indices_descending(std::span<const double> values);

struct WeightedMean {
  double total = 0;
  double weight = 0;

  void add_value(double value, double value_weight = 1) {
    total += value_weight * value;
    weight += value_weight;
  }
  [[nodiscard]] double get_mean(double if_empty = 0) const { return weight > 0 ? total / weight : if_empty; }
  /// Returns the mean after adding the value `prior` with weight `strength`.
  [[nodiscard]] double get_shrunk_mean(double prior, double strength) const {
    return (total + strength * prior) / (weight + strength);
  }
};

/// Interpolates between order statistics, as R does by default. `sorted` must not be empty.
double compute_sorted_quantile(std::span<const double> sorted, double probability);
/// Returns the first index at which the cumulative weight reaches the fraction `probability` of the total.
std::size_t find_weighted_quantile_index(std::span<const double> weights, double probability);

/// The continuous ranked probability score of draws, by the plain estimator: E|X - y| - E|X - X'| / 2
/// over all ordered pairs, each draw with itself included. From 0; lower is better.
double compute_sorted_crps(std::span<const double> sorted, double observed);

/// A histogram of values in [0, 1]. Its state is integral, so merging is independent of the order.
class FractionHistogram {
 public:
  explicit FractionHistogram(std::size_t bins) : counts_(bins) {}

  void add_fractions(std::span<const float> fractions);
  void merge_histogram(const FractionHistogram& other);
  [[nodiscard]] double compute_mean() const;
  [[nodiscard]] double compute_quantile(double probability) const;

 private:
  std::vector<std::uint32_t> counts_;
  std::uint64_t count_ = 0;
  std::uint64_t total_ = 0;  ///< in eight-millionths, as are the extremes
  std::int32_t min_units_ = INT32_MAX;
  std::int32_t max_units_ = 0;
};

}  // namespace hustings
