#include "count/count.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <random>

#include "count/flows.hpp"
#include "support/synthetic_election.hpp"

namespace hustings {
namespace {

/// Left, right and a minor party whose votes go 80:20.
CountRules make_three_way_rules(const AllocationRule& rule, float exhaustion = 0) {
  CountRules rules{rule, {3, 3, 1}, std::vector<float>(3, exhaustion), {1, -1, 0}, std::pair(0, 1)};
  rules.affinity[2][0] = 4;
  return rules;
}

/// The count as a returning officer would do it, returning the winner and its final share.
std::pair<std::size_t, double> count_reference(const CountRules& rules, std::vector<double> votes,
                                               double tilt) {
  std::vector<std::size_t> left(votes.size());
  for (std::size_t c = 0; c < left.size(); ++c) left[c] = c;
  const auto by_votes = [&](std::size_t c) { return -votes[c]; };
  for (std::ranges::sort(left, {}, by_votes); left.size() > 2; std::ranges::sort(left, {}, by_votes)) {
    const std::size_t out = left.back();
    left.pop_back();
    const auto get_attraction = [&](std::size_t to) {
      return rules.affinity[out][to] * std::exp(rules.side[to] * std::asinh(tilt));
    };
    double total = 0;
    for (const std::size_t to : left) total += get_attraction(to);
    for (const std::size_t to : left)
      votes[to] += votes[out] * (1 - rules.exhaustion[out]) * get_attraction(to) / total;
  }
  return {left[0], votes[left[0]] / (votes[left[0]] + votes[left[1]])};
}

TEST(Count, PreferencesCanOverturnAFirstPreferenceLead) {
  const std::vector<double> shares = {0.38, 0.42, 0.20};
  EXPECT_EQ(count_district(make_three_way_rules(Plurality{}), shares).winner, 1U);
  const DistrictCount count = count_district(make_three_way_rules(InstantRunoff{}), shares);
  EXPECT_EQ(count.winner, 0U);
  EXPECT_NEAR(count.winning_share, 0.54, 1e-6);
  EXPECT_NEAR(count.two_party, 0.54, 1e-6);
}

TEST(Count, ExhaustedVotesGoToNobody) {
  const DistrictCount count =
      count_district(make_three_way_rules(InstantRunoff{}, 0.75F), std::vector{0.38, 0.42, 0.20});
  EXPECT_EQ(count.winner, 1U);
  EXPECT_NEAR(count.winning_share, 0.43 / 0.85, 1e-6);
}

TEST(Count, TheTwoPartyVoteIsCountedEvenWhenAnotherPairIsLast) {
  const DistrictCount count =
      count_district(make_three_way_rules(InstantRunoff{}), std::vector{0.20, 0.42, 0.38});
  EXPECT_EQ(count.winner, 1U);
  EXPECT_EQ(count.runner_up, 2U);
  EXPECT_NEAR(count.two_party, 0.20 + 0.8 * 0.38, 1e-6);
}

TEST(Count, ThirdPlaceCanWinACountButNotTheTopTwoShortcut) {
  CountRules rules{InstantRunoff{}, {4, 4, 1}, std::vector<float>(4), std::vector<int>(4)};
  rules.affinity[3][2] = rules.affinity[1][2] = 100;
  const std::vector<double> shares = {0.36, 0.26, 0.24, 0.14};
  EXPECT_EQ(count_district(rules, shares).winner, 2U);
  rules.rule = ContingentVote{};
  const DistrictCount shortcut = count_district(rules, shares);
  EXPECT_EQ(shortcut.winner, 0U);
  EXPECT_NEAR(shortcut.winning_share, 0.55, 1e-6);
}

TEST(Count, EveryLaneAgreesWithACountByHand) {
  std::mt19937 random(1);
  std::uniform_real_distribution<float> uniform(0.01F, 1);
  for (std::size_t candidates = 2; candidates <= 11; ++candidates) {
    CountRules rules{InstantRunoff{}, {candidates, candidates}};
    for (float& affinity : rules.affinity.get_cells()) affinity = uniform(random);
    for (std::size_t c = 0; c < candidates; ++c) {
      rules.exhaustion.push_back(uniform(random) / 3);
      rules.side.push_back(static_cast<int>(c % 3) - 1);
    }
    VoteShareBatch ballots{{candidates, 64}, {candidates, 64, 0.3F}};
    for (float& share : ballots.shares.get_cells()) share = uniform(random) / static_cast<float>(candidates);
    CountBatch counts;
    count_batch(rules, ballots, counts);
    for (std::size_t i = 0; i < 64; ++i) {
      std::vector<double> votes(candidates);
      for (std::size_t c = 0; c < candidates; ++c) votes[c] = ballots.shares[c][i];
      const auto [winner, share] = count_reference(rules, votes, 0.3);
      EXPECT_EQ(counts.winner[i], winner);
      EXPECT_NEAR(counts.winning_share[i], share, 1e-5);
    }
  }
}

/// Expects each column of `counts` to equal the scalar count of that column of `batch`.
void expect_scalar_counts(const CountRules& rules, const VoteShareBatch& batch, const CountBatch& counts) {
  for (std::size_t i = 0; i < batch.shares.get_column_count(); ++i) {
    std::vector<double> shares;
    std::vector<double> offsets;
    for (std::size_t c = 0; c < batch.shares.get_row_count(); ++c) {
      shares.push_back(batch.shares[c][i]);
      offsets.push_back(batch.flow_offsets[c][i]);
    }
    CountRules scaled = rules;
    for (std::size_t c = 0; c < batch.appeals.get_row_count(); ++c)
      scale_affinities(scaled, c, std::log(batch.appeals[c][i]));
    const DistrictCount expected = count_district(scaled, shares, offsets);
    EXPECT_EQ(counts.winner[i], expected.winner);
    EXPECT_EQ(counts.runner_up[i], expected.runner_up);
    EXPECT_NEAR(counts.winning_share[i], expected.winning_share, 1e-5);
    if (rules.leaders) {
      EXPECT_NEAR(counts.two_party[i], expected.two_party, 1e-5);
    }
  }
}

// The leaders are sometimes far ahead and sometimes among the last, so every path of the runoff is taken. One
// CountBatch serves all the counts, as it does in the kernel.
TEST(Count, EachBatchCountAgreesWithItsScalarCount) {
  std::mt19937 random(2);
  std::uniform_real_distribution<float> uniform(0.01F, 1);
  CountBatch counts;
  for (const AllocationRule& rule :
       std::vector<AllocationRule>{Plurality{}, InstantRunoff{}, ContingentVote{}}) {
    for (std::size_t candidate_count = 2; candidate_count <= 14; ++candidate_count) {
      for (const unsigned variant : {0U, 1U, 2U, 4U, 7U, 8U}) {
        SCOPED_TRACE(testing::Message() << candidate_count << " candidates, variant " << variant);
        const bool has_partners = (variant & 1U) != 0;
        const bool has_exhaustion = (variant & 2U) != 0;
        const bool has_appeals = (variant & 4U) != 0;
        const std::size_t column_count =
            kCountLanes * (candidate_count % 4 == 0 ? 9 + random() % 2 : 3 + random() % 2);
        const std::size_t first = random() % candidate_count;
        const std::size_t second = (first + 1 + random() % (candidate_count - 1)) % candidate_count;
        CountRules rules{.rule = rule, .affinity = {candidate_count, candidate_count}};
        if (variant != 8) rules.leaders = {first, second};
        for (float& affinity : rules.affinity.get_cells()) affinity = uniform(random);
        VoteShareBatch batch{{candidate_count, column_count}, {candidate_count, column_count}};
        for (std::size_t c = 0; c < candidate_count; ++c) {
          rules.exhaustion.push_back(has_exhaustion ? uniform(random) / 3 : 0);
          rules.side.push_back(has_partners ? std::array{-1, 1, 0}[c % 3] : 0);
          const float scale =
              (c == first || c == second ? 3.0F : 1.0F) / static_cast<float>(candidate_count + 4);
          for (float& share : batch.shares[c]) share = scale * uniform(random);
        }
        rules.side[first] = 1;
        rules.side[second] = -1;
        for (float& offset : batch.flow_offsets.get_cells()) offset = uniform(random) - 0.5F;
        batch.appeals = {has_appeals ? candidate_count : 0, column_count};
        for (float& appeal : batch.appeals.get_cells()) appeal = 2 * uniform(random);
        count_batch(rules, batch, counts);
        expect_scalar_counts(rules, batch, counts);
      }
    }
  }
}

TEST(Count, ABatchBreaksTiesByIndexAndExcludesCandidatesWithoutVotes) {
  for (const std::vector<float>& shares :
       {std::vector{0.25F, 0.25F, 0.25F, 0.25F}, std::vector{0.0F, 0.25F, 0.0F, 0.5F, 0.25F},
        std::vector{0.25F, 0.25F, 0.5F, 0.0F, 0.0F, 0.0F}}) {
    const std::size_t count = shares.size();
    // Every transfer exhausts, so the ties last to the end.
    CountRules rules{
        InstantRunoff{}, {count, count, 1}, std::vector<float>(count, 1), std::vector<int>(count)};
    VoteShareBatch batch{{count, kCountLanes}, {count, kCountLanes}};
    for (std::size_t c = 0; c < count; ++c) std::ranges::fill(batch.shares[c], shares[c]);
    for (std::size_t first = 0; first < count; ++first) {
      rules.leaders = {first, (first + 1) % count};
      CountBatch counts;
      count_batch(rules, batch, counts);
      expect_scalar_counts(rules, batch, counts);
    }
  }
}

TEST(Count, AModelledTwoPartyVoteDecidesAPairFromOppositeBlocs) {
  VoteShareBatch batch{{3, kCountLanes}, {3, kCountLanes}, std::vector<double>(kCountLanes, 0.45)};
  for (std::size_t c = 0; c < 3; ++c) std::ranges::fill(batch.shares[c], std::array{0.38F, 0.42F, 0.2F}[c]);
  CountBatch counts;
  count_batch(make_three_way_rules(ContingentVote{}), batch, counts);
  EXPECT_EQ(counts.winner[0], 1);
  EXPECT_NEAR(counts.winning_share[0], 0.55, 1e-6);
}

TEST(Flows, AreLearnedFromPastTransfers) {
  Election election =
      make_synthetic_election({.shares = {0.4, 0.4, 0.2}, .system = kOptionalPreferentialSystem});
  election.result = election.definition.earlier_results[0];
  for (DistrictResult& seat : election.result->districts) {
    const double votes = seat.votes[2].votes;
    seat.transfers = {
        {PartyIndex(2), {{PartyIndex(0), 0.6 * votes}, {PartyIndex(1), 0.2 * votes}}, 0.2 * votes}};
  }
  const std::vector<const Election*> elections{&election};
  const FlowModel flows(election.definition, fit_flows(elections), InstantRunoff{});
  const CountRules rules = flows.make_count_rules(std::vector{PartyIndex(0), PartyIndex(1), PartyIndex(2)},
                                                  std::vector{0.4, 0.4, 0.2});
  EXPECT_NEAR(compute_first_bloc_flow(rules, 2, 0), 0.75, 0.01);
  EXPECT_NEAR(rules.exhaustion[2], 0.2, 0.01);

  // Without training elections the previous result gives the same fit, and unrelated parties are dropped.
  const FlowParameters borrowed{.affinity = {{"p2", {{"p1", 3}}}}};
  EXPECT_TRUE(estimate_fallback_flows(election.definition, borrowed).affinity.empty());
  election.definition.earlier_results[0] = *election.result;
  EXPECT_EQ(estimate_fallback_flows(election.definition, borrowed).affinity, fit_flows(elections).affinity);
}

}  // namespace
}  // namespace hustings
