#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>

#include "base/error.hpp"
#include "model/build.hpp"
#include "scenario/declarations.hpp"
#include "scenario/what_if.hpp"
#include "scenario/withdrawals.hpp"
#include "simulate/outcomes.hpp"
#include "simulate/simulate.hpp"
#include "support/synthetic_election.hpp"

namespace hustings {
namespace {

constexpr PartyIndex kFirst(0);
constexpr PartyIndex kSecond(1);
constexpr PartyIndex kThird(2);
constexpr DistrictIndex kDistrict(0);

DistrictModel make_model(const Election& election) {
  const ElectionSnapshot snapshot = election.get_snapshot(election.definition.date - 1);
  return model_districts(snapshot, model_vote(snapshot, {}, {}), {});
}

double get_share(const DistrictModel& model, std::size_t district, std::size_t index) {
  return model.candidates.slice_district(district, model.shares)[index];
}

Shares compute_national_shares(const DistrictModel& model) {
  return model.candidates.aggregate_shares(model.candidates.polled, model.shares);
}

/// `turnout` is a fraction of the district's previous total.
Declaration make_count(const DistrictModel& model, DistrictIndex district, const Shares& shares,
                       double turnout = 1) {
  Declaration declaration{district};
  for (PartyIndex party; party < shares.size(); ++party)
    declaration.result.votes.push_back(
        {party, std::round(turnout * model.candidates.expected_votes[district] * shares[party])});
  return declaration;
}

DistrictModel declare_results(DistrictModel model, const std::vector<Declaration>& declarations,
                              std::uint64_t seed = 1) {
  apply_declarations(model, declarations, seed);
  return model;
}

double compute_win_probability(const DistrictModel& model, PartyIndex party) {
  return simulate_election(model, {.simulations = 2048}).win[kDistrict][party];
}

/// The first district is safe for the first party.
Election make_election_with_safe_district(ElectoralSystem system = kPluralitySystem) {
  Election election = make_synthetic_election({.seats = 20, .system = system});
  for (CandidateVotes& entry : election.definition.earlier_results[0].districts[0].votes)
    entry.votes = std::array{26'000, 14'000, 5'000, 3'000}[entry.party];
  return election;
}

TEST(WhatIf, ASetVoteIsExactAndTheOthersKeepTheirProportions) {
  const Election election = make_synthetic_election();
  DistrictModel model = make_model(election);
  const Shares before = compute_national_shares(model);
  const std::vector<VoteSetting> settings = {{kThird, {}, 0.6}, {kFirst, RegionIndex(1), 0.05}};
  set_votes(model, apply_vote_settings(before, std::span(settings).first(1), {}),
            std::span(settings).first(1), true);
  EXPECT_NEAR(compute_national_shares(model)[0] / compute_national_shares(model)[1], before[0] / before[1],
              1e-4);
  set_votes(model, compute_national_shares(model), settings, true);
  EXPECT_NEAR(compute_national_shares(model)[2], 0.6, 1e-5);
  EXPECT_NEAR(model.candidates.aggregate_shares(model.candidates.regions[1], model.shares)[0], 0.05, 1e-5);
  EXPECT_THROW(
      apply_vote_settings(before, std::vector<VoteSetting>{{kFirst, {}, 0.7}, {kSecond, {}, 0.4}}, {}),
      InputError);
}

TEST(WhatIf, OtherDistrictsOffsetAdjustmentsSoThatASetVoteHolds) {
  const Election election = make_synthetic_election();
  DistrictModel model = make_model(election);
  const std::vector<VoteSetting> settings = {{kFirst, {}, 0.3}};
  set_votes(model, apply_vote_settings(compute_national_shares(model), settings, {}), settings, true);
  const double before = get_share(model, 0, 0);
  DistrictList adjusted;
  for (DistrictIndex district; district < 20; ++district)
    adjust_share(model, adjusted.emplace_back(district), kFirst, 0.2);
  restore_vote_settings(model, settings, adjusted);
  EXPECT_NEAR(compute_national_shares(model)[0], 0.3, 1e-5);
  EXPECT_NEAR(get_share(model, 0, 0), before + 0.2, 1e-12);
}

TEST(Withdrawal, VotesFollowAffinitiesOrTheGivenSplitAndTheRestAbstain) {
  const Election election = make_synthetic_election();
  DistrictModel base = make_model(election);
  std::ranges::copy(Shares{0.4, 0.3, 0.2, 0.1}, base.shares.begin());
  base.stages.front().shares = base.shares;
  std::ranges::copy(std::vector{1.0, 5.0, 1.0, 1.0}, base.affinities[kThird].begin());
  DistrictModel model = base;
  TransferredVotes transferred;
  ASSERT_TRUE(withdraw_party(model, kDistrict, kThird, {}, transferred));
  // The weights are 0.4, 1.5 and 0.1, and 5 of the 20 points abstain.
  EXPECT_NEAR(get_share(model, 0, 1), (0.3 + 0.15 * 0.75) / 0.95, 1e-12);
  EXPECT_NEAR(model.candidates.expected_votes[0] / base.candidates.expected_votes[0], 0.95, 1e-12);
  EXPECT_NEAR(compute_sum(transferred.received) / transferred.withdrawn, 0.75, 1e-12);
  EXPECT_FALSE(withdraw_party(model, kDistrict, kThird, {}, transferred));
  EXPECT_THROW(add_pin(model, kDistrict, kThird), InputError);
  EXPECT_THROW(declare_results(model, {{kDistrict, {.winner = kThird}}}), InputError);

  model = base;
  withdraw_party(model, kDistrict, kThird, Shares{0.5, 0, 0, 0}, transferred);
  EXPECT_NEAR(get_share(model, 0, 0), 0.5 / 0.9, 1e-12);

  // A party whose whole vote came from the first party returns it.
  model = base;
  std::ranges::copy(Shares{0.6, 0.3, 0, 0.1}, model.stages.front().shares.begin());
  withdraw_party(model, kDistrict, kThird, {}, transferred);
  EXPECT_NEAR(get_share(model, 0, 0), 0.55 / 0.95, 1e-12);
}

TEST(Night, DeclaredSwingsAndTurnoutCarryToTheRestAndNarrowIt) {
  const Election election = make_synthetic_election();
  const DistrictModel before = make_model(election);
  std::vector<Declaration> declarations;
  for (DistrictIndex district; district < 30; ++district) {
    Shares shares;
    shares.reserve(4);
    for (std::size_t c = 0; c < 4; ++c)
      shares.push_back(get_share(before, district, c) + std::array{0.05, -0.05, 0.0, 0.0}[c]);
    declarations.push_back(make_count(before, district, shares, 0.8));
  }
  const DistrictModel after = declare_results(before, declarations);
  for (std::size_t district = 0; district < 30; ++district) EXPECT_TRUE(after.declared[district]);
  for (std::size_t district = 30; district < 60; ++district) {
    EXPECT_NEAR(get_share(after, district, 0) - get_share(before, district, 0), 0.048, 0.012);
    EXPECT_NEAR(after.candidates.expected_votes[district] / before.candidates.expected_votes[district], 0.8,
                0.02);
  }
  EXPECT_LT(after.compute_total_deviations().back(), 0.9 * before.compute_total_deviations().back());
}

TEST(Night, APartialCountIsEvidenceThatGrowsWithItsSize) {
  const Election election = make_election_with_safe_district();
  const DistrictModel prior = make_model(election);
  const Shares upset = {0.36, 0.46, 0.11, 0.07};
  const DistrictModel early = declare_results(prior, {make_count(prior, kDistrict, upset, 0.0175)});
  const DistrictModel halfway = declare_results(prior, {make_count(prior, kDistrict, upset, 0.5)});
  EXPECT_FALSE(early.declared[0] || halfway.declared[0]);
  EXPECT_LT(compute_win_probability(early, kSecond), 0.4);
  EXPECT_GT(compute_win_probability(early, kSecond), compute_win_probability(prior, kSecond));
  EXPECT_GT(compute_win_probability(halfway, kSecond), compute_win_probability(early, kSecond) + 0.2);

  Declaration full = make_count(prior, kDistrict, upset);
  EXPECT_EQ(declare_results(prior, {full}).declared[0], kSecond);
  full.result.status = CountStatus::counting;
  EXPECT_FALSE(declare_results(prior, {full}).declared[0]);
  EXPECT_GT(compute_win_probability(declare_results(prior, {full}), kSecond), 0.995);
}

TEST(Night, ASmallCountDeclaresNothingWhereThePreviousResultHasOnlyShares) {
  Election election = make_election_with_safe_district();
  for (DistrictResult& result : election.definition.earlier_results[0].districts) {
    const double total = result.compute_total_votes();
    for (CandidateVotes& entry : result.votes) entry.votes /= total;
  }
  const DistrictModel prior = make_model(election);
  const auto make_sized_count = [&](std::size_t district, double vote_count) {
    return make_count(prior, DistrictIndex(district), {0.36, 0.46, 0.11, 0.07}, vote_count);
  };
  const DistrictModel early = declare_results(prior, {make_sized_count(0, 840)});
  EXPECT_FALSE(early.declared[0]);
  EXPECT_LT(compute_win_probability(early, kSecond), 0.5);
  const DistrictModel later = declare_results(
      prior, {make_sized_count(0, 12'000), make_sized_count(1, 48'000), make_sized_count(2, 44'000)});
  EXPECT_FALSE(later.declared[0]);
  EXPECT_TRUE(later.declared[1] && later.declared[2]);

  std::vector<Declaration> small_districts;
  small_districts.reserve(20);
  for (std::size_t district = 0; district < 20; ++district)
    small_districts.push_back(make_sized_count(district, 840));
  EXPECT_EQ(declare_results(prior, small_districts).declared[0], kSecond);
}

TEST(Night, ACountThatLacksAContenderDeclaresNothing) {
  const Election election = make_election_with_safe_district();
  const DistrictModel prior = make_model(election);
  for (const CountStatus status : {CountStatus::unknown, CountStatus::declared})
    EXPECT_FALSE(
        declare_results(prior, {{kDistrict, {.votes = {{kSecond, 45'000}}, .status = status}}}).declared[0]);
  EXPECT_FALSE(
      declare_results(prior, {{kDistrict, {.votes = {{kSecond, 30'000}, {kThird, 15'000}}}}}).declared[0]);
}

TEST(Night, UnlistedCandidatesDivideWhatFinalPercentagesLeave) {
  const Election election = make_election_with_safe_district();
  const DistrictModel prior = make_model(election);
  for (const auto& [first, second] : {std::pair(60.0, 40.0), {52.5, 43.5}}) {
    const DistrictModel model = declare_results(
        prior,
        {{kDistrict, {.votes = {{kFirst, first}, {kSecond, second}}, .status = CountStatus::declared}}});
    EXPECT_NEAR(get_share(model, 0, 0), first / 100, 1e-6);
    EXPECT_NEAR(get_share(model, 0, 2) + get_share(model, 0, 3), 1 - (first + second) / 100, 1e-6);
  }
}

TEST(Night, AWinnerThatContradictsACompleteCountIsRejected) {
  const Election election = make_election_with_safe_district();
  const DistrictModel prior = make_model(election);
  Declaration declaration = make_count(prior, kDistrict, {0.5, 0.4, 0.06, 0.04});
  declaration.result.winner = kSecond;
  EXPECT_THAT([&] { declare_results(prior, {declaration}); },
              testing::ThrowsMessage<InputError>(testing::HasSubstr("Party 0 has more votes")));
  declaration.result.counted = 0.3;
  EXPECT_EQ(declare_results(prior, {declaration}).declared[0], kSecond);
}

TEST(Night, PreferencesStayUncertainUntilAFinalPairIsGiven) {
  const Election election = make_election_with_safe_district(kPreferentialSystem);
  const DistrictModel prior = make_model(election);
  Declaration declaration = make_count(prior, kDistrict, {0.35, 0.34, 0.2, 0.11});
  declaration.result.status = CountStatus::declared;
  const DistrictModel open = declare_results(prior, {declaration});
  EXPECT_FALSE(open.declared[0]);
  EXPECT_THAT(compute_win_probability(open, kSecond), testing::AllOf(testing::Gt(0.1), testing::Lt(0.6)));

  const double total = declaration.result.compute_total_votes();
  declaration.result.final_pair = {{kFirst, 0.46 * total}, {kSecond, 0.54 * total}};
  const DistrictModel closed = declare_results(prior, {declaration});
  EXPECT_EQ(closed.declared[0], kSecond);
  EXPECT_NEAR(simulate_election(closed, {.simulations = 256}).two_party[0].compute_mean(), 0.46, 1e-3);
  EXPECT_LT(closed.preferences.party_flow_offsets[kThird], -0.02);
}

TEST(Night, WinnersWithoutVotesAreDeclarationsThatMoveTheRest) {
  for (const ElectoralSystem& system : {kPluralitySystem, kPreferentialSystem}) {
    const Election election = make_synthetic_election({.system = system});
    const DistrictModel prior = make_model(election);
    std::vector<Declaration> declarations;
    for (DistrictIndex district; district < 40; ++district) {
      const bool is_held = get_share(prior, district, 0) > get_share(prior, district, 1) + 0.2;
      declarations.push_back({district, {.winner = is_held ? kFirst : kSecond}});
    }
    const DistrictModel posterior = declare_results(prior, declarations);
    EXPECT_TRUE(posterior.pins.empty());
    EXPECT_EQ(posterior.declared[39], declarations[39].result.winner);
    EXPECT_GT(get_share(posterior, 50, 1), get_share(prior, 50, 1) + 0.02);
  }
}

TEST(Night, ATieIsDrawnByLotFromTheSeed) {
  const Election election = make_synthetic_election({.seats = 3});
  const DistrictModel prior = make_model(election);
  const auto draw_winner = [&](std::uint64_t seed) {
    return declare_results(prior, {make_count(prior, kDistrict, {0.45, 0.45, 0.05, 0.05})}, seed)
        .declared[0]
        ->value;
  };
  unsigned second_count = 0;
  for (std::uint64_t seed = 0; seed < 100; ++seed) second_count += draw_winner(seed);
  EXPECT_EQ(draw_winner(7), draw_winner(7));
  EXPECT_NEAR(second_count, 50, 20);
}

TEST(Night, DeputySpeakersDoNotCountTowardsAWorkingMajority) {
  Election election = make_synthetic_election({.seats = 10, .shares = {0.5, 0.5}});
  election.definition.parties[1].deputy_speakers = 2;
  std::vector<Declaration> declarations;
  for (DistrictIndex district; district < 10; ++district)
    declarations.push_back({district, {.winner = PartyIndex(district % 2)}});
  const Forecast forecast =
      simulate_election(declare_results(make_model(election), declarations), {.simulations = 10});
  EXPECT_EQ(forecast.parties[0].majority, 0);
  EXPECT_EQ(forecast.parties[0].working_majority, 1);  // 5 of the 8 who vote
  EXPECT_EQ(compute_working_majority(election.definition, forecast, std::vector{kFirst}), 5);
  EXPECT_EQ(compute_working_majority(election.definition, forecast, std::vector{kSecond}), 7);
}

}  // namespace
}  // namespace hustings
