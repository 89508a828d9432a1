#include "api/dispatch.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "api/session.hpp"
#include "json/codec.hpp"
#include "messages/backtest.hpp"
#include "messages/forecast.hpp"
#include "support/synthetic_election.hpp"

namespace hustings {
namespace {

using testing::HasSubstr;

/// A session with one synthetic election, open as "it".
class DispatchTest : public testing::Test {
 protected:
  void open_election(Election election) { session_.open_election("it", std::move(election)); }

  template <class Request>
  typename Request::Reply send_request(const Request& request) {
    const json::Document response(
        dispatch_request(session_,
                         concat(R"({"op":")", Request::kOp, R"(","args":)", json::encode(request), '}')),
        "response");
    const json::Reader root = response.get_reader();
    if (const auto error = root.find_member("error")) throw std::runtime_error(error->get_string());
    json::read_value(*root.find_member("warnings"), warnings_);
    typename Request::Reply reply;
    json::read_value(*root.find_member("value"), reply);
    return reply;
  }

  std::string get_error_code(std::string_view request) {
    const json::Document response(dispatch_request(session_, request), "response");
    const json::Reader root = response.get_reader();
    return root.find_member("code")->get_string();
  }

  msg::ForecastReply request_forecast(std::optional<Date> as_of = {}) {
    return send_request(msg::ForecastRequest{.setup = {.election = "it", .as_of = as_of, .sims = 512}});
  }

  Session session_;
  std::vector<std::string> warnings_;
};

/// An election whose result repeats the previous one.
Election make_repeated_election() {
  Election election = make_synthetic_election({.seats = 20});
  election.result = election.definition.earlier_results.front();
  election.result->date = election.definition.date;
  return election;
}

TEST_F(DispatchTest, ErrorCodesSeparateUnsupportedRequestsFromInvalidInput) {
  EXPECT_EQ(get_error_code(R"({"op":"no-such-op","args":{}})"), "unsupported_request");
  EXPECT_EQ(get_error_code(R"({"op":"forecast","args":{"setup":{"election":"unopened"}}})"), "invalid_input");
  EXPECT_EQ(get_error_code(R"({"op":"forecast","args":{"unknown_key":1}})"), "invalid_input");
  EXPECT_EQ(get_error_code(R"({"op":)"), "invalid_input");
}

TEST_F(DispatchTest, AnAttachmentNeedsAnIndexAndReplacesAStringValue) {
  const std::string request = R"({"op":"","args":{}})";
  EXPECT_THAT(dispatch_request(session_, concat(request, '\x1e', "0:a:b")), HasSubstr(R"(called \"a:b\")"));
  for (const std::string_view attachment : {"", "0", ":a", "-1:a"})
    EXPECT_EQ(get_error_code(concat(request, '\x1e', attachment)), "invalid_input");
}

TEST_F(DispatchTest, TheValueIsOmittedOnlyFromAResponseWithAReport) {
  open_election(make_synthetic_election({.seats = 20}));
  const auto has_value = [&](std::string_view op) {
    const std::string request = concat(R"({"report":true,"value":false,"op":")", op,
                                       R"(","args":{"setup":{"election":"it","sims":256}}})");
    const json::Document response(dispatch_request(session_, request), "response");
    EXPECT_FALSE(response.get_reader().find_member("error"));
    return response.get_reader().find_member("value").has_value();
  };
  EXPECT_FALSE(has_value("forecast"));
  EXPECT_TRUE(has_value("horizons"));
}

TEST_F(DispatchTest, AForecastWithoutSeatsHasTheSameTotals) {
  open_election(make_synthetic_election({.seats = 20}));
  const msg::Setup setup{.election = "it", .sims = 512};
  const msg::ForecastReply whole = send_request(msg::ForecastRequest{.setup = setup});
  const msg::ForecastReply totals = send_request(msg::ForecastRequest{.setup = setup, .seats = false});
  EXPECT_EQ(whole.seats.size(), 20U);
  EXPECT_TRUE(totals.seats.empty());
  EXPECT_EQ(json::encode(totals.parties), json::encode(whole.parties));
}

