#include <gmock/gmock.h>

#include "base/text.hpp"
#include "headless_app.hpp"
#include "ui/views/what_if/edits.hpp"

namespace hustings::ui {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::SizeIs;

TEST(WhatIf, AShareCanBeTypedUndoneAndRedone) {
  HeadlessApp page({make_small_election()}, "view=what-if");
  const msg::Scenario& scenario = page.shell.app.state.setup.scenario;
  const std::string field = concat("Typed share for ", page.shell.app.get_name("p1"));
  page.send_event(field, Action::change, "31,5 %");
  EXPECT_EQ(get_locked_share(scenario, "", "p1"), 0.315);
  page.send_event(field, Action::change, "315");
  EXPECT_THAT(page.get_texts("alert"), ElementsAre(HasSubstr("0 to 100")));
  EXPECT_EQ(get_locked_share(scenario, "", "p1"), 0.315);
  page.press_button("Undo");
  EXPECT_THAT(scenario.votes, IsEmpty());
  page.press_button("Redo");
  EXPECT_EQ(get_locked_share(scenario, "", "p1"), 0.315);
}

TEST(WhatIf, ACoalitionIsInTheLinkAndUndoAndHasAPath) {
  HeadlessApp page({make_small_election()}, "view=what-if&ask=government&coalition=p0,");
  const App& app = page.shell.app;
  page.press_button(app.get_short_name("p1"));
  EXPECT_THAT(page.output.fragment, HasSubstr("coalition=p0,p1,"));
  EXPECT_EQ(page.find_control("For").options.at(0), "Your coalition");
  EXPECT_THAT(page.get_texts("h2"), Contains(AllOf(HasSubstr("path"), HasSubstr(app.get_name("p1")))));
  EXPECT_THAT(page.get_texts("alert"), IsEmpty());
  page.press_button("Undo");
  EXPECT_THAT(page.output.fragment, testing::EndsWith("coalition=p0,"));
}

TEST(WhatIf, AWithdrawnPartysSplitCanBeSet) {
  HeadlessApp page({make_small_election()},
                   R"(view=what-if&scenario={"withdrawn":[{"party":"p2","seat":""}]})");
  const App& app = page.shell.app;
  page.send_event("To Party 1", Action::change, "1");
  EXPECT_THAT(app.state.setup.scenario.transfers.value().at("p2"), ElementsAre(testing::Pair("p1", 1)));
  EXPECT_THAT(page.get_page_text(), HasSubstr("leaves 0% of them at home"));
  page.press_button("Remove: No ");
  EXPECT_FALSE(app.has_scenario());
}

TEST(WhatIf, TheControlsFindSettingsThatALinkGivesByName) {
  HeadlessApp page(
      {make_small_election()},
      R"(view=what-if&scenario={"pins":[{"seat":"seat 3","party":"Party 1"}],"votes":[{"party":"PARTY 0","share":0.4}]})");
  const App& app = page.shell.app;
  const msg::Scenario& scenario = app.state.setup.scenario;
  EXPECT_EQ(get_pinned_party(scenario, "s3"), "p1");
  EXPECT_FALSE(app.can_undo());
  page.send_event(concat("Typed share for ", app.get_name("p0")), Action::change, "31");
  EXPECT_THAT(scenario.votes, SizeIs(1));
  EXPECT_EQ(get_locked_share(scenario, "", "p0"), 0.31);
  EXPECT_THAT(page.get_texts("alert"), IsEmpty());
}

TEST(WhatIf, LockingSlidersAtThePollsLeavesALongRangeForecastUnchanged) {
  Election election = make_small_election();
  election.definition.date = election.definition.date + 900;
  for (Poll& poll : election.polls) std::swap(poll.shares[0], poll.shares[2]);
  HeadlessApp page({election}, "view=what-if");
  App& app = page.shell.app;
  page.press_button("The polls say this");
  const msg::ForecastReply before = *app.request_forecast();
  const double displayed_share = std::stod(page.find_control("Party 2").value);
  EXPECT_NEAR(displayed_share, 0.42, 0.02);
  ASSERT_GT(displayed_share - before.parties[2].vote.mean, 0.015);
  EXPECT_THAT(page.find_control("Party 2").get_attribute("aria-valuetext"), HasSubstr("→"));
  page.press_button("Lock Party 2");
  page.press_button("Lock Party 0");
  ASSERT_THAT(app.state.setup.scenario.votes, SizeIs(2));
  for (std::size_t i = 0; i < before.parties.size(); ++i)
    EXPECT_NEAR(app.request_forecast()->parties[i].vote.mean, before.parties[i].vote.mean, 0.003);
}

TEST(WhatIf, ThePreferenceSlidersShowBothBlocsTwoPartyVote) {
  const HeadlessApp page({make_small_election("ranked", kPreferentialSystem)}, "view=what-if");
  EXPECT_THAT(page.get_texts("p"), Contains(testing::StartsWith("Two-party vote for")).Times(2));
}

TEST(ResultForm, EnterAndIncompleteOrContradictoryFiguresDeclareNothing) {
  HeadlessApp page({make_small_election()}, "view=what-if&ask=night&seat=s3");
  const App& app = page.shell.app;
  const auto& declared = app.state.setup.scenario.declared;
  page.send_event(app.get_short_name("p0"), Action::change, "9,000");
  page.send_event(app.get_short_name("p0"), Action::submit);
  EXPECT_THAT(page.get_texts("alert"), IsEmpty());
  page.press_button("Declare");
  EXPECT_THAT(page.get_texts("alert"), ElementsAre(HasSubstr("at least two parties")));

  for (const char* party : {"p1", "p2", "p3"})
    page.send_event(app.get_short_name(party), Action::change, "4000");
  const auto& options = page.find_control("Winner").options;
  page.send_event("Winner", Action::change,
                  concat(std::ranges::find(options, app.get_name("p1")) - options.begin()));
  page.press_button("Declare");
  EXPECT_THAT(page.get_texts("alert"), ElementsAre(HasSubstr("Which is right?")));
  EXPECT_THAT(declared, IsEmpty());

  page.send_event("Winner", Action::change, "0");
  page.press_button("Still counting");
  EXPECT_EQ(declared.at(0).status, msg::ReportedStatus::counting);
  page.press_button("Declare");
  EXPECT_THAT(page.get_texts("h2"), Contains("1 of 24 seats declared"));
  page.press_button("Forecast");
  EXPECT_THAT(page.get_page_text(), AllOf(HasSubstr("results entered for 1 seat"), Not(HasSubstr("hat-if"))));
}

TEST(Replay, AsksBeforeDiscardingPins) {
  Election election = make_small_election();
  election.result = election.definition.earlier_results.front();
  for (DistrictResult& district : election.result->districts) district.declared_at = 1500;
  HeadlessApp page({election}, R"(view=what-if&ask=night&scenario={"pins":[{"party":"p0","seat":"s1"}]})");
  const msg::Scenario& scenario = page.shell.app.state.setup.scenario;
  EXPECT_THAT(page.get_texts("button"), Not(Contains("Play the night")));
  EXPECT_THAT(scenario.pins, SizeIs(1));
  page.press_button("Discard them and replay");
  page.send_event("Seats declared", Action::change, "5");
  EXPECT_THAT(scenario.pins, IsEmpty());
  EXPECT_EQ(scenario.replay, 5);
}

class LiveFeed : public testing::Test {
 protected:
  /// Publishes `text` and advances the clock by `seconds` before the page reads it.
  void publish_file(std::string_view text, double seconds = 20) {
    page.feed_text = text;
    page.input.seconds += seconds;
    page.press_button("Refresh");
  }
  [[nodiscard]] const std::vector<msg::DeclaredSeat>& get_results() const {
    return page.shell.app.live_results;
  }

