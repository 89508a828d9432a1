#include "simulate/pools.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "stats/distributions.hpp"
#include "stats/random.hpp"

namespace hustings {
namespace {

TEST(Pools, TheirDrawsFitTheirDistributionsAndStreamsAreIndependent) {
  const DrawPools pools(1, 5);
  Grid<double> pairs(6, 6);
  constexpr double kBlocks = 200;
  for (std::uint64_t block = 0; block < kBlocks; ++block) {
    const float* normals = pools.get_normals(make_stream_key(1, block, 0));
    const std::int16_t* own = pools.get_residuals(make_stream_key(1, block, 1));
    for (std::size_t i = 0; i < kBlockSize; ++i) {
      constexpr std::array kEdges = {-40, -12, 0, 12, 40};
      ++pairs[static_cast<std::size_t>(6 * compute_normal_cdf(normals[i]))]
             [std::ranges::upper_bound(kEdges, own[i]) - kEdges.begin()];
    }
  }
  const auto compute_mass_below = [](double edge) {
    return compute_t_cdf((edge - 0.5) / DrawPools::kResidualSteps / std::sqrt(0.6), 5);
  };
  const std::array cumulative = {0.0,
                                 compute_mass_below(-40),
                                 compute_mass_below(-12),
                                 compute_mass_below(0),
                                 compute_mass_below(12),
                                 compute_mass_below(40),
                                 1.0};
  double chi_square = 0;
  for (std::size_t i = 0; i < 36; ++i) {
    const double expected = kBlocks * kBlockSize / 6 * (cumulative[i % 6 + 1] - cumulative[i % 6]);
    chi_square += square(pairs.get_cells()[i] - expected) / expected;
  }
  EXPECT_LT(chi_square, 90);  // one in a million, on 35 degrees of freedom
}

}  // namespace
}  // namespace hustings