TEST_F(DispatchTest, OutcomesPartitionTheProbabilityAndAgreeWithHung) {
  open_election(make_synthetic_election({.seats = 20, .shares = {0.33, 0.33, 0.3, 0.04}}));
  const msg::ForecastReply reply = request_forecast();
  double total = 0;
  double without_majority = 0;
  for (const msg::Outcome& outcome : reply.outcomes) {
    total += outcome.chance;
    without_majority += outcome.kind == msg::OutcomeKind::majority ? 0 : outcome.chance;
  }
  EXPECT_NEAR(total, 1, 1e-6);
  EXPECT_GT(reply.hung, 0.1);
  EXPECT_NEAR(reply.hung, without_majority, 1e-6);
}

TEST_F(DispatchTest, EachSeatsFavouriteHasItsHighestWinProbability) {
  open_election(make_synthetic_election({.seats = 20}));
  for (const msg::SeatForecast& seat : request_forecast().seats) {
    for (const auto& [party, probability] : seat.win)
      EXPECT_LE(probability, seat.win.at(seat.favourite)) << party;
    EXPECT_EQ(seat.shade == 1, seat.win.at(seat.favourite) >= 0.95);
  }
}

TEST_F(DispatchTest, OnlyAnElectionWithAResultGetsAHindcast) {
  open_election(make_synthetic_election({.seats = 20}));
  EXPECT_FALSE(request_forecast().hindcast);
  open_election(make_repeated_election());
  const msg::ForecastReply reply = request_forecast();
  EXPECT_TRUE(reply.hindcast);
  EXPECT_THAT(reply.headline, HasSubstr(" was "));
  EXPECT_THAT(reply.standfirst, HasSubstr("The hindcast put "));
}

TEST_F(DispatchTest, ParametersFittedAfterTheAsOfDateAreNotUsed) {
  Election election = make_synthetic_election({.seats = 20});
  const Date earlier_day = *Date::from_iso("2030-04-20");
  open_election(election);
  const std::string expected = json::encode(request_forecast(earlier_day).seats);
  const std::string with_defaults = json::encode(request_forecast().seats);

  election.parameters = R"({"format": 1, "fitted_through": "2030-05-01", "seats": {"freedom": 100}})";
  open_election(election);
  EXPECT_EQ(json::encode(request_forecast(earlier_day).seats), expected);
  EXPECT_THAT(warnings_, testing::Contains(HasSubstr("1 May 2030")));
  EXPECT_NE(json::encode(request_forecast().seats), with_defaults);
}

TEST_F(DispatchTest, BasicGivenTheTrueVoteOfARepeatedResultHasNoSeatVoteError) {
  Election election = make_repeated_election();
  for (Poll& poll : election.polls) {
    *poll.shares[0] -= 0.1;
    *poll.shares[1] += 0.1;
  }
  open_election(election);
  const auto get_basic_error = [&](bool true_vote) {
    const msg::BacktestReply reply = send_request(
        msg::BacktestRequest{.election = "it", .true_vote = true_vote, .components = false, .sims = 512});
    return std::ranges::find(reply.rows, msg::VariantKind::basic, &msg::BacktestRow::kind)->vote_error;
  };
  EXPECT_LT(get_basic_error(true), 0.01);
  EXPECT_GT(get_basic_error(false), 0.05);
}

TEST_F(DispatchTest, LeavingOutTheOnlyCountryIsAnError) {
  open_election(make_repeated_election());
  EXPECT_THAT([&] { send_request(msg::BacktestRequest{.election = "it", .training = {"it"}}); },
              testing::ThrowsMessage<std::runtime_error>(HasSubstr("leaves no election to fit on")));
}

}  // namespace
}  // namespace hustings
