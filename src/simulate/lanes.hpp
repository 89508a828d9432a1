#pragma once

// The kernel's integer vectors. Each lane is one simulation.

#include <bit>
#include <cstdint>
#include <cstring>

#include "count/lanes.hpp"
#include "simulate/forecast.hpp"

namespace hustings {

static_assert(kBlockSize % Bytes::size == 0 && kBlockSize % kChunkColumns == 0);

/// Converts the Floats::size integers at `from`.
[[gnu::always_inline]] inline Floats load_as_floats(const std::int16_t* from) {
  using NarrowVector [[gnu::vector_size(sizeof(Floats) / 2)]] = std::int16_t;
  using FloatVector [[gnu::vector_size(sizeof(Floats))]] = float;
  NarrowVector integers;
  std::memcpy(&integers, from, sizeof integers);
  return std::bit_cast<Floats>(__builtin_convertvector(integers, FloatVector));
}

/// The sums over the rows of `grid`, which has kBlockSize columns, in the chunk that starts at `column`.
[[gnu::always_inline]] inline FloatChunk sum_chunk_rows(const Grid<float>& grid, std::size_t column) {
  const std::span<const float> cells = grid.get_cells();
  FloatChunk sums;
  for_each_accumulator([&](std::size_t v) { sums[v] = 0; });
  for (std::size_t cell = column; cell < cells.size(); cell += kBlockSize) {
    const float* chunk = &cells[cell];
    for_each_accumulator([&](std::size_t v) { sums[v] += load_vector(chunk, v); });
  }
  return sums;
}

}  // namespace hustings
