#include "vote/vote.hpp"

#include <algorithm>
#include <set>

#include "vote/concentration.hpp"
#include "vote/implied_poll.hpp"
#include "vote/omitted_parties.hpp"

namespace hustings {
namespace {

constexpr int kLatestDays = 30;

// Judgements, on the angle scale. How far a area's pooled polls are then trusted is fitted with the seats.
constexpr double kLocalDrift = 0.0015;  // a day's movement of one area against the nation
constexpr double kLocalPollNoise = 0.015;

/// A random walk seen through noise.
struct RandomWalkFilter {
  double value = 0;
  double variance = 0;
  std::optional<Date> day;

  [[nodiscard]] double get_variance_on(Date later) const {
    return variance + square(kLocalDrift) * std::max(0, later - *day);
  }
  void add_observation(double observed, double noise, Date on) {
    const double gain = day ? get_variance_on(on) / (get_variance_on(on) + noise) : 1;
    value += gain * (observed - value);
    variance = gain * noise;
    day = on;
  }
};

struct AreaPollState {
  const Poll* first = nullptr;
  std::vector<RandomWalkFilter> gaps;  ///< by party, and then the two-party vote: angle above the nation's
  int polls = 0;
  std::set<std::string_view> pollsters;
};

/// The part of a poll's gap from 100% that is more than the parties which it omits are expected to have.
double compute_unassigned_share(const VoteDistribution& vote, const PollObservation& observation) {
  const Poll& poll = *observation.poll;
  if (observation.remainder || poll.two_party) return 0;
  double gap = compute_unreported_share(poll);
  for (std::size_t k = 0; k < vote.series.parties.size(); ++k) {
    const PartyIndex party = vote.series.parties[k].party;
    gap -= party < poll.shares.size() && poll.shares[party] ? 0 : vote.national.mean[k];
  }
  return std::max(gap, 0.0);
}

void describe_latest(VoteDistribution& vote, Date day) {
  const NationalPollSeries& series = vote.series;
  vote.reported.assign(series.parties.size(), false);
  WeightedMean gap;
  WeightedMean unassigned;
  for (const PollObservation* observation : find_latest_by_pollster(series, day, kLatestDays)) {
    for (std::size_t k = 0; k < series.parties.size(); ++k)
      vote.reported[k] = vote.reported[k] || observation->shares[k];
    vote.has_remainder = vote.has_remainder || observation->remainder;
    unassigned.add_value(compute_unassigned_share(vote, *observation));
    if (!observation->poll->two_party || observation->two_party) continue;
    const PartialShares shares = rescale_to_all_voters(*observation, vote.national.mean);
    double named = 0;
    double unnamed = 0;
    for (std::size_t k = 0; k < shares.size(); ++k)
      (shares[k] ? named : unnamed) += shares[k].value_or(vote.national.mean[k]);
    Shares whole(shares.size());
    for (std::size_t k = 0; k < shares.size(); ++k) {
      whole[k] = shares[k] ? *shares[k] : vote.national.mean[k] * (1 - named) / unnamed;
    }
    gap.add_value(*observation->poll->two_party - compute_implied_two_party(series, whole));
  }
  vote.unassigned_share = unassigned.get_mean();
  vote.two_party_gap = gap.get_shrunk_mean(0, 1);
}

}  // namespace

double compute_implied_two_party(const NationalPollSeries& series, std::span<const double> shares) {
  double total = 0;
  for (std::size_t k = 0; k < shares.size(); ++k) total += shares[k] * series.parties[k].to_first_bloc;
  return total;
}

double LocalPollEstimate::compute_total_variance(double deviation) const {
  constexpr double kIndustryDeviation = 0.02;  // a judgement
  const double common = square(std::min(deviation, kIndustryDeviation));
  return variance + common + (square(deviation) - common) / static_cast<double>(pollster_count);
}

std::vector<LocalPollEstimate> estimate_local_polls(const ElectionSnapshot& snapshot,
                                                    const VoteDistribution& vote,
                                                    const VoteConversion& conversion,
                                                    const TrendParameters& parameters) {
  const ElectionDefinition& definition = snapshot.definition;
  const NationalPollSeries& series = vote.series;
  const std::size_t parties = definition.parties.size();
  const auto home = find_home_regions(definition);
  // A party of one region, or one that national polls do not name, is followed by its level alone.
  const auto national_angles = [&](const Poll& poll, const Shares& shares) {
    std::vector<double> angles(parties + 1);
    const RegionIndex region =
        poll.district ? definition.districts[*poll.district].region : poll.regions.front();
    if (!definition.regions[region].polled) return angles;
    for (std::size_t k = 0; k < shares.size(); ++k) {
      if (!home[series.parties[k].party]) angles[series.parties[k].party] = to_angle(shares[k]);
    }
    angles[parties] = to_angle(compute_implied_two_party(series, shares));
    return angles;
  };

  std::map<std::vector<std::size_t>, AreaPollState> areas;
  for (const Poll* poll : snapshot.polls) {
    if (snapshot.definition.is_national_poll(*poll)) continue;
    std::vector<std::size_t> key(poll->regions.begin(), poll->regions.end());
    std::ranges::sort(key);
    if (poll->district) key = {kMaxRegions + *poll->district};
    AreaPollState& area =
        areas.emplace(key, AreaPollState{poll, std::vector<RandomWalkFilter>(parties + 1)}).first->second;
    ++area.polls;
    area.pollsters.insert(poll->pollster);
    const Shares nation = vote.trend.days.empty() ? vote.national.mean
                                                  : vote.trend.get_pollster_shares(poll->pollster, poll->end);
    const std::vector<double> angles = national_angles(*poll, nation);
    const double noise =
        parameters.design / (4 * poll->sample.value_or(kAssumedSample / 2)) + square(kLocalPollNoise);
    double total = 0;
    int named = 0;
    for (const auto& share : poll->shares) {
      total += share.value_or(0);
      named += share ? 1 : 0;
    }
    for (std::size_t party = 0; party < poll->shares.size() && named > 1 && total > 0; ++party) {
      if (!poll->shares[party] || definition.parties[party].kind == PartyKind::other) continue;
      area.gaps[party].add_observation(to_angle(*poll->shares[party] / total) - angles[party], noise,
                                       poll->end);
    }
    if (poll->two_party)
      area.gaps[parties].add_observation(to_angle(*poll->two_party) - angles[parties], noise, poll->end);
  }

  std::vector<LocalPollEstimate> observations;
  for (const auto& [key, area] : areas) {
    const std::vector<double> angles = national_angles(*area.first, vote.national.mean);
    LocalPollEstimate observation{
        area.first->regions, area.first->district, PartialShares(parties + 1), {}, 0, area.polls};
    std::vector<double> variances;
    for (std::size_t party = 0; party <= parties; ++party) {
      const RandomWalkFilter& gap = area.gaps[party];
      if (!gap.day) continue;
      observation.shares[party] = from_angle(angles[party] + gap.value);
      variances.push_back(gap.get_variance_on(snapshot.election_day));
    }
    if (variances.empty()) continue;
    observation.two_party = observation.shares.back();
    observation.shares.pop_back();
    if (!observation.seat) {
      const std::vector<double> multipliers = conversion.compute_multipliers(observation.regions);
      for (std::size_t party = 0; party < parties; ++party) {
        if (observation.shares[party]) *observation.shares[party] *= multipliers[party];
      }
    }
    observation.pollster_count = area.pollsters.size();
    observation.variance = std::ranges::min(variances);
    observations.push_back(std::move(observation));
  }
  return observations;
}

namespace {

/// With the national polls of `snapshot` as the only evidence of the national vote.
VoteDistribution project_polled_vote(const ElectionSnapshot& snapshot, const VoteConversion& conversion,
                                     const VoteParameters& parameters,
                                     std::span<const double> to_first_bloc) {
  VoteDistribution vote{.series = make_poll_series(snapshot, to_first_bloc)};
  vote.trend = smooth_polls(vote.series, parameters.trend);
  vote.current = estimate_current_vote(vote.series, vote.trend, parameters.trend);
  vote.national = project_national_vote(vote.series, vote.current, parameters);
  describe_latest(vote, vote.current ? vote.current->day : snapshot.as_of);
  vote.local = estimate_local_polls(snapshot, vote, conversion, parameters.trend);
  const ElectionDefinition& definition = snapshot.definition;
  vote.uncut_mean = vote.national.mean;
  const std::vector<double> multipliers =
      vote.current ? conversion.compute_national_multipliers()
                   : VoteConversion(snapshot, false).compute_national_multipliers();
  for (std::size_t k = 0; k < vote.series.parties.size(); ++k)
    vote.national.mean[k] *= multipliers[vote.series.parties[k].party];
  normalise_sum(vote.national.mean);
  // Individuals' totals change there only with the districts' weights, which is no cut.
  for (std::size_t k = 0; k < vote.series.parties.size(); ++k) {
    if (definition.parties[vote.series.parties[k].party].kind != PartyKind::party)
      vote.uncut_mean[k] = vote.national.mean[k];
  }
  limit_concentration(definition, conversion.get_last_votes(), vote.series, vote.national);
  return vote;
}

}  // namespace

VoteDistribution project_vote(const ElectionSnapshot& snapshot, const VoteParameters& parameters,
                              std::span<const double> to_first_bloc) {
  const VoteConversion conversion(snapshot, true);
  const std::optional<ImpliedPoll> implied = compute_implied_poll(snapshot, conversion);
  if (!implied) return project_polled_vote(snapshot, conversion, parameters, to_first_bloc);
  ElectionSnapshot extended = snapshot;
  std::erase_if(extended.polls, [&](const Poll* poll) {
    return snapshot.definition.is_national_poll(*poll) && !implied->rebased_polls.empty();
  });
  for (const Poll& poll : implied->rebased_polls) extended.polls.push_back(&poll);
  extended.polls.push_back(&implied->poll);
  VoteParameters without_momentum = parameters;
  without_momentum.polling.skew.momentum = 0;  // the step to the implied poll is a change of source
  VoteDistribution vote = project_polled_vote(extended, conversion, without_momentum, to_first_bloc);
  std::vector<double> root_errors;
  root_errors.reserve(vote.series.parties.size());
  for (std::size_t k = 0; k < vote.series.parties.size(); ++k)
    root_errors.push_back(implied->extrapolation_errors[vote.series.parties[k].party] *
                          std::sqrt(1 - vote.national.mean[k]));
  add_outer_product(vote.national.covariance, root_errors);
  // These two describe the election's own polls.
  vote.series = make_poll_series(snapshot, to_first_bloc);
  vote.trend = smooth_polls(vote.series, parameters.trend);
  vote.implying_poll_count = implied->source_count;
  vote.is_rebased = !implied->rebased_polls.empty();
  return vote;
}

VoteDistribution project_average_vote(const ElectionSnapshot& snapshot, const VoteParameters& parameters,
                                      std::span<const double> to_first_bloc) {
  VoteDistribution vote{.series = make_poll_series(snapshot, to_first_bloc)};
  vote.national = project_average(vote.series, snapshot.as_of, parameters.average);
  describe_latest(vote, snapshot.as_of);
  return vote;
}

}  // namespace hustings