  const std::string first_seat = "seat\tparty\tvotes\ns1\tp0\t900\ns1\tp1\t800\ns1\tp2\t70\ns1\tp3\t60\n";
  const std::string second_seat = "s2\tp0\t500\ns2\tp1\t900\ns2\tp2\t70\ns2\tp3\t60\n";
  HeadlessApp page{{make_small_election()}, "view=what-if&results=results.csv"};
};

TEST_F(LiveFeed, IsOutsideTheLinkUndoAndReset) {
  publish_file(first_seat);
  page.press_button("Lock ");
  page.press_button("Reset");
  page.press_button("Undo");
  page.press_button("Undo");
  EXPECT_FALSE(page.shell.app.can_undo());
  EXPECT_THAT(page.shell.app.get_setup().scenario.declared, SizeIs(1));
  EXPECT_THAT(page.output.fragment, AllOf(HasSubstr("results=results.csv"), Not(HasSubstr("scenario"))));
}

TEST_F(LiveFeed, ATruncatedFileChangesNothingUntilItIsCompleteAndStable) {
  publish_file(first_seat + second_seat);
  for (const std::string& text :
       {first_seat + "s2\tp0\t5", first_seat + "s2\tp0\t5", std::string(), first_seat}) {
    publish_file(text);
    ASSERT_THAT(get_results(), SizeIs(2));
    EXPECT_EQ(get_results()[1].votes.at("p0"), 500);
    EXPECT_THAT(page.get_texts("status"), Contains(HasSubstr("half-written")));
  }
  publish_file(first_seat, 1);
  EXPECT_THAT(get_results(), SizeIs(2));
  publish_file(first_seat);
  EXPECT_THAT(get_results(), SizeIs(1));
  EXPECT_THAT(page.get_texts("status"), IsEmpty());
}

}  // namespace
}  // namespace hustings::ui
