#pragma once

#include "shares/input_subspace.hpp"
#include "shares/share_distribution.hpp"
#include "simulate/pools.hpp"
#include "simulate/row_combination.hpp"

namespace hustings {

/// The few directions, among hundreds of shared inputs, on which the pinned districts' winners depend.
///
/// A coordinate is a standard normal: first one for each InputGroup's scale, and then projections of one
/// group's normals on orthonormal directions. Conditioning on pins leaves everything orthogonal to them
/// standard normal, so only the coordinates need importance sampling.
class PinSubspace {
 public:
  explicit PinSubspace(const ShareDistribution& distribution);

  [[nodiscard]] std::size_t get_coordinate_count() const { return scale_tables_.size() + directions_.size(); }
  /// The number of coordinates that determine the scales, and each pinned candidate's lead over its opponent.
  [[nodiscard]] std::size_t get_leading_coordinate_count() const { return leading_coordinate_count_; }

  /// Multiplies each row of `coordinates` by its group's scale, as compute_shared_errors expects.
  void scale_coordinates(Grid<float>& coordinates) const;
  /// The kBlockSize shared errors in the root of a candidate in a pinned district.
  void compute_shared_errors(std::size_t candidate, std::span<const float* const> scaled_coordinates,
                             float* errors) const;

  /// Returns normals for the FactorSampler that have the coordinates in the kBlockSize columns from
  /// `first_column`, and are `free_normals` otherwise. They point into `coordinates` and `buffer`.
  [[nodiscard]] std::vector<const float*> expand_coordinates(const Grid<float>& coordinates,
                                                             std::size_t first_column,
                                                             std::vector<const float*> free_normals,
                                                             Grid<float>& buffer) const;

 private:
  /// Adds the part of `input_weights` in each group that the directions so far do not span.
  void add_directions(const SharedFactors& factors, std::span<const double> input_weights);

  std::vector<StudentTScaleTable> scale_tables_;  ///< by InputGroup
  std::vector<InputDirection> directions_;
  std::size_t leading_coordinate_count_ = 0;
  std::vector<RowCombination> projections_;            ///< by direction, over normals, negated
  std::map<std::size_t, RowCombination> corrections_;  ///< by normal, over directions
  std::map<std::size_t, RowCombination> root_errors_;  ///< by candidate, over coordinates
};

/// The pinned party's strongest candidate, and the strongest of any other party, as indices in the district.
std::pair<std::size_t, std::optional<std::size_t>> find_pinned_and_opponent_indices(
    const ShareDistribution& distribution, const Pin& pin);

}  // namespace hustings
