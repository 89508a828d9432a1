#include <gtest/gtest.h>

#include "api/forecast/run.hpp"
#include "support/synthetic_election.hpp"

namespace hustings {
namespace {

TEST(RunCache, AModelDoesNotDependOnTheModelsBuiltBeforeIt) {
  Election election = make_synthetic_election({.seats = 6, .polls = 6, .system = kPreferentialSystem});
  const Date election_day = election.definition.date;
  for (District& district : election.definition.districts) district.candidates[0].incumbent = true;
  election.changes.push_back(
      {DistrictIndex(2), election_day - 20, ChangeKind::byelection, PartyIndex(1), "A"});
  const std::vector<msg::Setup> setups = {
      {.election = "e", .as_of = election_day - 1},   {.election = "e", .as_of = election_day - 10},
      {.election = "e", .as_of = election_day - 40},  {.election = "e", .model = msg::ModelName::basic},
      {.election = "e", .without = {"demographics"}}, {.election = "e", .as_of = election_day - 2}};
  Session session;
  session.open_election("e", election);
  for (const msg::Setup& setup : setups) {
    Session new_session;
    new_session.open_election("e", election);
    const auto expected = get_base_model(new_session, setup);
    const auto base = get_base_model(session, setup);
    EXPECT_EQ(base->model.shares, expected->model.shares);
    EXPECT_EQ(base->model.deviations, expected->model.deviations);
    EXPECT_EQ(base->model.similarity, expected->model.similarity);
  }
}

}  // namespace
}  // namespace hustings
