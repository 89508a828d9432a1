#pragma once

#include "shares/root_moments.hpp"
#include "simulate/input_combination.hpp"

namespace hustings {

/// Roots are 16-bit integers with this many steps to 1: eight to a vector, exact on every platform, and finer
/// than a hundredth of a point.
inline constexpr double kRootSteps = 16384;

/// A row of 16-bit values that holds a factor times `steps`, clipped to `limit` either way.
struct FactorRow {
  InputCombination factor;
  float steps = 0;
  float limit = 0;
};

/// A weight and a row, whose product is in root steps.
struct RootTerm {
  std::uint32_t row_offset = 0;
  std::int16_t weight = 0;
  std::uint32_t factor = 0;
  float loading = 0;   ///< on that factor
  float variance = 0;  ///< of the product, in squared roots
};

/// Whether `loading` is summed into a base row. Any other loading becomes a RootTerm.
inline bool is_unit_loading(const SparseEntry& loading) { return loading.weight == 1; }

/// root = centre + base row + terms + deviation x residual.
struct CandidatePlan {
  std::uint64_t key = 0;          ///< of its residuals' stream
  std::uint32_t base_offset = 0;  ///< of the row that sums the factors on which it has a loading of 1
  std::uint32_t first_term = 0;   ///< terms are in descending order of variance
  std::uint32_t term_count = 0;
  std::int16_t centre = 0;
  std::uint16_t deviation = 0;  ///< from quantise_deviation
};

/// Every candidate's root as integer arithmetic on rows of kHalfBlockSize values.
struct RootPlan {
  std::vector<FactorRow> factor_rows;                 ///< the first rows
  std::vector<std::vector<std::uint32_t>> base_rows;  ///< the other rows: each is a sum of these factor rows
  std::vector<RootTerm> terms;
  std::vector<CandidatePlan> candidates;
};

RootPlan make_root_plan(const ShareDistribution& distribution, const RootMoments& moments,
                        std::uint64_t seed);

/// In 256ths of the integer that multiplies a pooled residual. It saturates at about 0.25.
std::uint16_t quantise_deviation(double deviation);

}  // namespace hustings
