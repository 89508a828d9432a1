#include "vote/vote.hpp"

#include <gtest/gtest.h>

#include <random>

#include "base/text.hpp"
#include "support/synthetic_election.hpp"
#include "vote/fit.hpp"
#include "vote/published_methods.hpp"
#include "vote/surprise.hpp"
#include "vote/vote_conversion.hpp"

namespace hustings {
namespace {

NationalVoteDistribution project_election(const Election& election, int days_out = 1,
                                          const VoteParameters& parameters = {}) {
  return project_vote(election.get_snapshot(election.definition.date - days_out), parameters).national;
}

/// Elections four years apart. The first party ends `miss` above its polls; opinion is otherwise still.
Election make_election_with_history(double miss) {
  Election election = make_synthetic_election();
  std::mt19937 random(2);
  std::normal_distribution<double> normal;
  for (int back = 10; back > 0; --back) {
    PastElection past{.name = concat(back),
                      .date = election.definition.date - 1461 * back,
                      .shares = {0.42 + miss, 0.36 - miss, 0.14, 0.08}};
    for (int i = 0; i < 40; ++i) {
      const Date day = past.date - 400 + 10 * i + 8;
      past.polls.push_back({concat("Firm ", i % 3), day, day, 1000, {}});
      for (const double share : {0.42, 0.36, 0.14, 0.08})
        past.polls.back().shares.emplace_back(share + normal(random) * std::sqrt(share / 1000));
    }
    election.definition.history.push_back(past);
  }
  return election;
}

VoteParameters fit_history(const Election& election) {
  const std::vector<PastPollSeries> history = make_past_series(election.definition);
  const std::vector<TrainingSeries> prepared = prepare_training_series(history, 1);
  return fit_country_vote(make_training_set(prepared), fit_pooled_vote(make_training_set(prepared)));
}

TEST(Vote, WithNoPollsOrOneThereIsStillAForecastAndItIsWider) {
  const double none = project_election(make_synthetic_election({.polls = 0})).compute_deviation(0);
  const double one = project_election(make_synthetic_election({.polls = 1})).compute_deviation(0);
  const double many = project_election(make_synthetic_election()).compute_deviation(0);
  EXPECT_GT(none, 0.05);
  EXPECT_GT(none, one);
  EXPECT_GT(one, 1.1 * many);
}

std::vector<double> compute_multipliers(const Election& election, bool is_polled) {
  return VoteConversion(election.get_snapshot(election.definition.date - 1), is_polled)
      .compute_multipliers(std::vector{RegionIndex(0)});
}

TEST(Vote, APartyThatLeavesDistrictsLosesItsVotesThereToThoseWhoStand) {
  Election election = make_synthetic_election({.seats = 60, .regions = 1});
  ElectionDefinition& definition = election.definition;
  for (DistrictResult& result : definition.earlier_results[0].districts) {
    for (CandidateVotes& entry : result.votes) entry.votes = entry.party == 3 ? 1000 : 3000;
  }
  for (std::size_t index = 15; index < 60; ++index) definition.districts[index].candidates.pop_back();
  const std::vector<double> multipliers = compute_multipliers(election, false);
  EXPECT_NEAR(multipliers[3], 0.25, 1e-12);
  EXPECT_NEAR(multipliers[0], 0.25 + 0.75 / 0.9, 1e-12);
  // Polls may have left a small party out there already.
  EXPECT_NEAR(compute_multipliers(election, true)[3], 0.5, 1e-12);
  for (std::size_t index = 15; index < 60; ++index)
    definition.earlier_results[0].districts[index].votes.pop_back();
  EXPECT_NEAR(compute_multipliers(election, true)[3], 1, 1e-12);
}

TEST(Vote, ANewPartyIsCutOnlyIfItStandsInUnderAQuarterOfTheDistricts) {
  Election election = make_synthetic_election({.seats = 60, .regions = 1});
  ElectionDefinition& definition = election.definition;
  for (DistrictResult& result : definition.earlier_results[0].districts) result.votes.pop_back();
  for (std::size_t index = 20; index < 60; ++index) definition.districts[index].candidates.pop_back();
  EXPECT_EQ(compute_multipliers(election, true)[3], 1);
  for (std::size_t index = 3; index < 20; ++index) definition.districts[index].candidates.pop_back();
  EXPECT_DOUBLE_EQ(compute_multipliers(election, true)[3], 0.2);
}

TEST(Vote, IsWiderFurtherOutAndSeesNoLaterPoll) {
  Election election = make_synthetic_election();
  const NationalVoteDistribution early = project_election(election, 60);
  EXPECT_GT(early.compute_deviation(0), 1.2 * project_election(election).compute_deviation(0));
  election.polls.back().shares = {0.1, 0.7, 0.1, 0.1};
  EXPECT_EQ(project_election(election, 60).mean, early.mean);
}

TEST(Vote, NoPartyIsAReference) {
  const auto forecast_vote = [](const Election& election) {
    return project_election(election, 30, fit_history(election)).mean;
  };
  const Election election = make_election_with_history(0.02);
  Election reversed = election;
  ElectionDefinition& contest = reversed.definition;
  std::ranges::reverse(contest.parties);
  for (Poll& poll : reversed.polls) std::ranges::reverse(poll.shares);
  for (PastElection& past : contest.history) {
    std::ranges::reverse(past.shares);
    for (Poll& poll : past.polls) std::ranges::reverse(poll.shares);
  }
  for (DistrictResult& seat : contest.earlier_results[0].districts) {
    for (CandidateVotes& votes : seat.votes) votes.party = PartyIndex(3 - votes.party);
  }
  const Shares one_way = forecast_vote(election);
  const Shares other_way = forecast_vote(reversed);
  for (std::size_t k = 0; k < 4; ++k) EXPECT_NEAR(one_way[k], other_way[3 - k], 1e-9);
}

TEST(Vote, HerdedPollsWidenIt) {
  const auto with_scatter = [](double scatter) {
    Election election = make_synthetic_election({.polls = 0});
    for (int i = 0; i < 12; ++i) {
      const double error = (i % 2 == 0 ? 1 : -1) * scatter;
      election.polls.push_back({concat("Firm ", i),
                                election.definition.date - 2,
                                election.definition.date - 2,
                                1000,
                                {0.42 + error, 0.36 - error, 0.14, 0.08}});
    }
    return project_election(election).compute_deviation(0);
  };
  EXPECT_GT(with_scatter(0), 1.15 * with_scatter(0.014));
}

TEST(Vote, AConflictingPollMovesItPartWayWidensItAndIsCalledRare) {
  Election election = make_synthetic_election({.polls = 3});
  const NationalVoteDistribution before = project_election(election);
  election.polls.push_back({"Outlier",
                            election.definition.date - 1,
                            election.definition.date - 1,
                            1000,
                            {0.54, 0.24, 0.14, 0.08}});
  const NationalPollSeries series = make_poll_series(election.get_snapshot(election.definition.date));
  const auto surprise = compute_poll_surprise(series, series.observations.back(), {}, 0);
  for (std::size_t party = 0; party < before.mean.size(); ++party)
    EXPECT_NEAR(surprise->prior.mean[party], before.mean[party], 1e-12);
  EXPECT_GT(surprise->posterior.mean[0], before.mean[0] + 0.001);
  EXPECT_LT(surprise->posterior.mean[0], before.mean[0] + 0.06);
  EXPECT_GT(surprise->posterior.compute_deviation(0), before.compute_deviation(0));
  EXPECT_NEAR(surprise->steps[0].error, 0.54 - before.mean[0], 1e-12);
  EXPECT_LT(surprise->steps[2].tail_probability, 0.02);
}

TEST(Vote, TheFundamentalsFadeAndCountAgainstALongGovernment) {
  Election election = make_synthetic_election();
  EXPECT_LT(project_election(election).fundamentals_weight, 0.001);
  EXPECT_GT(project_election(election, 85).fundamentals_weight, 0.02);
  election.polls.clear();
  const double in_opposition = project_election(election).mean[0];
  election.definition.government = {{PartyIndex(0)}, election.definition.date - 4000};
  EXPECT_LT(project_election(election).mean[0], in_opposition - 0.01);
}

TEST(Fit, LearnsAPersistentMissButShrinksIt) {
  const Election election = make_election_with_history(0.03);
  VoteParameters fitted = fit_history(election);
  const double with_skew = project_election(election, 1, fitted).mean[0];
  fitted.polling.skew = {};
  EXPECT_GT(with_skew - project_election(election, 1, fitted).mean[0], 0.005);
  EXPECT_LT(with_skew - project_election(election, 1, fitted).mean[0], 0.03);
  EXPECT_NEAR(fitted.average.shift.at("p0"), 0.03, 0.008);
  EXPECT_LT(fitted.trend.house, 0.8 * TrendParameters().house);
}

TEST(Average, TakesEachFirmsLatestPollInTheFortnight) {
  Election election = make_synthetic_election({.shares = {0.5, 0.5}, .polls = 0});
  const Date day = election.definition.date;
  const auto add_poll = [&](const char* firm, int ago, double share) {
    election.polls.push_back({firm, day - ago, day - ago, 1000, {share, 1 - share}});
  };
  add_poll("C", 40, 0.30);
  add_poll("A", 10, 0.40);
  add_poll("B", 5, 0.50);
  add_poll("A", 2, 0.56);
  const NationalPollSeries series = make_poll_series(election.get_snapshot(day));
  EXPECT_NEAR(compute_poll_average(series, day)[0], 0.53, 1e-12);
  EXPECT_NEAR(compute_poll_average(series, day + 30)[0], (0.40 + 0.50 + 0.56) / 3, 1e-12);
}

TEST(LogRatioRegressions, MatchSystemfit) {
  // Changes in three log-ratios, so far and in the end. The expected figures are from R's systemfit 1.1:
  // systemfit(list(y1 ~ x1, y2 ~ x2, y3 ~ x3), method = "SUR").
  const std::vector<std::vector<double>> so_far = {
      {0, 0.21, -0.52, 0.33}, {0, -0.35, 0.14, 0.71}, {0, 0.48, -0.08, -0.25}, {0, -0.12, 0.37, 0.09},
      {0, 0.05, -0.90, 0.58}, {0, 0.66, 0.22, -0.44}, {0, -0.41, 0.45, 0.16},  {0, 0.30, -0.27, 0.95}};
  const std::vector<std::vector<double>> in_the_end = {
      {0, 0.10, -0.15, 0.12},  {0, -0.31, 0.20, 0.60}, {0, 0.25, 0.21, -0.41},  {0, -0.02, 0.33, -0.11},
      {0, -0.09, -0.41, 0.52}, {0, 0.44, 0.40, -0.49}, {0, -0.36, 0.29, -0.08}, {0, 0.11, 0.02, 0.70}};
  const Shares last = {0.45, 0.30, 0.15, 0.10};
  std::vector<PollPath> paths;
  paths.reserve(so_far.size());
  for (std::size_t i = 0; i < so_far.size(); ++i)
    paths.push_back({last, apply_log_change(last, so_far[i]), apply_log_change(last, in_the_end[i])});
  const auto fitted = fit_log_ratios(paths);
  const std::vector<LogRatioCoefficients> expected = {
      {0.6697200252, -0.0536463026}, {0.5617801977, 0.1526812896}, {0.9530314656, -0.1474946277}};
  for (std::size_t party = 0; party < 3; ++party) {
    EXPECT_NEAR(fitted[party].weight, expected[party].weight, 1e-6);
    EXPECT_NEAR(fitted[party].bump, expected[party].bump, 1e-6);
  }
}

TEST(FundamentalsBlend, WeighsByPrecisionFarOutAndVanishesOnTheEve) {
  const NationalPollSeries series =
      make_poll_series(make_synthetic_election({.shares = {0.5, 0.5}, .polls = 0}).get_snapshot({}));
  const NationalVoteDistribution polls{{0.6, 0.4}, make_identity(2)};
  const NationalVoteDistribution fundamentals{{0.45, 0.55}, make_identity(2)};
  // The precisions are equal and the fundamentals count half, so their weight is a third.
  EXPECT_NEAR(blend_fundamentals(series, polls, fundamentals, 2000, 7).mean[0], 0.55, 1e-9);
  EXPECT_NEAR(blend_fundamentals(series, polls, fundamentals, 1, 7).mean[0], 0.6, 1e-3);
}

TEST(OneLine, FindsThePartOfAChangeThatLasts) {
  const std::vector<PollPath> paths = {{{0.5, 0.3, 0.2}, {0.4, 0.4, 0.2}, {0.44, 0.36, 0.2}}};
  EXPECT_NEAR(fit_one_line(paths), 0.6, 1e-9);
}

}  // namespace
}  // namespace hustings
