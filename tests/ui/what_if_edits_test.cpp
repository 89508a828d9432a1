#include <gtest/gtest.h>

#include <random>

#include "ui/views/what_if/edits.hpp"

namespace hustings::ui {
namespace {

TEST(WhatIfEdits, ALockIsUnchangedWhileSharesSumToAtMostOne) {
  msg::Scenario scenario;
  lock_share(scenario, {"red", "", 0.4}, 4);
  lock_share(scenario, {"blue", "", 0.55}, 4);
  EXPECT_EQ(get_locked_share(scenario, "", "red"), 0.4);
  EXPECT_EQ(get_locked_share(scenario, "north", "red"), std::nullopt);
}

TEST(WhatIfEdits, LocksShrinkProportionallyAndOnlyInTheirOwnRegion) {
  msg::Scenario scenario{.votes = {{"red", "", 0.5}, {"blue", "", 0.25}, {"red", "north", 0.9}}};
  lock_share(scenario, {"green", "", 0.7}, 4);
  EXPECT_NEAR(get_locked_share(scenario, "", "red").value_or(0), 0.2, 2e-4);
  EXPECT_NEAR(get_locked_share(scenario, "", "blue").value_or(0), 0.1, 2e-4);
  EXPECT_EQ(get_locked_share(scenario, "north", "red"), 0.9);
}

TEST(WhatIfEdits, AnyMovesLeaveAPartyFreeAndAtMostTheWholeVote) {
  std::seed_seq seed{7};
  std::mt19937 random(seed);
  const std::array<std::string, 3> parties = {"red", "blue", "green"};
  msg::Scenario scenario;
  for (int move = 0; move < 2000; ++move) {
    const msg::VoteSetting setting{parties.at(random() % 3), "", static_cast<double>(random() % 1001) / 1000};
    lock_share(scenario, setting, parties.size());
    double total = 0;
    for (const msg::VoteSetting& vote : scenario.votes) total += vote.share;
    ASSERT_LE(total, 1 + 1e-12);
    ASSERT_LT(scenario.votes.size(), parties.size());
    ASSERT_EQ(get_locked_share(scenario, "", setting.party), setting.share);
  }
}

TEST(WhatIfEdits, CyclingVisitsEachPartyAndThenUnpins) {
  const std::vector<std::string> order = {"red", "blue"};
  msg::Scenario scenario;
  for (const std::string_view expected : {"red", "blue", "", "red"}) {
    cycle_pin(scenario, "a", order);
    EXPECT_EQ(get_pinned_party(scenario, "a"), expected);
  }
}

TEST(WhatIfEdits, WithdrawalRemovesContradictoryPinsAndLocks) {
  msg::Scenario scenario{.votes = {{"red", "", 0.3}}, .pins = {{"a", "red"}, {"b", "red"}, {"c", "blue"}}};
  set_withdrawn(scenario, {"a", "red"}, true);
  EXPECT_EQ(scenario.pins.size(), 2U);
  EXPECT_EQ(scenario.votes.size(), 1U);
  set_withdrawn(scenario, {"", "red"}, true);
  EXPECT_EQ(scenario.pins.size(), 1U);
  EXPECT_TRUE(scenario.votes.empty());
  EXPECT_EQ(scenario.withdrawn.size(), 1U);
}

TEST(WhatIfEdits, AResultReplacesTheSeatsPinAndEarlierResult) {
  msg::Scenario scenario{.pins = {{"a", "red"}}, .declared = {{"b", {}, "red"}}, .replay = 5};
  add_results(scenario, std::vector<msg::DeclaredSeat>{{"a", {}, "blue"}, {"b", {}, "blue"}});
  EXPECT_TRUE(scenario.pins.empty());
  EXPECT_FALSE(scenario.replay);
  ASSERT_EQ(scenario.declared.size(), 2U);
  EXPECT_EQ(scenario.declared[0].winner, "blue");
}

}  // namespace
}  // namespace hustings::ui
