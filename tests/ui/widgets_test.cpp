#include <gmock/gmock.h>

#include <random>

#include "base/error.hpp"
#include "ui/app/request.hpp"
#include "ui/charts/plot.hpp"
#include "ui/widgets/glossary.hpp"

namespace hustings::ui {
namespace {

using testing::ElementsAre;
using testing::Field;
using testing::FloatEq;
using testing::HasSubstr;
using testing::ThrowsMessage;

std::vector<std::string> get_tick_labels(const Ticks& ticks) {
  std::vector<std::string> texts;
  for (const Tick& tick : ticks) texts.push_back(tick.label);
  return texts;
}

Scale make_date_scale(std::string_view first, std::string_view last) {
  return {static_cast<double>(Date::from_iso(first)->days), static_cast<double>(Date::from_iso(last)->days),
          0, 320};
}

TEST(Ticks, AreRoundAndReachBothEnds) {
  EXPECT_THAT(get_tick_labels(make_percent_ticks({0, 0.3, 0, 200})), ElementsAre("0%", "10%", "20%", "30%"));
  EXPECT_THAT(get_tick_labels(make_number_ticks({-0.25, 0.45, 0, 240})),
              ElementsAre("-0.2", "0.0", "0.2", "0.4"));
  EXPECT_THAT(get_tick_labels(make_integer_ticks({0, 2, 0, 600})), ElementsAre("0", "1", "2"));
  EXPECT_THAT(get_tick_labels(make_integer_ticks({0, 6500, 0, 240})),
              ElementsAre("0", "2,000", "4,000", "6,000"));
  EXPECT_TRUE(make_number_ticks({0, INFINITY, 0, 100}).empty());
}

TEST(Ticks, GiveANarrowAxisAScale) {
  EXPECT_THAT(get_tick_labels(make_number_ticks({-4.9, 4.9, 0, 110}, 26)),
              ElementsAre("-4", "-2", "0", "2", "4"));
  EXPECT_THAT(get_tick_labels(make_percent_ticks({0, 0.62, 0, 165}, 42)),
              ElementsAre("0%", "20%", "40%", "60%"));
}

TEST(Ticks, NameDaysMonthsOrYears) {
  EXPECT_THAT(get_tick_labels(make_date_ticks(make_date_scale("2024-06-10", "2024-07-04"))),
              ElementsAre("13 Jun", "20 Jun", "27 Jun", "4 Jul"));
  EXPECT_THAT(get_tick_labels(make_date_ticks(make_date_scale("2023-07-04", "2024-07-03"))),
              ElementsAre("Oct", "2024", "Apr", "Jul"));
  EXPECT_THAT(get_tick_labels(make_date_ticks(make_date_scale("2019-12-13", "2024-07-03"))),
              ElementsAre("2020", "2021", "2022", "2023", "2024"));
}

TEST(Labels, MoveApartEvenlyAndStayInside) {
  EXPECT_THAT(separate_positions(std::vector<float>{52, 10, 48}, 20, 0, 100),
              ElementsAre(FloatEq(60), FloatEq(10), FloatEq(40)));
  EXPECT_THAT(separate_positions(std::vector<float>{99, 100}, 20, 0, 100),
              ElementsAre(FloatEq(80), FloatEq(100)));
}

TEST(Theme, AnyPartyColourCanBeReadAsText) {
  std::seed_seq seed{1};
  std::mt19937 random(seed);
  for (const bool dark : {false, true}) {
    const Theme theme = make_theme(dark, false);
    for (int i = 0; i < 500; ++i)
      EXPECT_GE(compute_contrast(theme.make_legible(Colour::from_rgb(random() & 0xffffff)), theme.background),
                4.5);
    EXPECT_GE(compute_contrast(theme.muted, theme.panel), 4.5);
  }
  EXPECT_NEAR(compute_contrast(Colour::from_rgb(0x767676), Colour::from_rgb(0xffffff)), 4.54,
              0.01);  // WCAG's own example
}

TEST(Theme, SafeColoursSeparateRedFromGreen) {
  const std::vector own = {Colour::from_hex("#e00"), Colour::from_hex("#00a040"),
                           Colour::from_hex("#888888")};
  EXPECT_THAT(make_theme(false, true).map_party_colours(own),
              ElementsAre(Colour::from_rgb(0xb2182b), Colour::from_rgb(0x009e73), own[2]));
}

TEST(Csv, ExportsValuesRatherThanDisplayedText) {
  const Table table{{{"a"}, {"b"}},
                    {{make_signed_cell(-3.14, 1), make_integer_cell(51'080'123)},
                     {make_probability_cell(0.9991), make_percent_cell(0.351)},
                     {make_date_cell(Date::from_iso("2030-05-09")), make_number_cell(NAN, 1)},
                     {"=1+1", "Ayr, \"North\""},
                     {"12,345"}}};
  EXPECT_EQ(table.rows[0][1].text, "51,080,123");
  EXPECT_EQ(table.rows[1][0].text, "over 99 in 100");
  const ForecastContext context{.election_name = "Town", .as_of = {}, .basis = "B", .scenario = "@S"};
  std::string expected = "\xEF\xBB\xBF";
  expected += "a,b,Election,As of,Basis,Scenario\r\n";
  for (const char* fields :
       {"-3.14,51080123", "0.9991,0.351", "2030-05-09,", R"('=1+1,"Ayr, ""North""")", R"("12,345",)"})
    expected += concat(fields, ",Town,1970-01-01,B,'@S\r\n");
  EXPECT_EQ(to_csv(table, context), expected);
}

TEST(Glossary, MarkupGivesRangesAndOtherTagsStayText) {
  const MarkedText marked =
      parse_glossary_markup("A <b>big</b> <swing>Ausschlag</swing> < 3, no swing <crps>");
  EXPECT_EQ(marked.text, "A <b>big</b> Ausschlag < 3, no swing <crps>");
  ASSERT_EQ(marked.terms.size(), 1U);
  EXPECT_EQ(marked.text.substr(marked.terms[0].start, marked.terms[0].end - marked.terms[0].start),
            "Ausschlag");
}

TEST(Link, RestoresEverything) {
  AppState state{.election = "a b",
                 .view = "seat",
                 .seat = "Môn&#=%+",
                 .shade = ColourScheme::dark,
                 .colour_blind = true,
                 .options = {{"map", "gains"}}};
  state.setup = {.as_of = Date{19000},
                 .election_day = Date{20000},
                 .model = msg::ModelName::basic,
                 .blend = true,
                 .without_poll = 0};
  state.setup.scenario = {.votes = {{"x", "", 1.0 / 3}}, .tactical = 0, .pins = {{"s\"1", "y"}}, .replay = 0};
  const AppState restored = from_fragment(to_fragment(state));
  EXPECT_EQ(json::encode(restored.setup), json::encode(state.setup));
  EXPECT_EQ(restored.seat, state.seat);
  EXPECT_EQ(restored.options, state.options);
  EXPECT_EQ(to_fragment(restored), to_fragment(state));
}

TEST(Link, IsRejectedAtEveryTruncationOfItsScenario) {
  AppState state;
  state.setup.scenario.votes = {{"x", "north", 0.25}};
  const std::string link = to_fragment(state);
  for (std::size_t length = link.find('&') + 2; length < link.size(); ++length) {
    EXPECT_THAT([&] { from_fragment(link.substr(0, length)); },
                ThrowsMessage<InputError>(HasSubstr("This link is damaged")))
        << length;
  }
  EXPECT_THAT([] { from_fragment("v=2&theme=sepia"); },
              ThrowsMessage<InputError>(HasSubstr("newer version")));
}

class RequestScheduling : public testing::Test {
 protected:
  Response<msg::ForecastReply> run_frame(unsigned seed) {
    app.client.begin_frame(seconds += 1);
    return request_reply(app, msg::ForecastRequest{{.seed = seed}}, {.refine = true});
  }
  OutgoingRequest take_request() { return app.client.take_next_request().value_or(OutgoingRequest{}); }

  App app;
  double seconds = 0;
};

TEST_F(RequestScheduling, SendsAPreviewAndThenOneRefinement) {
  run_frame(1);
  for (const std::string sims : {"1024", "50000"}) {
    const OutgoingRequest request = take_request();
    EXPECT_THAT(request.text, HasSubstr("\"sims\":" + sims));
    app.client.receive_response(request.request_id, R"({"value":{"sims":)" + sims + "}}");
    const auto response = run_frame(1);
    EXPECT_EQ(concat(response->sims), sims);
    EXPECT_EQ(response.pending, sims == "1024");
  }
  EXPECT_FALSE(app.client.take_next_request());
}

TEST_F(RequestScheduling, SendsTheFullRequestWhenThePageSkipsItsPreview) {
  run_frame(1);
  const OutgoingRequest preview = take_request();
  EXPECT_TRUE(preview.text.ends_with(R"(,"preview":true})"));
  app.client.receive_response(preview.request_id, R"({"code":"preview_skipped"})");
  EXPECT_THAT(take_request().text, HasSubstr(R"("sims":50000)"));
  const auto response = run_frame(1);
  EXPECT_FALSE(response);
  EXPECT_EQ(response.error, "");
}

TEST_F(RequestScheduling, NeverSendsASupersededRequest) {
  run_frame(1);
  const OutgoingRequest first = take_request();
  run_frame(2);
  EXPECT_FALSE(app.client.take_next_request());
  run_frame(3);
  app.client.receive_response(first.request_id, R"({"error":"about the first"})");
  EXPECT_EQ(run_frame(3).error, "");
  EXPECT_THAT(take_request(), Field(&OutgoingRequest::text, HasSubstr(R"("seed":3)")));
}

TEST_F(RequestScheduling, DropsAReplyAboutAnotherElection) {
  run_frame(1);
  const OutgoingRequest first = take_request();
  app.client.clear_election_slots();
  run_frame(1);
  app.client.receive_response(first.request_id, R"({"value":{}})");
  EXPECT_FALSE(run_frame(1));
  EXPECT_TRUE(app.client.take_next_request());
}

}  // namespace
}  // namespace hustings::ui
