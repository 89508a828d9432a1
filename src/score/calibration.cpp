#include "score/calibration.hpp"

#include <algorithm>
#include <array>

#include "score/sample.hpp"
#include "stats/summary.hpp"

namespace hustings {
namespace {

void fit_calibration_line(CalibrationBands& result) {
  if (result.bands.size() < 2) return;
  WeightedMean x;
  WeightedMean y;
  for (const auto& band : result.bands) {
    x.add_value(band.forecast);
    y.add_value(band.observed);
  }
  double products = 0;
  double squares = 0;
  for (const auto& band : result.bands) {
    products += (band.forecast - x.get_mean()) * (band.observed - y.get_mean());
    squares += square(band.forecast - x.get_mean());
  }
  result.slope = products / squares;
  result.intercept = y.get_mean() - *result.slope * x.get_mean();
}

}  // namespace

std::vector<CalibrationCase> make_calibration_cases(const Grid<double>& win, const Winners& winners,
                                                    std::span<const PartyIndex> parties) {
  std::vector<CalibrationCase> cases;
  for (DistrictIndex seat; seat < winners.size(); ++seat) {
    if (!winners[seat]) continue;
    for (PartyIndex party; party < win.get_column_count(); ++party) {
      const bool won = party == *winners[seat];
      const bool counts =
          parties.empty() ? won || win[seat][party] > 0 : std::ranges::contains(parties, party);
      if (counts) cases.push_back({win[seat][party], won, seat, party});
    }
  }
  return cases;
}

CalibrationBands compute_calibration_bands(std::span<const CalibrationCase> cases) {
  constexpr double kRounding = 1e-9;  // so that 0.35 falls in the band that it begins
  std::array<CalibrationBands::Band, kCalibrationBandCount> sums{};
  for (const CalibrationCase& each : cases) {
    auto& sum = sums[std::min(static_cast<int>(each.chance * kCalibrationBandCount + kRounding),
                              kCalibrationBandCount - 1)];
    ++sum.cases;
    sum.forecast += each.chance;
    sum.observed += each.happened ? 1 : 0;
  }
  CalibrationBands result;
  for (int band = 0; band < kCalibrationBandCount; ++band) {
    const auto& sum = sums[band];
    if (sum.cases == 0) continue;
    result.bands.push_back(
        {1.0 * band / kCalibrationBandCount, sum.cases, sum.forecast / sum.cases, sum.observed / sum.cases});
  }
  fit_calibration_line(result);
  return result;
}

double ReliabilityCurve::interpolate_rate(double chance) const {
  const auto step = std::ranges::lower_bound(steps, chance, {}, &Step::to);
  if (step == steps.end()) return steps.back().get_rate();
  if (step == steps.begin() || chance >= step->from) return step->get_rate();
  const Step& before = *(step - 1);
  return before.get_rate() +
         (step->get_rate() - before.get_rate()) * (chance - before.to) / (step->from - before.to);
}

void sort_by_chance(std::vector<CalibrationCase>& cases) {
  std::ranges::sort(cases, {}, &CalibrationCase::chance);
}

ReliabilityCurve fit_reliability_curve(std::span<const CalibrationCase> sorted) {
  ReliabilityCurve curve;
  auto& steps = curve.steps;
  for (std::size_t i = 0; i < sorted.size();) {
    // Equal chances must get equal rates, so they are pooled before any violation is looked for.
    ReliabilityCurve::Step step{.from = sorted[i].chance, .to = sorted[i].chance};
    for (; i < sorted.size() && sorted[i].chance == step.to; ++i) {
      const double outcome = sorted[i].happened ? 1 : 0;
      step.cases += 1;
      step.hits += outcome;
      curve.brier += square(step.to - outcome);
    }
    for (; !steps.empty() && steps.back().hits * step.cases >= step.hits * steps.back().cases;
         steps.pop_back()) {
      step.from = steps.back().from;
      step.cases += steps.back().cases;
      step.hits += steps.back().hits;
    }
    steps.push_back(step);
  }

  double recalibrated = 0;
  double rate = 0;
  for (const auto& step : steps) {
    recalibrated += step.hits * (1 - step.get_rate()) / sorted.size();
    rate += step.hits / sorted.size();
  }
  curve.brier /= sorted.size();
  curve.uncertainty = rate * (1 - rate);
  curve.miscalibration = curve.brier - recalibrated;
  curve.discrimination = curve.uncertainty - recalibrated;
  return curve;
}

ConsistencyBand compute_consistency_band(std::vector<CalibrationCase> sorted,
                                         const Grid<std::uint8_t>& elections) {
  constexpr std::size_t kPoints = ConsistencyBand::kPoints;
  ConsistencyBand band;
  Grid<float> rates(kPoints, elections.get_row_count());
  for (std::size_t i = 0; i < elections.get_row_count(); ++i) {
    const std::span<const std::uint8_t> winners = elections[i];
    for (CalibrationCase& each : sorted) each.happened = winners[each.seat] == each.party;
    const ReliabilityCurve curve = fit_reliability_curve(sorted);
    band.miscalibrations.push_back(static_cast<float>(curve.miscalibration));
    for (std::size_t point = 0; point < kPoints; ++point)
      rates[point][i] = static_cast<float>(curve.interpolate_rate(point / (kPoints - 1.0)));
  }
  for (std::size_t point = 0; point < kPoints; ++point) {
    const QuantileSummary spread = summarise_quantiles(rates[point]);
    band.low.push_back(spread.p05);
    band.high.push_back(spread.p95);
  }
  return band;
}

}  // namespace hustings
