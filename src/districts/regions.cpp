#include "districts/regions.hpp"

#include "stats/regression.hpp"

namespace hustings {
namespace {

constexpr double kMaxRegionDeviation = 0.1;

struct AreaPoll {
  std::vector<double> weights;  ///< by region
  PartialShares gaps;
  double variance = 0;
  /// A lone poll that is far from the national swing is as likely to be an outlier as its region is.
  bool can_widen_prior = false;
};

/// By group: the change in angle that moves `expected` to `two_party`, as a swing between the two blocs.
PartialShares compute_two_party_gaps(const ElectionDefinition& definition, const Shares& expected,
                                     const NationalPollSeries& series, double two_party) {
  Shares polled_shares;
  std::array<double, 3> bloc_shares{};
  const auto get_bloc = [&](PartyIndex party) {
    return std::min<std::size_t>(definition.find_bloc_index(party).value_or(2), 2);
  };
  for (const PolledParty& polled : series.parties)
    bloc_shares[get_bloc(polled.party)] += polled_shares.emplace_back(expected[polled.party]);
  PartialShares gaps(expected.size());
  if (bloc_shares[0] == 0 || bloc_shares[1] == 0) return gaps;
  normalise_sum(polled_shares);
  const double swing = two_party - compute_implied_two_party(series, polled_shares);
  for (const PolledParty& polled : series.parties) {
    const std::size_t bloc = get_bloc(polled.party);
    const double share = expected[polled.party];
    if (bloc == 2 || share == 0) continue;
    const double change = (bloc == 0 ? swing : -swing) * share / bloc_shares[bloc];
    gaps[polled.party] = to_angle(std::clamp(share + change, 0.0, 1.0)) - to_angle(share);
  }
  return gaps;
}

std::vector<AreaPoll> collect_area_polls(const CandidateTable& ballot, const CandidateVector& shares,
                                         const VoteDistribution& vote, const DistrictParameters& parameters) {
  std::vector<AreaPoll> polls;
  for (const LocalPollEstimate& reading : vote.local) {
    if (reading.seat) continue;
    AreaPoll poll{
        .weights = std::vector<double>(ballot.regions.size()),
        .variance = reading.compute_total_variance(parameters.regional_poll),
        .can_widen_prior = reading.polls > 1 || ballot.definition->regions[reading.regions.front()].apart};
    DistrictList seats;
    for (const RegionIndex region : reading.regions) {
      seats.insert(seats.end(), ballot.regions[region].begin(), ballot.regions[region].end());
      poll.weights[region] = ballot.sum_votes(ballot.regions[region]);
    }
    normalise_sum(poll.weights);
    poll.gaps = compute_poll_gaps(ballot, seats, shares, reading);
    if (reading.two_party && std::ranges::none_of(poll.gaps, [](const auto& gap) { return gap.has_value(); }))
      poll.gaps = compute_two_party_gaps(*ballot.definition, ballot.aggregate_shares(seats, shares),
                                         vote.series, *reading.two_party);
    polls.push_back(std::move(poll));
  }
  return polls;
}

/// Generalised least squares for the shifts of one group, whose prior standard deviations are `deviations`.
Regression regress_area_polls(std::span<const AreaPoll> polls, PartyIndex group,
                              std::span<const double> deviations) {
  constexpr double kMinDeviation = 1e-4;
  Regression regression(deviations.size());
  for (std::size_t r = 0; r < deviations.size(); ++r)
    regression.set_prior(r, 0, std::max(deviations[r], kMinDeviation));
  for (const AreaPoll& poll : polls) {
    if (poll.gaps[group]) regression.add_observation(poll.weights, *poll.gaps[group], 1 / poll.variance);
  }
  return regression;
}

bool is_group_polled(std::span<const AreaPoll> polls, PartyIndex group) {
  return std::ranges::any_of(polls, [&](const AreaPoll& poll) { return poll.gaps[group].has_value(); });
}

/// Empirical Bayes, by MacKay's iteration: widens the mainland regions' prior if the polls of the large
/// parties differ between regions by more than it allows. `national` is by group.
void widen_mainland_prior(const ElectionDefinition& definition, std::vector<AreaPoll> polls,
                          const Shares& national, RegionalVote& regional) {
  constexpr int kIterationCount = 4;
  constexpr double kPriorObservationCount = 2.5;  // a standard deviation of 0.45 in the log of the scale
  constexpr double kLargePartyShare = 0.1;
  // Regional subsamples can err by more than is assumed, and that must not be taken for a difference in
  // swing.
  constexpr double kPollVarianceScale = 2;
  for (AreaPoll& poll : polls) poll.variance *= kPollVarianceScale;
  const auto is_mainland = [&](std::size_t r) {
    return definition.regions[r].polled && !definition.regions[r].apart;
  };
  std::vector<double> deviations(definition.regions.size());
  double scale = 1;
  for (int iteration = 0; iteration < kIterationCount; ++iteration) {
    double squared_shifts = kPriorObservationCount;
    double observation_count = kPriorObservationCount;
    for (PartyIndex group; group < national.size(); ++group) {
      if (national[group] < kLargePartyShare || !is_group_polled(polls, group)) continue;
      for (std::size_t r = 0; r < deviations.size(); ++r)
        deviations[r] = regional.deviation[r][group] * (is_mainland(r) ? scale : 1);
      const Regression regression = regress_area_polls(polls, group, deviations);
      const std::vector<double> shifts = regression.compute_coefficients();
      const Matrix covariance = regression.compute_covariance();
      for (std::size_t r = 0; r < deviations.size(); ++r) {
        if (!is_mainland(r) || deviations[r] == 0) continue;
        squared_shifts += square(scale * shifts[r] / deviations[r]);
        observation_count += 1 - covariance[r][r] / square(deviations[r]);
      }
    }
    scale = std::sqrt(std::max(1.0, squared_shifts / observation_count));
    if (scale == 1) return;
  }
  for (std::size_t r = 0; r < deviations.size(); ++r) {
    for (double& deviation : regional.deviation[r]) {
      if (is_mainland(r)) deviation = std::min(scale * deviation, kMaxRegionDeviation);
    }
  }
}

/// A second pass widens the prior of a region whose shift is an outlier, as a heavy-tailed prior would.
void update_from_area_polls(const ElectionDefinition& definition, std::span<const AreaPoll> polls,
                            std::span<const AreaPoll> widening_polls, PartyIndex group,
                            RegionalVote& regional) {
  constexpr double kMainlandOutlierScale = 0.7;
  if (!is_group_polled(polls, group)) return;
  std::vector<double> deviations(definition.regions.size());
  for (std::size_t r = 0; r < deviations.size(); ++r) deviations[r] = regional.deviation[r][group];
  const std::vector<double> first_shifts =
      regress_area_polls(widening_polls, group, deviations).compute_coefficients();
  for (std::size_t r = 0; r < deviations.size(); ++r) {
    deviations[r] = std::max(
        deviations[r], std::abs(first_shifts[r]) * (definition.regions[r].apart ? 1 : kMainlandOutlierScale));
  }
  const Regression regression = regress_area_polls(polls, group, deviations);
  const std::vector<double> shifts = regression.compute_coefficients();
  const Matrix covariance = regression.compute_covariance();
  for (std::size_t r = 0; r < deviations.size(); ++r) {
    regional.shift[r][group] = shifts[r];
    regional.deviation[r][group] = std::sqrt(covariance[r][r]);
  }
}

/// The mainland's target: what the nation's leaves once the other polled areas have had theirs.
Shares compute_mainland_target(const CandidateTable& ballot, const VoteDistribution& vote,
                               const CandidateVector& moved, const std::vector<Shares>& areas) {
  const auto home = find_home_regions(*ballot.definition);
  Shares nation = compute_national_target(ballot, vote);
  const Shares settled = ballot.aggregate_shares(ballot.polled, moved);
  for (std::size_t k = 0; k < vote.series.parties.size(); ++k) {
    const PartyIndex party = vote.series.parties[k].party;
    if (!home[party]) continue;
    if (!vote.reported[k] && vote.series.other) {
      // National polls have counted it among the others.
      double& others = nation[vote.series.parties[*vote.series.other].party];
      others = std::max(others + nation[party] - settled[party], others / 4);
    }
    nation[party] = settled[party];
  }
  normalise_sum(nation);
  Shares rest = nation;
  const double votes = ballot.sum_votes(ballot.polled);
  for (std::size_t area = 1; area < areas.size(); ++area) {
    if (ballot.areas[area].empty() ||
        !ballot.definition->regions[ballot.definition->districts[ballot.areas[area][0]].region].polled)
      continue;
    const double weight = ballot.sum_votes(ballot.areas[area]) / votes;
    for (std::size_t group = 0; group < rest.size(); ++group) rest[group] -= weight * areas[area][group];
  }
  for (std::size_t group = 0; group < rest.size(); ++group) {
    rest[group] = areas[0][group] > 0 ? std::max(rest[group], nation[group] / 10) : 0;
  }
  normalise_sum(rest);
  return rest;
}

}  // namespace

Shares compute_national_target(const CandidateTable& ballot, const VoteDistribution& vote) {
  Shares target(ballot.get_party_count());
  for (std::size_t k = 0; k < vote.series.parties.size(); ++k)
    target[vote.series.parties[k].party] = vote.national.mean[k];
  return target;
}

PartialShares compute_poll_gaps(const CandidateTable& ballot, const DistrictList& seats,
                                const CandidateVector& shares, const LocalPollEstimate& reading) {
  const ElectionDefinition& contest = *ballot.definition;
  const Shares by_party = ballot.aggregate_shares(seats, shares, &CandidateRecord::party);
  const auto named_as = [&](PartyIndex party) {
    return reading.shares[party] ? party : contest.get_polling_group(party);
  };
  Shares expected(by_party.size());
  for (PartyIndex party; party < by_party.size(); ++party) expected[named_as(party)] += by_party[party];
  double published = 0;
  double base = 0;
  int named = 0;
  for (PartyIndex party; party < by_party.size(); ++party) {
    if (!reading.shares[party] || expected[party] == 0) continue;
    published += *reading.shares[party];
    base += expected[party];
    ++named;
  }
  PartialShares gaps(by_party.size());
  for (PartyIndex party; party < by_party.size() && published > 0 && named > 1; ++party) {
    const PartyIndex name = named_as(party);
    if (!reading.shares[name] || expected[name] == 0) continue;
    gaps[party] = to_angle(*reading.shares[name] * base / published) - to_angle(expected[name]);
  }
  return gaps;
}

RegionalVote estimate_regional_vote(const CandidateTable& ballot, const CandidateVector& shares,
                                    const VoteDistribution& vote, const DistrictParameters& parameters,
                                    double mainland_deviation, bool use_polls) {
  const ElectionDefinition& contest = *ballot.definition;
  const std::size_t regions = contest.regions.size();
  RegionalVote regional{
      {regions, ballot.get_party_count()}, {regions, ballot.get_party_count()}, {}, mainland_deviation};
  for (std::size_t r = 0; r < regions && regions > 1; ++r) {
    std::ranges::fill(regional.deviation[r], contest.regions[r].apart || !contest.regions[r].polled
                                                 ? parameters.apart
                                                 : mainland_deviation);
  }
  const auto home = find_home_regions(contest);
  for (std::size_t k = 0; k < vote.series.parties.size(); ++k) {
    const PartyIndex party = vote.series.parties[k].party;
    if (!home[party]) continue;
    // All of its national error falls in its one region.
    const DistrictList& seats = ballot.regions[*home[party]];
    const double magnified =
        ballot.sum_votes(ballot.polled) / ballot.sum_votes(seats) *
        compute_share_per_angle(vote.national.mean[k]) /
        std::max(compute_share_per_angle(ballot.aggregate_shares(seats, shares)[party]), 0.1);
    regional.deviation[*home[party]][party] =
        std::clamp(magnified * vote.national.compute_deviation(k),
                   std::min(parameters.apart, kMaxRegionDeviation), kMaxRegionDeviation);
  }
  if (use_polls) {
    const std::vector<AreaPoll> polls = collect_area_polls(ballot, shares, vote, parameters);
    std::vector<AreaPoll> widening_polls = polls;
    std::erase_if(widening_polls, [](const AreaPoll& poll) { return !poll.can_widen_prior; });
    widen_mainland_prior(contest, widening_polls, compute_national_target(ballot, vote), regional);
    for (PartyIndex group; group < ballot.get_party_count(); ++group)
      update_from_area_polls(contest, polls, widening_polls, group, regional);
  }

  CandidateVector moved = shares;
  for (std::size_t r = 0; r < regions; ++r) {
    const Shares before = ballot.aggregate_shares(ballot.regions[r], shares);
    for (const DistrictIndex seat : ballot.regions[r]) {
      for (const std::size_t e : ballot.get_candidate_indices(seat)) {
        const PartyIndex group = ballot.records[e].group;
        moved[e] *=
            std::max(from_angle(to_angle(before[group]) + regional.shift[r][group]) / before[group], 0.1);
      }
    }
  }
  for (const DistrictList& area : ballot.areas)
    regional.areas.push_back(ballot.aggregate_shares(area, moved));
  regional.areas[0] = compute_mainland_target(ballot, vote, moved, regional.areas);
  return regional;
}

}  // namespace hustings
