// Links that the first release wrote, which every later release must decode completely.

#include <gmock/gmock.h>

#include <fstream>
#include <sstream>

#include "json/codec.hpp"
#include "ui/app/state.hpp"

namespace hustings::ui {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;
using testing::Pair;

std::map<std::string, std::string> read_format_1_links() {
  std::ostringstream text;
  text << std::ifstream(HUSTINGS_ROOT "/tests/fixtures/format-1/browser/links.json").rdbuf();
  return json::decode<std::map<std::string, std::string>>(text.str(), "links.json");
}

TEST(LinkFormat1, DecodesEveryMemberOfAPluralityScenario) {
  const AppState state = from_fragment(read_format_1_links().at("plurality"));
  EXPECT_EQ(state.election, "own-1");
  EXPECT_EQ(state.view, "what-if");
  EXPECT_EQ(state.seat, "grove");
  EXPECT_EQ(state.shade, ColourScheme::dark);
  EXPECT_TRUE(state.colour_blind);
  EXPECT_EQ(state.setup.as_of, Date::from_iso("2030-05-05"));
  EXPECT_THAT(state.options, ElementsAre(Pair("ask", "seats")));
  const msg::Scenario& scenario = state.setup.scenario;
  EXPECT_THAT(scenario.votes, ElementsAre(FieldsAre("red", "", 0.41)));
  EXPECT_TRUE(scenario.votes_are_polls);
  EXPECT_EQ(scenario.tactical, 1.5);
  EXPECT_THAT(scenario.adjustments, ElementsAre(FieldsAre("docks", "blue", 0.05)));
  EXPECT_THAT(scenario.pins, ElementsAre(FieldsAre("bridge", "blue")));
  EXPECT_THAT(scenario.withdrawn, ElementsAre(FieldsAre("castle", "green")));
  ASSERT_EQ(scenario.declared.size(), 2U);
  EXPECT_EQ(scenario.declared[0].seat, "abbey");
  EXPECT_THAT(scenario.declared[0].votes,
              ElementsAre(Pair("blue", 900), Pair("green", 300), Pair("red", 1200)));
  EXPECT_EQ(scenario.declared[1].seat, "eastfield");
  EXPECT_EQ(scenario.declared[1].winner, "blue");
}

TEST(LinkFormat1, DecodesFlowsRegionalVotesAndCoalitions) {
  const auto links = read_format_1_links();
  const msg::Scenario scenario = from_fragment(links.at("flows")).setup.scenario;
  EXPECT_THAT(scenario.flows, ElementsAre(Pair("grn", 0.7)));
  EXPECT_THAT(scenario.votes, ElementsAre(FieldsAre("alp", "qld", 0.3)));
  EXPECT_THAT(from_fragment(links.at("preferential")).options,
              ElementsAre(Pair("ask", "government"), Pair("coalition", "lib,"), Pair("path", "coalition")));
}

TEST(LinkFormat1, DecodesTheSetupAndViewOptions) {
  const AppState state = from_fragment(read_format_1_links().at("settings"));
  EXPECT_EQ(state.setup.election_day, Date::from_iso("2030-06-06"));
  EXPECT_EQ(state.setup.model, msg::ModelName::basic);
  EXPECT_EQ(state.setup.without_poll, 0);
  EXPECT_THAT(state.options, ElementsAre(Pair("history", "seats"), Pair("map", "party"),
                                         Pair("party", "green"), Pair("span", "campaign")));
}

TEST(LinkFormat1, EncodesEachLinkAsItWasRead) {
  for (const auto& [name, link] : read_format_1_links())
    EXPECT_EQ(to_fragment(from_fragment(link)), link) << name;
}

}  // namespace
}  // namespace hustings::ui
