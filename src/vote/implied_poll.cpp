#include "vote/implied_poll.hpp"

#include <algorithm>
#include <climits>
#include <ranges>
#include <set>

#include "vote/area_swings.hpp"
#include "vote/poll_series.hpp"

namespace hustings {
namespace {

// Judgements, since every training election has national polls.
constexpr int kEnoughNationalPolls = 3;
// Either of these is needed, since one or two small areas may be polled because they are unusual.
constexpr std::size_t kMinAreaCount = 3;
constexpr double kMinCoverage = 0.25;  // of the districts
// Standard deviations of the angle by which an area's polled swing differs from the nation's.
constexpr double kRegionSwingDeviation = 0.03;
constexpr double kDistrictSwingDeviation = 0.05;
constexpr double kNationalSwingDeviation = 0.05;  // of the nation's, before any local poll
// Each of those three grows by this fraction of the polled swing, so that a large one may well be local.
constexpr double kRelativeSwingDeviation = 0.5;
/// A district may be polled because its swing is expected to be large. This is a fraction of that swing.
constexpr double kSelectionDeviation = 0.7;
// National polls are rebased if polls of this fraction of the districts differ from them: not at all at the
// first of these angles, and wholly at the second.
constexpr double kMinRebasingCoverage = 0.5;
constexpr double kMinRebasingGap = 0.015;
constexpr double kFullRebasingGap = 0.03;
constexpr std::size_t kMinRebasingPollsterCount = 3;  // fewer may just have a house effect

/// The day before the kWindowDays that end with the latest local poll.
std::optional<Date> find_window_start(const ElectionSnapshot& snapshot) {
  std::optional<Date> start;
  for (const Poll* poll : snapshot.polls) {
    if (!snapshot.definition.is_national_poll(*poll))
      start = std::max(start, std::optional(poll->end - kWindowDays));
  }
  return start;
}

double compute_coverage(const ElectionDefinition& definition, const AreaPolls& polls) {
  std::set<DistrictIndex> covered;
  for (const auto& [key, area] : polls.areas) covered.insert(area.districts.begin(), area.districts.end());
  return static_cast<double>(covered.size()) / static_cast<double>(definition.districts.size());
}

/// The nation's swing: the polled areas' by their votes, and for the rest their mean by precision.
struct PooledSwing {
  std::vector<WeightedMean> angles;  ///< by polling group, for the parties of more than one region
  double sample = 0;
  double district_weight = 0;  ///< the part of `sample` that is from polls of districts
};

PooledSwing pool_area_swings(const ElectionDefinition& definition, const AreaPolls& polls, double coverage) {
  constexpr double kGapPriorWeight = 0.5;  // in polls, on a gap of zero
  const std::size_t party_count = definition.parties.size();
  const auto home_regions = find_home_regions(definition);
  std::vector<WeightedMean> angles_by_votes(party_count);
  PooledSwing swing{std::vector<WeightedMean>(party_count)};
  for (const auto& [key, area] : polls.areas) {
    // A sample of n gives an angle a variance of 1 / 4n. The areas' own swings cancel out as they cover the
    // nation.
    const double deviation = key.district ? kDistrictSwingDeviation : kRegionSwingDeviation;
    const double effective_sample = 1 / (1 / area.sample + 4 * (1 - coverage) * square(deviation));
    const double votes = area.last_votes;
    swing.sample += effective_sample;
    swing.district_weight += key.district ? effective_sample : 0;
    for (PartyIndex group; group < party_count; ++group) {
      if (area.angles[group].weight == 0 || home_regions[group] ||
          definition.parties[group].kind != PartyKind::party)
        continue;
      const double angle =
          area.angles[group].get_mean() - area.gaps[group].get_shrunk_mean(0, kGapPriorWeight);
      swing.angles[group].add_value(angle, effective_sample);
      angles_by_votes[group].add_value(angle, votes);
    }
  }
  const double all_votes = polls.mainland_votes;
  for (std::size_t group = 0; group < party_count && all_votes > 0; ++group) {
    WeightedMean& angle = swing.angles[group];
    const double polled_fraction = std::min(1.0, angles_by_votes[group].weight / all_votes);
    angle.total = std::lerp(angle.total, angles_by_votes[group].get_mean() * angle.weight, polled_fraction);
  }
  swing.district_weight /= swing.sample;
  return swing;
}

/// By polling group: the mean swing of the national polls in the kWindowDays that end with the latest of them
/// that ended by `end`.
std::vector<WeightedMean> compute_national_swings(const ElectionSnapshot& snapshot, Date end,
                                                  const Shares& last) {
  std::vector<WeightedMean> swings(last.size());
  std::optional<Date> latest;
  for (const Poll* poll : std::views::reverse(snapshot.polls)) {
    if (!snapshot.definition.is_national_poll(*poll) || poll->end > end) continue;
    if (!latest) latest = poll->end;
    if (poll->end <= *latest - kWindowDays) break;
    const PartialShares own = compute_poll_swings(snapshot.definition, *poll, last);
    for (std::size_t group = 0; group < last.size(); ++group) {
      if (own[group]) swings[group].add_value(*own[group]);
    }
  }
  return swings;
}

/// By polling group: the part of `local` that is beyond `national`, or zero if `local` does not measure it.
std::vector<double> subtract_swings(const PooledSwing& local, std::span<const WeightedMean> national) {
  std::vector<double> gaps(national.size());
  for (std::size_t group = 0; group < gaps.size(); ++group) {
    if (local.angles[group].weight > 0)
      gaps[group] = local.angles[group].get_mean() - national[group].get_mean();
  }
  return gaps;
}

double find_largest_magnitude(std::span<const double> values) {
  return std::max(std::ranges::max(values), -std::ranges::min(values));
}

/// The fraction of a swing of `size` in the polled areas that is expected in the rest.
double compute_spillover(double size, std::size_t area_count, double coverage, double district_weight) {
  const double relative_variance = square(kRelativeSwingDeviation * size);
  const double national_variance = square(kNationalSwingDeviation) + relative_variance;
  const double local_variance = relative_variance / static_cast<double>(area_count) +
                                square(kSelectionDeviation * district_weight * (1 - coverage) * size);
  return national_variance / (national_variance + local_variance);
}

/// The national polls of `snapshot`, with each party's angle moved by its element of `gaps`.
std::vector<Poll> rebase_national_polls(const ElectionSnapshot& snapshot, std::span<const double> gaps) {
  double two_party_gap = 0;
  for (PartyIndex party; party < gaps.size(); ++party) {
    const std::size_t bloc = snapshot.definition.find_bloc_index(party).value_or(2);
    if (bloc < 2) two_party_gap += (bloc == 0 ? 0.5 : -0.5) * gaps[party];
  }
  std::vector<Poll> polls;
  for (const Poll* original : snapshot.polls) {
    if (!snapshot.definition.is_national_poll(*original)) continue;
    Poll& poll = polls.emplace_back(*original);
    if (poll.two_party) poll.two_party = from_angle(to_angle(*poll.two_party) + two_party_gap);
    for (std::size_t party = 0; party < poll.shares.size(); ++party) {
      if (poll.shares[party]) poll.shares[party] = from_angle(to_angle(*poll.shares[party]) + gaps[party]);
    }
  }
  return polls;
}

}  // namespace

std::optional<ImpliedPoll> compute_implied_poll(const ElectionSnapshot& snapshot,
                                                const VoteConversion& conversion) {
  const ElectionDefinition& definition = snapshot.definition;
  const std::size_t party_count = definition.parties.size();
  const std::optional<Date> start = find_window_start(snapshot);
  if (!start) return std::nullopt;
  int national_count = 0;
  double district_poll_count = 0;
  for (const Poll* poll : snapshot.polls) {
    national_count += poll->end > *start && snapshot.definition.is_national_poll(*poll) ? 1 : 0;
    district_poll_count += poll->end > *start && poll->district ? 1 : 0;
  }
  const bool may_rebase =
      national_count > 0 &&
      district_poll_count >= kMinRebasingCoverage * static_cast<double>(definition.districts.size());
  if (national_count >= kEnoughNationalPolls && !may_rebase) return std::nullopt;
  ImpliedPoll implied{.poll = {.shares = PartialShares(party_count)}};
  const Shares last = conversion.compute_national_support();
  AreaPolls polls = collect_area_polls(snapshot, *start, conversion);
  implied.poll.start = polls.first_day;
  implied.poll.end = polls.last_day;
  implied.source_count = polls.poll_count;
  const double coverage = compute_coverage(definition, polls);
  if (polls.areas.size() < kMinAreaCount && coverage < kMinCoverage) return std::nullopt;
  const std::vector<WeightedMean> national = compute_national_swings(snapshot, implied.poll.end, last);

  PooledSwing swing = pool_area_swings(definition, polls, coverage);
  std::vector<double> gaps = subtract_swings(swing, national);
  for (std::size_t group = 0; group < party_count; ++group) gaps[group] *= national[group].weight > 0 ? 1 : 0;
  double spillover = 1;
  const double rebased_fraction =
      std::min(1.0, (find_largest_magnitude(gaps) - kMinRebasingGap) / (kFullRebasingGap - kMinRebasingGap));
  if (may_rebase && polls.pollsters.size() >= kMinRebasingPollsterCount && coverage >= kMinRebasingCoverage &&
      rebased_fraction > 0) {
    for (double& gap : gaps) gap *= rebased_fraction;
    implied.rebased_polls = rebase_national_polls(snapshot, gaps);
  } else {
    if (national_count >= kEnoughNationalPolls) return std::nullopt;
    measure_area_gaps(snapshot, *start, last, polls);
    swing = pool_area_swings(definition, polls, coverage);
    gaps = subtract_swings(swing, national);
    spillover =
        compute_spillover(find_largest_magnitude(gaps), polls.areas.size(), coverage, swing.district_weight);
  }
  implied.poll.sample = static_cast<int>(std::min<double>(swing.sample, INT_MAX));
  for (std::size_t group = 0; group < party_count; ++group) {
    const double unpolled_gap = (1 - coverage) * gaps[group];
    implied.extrapolation_errors.push_back(unpolled_gap * std::sqrt(spillover * (1 - spillover)));
    if (swing.angles[group].weight == 0) continue;
    implied.poll.shares[group] =
        from_angle(to_angle(last[group]) + swing.angles[group].get_mean() - (1 - spillover) * unpolled_gap);
  }
  return implied;
}

}  // namespace hustings
