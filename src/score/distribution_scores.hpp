#pragma once

// Scores of a forecast of a number, or of several at once. All are proper, start from 0, and are better
// when lower. The CRPS of a sample is stats/summary.hpp's compute_sorted_crps.

#include <cstddef>
#include <span>

#include "base/grid.hpp"

namespace hustings {

/// The sum over ordered outcomes of (chance of at most k - [outcome <= k])^2. For the chances of 0, 1, 2...
/// seats it is their CRPS exactly. The outcome may lie beyond the last chance.
double compute_ranked_probability_score(std::span<const double> chances, std::size_t outcome);

/// The continuous ranked probability score, E|X - y| - E|X - X'| / 2, in closed form.
double compute_normal_crps(double mean, double deviation, double observed);
/// Needs `freedom` above 1.
double compute_student_t_crps(double centre, double scale, double freedom, double observed);

/// The width of a central interval that should hold `level` of outcomes, plus 2 / (1 - level) for each unit
/// by which it misses.
double compute_interval_score(double low, double high, double level, double observed);

/// The CRPS with Euclidean distance: E||X - y|| - E||X - X'|| / 2. `draws` has a row for each quantity and a
/// column for each simulation; X' is a shuffle of X.
double compute_energy_score(const Grid<float>& draws, std::span<const double> observed);

/// Scheuerer and Hamill's, of order 1/2: the sum over pairs of (|y_i - y_j|^0.5 - E|X_i - X_j|^0.5)^2.
double compute_variogram_score(const Grid<float>& draws, std::span<const double> observed);

/// Each row shuffled on its own, which keeps every quantity's distribution and loses their correlation.
Grid<float> shuffle_rows_independently(Grid<float> draws);

/// Errors in many seats as one shared miss and the scatter about it: rms^2 = centre^2 + spread^2.
struct ErrorDecomposition {
  double mean_absolute = 0;
  double rms = 0;
  double centre = 0;
  double spread = 0;
};

ErrorDecomposition decompose_errors(std::span<const double> errors);

}  // namespace hustings
