#include "simulate/pools.hpp"

#include <algorithm>
#include <cmath>

#include "stats/distributions.hpp"
#include "stats/random.hpp"

namespace hustings {
namespace {

constexpr float kScaleTableRange = 5;  // standard deviations either way
constexpr std::size_t kScaleTableSteps = 80;

constexpr std::size_t kQuantileCount = DrawPools::kSize / 2;

/// The probability below the `index`th quantile of a pool's lower half.
double get_quantile_probability(std::size_t index) {
  return (static_cast<double>(index) + 0.5) / DrawPools::kSize;
}

/// Shuffles `quantiles` and their negations. The first block is repeated at the end, so that a window need
/// not wrap.
template <class T>
std::vector<T> make_pool(std::uint64_t key, const std::vector<T>& quantiles) {
  std::vector<T> pool(DrawPools::kSize + kBlockSize);
  for (std::size_t i = 0; i < kQuantileCount; ++i) {
    pool[2 * i] = quantiles[i];
    pool[2 * i + 1] = static_cast<T>(-quantiles[i]);
  }
  RandomStream(key).shuffle_items(std::span(pool).first(DrawPools::kSize));
  std::copy_n(pool.begin(), kBlockSize, pool.end() - kBlockSize);
  return pool;
}

std::vector<float> compute_normal_quantiles() {
  std::vector<float> quantiles(kQuantileCount);
  for (std::size_t i = 0; i < kQuantileCount; ++i)
    quantiles[i] = static_cast<float>(compute_normal_quantile(get_quantile_probability(i)));
  return quantiles;
}

/// Rounded to whole steps, of which there are far fewer than quantiles.
std::vector<std::int16_t> compute_residual_quantiles(double degrees_of_freedom) {
  const UnitVarianceT errors(degrees_of_freedom);
  std::vector<std::int16_t> quantiles(kQuantileCount);
  std::size_t index = 0;
  for (int steps = DrawPools::kResidualLimit; steps > 0; --steps) {
    const double tail = errors.compute_tail((steps - 0.5) / DrawPools::kResidualSteps);
    for (; index < kQuantileCount && get_quantile_probability(index) <= tail; ++index)
      quantiles[index] = static_cast<std::int16_t>(-steps);
  }
  return quantiles;
}

}  // namespace

DrawPools::DrawPools(std::uint64_t seed, double residual_degrees_of_freedom)
    : residuals_(make_pool(make_stream_key(seed, Stream::pool, 1),
                           compute_residual_quantiles(residual_degrees_of_freedom))) {
  static const std::vector<float> kNormalQuantiles = compute_normal_quantiles();
  normals_ = make_pool(make_stream_key(seed, Stream::pool, 0), kNormalQuantiles);
}

StudentTScaleTable::StudentTScaleTable(double degrees_of_freedom) : table_(kScaleTableSteps + 2, 1) {
  for (std::size_t i = 0; i < table_.size() && degrees_of_freedom < kGaussianDegreesOfFreedom; ++i) {
    table_[i] = static_cast<float>(compute_t_scale_factor(
        kScaleTableRange * (2 * static_cast<double>(i) / kScaleTableSteps - 1), degrees_of_freedom));
  }
}

void StudentTScaleTable::compute_scales(const float* normals, std::span<float> scales) const {
  for (std::size_t i = 0; i < scales.size(); ++i) {
    const float position =
        (std::clamp(normals[i], -kScaleTableRange, kScaleTableRange) / kScaleTableRange + 1) *
        kScaleTableSteps / 2;
    const auto below = static_cast<int>(position);
    scales[i] = table_[below] + (position - static_cast<float>(below)) * (table_[below + 1] - table_[below]);
  }
}

}  // namespace hustings
