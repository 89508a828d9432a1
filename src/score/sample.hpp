#pragma once

// What a score, or a total, came to in each of many simulations. No sample may be empty.

#include <span>
#include <vector>

namespace hustings {

/// Each percentile is one of the values, so those of whole numbers are whole.
struct QuantileSummary {
  double mean = 0;
  double p05 = 0;
  double p25 = 0;
  double p50 = 0;
  double p75 = 0;
  double p95 = 0;
};

QuantileSummary summarise_quantiles(std::span<const float> values);

/// About 4,000 of the values, evenly spaced, for a figure that needs only to be within a few per cent.
std::vector<float> thin_sample(std::span<const float> values);

/// Sums of floats this close are a tie, for scores counted in seats.
inline constexpr double kTieTolerance = 1e-3;

/// The share of the values below `value`, with those within `tie` of it counting half.
double compute_percentile_rank(std::span<const float> values, double value, double tie = kTieTolerance);

/// The chance that every one of the gaps is above zero, with a tie for first place shared equally.
double compute_first_rank_probability(std::span<const std::vector<float>> gaps);

/// The share of the values in each of `count` bins of width `step` from `first`.
std::vector<double> make_histogram(std::span<const float> values, double first, double step,
                                   std::size_t count);

}  // namespace hustings
