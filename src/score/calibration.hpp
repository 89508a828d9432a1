#pragma once

// Whether things that were given a chance of p happened that often.

#include <cstdint>

#include "score/district_scores.hpp"

namespace hustings {

/// One thing that might have happened, such as a candidate's win.
struct CalibrationCase {
  double chance = 0;
  bool happened = false;
  DistrictIndex seat;
  PartyIndex party;
};

/// In each seat with a winner, every party that had any chance, and the winner even if it had none. Or, where
/// `parties` are chosen, each of them in every such seat.
std::vector<CalibrationCase> make_calibration_cases(const Grid<double>& win, const Winners& winners,
                                                    std::span<const PartyIndex> parties = {});

inline constexpr int kCalibrationBandCount = 20;

struct CalibrationBands {
  struct Band {
    double low = 0;
    int cases = 0;
    double forecast = 0;  ///< the mean chance given
    double observed = 0;
  };
  std::vector<Band> bands;  ///< those with any cases
  /// The least-squares line through the bands, each counting once. It needs two of them.
  std::optional<double> slope;
  std::optional<double> intercept;
};

CalibrationBands compute_calibration_bands(std::span<const CalibrationCase> cases);

/// The CORP reliability curve (Dimitriadis, Gneiting and Jordan, 2021): the rising function of the chance
/// that best fits what happened, by pooling adjacent violators. It splits the mean Brier score exactly:
/// brier = miscalibration - discrimination + uncertainty.
struct ReliabilityCurve {
  struct Step {
    double from = 0;  ///< the lowest and highest chance pooled in it
    double to = 0;
    double cases = 0;
    double hits = 0;
    [[nodiscard]] double get_rate() const { return hits / cases; }
  };
  std::vector<Step> steps;
  double brier = 0;
  double miscalibration = 0;  ///< what recalibration would have saved: 0 at best
  double discrimination = 0;  ///< what the recalibrated chances save over the overall rate: higher is better
  double uncertainty = 0;     ///< the overall rate's own score

  /// Straight between steps, and level beyond the ends.
  [[nodiscard]] double interpolate_rate(double chance) const;
};

void sort_by_chance(std::vector<CalibrationCase>& cases);
/// `sorted` is in order of chance, and not empty.
ReliabilityCurve fit_reliability_curve(std::span<const CalibrationCase> sorted);

/// Where the curve would lie if the forecast were right. Each simulated election is refitted whole, so
/// seats that err together widen the band as they should.
struct ConsistencyBand {
  static constexpr std::size_t kPoints = 51;  ///< evenly from 0 to 1
  std::vector<double> low;                    ///< the 5th percentile
  std::vector<double> high;                   ///< the 95th
  std::vector<float> miscalibrations;         ///< of each simulated election
};

/// `elections` has a row of winners, by seat, for each simulation.
ConsistencyBand compute_consistency_band(std::vector<CalibrationCase> sorted,
                                         const Grid<std::uint8_t>& elections);

}  // namespace hustings
