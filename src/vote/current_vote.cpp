#include "vote/current_vote.hpp"

#include <algorithm>
#include <map>

namespace hustings {
namespace {

constexpr int kRecentDays = 21;
constexpr double kMinLeadVariance = 1e-4;
constexpr int kMomentumDays = 14;
constexpr double kMaxMomentum = 0.06;  // a size; a larger jump is the end of a gap in the polls
constexpr int kVolatilityLag = 56;     // days
constexpr int kVolatilityStride = 14;
constexpr double kVolatilityMemory = 730;     // days
constexpr double kVolatilityPriorWeight = 3;  // in changes that do not overlap

// Judgements, since too few elections show herding or conflict to fit them.
constexpr double kHerdingPolls = 5;        // pollsters at which half of their apparent herding is believed
constexpr double kDisputePriorWeight = 2;  // on the pollsters scattering only as expected
constexpr double kMaxDisputeFactor = 6;

/// Returns the index of the trend's last day up to `day`, which must not precede its first.
std::size_t find_day_index(const Trend& trend, Date day) {
  return std::ranges::upper_bound(trend.days, day) - trend.days.begin() - 1;
}

std::vector<double> compute_momentum(const Trend& trend, Date called) {
  const std::size_t day_index = trend.days.size() - 1;
  if (trend.days.back() <= called) return {};
  // The jump when polls first report a party is a change of question, and not a trend.
  const Date start =
      std::max(trend.days.back() - kMomentumDays, trend.latest_birth.value_or(trend.days.front()));
  const std::size_t before = find_day_index(trend, start);
  const std::size_t after = std::min(before + 1, day_index);
  const double fraction =
      static_cast<double>(start - trend.days[before]) / std::max(1, trend.days[after] - trend.days[before]);
  std::vector<double> momentum;
  for (std::size_t k = 0; k < trend.filtered.get_column_count(); ++k) {
    const double share = trend.filtered[day_index][k];
    const double limit = kMaxMomentum * std::sqrt(share);
    momentum.push_back(std::clamp(
        share - std::lerp(trend.filtered[before][k], trend.filtered[after][k], fraction), -limit, limit));
  }
  return momentum;
}

Matrix compute_volatility(const NationalPollSeries& series, const Trend& trend,
                          const TrendParameters& parameters) {
  const std::size_t count = series.parties.size();
  Matrix total(count, count);
  double total_weight = kVolatilityPriorWeight;
  for (std::size_t k = 0; k < count; ++k)
    total[k][k] = kVolatilityPriorWeight * kVolatilityLag * square(parameters.drift) / 4;
  std::vector<double> change(count);
  const Date last_day = trend.days.back();
  for (Date day = last_day; day - kVolatilityLag >= trend.days.front(); day = day - kVolatilityStride) {
    const std::size_t end = find_day_index(trend, day);
    const std::size_t start = find_day_index(trend, day - kVolatilityLag);
    const int lag = trend.days[end] - trend.days[start];
    if (lag == 0) continue;
    for (std::size_t k = 0; k < count; ++k)
      change[k] =
          k == series.other ? 0 : std::sqrt(trend.filtered[end][k]) - std::sqrt(trend.filtered[start][k]);
    const double weight = std::exp((day - last_day) / kVolatilityMemory) * kVolatilityStride / kVolatilityLag;
    add_outer_product(total, change, weight * kVolatilityLag / std::max(lag, kVolatilityLag));
    total_weight += weight;
  }
  for (double& value : total.get_cells()) value /= total_weight;
  return total;
}

/// Returns the effective number of pollsters, each weighted by its recent activity up to a limit of one poll.
double count_active_pollsters(const NationalPollSeries& series, const Trend& trend) {
  const Date day = trend.days.back();
  std::map<std::string_view, double> activities;
  for (std::size_t i = 0; i < series.observations.size(); ++i) {
    const PollObservation& observation = series.observations[i];
    activities[observation.poll->pollster] +=
        trend.weights[i] * std::exp((observation.day - day) / kActiveMemory);
  }
  double total = 0;
  double total_squares = 0;
  for (const auto& [pollster, activity] : activities) {
    total += std::min(activity, 1.0);
    total_squares += square(std::min(activity, 1.0));
  }
  return square(total) / total_squares;
}

/// Sets the herding, and raises the uncertainty if the pollsters' latest leads scatter more than expected.
void measure_scatter(const NationalPollSeries& series, const Trend& trend, const TrendParameters& parameters,
                     CurrentVoteEstimate& current) {
  const auto order = sort_indices_descending(current.shares);
  const double first = current.shares[order[0]];
  const double second = current.shares[order[1]];
  const double lead_variance = std::max(first + second - square(first - second), kMinLeadVariance);
  std::vector<double> leads;
  WeightedMean sampling;
  for (const PollObservation* observation : find_latest_by_pollster(series, current.day, kRecentDays)) {
    const Shares expected = trend.get_shares_at(observation->day);
    const PartialShares shares = rescale_to_all_voters(*observation, expected);
    if (!shares[order[0]] || !shares[order[1]]) continue;
    leads.push_back(*shares[order[0]] - *shares[order[1]] - (expected[order[0]] - expected[order[1]]));
    sampling.add_value(1 / observation->sample);
  }
  if (leads.size() < 2) return;
  const double degrees_of_freedom = static_cast<double>(leads.size()) - 1;
  const double scatter =
      (compute_dot_product(leads, leads) - square(compute_mean(leads)) * (degrees_of_freedom + 1)) /
      lead_variance / degrees_of_freedom;
  current.herding = std::lerp(1.0, std::sqrt(std::max(0.0, scatter) / sampling.get_mean()),
                              degrees_of_freedom / (degrees_of_freedom + kHerdingPolls));
  const double expected = parameters.design * sampling.get_mean() + square(parameters.house);
  const double dispute = (kDisputePriorWeight + degrees_of_freedom * scatter / expected) /
                         (kDisputePriorWeight + degrees_of_freedom);
  const double factor = std::clamp(dispute, 1.0, kMaxDisputeFactor);
  for (double& variance : current.uncertainty) variance *= factor;
  current.house_weight *= factor;
}

}  // namespace

std::optional<CurrentVoteEstimate> estimate_current_vote(const NationalPollSeries& series, const Trend& trend,
                                                         const TrendParameters& parameters) {
  if (trend.days.empty()) return std::nullopt;
  const std::size_t index = trend.days.size() - 1;
  const auto shares = trend.filtered[index];
  CurrentVoteEstimate current{.day = trend.days[index],
                              .shares = {shares.begin(), shares.end()},
                              .uncertainty = trend.latest_uncertainty,
                              .house_weight = 1 / count_active_pollsters(series, trend),
                              .momentum = compute_momentum(trend, series.called),
                              .volatility = compute_volatility(series, trend, parameters),
                              .root_covariance = trend.latest_root_covariance};
  for (const PollObservation& observation : series.observations)
    current.day = std::max(current.day, observation.poll->end);
  if (series.parties.size() >= 2) measure_scatter(series, trend, parameters, current);
  return current;
}

std::vector<const PollObservation*> find_latest_by_pollster(const NationalPollSeries& series, Date day,
                                                            int days) {
  std::map<std::string, const PollObservation*> latest;
  for (const PollObservation& observation : series.observations) {
    if (observation.poll->end > day || observation.poll->end <= day - days) continue;
    const PollObservation*& held = latest[observation.poll->pollster];
    if (held == nullptr || held->poll->end <= observation.poll->end) held = &observation;
  }
  std::vector<const PollObservation*> observations;
  observations.reserve(latest.size());
  for (const auto& [pollster, observation] : latest) observations.push_back(observation);
  return observations;
}

std::vector<bool> find_reported_parties(const NationalPollSeries& series, Date day) {
  constexpr int kReportingDays = 90;
  std::vector<bool> reported(series.parties.size());
  for (const PollObservation& observation : series.observations) {
    if (observation.poll->end > day || observation.poll->end <= day - kReportingDays) continue;
    for (std::size_t k = 0; k < reported.size(); ++k) reported[k] = reported[k] || observation.shares[k];
  }
  return reported;
}

}  // namespace hustings
