#pragma once

#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include "base/jagged_array.hpp"
#include "stats/linear.hpp"

namespace hustings {

struct SparseEntry {
  std::uint32_t index = 0;
  double weight = 0;
};
/// Entries are in any order. Those with the same index add up.
using SparseVector = std::vector<SparseEntry>;

/// Inputs that share one Student-t scale in each simulation.
struct InputGroup {
  double degrees_of_freedom = 0;
  bool is_national = false;        ///< its inputs determine the national vote
  double max_variance = HUGE_VAL;  ///< the most that evidence may multiply its inputs' variance by
};

/// The errors that candidates share. Each input is a standard normal times its group's scale, and so has a
/// variance of 1. Factors are linear combinations of inputs, and a candidate's shared error is a linear
/// combination of factors.
struct SharedFactors {
  std::vector<InputGroup> groups;
  std::vector<std::size_t> input_groups;  ///< by input: an index into `groups`
  std::vector<SparseVector> mixing;       ///< by factor, over inputs
  JaggedArray<SparseEntry> loadings;      ///< by candidate, over factors

  [[nodiscard]] std::size_t get_input_count() const { return input_groups.size(); }
  [[nodiscard]] std::size_t get_factor_count() const { return mixing.size(); }
  [[nodiscard]] std::span<const SparseEntry> get_loadings(std::size_t candidate) const {
    return loadings[candidate];
  }

  /// Each of these returns the new index.
  std::size_t add_input_group(double degrees_of_freedom);
  std::size_t add_input(std::size_t group);
  /// An independent factor with an input of its own.
  std::size_t add_factor(double standard_deviation, std::size_t group);

  void add_loading(std::size_t candidate, std::size_t factor, double weight);
  /// Multiplies a candidate's shared error by `multiplier`.
  void scale_loadings(std::size_t candidate, double multiplier);

  /// Factors by factors.
  [[nodiscard]] Matrix compute_covariance() const;
  /// Rewrites a linear combination of factors as one of inputs.
  [[nodiscard]] std::vector<double> convert_to_inputs(std::span<const double> factor_weights) const;
};

/// The entries whose magnitude exceeds `threshold`.
SparseVector make_sparse_vector(std::span<const double> values, double threshold);
double compute_sparse_product(std::span<const SparseEntry> sparse, std::span<const double> dense);
/// Returns left' `covariance` right.
double compute_bilinear_form(std::span<const SparseEntry> left, const Matrix& covariance,
                             std::span<const SparseEntry> right);
/// Appends `multiplier` times `entries` to `sum`.
void append_scaled(SparseVector& sum, std::span<const SparseEntry> entries, double multiplier);
/// Adds `multiplier` times `values` to `sum`.
void add_scaled(std::span<double> sum, std::span<const double> values, double multiplier);

}  // namespace hustings
