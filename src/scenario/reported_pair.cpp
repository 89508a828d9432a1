#include "scenario/reported_pair.hpp"

#include "count/transfers.hpp"
#include "stats/optimise.hpp"

namespace hustings {
namespace {

bool is_expected_pair(const ShareDistribution& model, DistrictIndex district,
                      std::pair<std::size_t, std::size_t> pair) {
  const DistrictCount count = model.count_expected_shares(district);
  return std::minmax(count.winner, count.runner_up) == std::minmax(pair.first, pair.second);
}

/// Raises the first preferences of `pair` until they are the expected finalists with a margin. Officials may
/// have chosen the wrong pair, so the other candidates then stay in doubt while the fraction `counted` is
/// small.
void promote_pair(ShareDistribution& model, DistrictIndex district, std::pair<std::size_t, std::size_t> pair,
                  double counted) {
  constexpr double kUncountedDeviation = 0.08;
  constexpr double kStep = 1.25;
  constexpr int kMaxStepCount = 30;
  const auto shares = model.candidates.slice_district(district, model.shares);
  const auto raise_weaker = [&] {
    shares[shares[pair.first] < shares[pair.second] ? pair.first : pair.second] *= kStep;
    normalise_sum(shares);
  };
  int step_count = 0;
  for (; step_count < kMaxStepCount && !is_expected_pair(model, district, pair); ++step_count) raise_weaker();
  if (step_count == 0) return;
  raise_weaker();
  const auto deviations = model.candidates.slice_district(district, model.deviations);
  for (std::size_t i = 0; i < shares.size(); ++i) {
    if (i != pair.first && i != pair.second && shares[i] > 0)
      deviations[i] = std::max(deviations[i], (1 - counted) * kUncountedDeviation);
  }
}

/// Lowers the other candidates' appeals, by `weight` of what makes `pair` the expected finalists with a
/// margin. Returns whether they were that already.
bool favour_reported_pair(ShareDistribution& model, DistrictIndex district,
                          std::pair<std::size_t, std::size_t> pair, double weight) {
  constexpr double kLogAppealStep = 0.25;
  constexpr int kMaxStepCount = 6;  // beyond which the count is taken to be of the wrong pair
  std::vector<double>& log_appeals = model.preferences.reported[district].log_appeals;
  const auto shift_others = [&](double change) {
    for (std::size_t i = 0; i < log_appeals.size(); ++i)
      log_appeals[i] += i == pair.first || i == pair.second ? 0 : change;
  };
  int step_count = 0;
  for (; step_count <= kMaxStepCount && !is_expected_pair(model, district, pair); ++step_count)
    shift_others(-kLogAppealStep);
  shift_others(step_count * kLogAppealStep);
  if (step_count > 0 && step_count <= kMaxStepCount)
    shift_others(-weight * (step_count + 1) * kLogAppealStep);
  return step_count == 0;
}

/// Fixes the district's two-party vote, if that is what `observation` gives.
void fix_two_party(ShareDistribution& model, const ShareObservation& observation) {
  const auto leaders = model.make_count_rules(observation.district).leaders;
  if (!leaders || !observation.two_party) return;
  const auto [first, second] = observation.pair.value_or(*leaders);
  if (std::minmax(first, second) != std::minmax(leaders->first, leaders->second)) return;
  model.preferences.reported[observation.district].two_party =
      first == leaders->first ? *observation.two_party : 1 - *observation.two_party;
}

}  // namespace

void match_reported_pair(ShareDistribution& model, const DistrictReport& report) {
  constexpr double kMaxLogAppeal = 3;
  constexpr int kHalvings = 16;
  const DistrictIndex district = report.observation.district;
  const auto shares = model.candidates.slice_district(district, model.shares);
  const bool has_first_preferences = !report.counted_shares.empty();
  if (!has_first_preferences && report.is_pair_complete) fix_two_party(model, report.observation);
  if (!has_first_preferences && report.winner) return;
  if (!has_first_preferences && report.observation.pair)
    promote_pair(model, district, *report.observation.pair, report.counted);
  const CountRules rules = model.make_count_rules(district);
  ReportedFlows& flows = model.preferences.reported[district];
  const auto pair = report.observation.pair ? report.observation.pair : rules.leaders;
  if (!report.observation.two_party || !pair) return;
  const PairLinearisation counted =
      linearise_pair(model, district,
                     has_first_preferences ? std::span<const double>(report.counted_shares) : shares, *pair);
  const double weight =
      report.pair_variance == 0 ? 1 : counted.flow_variance / (counted.flow_variance + report.pair_variance);
  const std::vector<double> offsets = model.get_flow_offsets(district);
  const auto count_pair = [&](double log_appeal) {
    CountRules scaled = rules;
    scale_affinities(scaled, pair->first, log_appeal);
    scale_affinities(scaled, pair->second, -log_appeal);
    return count_protected_pair(Exclusion::one_at_a_time, scaled, shares, offsets, *pair);
  };
  const double target = count_pair(0) + weight * (*report.observation.two_party - counted.share);
  flows.log_appeals.resize(shares.size());
  flows.log_appeals[pair->first] =
      find_root_by_bisection([&](double log_appeal) { return count_pair(log_appeal) - target; },
                             -kMaxLogAppeal, kMaxLogAppeal, kHalvings);
  flows.log_appeals[pair->second] = -flows.log_appeals[pair->first];
  // The two-party vote says little about a contest between another pair.
  if (!report.observation.pair && !is_expected_pair(model, district, *pair)) return;
  // Officials choose a pair before the count, so one that the first preferences do not imply stays in doubt.
  constexpr double kMinDoubtfulScale = 0.4;
  const bool is_settled = favour_reported_pair(model, district, *pair, weight) || report.winner;
  flows.error_scale *= std::max(std::sqrt(1 - weight), is_settled ? 0 : kMinDoubtfulScale);
}

}  // namespace hustings
