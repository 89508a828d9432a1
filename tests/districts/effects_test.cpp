#include <gmock/gmock.h>

#include <cmath>

#include "districts/affinities.hpp"
#include "districts/stages.hpp"
#include "districts/swing.hpp"
#include "eve_model.hpp"
#include "support/synthetic_election.hpp"

namespace hustings {
namespace {

void set_previous_votes(Election& election, std::size_t district, const std::vector<double>& votes) {
  DistrictResult& result = election.definition.earlier_results[0].districts[district];
  for (std::size_t c = 0; c < votes.size(); ++c) result.votes[c].votes = votes[c];
  result.winner = std::ranges::max(result.votes, {}, &CandidateVotes::votes).party;
}

/// Adds a party that stands everywhere and has no previous vote.
void add_new_party(Election& election) {
  const PartyIndex party(election.definition.parties.size());
  election.definition.parties.push_back({.id = "new", .name = "New"});
  for (District& district : election.definition.districts) district.candidates.push_back({.party = party});
}

TEST(RootSwing, AddsTheSameToEveryRootBeforeRescaling) {
  // Adding (-0.1, 0.1) to the roots (0.8, 0.6) and (0.6, 0.8) gives (0.7, 0.7) and (0.5, 0.9). Each pair's
  // mean root is unchanged by a transfer, so the solution is near these.
  const Election election = make_synthetic_election({.seats = 2, .shares = {0.5, 0.5}, .regions = 1});
  CandidateTable table(election.definition);
  table.expected_votes = {1, 1};
  const double second = 0.25 / (0.25 + 0.81);
  CandidateVector shares = {0.64, 0.36, 0.36, 0.64};
  apply_swing(table, table.polled, {(0.5 + second) / 2, 1 - (0.5 + second) / 2}, SwingForm::root, shares);
  EXPECT_NEAR(shares[0], 0.5, 0.005);
  EXPECT_NEAR(shares[2], second, 0.005);
}

TEST(TransitionSwing, SendsLostVotesToThePartyWithTheAffinity) {
  const Election election = make_synthetic_election({.seats = 2, .regions = 1});
  CandidateTable table(election.definition);
  table.expected_votes = {1, 1};
  Matrix affinities(4, 4, 1e-6);
  affinities[0][2] = affinities[1][3] = 1;
  CandidateVector shares = {0.6, 0.2, 0.1, 0.1, 0.2, 0.6, 0.1, 0.1};
  apply_swing(table, table.polled, {0.2, 0.2, 0.3, 0.3}, SwingForm::transition, shares, affinities);
  EXPECT_THAT(shares,
              testing::Pointwise(testing::DoubleNear(1e-4), {0.3, 0.1, 0.4, 0.2, 0.1, 0.3, 0.2, 0.4}));
}

TEST(Affinities, AreHighForPartiesThatTradedVotesAtTheLastElection) {
  Election election = make_synthetic_election({.seats = 200, .polls = 0});
  ElectionResult older = election.definition.earlier_results[0];
  double phase = 0;
  for (DistrictResult& result : older.districts) {
    phase += 1;
    const double votes = 1000 * std::sin(phase);
    result.votes[1].votes += votes;
    result.votes[2].votes -= votes;
  }
  election.definition.earlier_results.push_back(older);
  const Matrix affinities = estimate_affinities(CandidateTable(election.definition), {});
  EXPECT_GT(affinities[2][1], 4 * affinities[2][0]);
}

TEST(Effects, ACollapsingMinorPartyKeepsMoreInADistrictThatItHolds) {
  Election election = make_synthetic_election({.shares = {0.38, 0.34, 0.22, 0.06}});
  set_previous_votes(election, 0, {390, 170, 400, 40});
  set_previous_votes(election, 3, {400, 170, 390, 40});
  set_poll_shares(election, {0.45, 0.42, 0.07, 0.06});
  const DistrictModel model = build_eve_model(election);
  EXPECT_GT(model.shares[2], model.shares[3 * 4 + 2] + 0.03);
}

TEST(Effects, AMemberWhoFoundsASmallPartyIsAContender) {
  Election election = make_synthetic_election();
  set_previous_votes(election, 0, {590, 220, 130, 60});
  add_new_party(election);
  set_poll_shares(election, {0.41, 0.35, 0.14, 0.08, 0.02});
  Candidate& founder = election.definition.districts[0].candidates[4];
  founder.incumbent = founder.leader = true;
  founder.defected_from = PartyIndex(0);
  const DistrictModel model = build_eve_model(election);
  EXPECT_GT(model.shares[4], 0.18);
  EXPECT_GT(model.deviations[4], 2 * model.deviations[5]);
}

TEST(Effects, APartyThatMultipliesItsVoteGainsLeastWhereItWasAlwaysWeak) {
  Election election = make_synthetic_election({.shares = {0.45, 0.40, 0.09, 0.06}});
  for (std::size_t district = 0; district < election.definition.districts.size(); ++district)
    set_previous_votes(
        election, district,
        district % 4 == 0 ? std::vector{450.0, 440.0, 90.0, 20.0} : std::vector{450.0, 380.0, 90.0, 80.0});
  set_poll_shares(election, {0.36, 0.31, 0.08, 0.25});
  const double share = build_eve_model(election).shares[3];
  EXPECT_LT(share, build_eve_model(election, Component::proportional).shares[3] - 0.02);
  EXPECT_GT(share, 0.02 * 0.25 / 0.065);  // proportional swing
}

TEST(Effects, AMinorPartyLosesItsDefeatedMembersVoteUnlessTheMemberStandsAgain) {
  const auto compute_share = [](const std::string& candidate_name) {
    Election election = make_synthetic_election();
    std::vector<ElectionResult>& results = election.definition.earlier_results;
    set_previous_votes(election, 0, {410, 150, 400, 40});
    results[0].districts[0].votes[2].name = "Member";
    results.push_back(results[0]);
    results[1].districts[0].winner = PartyIndex(2);
    election.definition.districts[0].candidates[2].name = candidate_name;
    return build_eve_model(election).shares[2];
  };
  EXPECT_GT(compute_share("Member"), compute_share("Successor") + 0.01);
}

TEST(Effects, AByElectionWinnerGainsEvenIfItsVotesAreNotKnown) {
  Election election = make_synthetic_election();
  set_previous_votes(election, 0, {500, 250, 200, 50});
  election.definition.districts[0].candidates[0].incumbent = true;
  election.changes = {
      {DistrictIndex(0), election.definition.date - 60, ChangeKind::byelection, PartyIndex(2), "Winner"}};
  const DistrictModel model = build_eve_model(election);
  EXPECT_GT(model.shares[2], model.shares[0] - 0.05);
}

TEST(Regions, PollsCountForMoreWhenEveryRegionDiffersFromTheNation) {
  const Election election = make_synthetic_election({.shares = {0.5, 0.5}, .regions = 6});
  const ElectionSnapshot snapshot = election.get_snapshot(election.definition.date - 1);
  const DistrictModel model = build_eve_model(election);
  const CandidateTable& table = model.candidates;
  // The part of the first region's polled gap that the estimate keeps.
  const auto compute_poll_weight = [&](double gap) {
    VoteDistribution vote = model_vote(snapshot, {}, {});
    for (RegionIndex region; region < table.regions.size(); ++region) {
      const double expected = table.aggregate_shares(table.regions[region], model.shares)[0];
      const double polled = from_angle(to_angle(expected) + (region % 2 == 0 ? gap : -gap));
      vote.local.push_back({.regions = {region}, .shares = {polled, 1 - polled}, .polls = 2});
    }
    return estimate_regional_vote(table, model.shares, vote, {}, 0.015, true).shift[0][0] / gap;
  };
  EXPECT_NEAR(compute_poll_weight(0.01), square(0.015) / (square(0.015) + square(0.025)), 0.01);
  EXPECT_GT(compute_poll_weight(0.09), 0.8);
}

TEST(Effects, ANewPartyIsStrongWhereThePartyThatFellWasStrong) {
  Election election = make_synthetic_election();
  set_previous_votes(election, 0, {600, 200, 130, 70});
  set_previous_votes(election, 3, {200, 600, 130, 70});
  add_new_party(election);
  set_poll_shares(election, {0.42, 0.26, 0.14, 0.08, 0.10});
  const DistrictModel model = build_eve_model(election);
  EXPECT_GT(model.shares[3 * 5 + 4], 1.7 * model.shares[4]);
}

TEST(Effects, AByElectionCountsForLessWithAge) {
  const auto compute_gain = [](int age_in_days) {
    Election election = make_synthetic_election();
    const double before = build_eve_model(election).shares[2];
    election.byelections = {
        {DistrictIndex(0),
         election.definition.date - age_in_days,
         1,
         {PartyIndex(2), {{PartyIndex(0), 250}, {PartyIndex(1), 200}, {PartyIndex(2), 550}}}}};
    return build_eve_model(election).shares[2] - before;
  };
  EXPECT_GT(compute_gain(1200), 0.03);
  EXPECT_GT(compute_gain(30), 2 * compute_gain(1200));
}

TEST(Effects, AByElectionThatMatchedThePollsOfItsDayChangesLittle) {
  Election election = make_synthetic_election({.polls = 60});
  set_previous_votes(election, 0, {420, 360, 140, 80});
  for (std::size_t index = 0; index < 30; ++index) election.polls[index].shares = {0.27, 0.51, 0.14, 0.08};
  const double before = build_eve_model(election).shares[0];
  election.byelections = {
      {DistrictIndex(0),
       election.definition.date - 80,
       1,
       {PartyIndex(1),
        {{PartyIndex(0), 270}, {PartyIndex(1), 510}, {PartyIndex(2), 140}, {PartyIndex(3), 80}}}}};
  EXPECT_NEAR(build_eve_model(election).shares[0], before, 0.015);
}

TEST(Effects, AByElectionIsAStepOnlyInItsOwnDistrict) {
  Election election = make_synthetic_election({.seats = 6});
  election.byelections = {{DistrictIndex(1),
                           election.definition.date - 99,
                           1,
                           {PartyIndex(2), {{PartyIndex(0), 1}, {PartyIndex(1), 1}, {PartyIndex(2), 8}}}}};
  const DistrictModel model = build_eve_model(election);
  const auto stage = std::ranges::find(model.stages, Stage::byelection, &StageShares::stage);
  ASSERT_NE(stage, model.stages.end());
  for (std::size_t c = 0; c < model.shares.size(); ++c)
    EXPECT_EQ(stage->shares[c] != std::prev(stage)->shares[c], c / 4 == 1) << c;
}

TEST(Effects, TacticalVotingIsStrongerAgainstAGoverningParty) {
  Election election = make_synthetic_election();
  set_previous_votes(election, 0, {550, 300, 100, 50});
  set_poll_shares(election, {0.28, 0.40, 0.20, 0.12});
  Parameters parameters;
  parameters.seats.effects["government-protest"] = 0.3;
  const double challenger_share = build_eve_model(election, {}, parameters).shares[1];
  election.definition.government.parties = {PartyIndex(0)};
  EXPECT_GT(build_eve_model(election, {}, parameters).tactics[1], 0.01);
  EXPECT_GT(build_eve_model(election, {}, parameters).shares[1], challenger_share);
}

TEST(Retarget, GivesTheSharesOfAModelBuiltOnThatVote) {
  const Election election = make_synthetic_election();
  DistrictModel model = build_eve_model(election);
  const CandidateVector original = model.shares;
  retarget_national_vote(model, model.candidates.aggregate_shares(model.candidates.polled, model.shares));
  EXPECT_THAT(model.shares, testing::Pointwise(testing::DoubleNear(1e-5), original));

  const Shares target = {0.25, 0.45, 0.05, 0.25};
  retarget_national_vote(model, target);
  const ElectionSnapshot snapshot = election.get_snapshot(election.definition.date - 1);
  VoteDistribution vote = model_vote(snapshot, {}, {});
  vote.national.mean = target;
  EXPECT_THAT(model.shares,
              testing::Pointwise(testing::DoubleNear(1e-4), model_districts(snapshot, vote, {}).shares));
}

TEST(Components, SwitchingOneOffRemovesItsStage) {
  Election election = make_synthetic_election();
  election.definition.earlier_results.push_back(
      make_synthetic_election({.seed = 2}).definition.earlier_results[0]);
  election.definition.districts[0].retiring = PartyIndex(0);
  election.byelections = {{DistrictIndex(1),
                           election.definition.date - 99,
                           1,
                           {PartyIndex(0), {{PartyIndex(0), 9}, {PartyIndex(1), 1}}}}};
  for (const auto& [component, stage] : {std::pair(Component::lean, Stage::earlier_result),
                                         std::pair(Component::candidates, Stage::candidates),
                                         std::pair(Component::byelections, Stage::byelection),
                                         std::pair(Component::tactical, Stage::tactical_voting)}) {
    EXPECT_TRUE(std::ranges::contains(build_eve_model(election).stages, stage, &StageShares::stage));
    EXPECT_FALSE(
        std::ranges::contains(build_eve_model(election, component).stages, stage, &StageShares::stage));
  }
}

}  // namespace
}  // namespace hustings
