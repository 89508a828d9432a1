#include "count/lists/apportionment.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <numeric>

namespace hustings {
namespace {

using testing::ElementsAre;

constexpr ApportionmentRule kDhondt{ApportionmentMethod::dhondt};
constexpr ApportionmentRule kSainteLague{ApportionmentMethod::sainte_lague};
constexpr ApportionmentRule kHare{ApportionmentMethod::hare};
constexpr ApportionmentRule kDroop{ApportionmentMethod::droop};
constexpr std::array kDivisorRules = {kDhondt, kSainteLague,
                                      ApportionmentRule{ApportionmentMethod::sainte_lague, 1.4},
                                      ApportionmentRule{ApportionmentMethod::sainte_lague, 2.9},
                                      ApportionmentRule{ApportionmentMethod::dhondt, 0.01}};
constexpr std::uint64_t kApportionmentTrials = 500;

std::vector<int> compute_seats(const std::vector<VoteCount>& votes, const ApportionmentRule& rule,
                               int seat_count) {
  Lot lot{.stream = RandomStream(1)};
  std::vector<int> seats(votes.size());
  apportion_seats(votes, rule, seat_count, seats, lot);
  return seats;
}

/// Up to 12 lists of very unequal sizes. Some have no votes, and ties are practically impossible.
std::vector<VoteCount> draw_list_votes(RandomStream& stream) {
  std::vector<VoteCount> votes(2 + stream.draw_index(11));
  for (VoteCount& count : votes) {
    const double size = stream.draw_uniform();
    count = size < 0.1 ? 0 : static_cast<VoteCount>(1e9 * size * size * size);
  }
  votes[0] += 1'000'003;
  return votes;
}

/// The textbook procedure: list every quotient, and take the largest.
std::vector<int> sort_all_quotients(const std::vector<VoteCount>& votes, const ApportionmentRule& rule,
                                    int seat_count) {
  std::vector<std::pair<double, std::size_t>> quotients;
  for (std::size_t list = 0; list < votes.size(); ++list) {
    for (int held = 0; held < seat_count; ++held) {
      const double divisor = rule.method == ApportionmentMethod::dhondt ? held + 1 : 2 * held + 1;
      quotients.emplace_back(static_cast<double>(votes[list]) / (held == 0 ? rule.first_divisor : divisor),
                             list);
    }
  }
  std::ranges::sort(quotients, std::greater());
  quotients.resize(static_cast<std::size_t>(seat_count));
  std::vector<int> seats(votes.size());
  for (const auto& quotient : quotients) ++seats[quotient.second];
  return seats;
}

TEST(Apportionment, MatchesHandCalculations) {
  const std::vector<VoteCount> votes = {47'000, 16'000, 15'800, 12'000, 6'100, 3'100};
  EXPECT_THAT(compute_seats(votes, kDhondt, 10), ElementsAre(5, 2, 2, 1, 0, 0));
  EXPECT_THAT(compute_seats(votes, kSainteLague, 10), ElementsAre(4, 2, 2, 1, 1, 0));
  // 6,100 / 1.4 is below the largest list's fifth quotient, 47,000 / 9.
  EXPECT_THAT(compute_seats(votes, {ApportionmentMethod::sainte_lague, 1.4}, 10),
              ElementsAre(5, 2, 2, 1, 0, 0));
  // The quotas are 10,000 and 9,091.
  EXPECT_THAT(compute_seats(votes, kHare, 10), ElementsAre(5, 2, 1, 1, 1, 0));
  EXPECT_THAT(compute_seats(votes, kDroop, 10), ElementsAre(5, 2, 2, 1, 0, 0));
}

TEST(Apportionment, HighestAveragesAgreeWithSortingEveryQuotient) {
  for (std::uint64_t trial = 0; trial < kApportionmentTrials; ++trial) {
    RandomStream stream(trial);
    const std::vector<VoteCount> votes = draw_list_votes(stream);
    const int seat_count = 1 + static_cast<int>(stream.draw_index(60));
    for (const ApportionmentRule& rule : kDivisorRules)
      ASSERT_EQ(compute_seats(votes, rule, seat_count), sort_all_quotients(votes, rule, seat_count)) << trial;
  }
}

TEST(Apportionment, EveryMethodFillsTheSeatsInTheOrderOfVotes) {
  for (std::uint64_t trial = 0; trial < kApportionmentTrials; ++trial) {
    RandomStream stream(trial);
    std::vector<VoteCount> votes = draw_list_votes(stream);
    // Fewer votes than seats leave more seats than remainders.
    for (VoteCount& count : votes) count = trial % 5 == 0 ? (count + 99'999'999) / 100'000'000 : count;
    const int seat_count = 1 + static_cast<int>(stream.draw_index(200));
    for (const ApportionmentRule& rule : {kDhondt, kSainteLague, kHare, kDroop}) {
      const std::vector<int> seats = compute_seats(votes, rule, seat_count);
      ASSERT_EQ(std::reduce(seats.begin(), seats.end()), seat_count) << trial;
      for (std::size_t a = 0; a < votes.size(); ++a) {
        ASSERT_TRUE(votes[a] > 0 || seats[a] == 0) << trial;
        for (std::size_t b = 0; b < votes.size(); ++b)
          ASSERT_TRUE(votes[a] <= votes[b] || seats[a] >= seats[b]) << trial;
      }
    }
  }
}

TEST(Apportionment, AnExtraSeatOrExtraVotesNeverCostASeatUnderDivisors) {
  for (std::uint64_t trial = 0; trial < kApportionmentTrials; ++trial) {
    RandomStream stream(trial);
    const std::vector<VoteCount> votes = draw_list_votes(stream);
    const int seat_count = 1 + static_cast<int>(stream.draw_index(200));
    std::vector<VoteCount> raised = votes;
    raised[0] += static_cast<VoteCount>(stream.draw_index(100'000'000));
    for (const ApportionmentRule& rule : kDivisorRules) {
      const std::vector<int> seats = compute_seats(votes, rule, seat_count);
      ASSERT_TRUE(std::ranges::equal(seats, compute_seats(votes, rule, seat_count + 1), std::less_equal()))
          << trial;
      ASSERT_GE(compute_seats(raised, rule, seat_count)[0], seats[0]) << trial;
    }
  }
}

TEST(Apportionment, HareKeepsBothQuotasAndDhondtTheLower) {
  for (std::uint64_t trial = 0; trial < kApportionmentTrials; ++trial) {
    RandomStream stream(trial);
    const std::vector<VoteCount> votes = draw_list_votes(stream);
    const int seat_count = 1 + static_cast<int>(stream.draw_index(200));
    const VoteCount total = std::reduce(votes.begin(), votes.end());
    const std::vector<int> hare = compute_seats(votes, kHare, seat_count);
    const std::vector<int> dhondt = compute_seats(votes, kDhondt, seat_count);
    for (std::size_t list = 0; list < votes.size(); ++list) {
      ASSERT_GE(hare[list], votes[list] * seat_count / total) << trial;
      ASSERT_LE(hare[list], (votes[list] * seat_count + total - 1) / total) << trial;
      ASSERT_GE(dhondt[list], votes[list] * seat_count / total) << trial;
    }
  }
}

TEST(Apportionment, OnlyATieForTheLastSeatGoesToAFairLot) {
  // 700 / 1.4 and 1,500 / 3 are both 500.
  const std::vector<VoteCount> votes = {1500, 700};
  const ApportionmentRule rule{ApportionmentMethod::sainte_lague, 1.4};
  std::vector<int> seats(2);
  int smaller_list_wins = 0;
  for (std::uint64_t seed = 0; seed < 1000; ++seed) {
    Lot lot{.stream = RandomStream(seed)};
    apportion_seats(votes, rule, 3, seats, lot);
    ASSERT_TRUE(lot.ties.empty());
    apportion_seats(votes, rule, 2, seats, lot);
    ASSERT_EQ(lot.ties.size(), 1U);
    smaller_list_wins += seats[1];
  }
  EXPECT_NEAR(smaller_list_wins, 500, 80);  // five standard deviations
}

TEST(Apportionment, OneVoteDecidesAtTheLimitOfVotes) {
  constexpr VoteCount kThird = kMaxVoteCount / 3 - 1;
  EXPECT_THAT(compute_seats({2 * kThird + 1, kThird}, kDhondt, 29'999), ElementsAre(20'000, 9'999));
  EXPECT_THAT(compute_seats({2 * kThird - 1, kThird}, kDhondt, 29'999), ElementsAre(19'999, 10'000));
}

}  // namespace
}  // namespace hustings
