#include "election/sitting_members.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace hustings {
namespace {

using testing::UnorderedElementsAre;

constexpr PartyIndex kRed(0);
constexpr PartyIndex kBlue(1);
constexpr PartyIndex kIndependent(2);
constexpr DistrictIndex kNorth(0);
constexpr DistrictIndex kSouth(1);

/// Red won both districts, and its leader sits for the south.
Election make_election_with_changes(std::vector<MemberChange> changes) {
  Election election{.changes = std::move(changes)};
  ElectionDefinition& definition = election.definition;
  definition.parties = {{.id = "red"}, {.id = "blue"}, {.id = "ind", .kind = PartyKind::independent}};
  definition.districts = {
      {.candidates = {{.party = kRed, .name = "Ada", .incumbent = true}, {.party = kBlue}}},
      {.candidates = {{.party = kRed, .name = "Ben", .incumbent = true, .leader = true}, {.party = kBlue}}}};
  definition.earlier_results = {{.districts = {{.winner = kRed}, {.winner = kRed}}}};
  return election;
}

TEST(SittingMembers, ADefectorMovesOnlyFromTheDateOfEachChange) {
  const Election election =
      make_election_with_changes({{kNorth, Date{10}, ChangeKind::defection, kIndependent},
                                  {kNorth, Date{20}, ChangeKind::defection, kBlue},
                                  {kNorth, Date{30}, ChangeKind::defection, kRed}});
  const auto get_candidates = [&](int day) {
    return election.get_snapshot({day}).definition.districts[kNorth].candidates;
  };
  const auto make_defector = [](PartyIndex party) {
    return Candidate{.party = party, .name = "Ada", .incumbent = true, .defected_from = kRed};
  };
  EXPECT_EQ(get_candidates(9), election.definition.districts[kNorth].candidates);
  EXPECT_THAT(get_candidates(10),
              UnorderedElementsAre(Candidate{kRed}, Candidate{kBlue}, make_defector(kIndependent)));
  EXPECT_THAT(get_candidates(20), UnorderedElementsAre(Candidate{kRed}, make_defector(kBlue)));
  EXPECT_EQ(get_candidates(30), election.definition.districts[kNorth].candidates);
  EXPECT_EQ(find_holder(election.get_snapshot({9}), kNorth), kRed);
  EXPECT_EQ(find_holder(election.get_snapshot({20}), kNorth), kBlue);
  EXPECT_EQ(find_holder(election.get_snapshot({20}), kSouth), kRed);
}

TEST(SittingMembers, AByElectionWinnerIsKnownFromTheNextDay) {
  const Election election =
      make_election_with_changes({{kNorth, Date{10}, ChangeKind::byelection, kBlue, "Cy"}});
  EXPECT_EQ(find_holder(election.get_snapshot({10}), kNorth), kRed);
  const ElectionSnapshot snapshot = election.get_snapshot({11});
  const Candidate winner{
      .party = kBlue, .name = "Cy", .incumbent = true, .first_term = true, .byelection_winner = true};
  EXPECT_THAT(snapshot.definition.districts[kNorth].candidates,
              UnorderedElementsAre(Candidate{kRed}, winner));
  EXPECT_EQ(find_holder(snapshot, kNorth), kBlue);
}

TEST(SittingMembers, ARetiringMemberWhoDefectsHoldsTheSeatButDoesNotStand) {
  const Election election = make_election_with_changes(
      {{kNorth, Date{10}, ChangeKind::retirement}, {kNorth, Date{20}, ChangeKind::defection, kBlue}});
  const ElectionSnapshot snapshot = election.get_snapshot({20});
  EXPECT_THAT(snapshot.definition.districts[kNorth].candidates,
              UnorderedElementsAre(Candidate{kRed}, Candidate{kBlue}));
  EXPECT_EQ(snapshot.definition.districts[kNorth].retiring, kRed);
  EXPECT_EQ(find_holder(snapshot, kNorth), kBlue);
}

TEST(SittingMembers, ANewLeaderReplacesThePreviousOne) {
  const Election election = make_election_with_changes({{kNorth, Date{10}, ChangeKind::leadership, kRed}});
  const ElectionSnapshot snapshot = election.get_snapshot({10});
  EXPECT_TRUE(snapshot.definition.districts[kNorth].candidates[0].leader);
  EXPECT_FALSE(snapshot.definition.districts[kSouth].candidates[0].leader);
}

TEST(SittingMembers, CandidatesThatAlreadyRecordAChangeAreNotAmended) {
  Election election = make_election_with_changes({{kNorth, Date{10}, ChangeKind::defection, kIndependent}});
  election.definition.districts[kNorth].candidates = {
      {.party = kRed, .name = "Di"},
      {.party = kBlue, .name = "Ada", .incumbent = true, .defected_from = kRed}};
  EXPECT_EQ(election.get_snapshot({10}).definition, election.definition);
}

}  // namespace
}  // namespace hustings
