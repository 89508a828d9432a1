#include "vote/trend.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "base/text.hpp"
#include "support/synthetic_election.hpp"

namespace hustings {
namespace {

const Shares kUsual = {0.42, 0.36, 0.14, 0.08};

Trend compute_trend(const Election& election, bool has_bands = false) {
  return smooth_polls(make_poll_series(election.get_snapshot(election.definition.date)), {}, has_bands);
}

double get_latest_share(const Election& election, std::size_t party) {
  return compute_trend(election).get_shares_at(election.definition.date)[party];
}

/// Ten firms that agree exactly, on ten days running.
Election make_identical_polls() {
  Election election = make_synthetic_election({.polls = 0});
  for (int i = 0; i < 10; ++i) {
    const Date day = election.definition.date - 10 + i;
    election.polls.push_back({concat("Firm ", i), day, day, 1500, {kUsual.begin(), kUsual.end()}});
  }
  return election;
}

struct SimulatedPolls {
  Election election = make_synthetic_election({.polls = 0});
  std::map<int, Shares> truth;
  std::vector<Shares> houses;
};

/// Opinion and polls drawn as the priors suppose, by the standard library's generators.
SimulatedPolls simulate_polls(unsigned seed, int polls) {
  const TrendParameters sizes;
  std::mt19937 random(seed);
  std::normal_distribution<double> normal;
  const auto add_noise = [&](const Shares& shares, double size) {
    std::vector<double> change;
    for (const double share : shares) change.push_back(size * normal(random) / std::sqrt(share));
    return change;
  };
  SimulatedPolls world;
  for (int firm = 0; firm < 6; ++firm) world.houses.push_back(add_noise(kUsual, sizes.house));
  Shares opinion = kUsual;
  for (int i = 0; i < polls; ++i) {
    const Date day = world.election.definition.date - 40 - 2 * (polls - i);
    opinion = world.truth[day.days] =
        apply_log_change(opinion, add_noise(opinion, sizes.drift * std::numbers::sqrt2));
    Shares seen = apply_log_change(opinion, world.houses[i % 6]);
    seen = apply_log_change(seen, add_noise(seen, std::sqrt(sizes.design / 1200)));
    world.truth[day.days - 1] = opinion;  // polls that share a step may have this as their mean day
    world.election.polls.push_back({concat("Firm ", i % 6), day, day, 1200, {seen.begin(), seen.end()}});
  }
  return world;
}

TEST(Trend, RecoversKnownHouseEffects) {
  const SimulatedPolls world = simulate_polls(5, 360);
  const Trend trend = compute_trend(world.election);
  const Shares now = trend.get_shares_at(trend.days.back());
  const auto compute_effect = [&](const std::vector<double>& house) {
    return apply_log_change(now, house)[0] - now[0];
  };
  for (std::size_t firm = 1; firm < 6; ++firm) {
    EXPECT_NEAR(compute_effect(trend.houses[firm].effect) - compute_effect(trend.houses[0].effect),
                compute_effect(world.houses[firm]) - compute_effect(world.houses[0]),
                0.012);  // three standard errors
  }
}

TEST(Trend, UncertaintyInALongGapEqualsThatAtAnUninformativePollThere) {
  Election election = make_identical_polls();
  const Date middle = election.definition.date - 410;
  for (int i = 0; i < 10; ++i) {
    Poll early = election.polls[i];
    early.start = early.end = early.end - 800;
    election.polls.push_back(early);
  }
  const Trend without = compute_trend(election, true);
  election.polls.push_back({"Firm 0", middle, middle, 1, {kUsual.begin(), kUsual.end()}});
  const Trend with = compute_trend(election, true);
  const std::size_t index = std::ranges::find(with.days, middle) - with.days.begin();
  ASSERT_LT(index, with.days.size());
  EXPECT_NEAR(without.get_uncertainty_at(middle, 0) / with.uncertainty[index][0], 1, 0.1);
  EXPECT_GT(with.uncertainty[index][0], 3 * without.uncertainty[index - 1][0]);
}

TEST(Trend, NinetyPercentBandsCoverAboutNineTenths) {
  WeightedMean covered;
  for (unsigned seed = 1; seed <= 60; ++seed) {
    const SimulatedPolls world = simulate_polls(seed, 90);
    const Trend trend = compute_trend(world.election, true);
    for (std::size_t d = 0; d < trend.days.size(); ++d) {
      for (std::size_t k = 0; k < kUsual.size(); ++k) {
        const double error = to_angle(trend.shares[d][k]) - to_angle(world.truth.at(trend.days[d].days)[k]);
        covered.add_value(std::abs(error) < 1.645 * std::sqrt(trend.uncertainty[d][k]) / 2 ? 1 : 0);
      }
    }
  }
  RecordProperty("coverage", format_fixed(covered.get_mean(), 3));
  EXPECT_GT(covered.get_mean(), 0.85);
  EXPECT_LT(covered.get_mean(), 0.95);
}

TEST(Trend, AnAbsurdPollAmongTenMovesItUnderAQuarterAsFarAsAMean) {
  for (std::size_t index = 0; index < 10; ++index) {
    Election election = make_identical_polls();
    election.polls[index].shares = {0.62, 0.16, 0.14, 0.08};
    const double part =
        std::abs(get_latest_share(election, 0) - get_latest_share(make_identical_polls(), 0)) / (0.2 / 10);
    RecordProperty(concat("part", index), format_fixed(part, 3));
    EXPECT_LT(part, 0.25) << index;
  }
}

TEST(Trend, AProlificPollsterCountsAsOneFirm) {
  Election election = make_synthetic_election({.polls = 0});
  for (int i = 0; i < 120; ++i) {
    const Date day = election.definition.date - 120 + i;
    election.polls.push_back({"Daily", day, day, 2000, {0.46, 0.32, 0.14, 0.08}});
    if (i % 10 == 9)
      election.polls.push_back({concat("Firm ", i % 3), day, day, 1000, {kUsual.begin(), kUsual.end()}});
  }
  EXPECT_NEAR(get_latest_share(election, 0), (0.46 + 3 * 0.42) / 4, 0.004);
}

TEST(Trend, AMissingShareIsNotZeroAndTheUndecidedAreNobodys) {
  Election omitting = make_identical_polls();
  Election undecided = make_identical_polls();
  for (std::size_t i = 5; i < 10; ++i) {
    omitting.polls[i].shares[2].reset();
    for (auto& share : undecided.polls[i].shares) *share *= 0.8;
  }
  EXPECT_NEAR(get_latest_share(omitting, 2), 0.14, 0.002);
  EXPECT_NEAR(get_latest_share(undecided, 0), 0.42, 0.002);
}

TEST(Trend, FollowsAPartyBornMidSeries) {
  Election election = make_synthetic_election({.shares = {0.5, 0.45, 0.001, 0.049}, .polls = 0});
  election.definition.parties[3].kind = PartyKind::other;
  for (int i = 0; i < 40; ++i) {
    const Date day = election.definition.date - 200 + 4 * i;
    const PartialShares shares =
        i < 30 ? PartialShares{0.5, 0.45, {}, 0.05} : PartialShares{0.38, 0.42, 0.15, 0.05};
    election.polls.push_back({concat("Firm ", i % 4), day, day, 1500, shares});
  }
  const Trend trend = compute_trend(election);
  EXPECT_NEAR(trend.get_shares_at(election.definition.date)[2], 0.15, 0.012);
  EXPECT_LT(trend.get_shares_at(election.definition.date - 150)[2], 0.03);
}

TEST(Trend, APollOfTheWholeCountryIsPutOnThePolledBase) {
  Election election = make_identical_polls();
  election.definition.parties[3].kind = PartyKind::other;
  election.definition.regions[2].polled = false;
  double outside = 0;
  double all = 0;
  for (std::size_t s = 0; s < election.definition.districts.size(); ++s) {
    DistrictResult& last = election.definition.earlier_results[0].districts[s];
    if (s % 3 == 2) last.votes = {{PartyIndex(3), 0.06 * last.compute_total_votes()}};
    all += last.compute_total_votes();
    outside += s % 3 == 2 ? last.compute_total_votes() : 0;
  }
  const double part = outside / all;
  for (Poll& poll : election.polls) {
    poll.whole_country = true;
    for (auto& share : poll.shares) *share *= 1 - part;
    *poll.shares[3] += part;
  }
  EXPECT_NEAR(get_latest_share(election, 0), 0.42, 0.002);
}

}  // namespace
}  // namespace hustings
