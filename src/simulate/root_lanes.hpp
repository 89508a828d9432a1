#pragma once

#include "simulate/lanes.hpp"
#include "simulate/share_sampler.hpp"
#include "stats/random.hpp"

namespace hustings {

/// Calls `consume(lane, errors)` with each vector of a candidate's errors, in root steps, in one half of a
/// block. `plan` indexes `all_terms`.
template <class Consume>
[[gnu::always_inline]] inline void for_each_error_vector(const DrawPools& pools,
                                                         std::span<const RootTerm> all_terms,
                                                         const CandidatePlan& plan, const SampledBlock& block,
                                                         std::size_t half, const Consume& consume) {
  constexpr std::size_t kChunkSize = kAccumulatorCount * Shorts::size;
  static_assert(kHalfBlockSize % kChunkSize == 0);
  const std::uint64_t key = mix_splitmix64(block.key ^ plan.key);
  const std::int16_t* residuals = pools.get_residuals(key) + half * kHalfBlockSize;
  // Rounded up or down at random in each block, so that its mean is exact.
  const Shorts deviation = static_cast<std::int16_t>((plan.deviation + (key >> 56)) >> 8);
  const auto terms = all_terms.subspan(plan.first_term, plan.term_count);
  const std::int16_t* cells = block.shared.rows[half].get_cells().data();
  // Unrolled, so that each `lane` is a constant offset.
  for_each_index<kHalfBlockSize / kChunkSize>([&](std::size_t chunk) __attribute__((always_inline)) {
    const std::size_t first = chunk * kChunkSize;
    const std::int16_t* rows = cells + first;
    const std::int16_t* base = rows + plan.base_offset;
    std::array<Shorts, kAccumulatorCount> sums;
    for_each_accumulator([&](std::size_t v) {
      sums[v] = xsimd::sadd(load_lanes(base + v * Shorts::size),
                            deviation * load_lanes(residuals + first + v * Shorts::size));
    });
    for (const RootTerm& term : terms) {
      const std::int16_t* row = rows + term.row_offset;
      const Shorts weight = term.weight;
      for_each_accumulator([&](std::size_t v) {
        sums[v] = xsimd::sadd(sums[v], weight * load_lanes(row + v * Shorts::size));
      });
    }
    for_each_accumulator([&](std::size_t v) { consume(first + v * Shorts::size, sums[v]); });
  });
}

/// A candidate's root in each simulation of a block, in root steps.
void sample_root_steps(const DrawPools& pools, std::span<const RootTerm> all_terms, const CandidatePlan& plan,
                       const SampledBlock& block, std::array<std::int16_t, kBlockSize>& steps);

}  // namespace hustings
