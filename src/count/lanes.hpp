#pragma once

// Vectors of floats, in which each lane is one simulation. Lanes may differ in which candidate they select,
// so selections use masks, not branches.

#include <array>
#include <bit>
#include <cstdint>
#include <utility>
#include <vector>
#include <xsimd/xsimd.hpp>

namespace hustings {

using Floats = xsimd::batch<float>;
using FloatMask = xsimd::batch_bool<float>;
using IndexLanes = xsimd::batch<std::int32_t>;
using Shorts = xsimd::batch<std::int16_t>;
using Bytes = xsimd::batch<std::uint8_t>;

template <class T>
xsimd::batch<T> load_lanes(const T* from) {
  return xsimd::batch<T>::load_unaligned(from);
}

/// `value` in the lanes of `mask`, and zero in the others.
inline Floats mask_floats(FloatMask mask, Floats value) { return xsimd::bitwise_cast<float>(mask) & value; }

/// Those of non-negative floats are in the same order as the values.
[[gnu::always_inline]] inline IndexLanes get_float_bits(Floats values) {
  return xsimd::bitwise_cast<std::int32_t>(values);
}

/// exp(asinh(`value`)), without an exponential. A hot loop passes a `one` that it has loaded from memory.
[[gnu::always_inline]] inline Floats compute_exp_asinh(Floats value, Floats one = 1) {
  return xsimd::sqrt(one + value * value) + value;
}

/// The multipliers that a flow offset gives the affinities to the second bloc and to the first:
/// exp(asinh(`offset`)) is the second of them, and the first is its reciprocal.
[[gnu::always_inline]] inline std::pair<Floats, Floats> compute_side_multipliers(Floats offset, Floats one) {
  const Floats root = xsimd::sqrt(one + offset * offset);
  return {root - offset, root + offset};
}

/// The elements of `table` at `indices`.
template <class T>
[[gnu::always_inline]] inline xsimd::batch<T> gather_lanes(const T* table, IndexLanes indices) {
  std::array<std::int32_t, IndexLanes::size> lanes;
  indices.store_unaligned(lanes.data());
  return [&]<std::size_t... kLane>(std::index_sequence<kLane...>) {
    return xsimd::batch<T>(table[lanes[kLane]]...);
  }(std::make_index_sequence<IndexLanes::size>());
}

/// The low half of each integer of `first`, and then of `second`.
template <class Narrow, class Wide>
[[gnu::always_inline]] inline xsimd::batch<Narrow> pack_low_halves(xsimd::batch<Wide> first,
                                                                   xsimd::batch<Wide> second) {
  static_assert(2 * sizeof(Narrow) == sizeof(Wide));
  using Vector [[gnu::vector_size(sizeof(Floats))]] = Narrow;
  return [&]<std::size_t... kLane> [[gnu::always_inline]] (std::index_sequence<kLane...>) {
    return std::bit_cast<xsimd::batch<Narrow>>(
        __builtin_shufflevector(std::bit_cast<Vector>(first), std::bit_cast<Vector>(second), (2 * kLane)...));
  }(std::make_index_sequence<xsimd::batch<Narrow>::size>());
}

/// The low byte of each 32-bit integer of the four vectors `get_vector(0)` to `get_vector(3)`.
template <class GetVector>
[[gnu::always_inline]] inline Bytes pack_low_bytes(const GetVector& get_vector) {
  return pack_low_halves<std::uint8_t>(pack_low_halves<std::int16_t>(get_vector(0), get_vector(1)),
                                       pack_low_halves<std::int16_t>(get_vector(2), get_vector(3)));
}

/// The sum of the lanes of `bytes`.
[[gnu::always_inline]] inline std::uint32_t sum_bytes(Bytes bytes) {
  const auto pairs = xsimd::bitwise_cast<std::uint16_t>(bytes);
  return static_cast<std::uint32_t>(
      xsimd::reduce_add(xsimd::bitwise_cast<std::int16_t>((pairs & 0xFF) + (pairs >> 8))));
}

/// Appends `first` plus the index of each set bit of `bits`.
[[gnu::always_inline]] inline void append_set_bits(std::uint32_t bits, std::size_t first,
                                                   std::vector<std::size_t>& indices) {
  for (; bits != 0; bits &= bits - 1) indices.push_back(first + std::countr_zero(bits));
}

/// A loop from 0 to `kCount`, unrolled.
template <std::size_t kCount, class Function>
[[gnu::always_inline]] inline void for_each_index(const Function& function) {
  [&]<std::size_t... kIndex> [[gnu::always_inline]] (std::index_sequence<kIndex...>) {
    (function(kIndex), ...);
  }(std::make_index_sequence<kCount>());
}

/// How many vectors a sum over terms keeps in registers.
inline constexpr std::size_t kAccumulatorCount = 8;

template <class Function>
[[gnu::always_inline]] inline void for_each_accumulator(const Function& function) {
  for_each_index<kAccumulatorCount>(function);
}

/// Consecutive columns of a row. WebAssembly engines do not unroll loops, so hot loops advance by chunks.
using FloatChunk = std::array<Floats, kAccumulatorCount>;
inline constexpr std::size_t kChunkColumns = kAccumulatorCount * Floats::size;

/// Vector number `vector` of the chunk that starts at `chunk`.
[[gnu::always_inline]] inline Floats load_vector(const float* chunk, std::size_t vector) {
  return load_lanes(chunk + vector * Floats::size);
}

/// Sets each vector of the chunk that starts at `chunk` to `compute(vector number)`.
template <class Compute>
[[gnu::always_inline]] inline void fill_chunk(float* chunk, const Compute& compute) {
  for_each_accumulator([&](std::size_t v) { Floats(compute(v)).store_unaligned(chunk + v * Floats::size); });
}

}  // namespace hustings
