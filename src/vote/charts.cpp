#include "vote/charts.hpp"

#include <algorithm>
#include <array>

#include "stats/distributions.hpp"

namespace hustings {
namespace {

constexpr double kNormalQuantile95 = 1.6449;
constexpr int kMaxTrendDays = 400;
constexpr int kFanSteps = 24;

/// `centre` and `half_width` are on the angle scale.
void append_interval(ShareIntervals& intervals, double share, double centre, double half_width) {
  intervals.low.push_back(from_angle(centre - half_width));
  intervals.mean.push_back(share);
  intervals.high.push_back(from_angle(centre + half_width));
}

}  // namespace

ShareBands compute_trend_bands(const Trend& trend) {
  ShareBands bands{.parties = std::vector<ShareIntervals>(trend.shares.get_column_count())};
  const int stride = 1 + (trend.days.back() - trend.days.front()) / kMaxTrendDays;
  for (Date day = trend.days.front(); day < trend.days.back(); day = day + stride) bands.days.push_back(day);
  bands.days.push_back(trend.days.back());
  for (const Date day : bands.days) {
    const Shares shares = trend.get_shares_at(day);
    for (std::size_t k = 0; k < shares.size(); ++k)
      append_interval(bands.parties[k], shares[k], to_angle(shares[k]),
                      kNormalQuantile95 * std::sqrt(trend.get_uncertainty_at(day, k)) / 2);
  }
  return bands;
}

ShareBands compute_fan(const NationalPollSeries& series, const std::optional<CurrentVoteEstimate>& current,
                       const VoteParameters& parameters, Date as_of) {
  NationalPollSeries moved = series;
  ShareBands bands{.parties = std::vector<ShareIntervals>(series.parties.size())};
  const double quantile = UnitVarianceT(kNationalDegreesOfFreedom).compute_quantile(0.95);
  const int horizon = series.election_day - as_of;
  for (int step = 0; step <= kFanSteps; ++step) {
    moved.election_day = as_of + horizon * step * step / (kFanSteps * kFanSteps);
    if (!bands.days.empty() && bands.days.back() == moved.election_day) continue;
    bands.days.push_back(moved.election_day);
    const NationalVoteDistribution projection = project_national_vote(moved, current, parameters);
    for (std::size_t k = 0; k < series.parties.size(); ++k) {
      const double deviation = projection.compute_deviation(k);
      append_interval(bands.parties[k], projection.mean[k],
                      compute_median_angle(projection.mean[k], square(deviation)), quantile * deviation);
    }
  }
  return bands;
}

void anchor_fan(ShareBands& fan, std::size_t party_index, const std::optional<ShareInterval>& first,
                const ShareInterval& last) {
  constexpr double kMinOffset = 1e-9;
  ShareIntervals& intervals = fan.parties[party_index];
  // On the angle scale: the shift of the mean, and the factors on the distances from it to the two bounds.
  const auto compute_adjustment = [&](std::size_t day_index, const ShareInterval& target) {
    const double mean = to_angle(intervals.mean[day_index]);
    const double target_mean = to_angle(target.mean);
    return std::array{target_mean - mean,
                      (target_mean - to_angle(target.low)) /
                          std::max(mean - to_angle(intervals.low[day_index]), kMinOffset),
                      (to_angle(target.high) - target_mean) /
                          std::max(to_angle(intervals.high[day_index]) - mean, kMinOffset)};
  };
  const auto end = compute_adjustment(fan.days.size() - 1, last);
  const auto start = first ? compute_adjustment(0, *first) : end;
  const int day_count = fan.days.back() - fan.days.front();
  for (std::size_t i = 0; i < fan.days.size(); ++i) {
    const double fraction =
        day_count == 0 ? 1 : std::sqrt(static_cast<double>(fan.days[i] - fan.days.front()) / day_count);
    const double mean = to_angle(intervals.mean[i]);
    const double shifted = mean + std::lerp(start[0], end[0], fraction);
    intervals.low[i] =
        from_angle(shifted - std::lerp(start[1], end[1], fraction) * (mean - to_angle(intervals.low[i])));
    intervals.high[i] =
        from_angle(shifted + std::lerp(start[2], end[2], fraction) * (to_angle(intervals.high[i]) - mean));
    intervals.mean[i] = from_angle(shifted);
  }
  // Rounding in the angles must not make the end differ from the forecast.
  intervals.low.back() = last.low;
  intervals.mean.back() = last.mean;
  intervals.high.back() = last.high;
}

std::vector<double> compute_house_offsets(const Trend& trend, const HouseEffectEstimate& house) {
  const Shares latest = trend.get_shares_at(trend.days.back());
  std::vector<double> offsets = apply_log_change(latest, house.effect);
  for (std::size_t k = 0; k < offsets.size(); ++k) offsets[k] -= latest[k];
  return offsets;
}

CampaignCurves compute_campaign_curves(const NationalPollSeries& series, const Shares& today,
                                       const CampaignParameters& parameters, Date as_of) {
  CampaignCurves curves;
  const int longest = std::max(365, series.election_day - as_of);
  for (int days = 0; days <= longest; days += days < 60 ? 1 : longest / 70) curves.horizons.push_back(days);
  curves.weights = curves.bumps = {series.parties.size(), curves.horizons.size()};
  for (std::size_t h = 0; h < curves.horizons.size(); ++h) {
    const Shares final_polls = project_final_polls(today, curves.horizons[h], series, parameters);
    const double fraction = compute_drift_fraction(curves.horizons[h], parameters);
    for (std::size_t k = 0; k < series.parties.size(); ++k) {
      const double weight =
          1 - fraction * compute_fade_fraction(series, {today, series.last}, parameters.tendency, k);
      curves.weights[k][h] = weight;
      curves.bumps[k][h] = final_polls[k] - std::lerp(series.last[k], today[k], weight);
    }
  }
  return curves;
}

}  // namespace hustings
