#pragma once

#include "shares/shared_factors.hpp"
#include "simulate/forecast.hpp"

namespace hustings {

/// Shared errors are drawn half a block at a time, so that the second half can be the first with its sign
/// reversed.
inline constexpr std::size_t kHalfBlockSize = kBlockSize / 2;

/// A linear combination of the inputs of SharedFactors, prepared for sampling.
class InputCombination {
 public:
  InputCombination() = default;
  /// Weights too small to affect a share are dropped.
  explicit InputCombination(std::span<const SparseEntry> weights);

  /// `inputs` has a row for each input. Both it and `values` have kHalfBlockSize columns.
  void compute_values(const Grid<float>& inputs, float* values) const;
  /// The same, multiplied by `steps`, clipped to `limit` either way, and rounded.
  void compute_steps(const Grid<float>& inputs, float steps, float limit, std::int16_t* values) const;

 private:
  struct Term {
    std::uint32_t offset = 0;  ///< of the input's row
    float weight = 0;
  };

  /// Calls `consume(first lane, values)` for each FloatChunk.
  template <class Consume>
  void for_each_chunk(const Grid<float>& inputs, const Consume& consume) const;

  std::vector<Term> terms_;
};

}  // namespace hustings
