#include "count/lists/batch_allocation.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "base/error.hpp"
#include "count/lists/allocate.hpp"
#include "count/lists/apportionment.hpp"
#include "count/lists/last_seat.hpp"

namespace hustings {
namespace {

constexpr std::size_t kBatchSize = 32;
constexpr std::size_t kBatchDistrictCount = 9;
constexpr std::size_t kBatchRegionCount = 3;
constexpr std::size_t kBatchPartyCount = 6;

/// Five parties and an independent. With one ballot, the districts have from 1 to 129 seats.
ElectionDefinition make_batch_election(const ListAllocation& rules) {
  ElectionDefinition definition;
  definition.system =
      rules.compensation ? ElectoralSystem{Plurality{}, rules} : ElectoralSystem{PartyList{}, rules};
  definition.parties.resize(kBatchPartyCount);
  definition.parties.back().kind = PartyKind::independent;
  definition.regions.assign(kBatchRegionCount, {.list_seats = 4, .population = 1000});
  definition.regions[1].population = 1234;
  definition.regions[2].population = 789;
  for (std::size_t index = 0; index < kBatchDistrictCount; ++index) {
    definition.districts.push_back(
        {.region = RegionIndex(index % kBatchRegionCount),
         .seat_count = rules.compensation ? 1 : 1 + static_cast<int>(2 * index * index)});
  }
  return definition;
}

VoteTable draw_vote_table(std::size_t area_count, double max_votes, RandomStream& stream) {
  VoteTable table(area_count, kBatchPartyCount);
  for (std::size_t area = 0; area < area_count; ++area) {
    for (PartyIndex party; party < kBatchPartyCount; ++party) {
      const double size = stream.draw_uniform() * stream.draw_uniform();
      table.add_votes(area, party, PartyKind::party, static_cast<VoteCount>(max_votes * size));
    }
    table.add_votes(area, PartyIndex(), PartyKind::other, static_cast<VoteCount>(max_votes / 10));
  }
  return table;
}

void store_votes(const CastVotes& cast, std::size_t column, VoteBatch& batch) {
  const VoteTable& lists = cast.regional_lists.totals.empty() ? cast.districts : cast.regional_lists;
  for (std::size_t row = 0; row < lists.votes.get_cells().size(); ++row)
    batch.lists[row][column] = static_cast<std::int32_t>(lists.votes.get_cells()[row]);
  for (std::size_t row = 0; row < lists.totals.size(); ++row)
    batch.totals[row][column] = static_cast<std::int32_t>(lists.totals[row]);
  for (std::size_t district = 0; district < kBatchDistrictCount; ++district) {
    const std::span<const VoteCount> votes = cast.districts.votes[district];
    const auto winner = std::ranges::max_element(votes);
    batch.winners[district][column] = static_cast<std::uint8_t>(winner - votes.begin());
    batch.winner_shares[district][column] =
        static_cast<float>(*winner) / static_cast<float>(cast.districts.totals[district]);
  }
}

void expect_batch_column(const ListSystem& system, const SeatAllocation& expected, const SeatBatch& seats,
                         std::size_t column) {
  for (std::size_t party = 0; party < kBatchPartyCount; ++party) {
    EXPECT_EQ(seats.totals[party][column], expected.seats[party]);
    EXPECT_EQ(seats.qualified[party][column] == 1, expected.qualified[party]);
    int area_sum = 0;
    for (std::size_t area = 0; area < system.areas.size(); ++area) {
      const int area_seats = seats.area_seats[area * kBatchPartyCount + party][column];
      area_sum += area_seats;
      if (system.areas[area].level == AreaLevel::district) {
        EXPECT_EQ(area_seats, expected.district_seats[area][party]);
      } else if (expected.region_seats.get_row_count() > 0) {
        int held_count = 0;
        for (std::size_t district = area; district < kBatchDistrictCount; district += kBatchRegionCount)
          held_count += expected.district_seats[district][party];
        EXPECT_EQ(area_seats + held_count, expected.region_seats[area][party]);
      }
    }
    for (std::size_t district = 0;
         district < kBatchDistrictCount && system.definition.system.is_mixed_member(); ++district)
      area_sum += expected.district_seats[district][party];
    EXPECT_EQ(area_sum, expected.seats[party]);
  }
  for (std::size_t district = 0; district < seats.unseated.get_row_count(); ++district)
    EXPECT_EQ(seats.unseated[district][column], 1 - std::ranges::max(expected.district_seats[district]));
}

/// Compares a batch of random elections with allocate_seats, and returns the number in which no lot was
/// drawn.
std::size_t compare_batch_with_exact_count(const ListAllocation& rules, double max_votes) {
  const ListSystem system = make_list_system(make_batch_election(rules));
  const std::size_t row_count = system.get_ballot_row_count();
  std::vector<std::vector<PartyIndex>> row_lists(row_count);
  for (std::vector<PartyIndex>& lists : row_lists) {
    for (PartyIndex party; party < kBatchPartyCount; ++party) lists.push_back(party);
  }
  VoteBatch batch{{row_count * kBatchPartyCount, kBatchSize},
                  {row_count, kBatchSize},
                  {kBatchDistrictCount, kBatchSize},
                  {kBatchDistrictCount, kBatchSize}};
  RandomStream stream(7);
  std::vector<CastVotes> casts;
  for (std::size_t column = 0; column < kBatchSize; ++column) {
    casts.push_back({draw_vote_table(kBatchDistrictCount, max_votes, stream),
                     draw_vote_table(rules.compensation ? kBatchRegionCount : 0, max_votes, stream)});
    store_votes(casts.back(), column, batch);
  }
  BatchAllocator allocator(system, row_lists, kBatchSize);
  const SeatBatch& seats = allocator.allocate_seats(batch, 1);
  std::size_t compared_count = 0;
  for (std::size_t column = 0; column < kBatchSize; ++column) {
    Lot lot{.stream = RandomStream(2)};
    try {
      const SeatAllocation expected = allocate_seats(system.definition, casts[column], lot);
      EXPECT_EQ(seats.is_failed[column], 0);
      int chamber_size = 0;
      for (std::size_t party = 0; party < kBatchPartyCount; ++party)
        chamber_size += seats.totals[party][column];
      EXPECT_GE(chamber_size, system.definition.get_seat_count());
      if (!rules.compensation) {
        EXPECT_EQ(chamber_size, system.definition.get_seat_count());
      }
      if (!lot.ties.empty()) continue;
      expect_batch_column(system, expected, seats, column);
      ++compared_count;
    } catch (const InputError&) {
      EXPECT_EQ(seats.is_failed[column], 1);
    }
  }
  return compared_count;
}

constexpr std::array<ApportionmentRule, 7> kBatchRules = {{{ApportionmentMethod::dhondt},
                                                           {ApportionmentMethod::dhondt, 0.3},
                                                           {ApportionmentMethod::sainte_lague},
                                                           {ApportionmentMethod::sainte_lague, 0.5},
                                                           {ApportionmentMethod::sainte_lague, 1.4},
                                                           {ApportionmentMethod::hare},
                                                           {ApportionmentMethod::droop}}};

TEST(BatchAllocation, AgreesWithTheExactCountOnOneBallot) {
  for (const ApportionmentRule& rule : kBatchRules) {
    EXPECT_GT(compare_batch_with_exact_count({.rule = rule}, 1e7), 28U);
    const ListAllocation rules{.rule = rule,
                               .national_threshold = 0.12,
                               .district_threshold = 0.1,
                               .levelling_seats = 11,
                               .levelling_threshold = 0.14};
    EXPECT_GT(compare_batch_with_exact_count(rules, 1e7), 24U);
  }
}

TEST(BatchAllocation, FillsEverySeatWhenFewVotesMakeTiesAndExactThresholdsCommon) {
  for (const ApportionmentRule& rule : kBatchRules) {
    const std::size_t untied_count =
        compare_batch_with_exact_count({.rule = rule, .district_threshold = 0.1}, 150);
    EXPECT_GT(untied_count, 0U);
    EXPECT_LT(untied_count, kBatchSize);
  }
}

TEST(BatchAllocation, AgreesWithTheExactCountOnTwoBallots) {
  for (const Compensation compensation :
       {Compensation::regional, Compensation::overhang, Compensation::capped, Compensation::enlarged}) {
    const ListAllocation rules{.rule = {ApportionmentMethod::sainte_lague},
                               .national_threshold = 0.08,
                               .compensation = compensation,
                               .chamber_seats = 14,
                               .exempting_wins = 3};
    EXPECT_GT(compare_batch_with_exact_count(rules, 1e7), 28U);
  }
}

TEST(BatchAllocation, CompensatesAsTheExactCountDoesUnderEachRuleAndChamberSize) {
  for (const Compensation compensation : {Compensation::capped, Compensation::enlarged}) {
    for (const ApportionmentRule& rule : std::span(kBatchRules).first(5)) {
      for (const int chamber_seats : {10, 17, 200}) {
        const ListAllocation rules{.rule = rule,
                                   .national_threshold = chamber_seats == 17 ? 0.15 : 0.03,
                                   .compensation = compensation,
                                   .chamber_seats = chamber_seats,
                                   .exempting_wins = 4,
                                   .unlevelled_overhang = chamber_seats % 3};
        SCOPED_TRACE(testing::Message() << "compensation " << static_cast<int>(compensation)
                                        << ", divisor step " << rule.get_divisor_step() << ", first divisor "
                                        << rule.first_divisor << ", " << chamber_seats << " seats");
        EXPECT_GT(compare_batch_with_exact_count(rules, 1e7), 24U);
        // Few votes make ties common.
        compare_batch_with_exact_count(rules, 150);
      }
    }
  }
}

TEST(LastSeat, TheMarginIsTheFewestVotesThatWinTheRunnerUpASeat) {
  const std::vector<bool> qualified(kBatchPartyCount, true);
  RandomStream stream(3);
  for (const ApportionmentRule& rule : std::span(kBatchRules).first(5)) {
    const ElectionDefinition definition = make_batch_election({.rule = rule});
    for (int seat_count = 1; seat_count <= 20; ++seat_count) {
      const VoteTable table = draw_vote_table(1, 1e7, stream);
      std::vector<VoteCount> votes(table.votes[0].begin(), table.votes[0].end());
      votes.back() = 0;
      const auto count_seats = [&](std::size_t party, VoteCount added) {
        std::vector<VoteCount> changed = votes;
        changed[party] += added;
        std::vector<int> seats(votes.size());
        Lot lot{.stream = RandomStream(1)};
        apportion_seats(changed, rule, seat_count, seats, lot);
        return seats;
      };
      std::vector<int> seats = count_seats(0, 0);
      const LastSeat last = *find_last_seat(definition, votes, table.totals[0], qualified, seats);
      // One vote fewer than the margin may tie.
      EXPECT_EQ(count_seats(last.runner_up, last.margin - 2), seats);
      --seats[last.winner];
      ++seats[last.runner_up];
      EXPECT_EQ(count_seats(last.runner_up, last.margin), seats);
    }
  }
}

}  // namespace
}  // namespace hustings
