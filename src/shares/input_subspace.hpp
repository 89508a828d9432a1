#pragma once

#include "shares/shared_factors.hpp"

namespace hustings {

/// A unit vector among the inputs of one InputGroup. The group's inputs have one scale, so any orthonormal
/// directions among them are distributed as inputs are.
struct InputDirection {
  std::size_t group = 0;
  std::vector<double> weights;  ///< by input
};

/// Appends the part of `input_weights` in each group that `directions` do not span, unless its norm is below
/// `min_norm`.
void extend_directions(const SharedFactors& factors, std::span<const double> input_weights, double min_norm,
                       std::vector<InputDirection>& directions);

/// The combinations of inputs on which some factors depend. Evidence about those factors says nothing of the
/// rest, so a posterior need only be solved for these, at the cube of their number.
class InputSubspace {
 public:
  /// `is_observed` is by factor.
  InputSubspace(const SharedFactors& factors, const std::vector<bool>& is_observed);

  /// The same factors, without loadings, projected onto the subspace. Its coordinates are their inputs.
  [[nodiscard]] const SharedFactors& get_factors() const { return projected_; }

  /// Changes the mixing of `factors` so that the coordinates have the covariance `covariance_root` times its
  /// transpose, and every other direction its element of `group_variances`.
  void apply_covariance(const Matrix& covariance_root, std::span<const double> group_variances,
                        SharedFactors& factors) const;

 private:
  std::vector<std::size_t> inputs_;         ///< the first coordinates are these inputs themselves
  std::vector<InputDirection> directions_;  ///< the other coordinates
  SharedFactors projected_;
};

}  // namespace hustings
