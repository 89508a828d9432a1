#pragma once

#include <cstdint>
#include <vector>

#include "simulate/forecast.hpp"

namespace hustings {

/// Precomputed draws. A pool holds every quantile of its distribution once, shuffled by the seed. A stream
/// for one block is a window on it that starts where the stream's key says, so a draw costs one load.
/// Two streams have any of kSize relative offsets, which makes them independent to within 1 / kSize.
class DrawPools {
 public:
  static constexpr std::size_t kSize = 8192;
  /// A residual is an integer, with this many steps to a standard deviation.
  static constexpr int kResidualSteps = 16;
  static constexpr int kResidualLimit = 127;

  DrawPools(std::uint64_t seed, double residual_degrees_of_freedom);

  /// kBlockSize standard normal draws.
  [[nodiscard]] const float* get_normals(std::uint64_t key) const { return &normals_[key % kSize]; }
  /// kBlockSize draws of a t with a standard deviation of kResidualSteps.
  [[nodiscard]] const std::int16_t* get_residuals(std::uint64_t key) const {
    return &residuals_[key % kSize];
  }

 private:
  std::vector<float> normals_;
  std::vector<std::int16_t> residuals_;
};

/// What the streams of a block are for. With the seed, the block and a number, this keys a stream.
enum class Stream : std::uint64_t { pool, shared, residual, flow, pins, appeal, pilot };

/// Turns standard normals into the scales that make other normals a t (stats/distributions.hpp).
class StudentTScaleTable {
 public:
  explicit StudentTScaleTable(double degrees_of_freedom);
  void compute_scales(const float* normals, std::span<float> scales) const;

 private:
  std::vector<float> table_;
};

}  // namespace hustings
