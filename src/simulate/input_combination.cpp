#include "simulate/input_combination.hpp"

#include <array>
#include <cmath>

#include "simulate/lanes.hpp"

namespace hustings {

InputCombination::InputCombination(std::span<const SparseEntry> weights) {
  constexpr double kNegligibleWeight = 4e-5;
  for (const auto& [input, weight] : weights) {
    if (std::abs(weight) > kNegligibleWeight)
      terms_.push_back({static_cast<std::uint32_t>(input * kHalfBlockSize), static_cast<float>(weight)});
  }
}

template <class Consume>
[[gnu::always_inline]] inline void InputCombination::for_each_chunk(const Grid<float>& inputs,
                                                                    const Consume& consume) const {
  static_assert(kHalfBlockSize % kChunkColumns == 0);
  const std::span<const Term> terms = terms_;
  const float* cells = inputs.get_cells().data();
  for (std::size_t first = 0; first < kHalfBlockSize; first += kChunkColumns) {
    FloatChunk sums;
    for_each_accumulator([&](std::size_t v) { sums[v] = 0; });
    for (const Term& term : terms) {
      const float* row = cells + term.offset + first;
      for_each_accumulator([&](std::size_t v) { sums[v] += term.weight * load_vector(row, v); });
    }
    consume(first, sums);
  }
}

void InputCombination::compute_values(const Grid<float>& inputs, float* values) const {
  for_each_chunk(inputs, [&](std::size_t first, const FloatChunk& sums) {
    fill_chunk(values + first, [&](std::size_t v) { return sums[v]; });
  });
}

[[gnu::noinline]] void InputCombination::compute_steps(const Grid<float>& inputs, float steps, float limit,
                                                       std::int16_t* values) const {
  // Adding 1.5 x 2^23 rounds a float, and leaves the integer in its low bits.
  const auto quantise = [&](Floats value) {
    return get_float_bits(xsimd::clip(steps * value, Floats(-limit), Floats(limit)) + 0x1.8p23F);
  };
  for_each_chunk(inputs, [&](std::size_t first, const FloatChunk& sums) {
    std::int16_t* chunk = values + first;
    for_each_index<kAccumulatorCount / 2>([&](std::size_t v) {
      pack_low_halves<std::int16_t>(quantise(sums[2 * v]), quantise(sums[2 * v + 1]))
          .store_unaligned(chunk + v * Shorts::size);
    });
  });
}

}  // namespace hustings
