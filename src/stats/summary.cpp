#include "stats/summary.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <xsimd/xsimd.hpp>

#include "stats/checks.hpp"

namespace hustings {
namespace {

/// Below 2^23, so that adding that rounds a float to whole units.
constexpr double kUnitsInOne = 8e6;

}  // namespace

double compute_mean(std::span<const double> values) {
  return values.empty() ? 0 : compute_sum(values) / static_cast<double>(values.size());
}

double compute_dot_product(std::span<const double> left, std::span<const double> right) {
  if (right.size() < left.size())
    check_size("compute_dot_product", "the size of right", right.size(), left.size());
  return std::inner_product(left.begin(), left.end(), right.begin(), 0.0);
}

void normalise_sum(std::span<double> values) {
  if (const double sum = compute_sum(values); sum > 0) {
    for (double& value : values) value /= sum;
  }
}

std::vector<std::size_t> sort_indices_descending(std::span<const double> values) {
  std::vector<std::size_t> order(values.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, [&](std::size_t a, std::size_t b) {
    return values[a] > values[b] || (values[a] == values[b] && a < b);
  });
  return order;
}

double compute_sorted_quantile(std::span<const double> sorted, double probability) {
  check_not_empty("compute_sorted_quantile", "the size of sorted", sorted.size());
  check_probability("compute_sorted_quantile", probability);
  const double position = probability * static_cast<double>(sorted.size() - 1);
  const auto below = static_cast<std::size_t>(position);
  return std::lerp(sorted[below], sorted[std::min(below + 1, sorted.size() - 1)],
                   position - std::floor(position));
}

std::size_t find_weighted_quantile_index(std::span<const double> weights, double probability) {
  check_not_empty("find_weighted_quantile_index", "the size of weights", weights.size());
  check_probability("find_weighted_quantile_index", probability);
  const double target = probability * compute_sum(weights);
  double cumulative = 0;
  for (std::size_t i = 0; i < weights.size(); ++i) {
    cumulative += weights[i];
    if (cumulative >= target && cumulative > 0) return i;
  }
  return weights.size() - 1;
}

double compute_sorted_crps(std::span<const double> sorted, double observed) {
  check_not_empty("compute_sorted_crps", "the size of sorted", sorted.size());
  const auto count = static_cast<double>(sorted.size());
  double total_error = 0;
  double spread = 0;
  for (std::size_t i = 0; i < sorted.size(); ++i) {
    total_error += std::abs(sorted[i] - observed);
    spread += (2 * static_cast<double>(i) + 1 - count) * sorted[i];
  }
  return total_error / count - spread / (count * count);
}

void FractionHistogram::add_fractions(std::span<const float> fractions) {
  using FractionLanes = xsimd::batch<float>;
  constexpr std::size_t kBatchSize = 256;  // the sum of a batch's units fits in 32 bits
  constexpr std::size_t kStep = 4 * FractionLanes::size;
  const FractionLanes bin_count = static_cast<float>(counts_.size());
  // Adding 2^23 rounds a float, and leaves the integer in its low bits.
  const auto round_to_integers = [](FractionLanes values) {
    return xsimd::bitwise_cast<std::int32_t>(values + 0x1p23F) & 0x7F'FFFF;
  };
  std::uint32_t* counts = counts_.data();
  for (std::size_t first = 0; first < fractions.size(); first += kBatchSize) {
    const std::size_t size = std::min(kBatchSize, fractions.size() - first);
    // The last step is padded with copies of the first value, which are subtracted afterwards.
    const std::size_t padding_count = (kStep - size % kStep) % kStep;
    std::array<float, kBatchSize> values;
    std::fill_n(std::copy_n(&fractions[first], size, values.begin()), padding_count, fractions[first]);
    std::array<std::int32_t, kBatchSize> bins{};
    std::array<std::int32_t, kBatchSize> units{};
    xsimd::batch<std::int32_t> total = 0;
    xsimd::batch<std::int32_t> least = min_units_;
    xsimd::batch<std::int32_t> most = max_units_;
    for (std::size_t step = 0; step < size; step += kStep) {
#pragma GCC unroll 4
      for (std::size_t lane = 0; lane < kStep; lane += FractionLanes::size) {
        const std::size_t i = step + lane;
        // A comparison with NaN is false, so NaN counts as 0.
        const FractionLanes value = FractionLanes::load_unaligned(&values[i]);
        const FractionLanes fraction =
            xsimd::min(xsimd::bitwise_cast<float>(value > FractionLanes(0)) & value, FractionLanes(1));
        const auto whole_units = round_to_integers(fraction * static_cast<float>(kUnitsInOne));
        whole_units.store_unaligned(&units[i]);
        round_to_integers(xsimd::min(xsimd::floor(fraction * bin_count), bin_count - 1))
            .store_unaligned(&bins[i]);
        total += whole_units;
        least = xsimd::min(least, whole_units);
        most = xsimd::max(most, whole_units);
      }
    }
    for (std::size_t step = 0; step < size; step += kStep) {
#pragma GCC unroll 16
      for (std::size_t i = 0; i < kStep; ++i) ++counts[bins[step + i]];
    }
    counts[bins[0]] -= static_cast<std::uint32_t>(padding_count);
    total_ += xsimd::reduce_add(total) - static_cast<std::int32_t>(padding_count) * units[0];
    min_units_ = xsimd::reduce_min(least);
    max_units_ = xsimd::reduce_max(most);
  }
  count_ += fractions.size();
}

void FractionHistogram::merge_histogram(const FractionHistogram& other) {
  check_size("merge_histogram", "the bin count of other", other.counts_.size(), counts_.size());
  for (std::size_t bin = 0; bin < counts_.size(); ++bin) counts_[bin] += other.counts_[bin];
  count_ += other.count_;
  total_ += other.total_;
  min_units_ = std::min(min_units_, other.min_units_);
  max_units_ = std::max(max_units_, other.max_units_);
}

double FractionHistogram::compute_mean() const {
  return count_ == 0 ? 0 : static_cast<double>(total_) / static_cast<double>(count_) / kUnitsInOne;
}

double FractionHistogram::compute_quantile(double probability) const {
  check_probability("FractionHistogram::compute_quantile", probability);
  if (count_ == 0) return 0;
  double target = probability * static_cast<double>(count_);
  std::size_t bin = 0;
  for (; bin + 1 < counts_.size() && (counts_[bin] == 0 || counts_[bin] < target); ++bin)
    target -= counts_[bin];
  const double position =
      (static_cast<double>(bin) + target / counts_[bin]) / static_cast<double>(counts_.size());
  return std::clamp(position, min_units_ / kUnitsInOne, max_units_ / kUnitsInOne);
}

}  // namespace hustings
