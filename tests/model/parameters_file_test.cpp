#include "model/parameters_file.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <fstream>
#include <iterator>

#include "base/error.hpp"
#include "support/synthetic_election.hpp"

namespace hustings {
namespace {

Date parse_day(std::string_view text) { return *Date::from_iso(text); }

void expect_rejection(std::string_view text, const std::string& message_part) {
  EXPECT_THAT([&] { parse_parameters_file(text, "p.json"); },
              testing::ThrowsMessage<InputError>(testing::HasSubstr(message_part)));
}

TEST(ParametersFile, MigratesFormat1) {
  const Parameters parameters = parse_parameters_file(
      R"({"format": 1, "fitted_through": "2021-01-01", "vote": {"trend": {"design": 2}},
          "seats": {"effects": {"uniform": 0.3, "proportional": 0.1, "first-term": 0.03, "target": 1, "protest": 0.2},
                    "spread": {"base": -3}, "region": 0.02, "freedom": 7, "pendulum": 0.2}})",
      "p.json");
  EXPECT_EQ(parameters.vote.trend.design, 2);
  EXPECT_EQ(parameters.seats.degrees_of_freedom, 7);
  EXPECT_EQ(parameters.seats.pendulum, 0.2);
  EXPECT_EQ(parameters.seats.effects.at("first-term"), 0.03);
  EXPECT_NEAR(parameters.seats.effects.at("transition"), 0.6, 1e-12);
  EXPECT_EQ(parameters.seats.effects.at("protest"), 0.2);
  EXPECT_EQ(parameters.seats.effects.at("government-protest"), 0);
  EXPECT_FALSE(parameters.seats.effects.contains("target"));
  EXPECT_NEAR(std::exp(parameters.seats.errors.at("base") + parameters.seats.errors.at("region")), 0.01414,
              1e-5);
  EXPECT_EQ(parameters.seats.errors.at("shape"),
            select_default_parameters(parse_day("2021-01-02")).seats.errors.at("shape"));
}

TEST(ParametersFile, OpensTheReleasedFixtureAndRewritesItStably) {
  std::ifstream file(HUSTINGS_ROOT "/tests/fixtures/format-1/plurality/parameters.json");
  const Parameters parameters =
      parse_parameters_file(std::string(std::istreambuf_iterator<char>(file), {}), "p.json");
  EXPECT_EQ(parameters.command, "hustings fit riverland-2020");
  const std::string text = format_parameters_file(parameters);
  EXPECT_THAT(text, testing::HasSubstr("\"format\": 2"));
  EXPECT_EQ(format_parameters_file(parse_parameters_file(text, "p.json")), text);
}

TEST(ParametersFile, NamesAnInvalidValueOrKey) {
  expect_rejection(R"({"format": 3})", "format 3");
  expect_rejection(R"({"format": 2, "seats": {"freedom": 2}})", "freedom must be from 3");
  expect_rejection(R"({"format": 2, "vote": {"campaign": {"days": 0}}})", "days must be from 1");
  expect_rejection(R"({"format": 2, "seats": {"effects": {"frist-term": 0}}})", "\"frist-term\"");
  expect_rejection(R"({"format": 2, "seats": {"spread": {"base": 9}}})", "base must be from");
  expect_rejection(R"({"format": 2, "seats": {"region": 0.1}})", "format 1");
}

TEST(DefaultParameters, AreValidAndFittedOnlyOnEarlierElections) {
  EXPECT_EQ(select_default_parameters(parse_day("1950-01-01")).source, ParameterSource::priors);
  for (Date day = parse_day("1985-01-01"); day < parse_day("2030-01-01"); day = day + 365) {
    const Parameters defaults = select_default_parameters(day);
    ASSERT_EQ(defaults.source, ParameterSource::defaults);
    EXPECT_LT(*defaults.fitted_through, day);
    EXPECT_NO_THROW(parse_parameters_file(format_parameters_file(defaults), "the defaults"));
  }
}

TEST(SelectParameters, SkipsAFileThatWasFittedAfterTheAsOfDate) {
  Election election = make_synthetic_election();
  election.parameters = R"({"format": 2, "fitted_through": "2029-01-01", "seats": {"pendulum": 0.123}})";
  std::vector<std::string> warnings;
  EXPECT_EQ(select_parameters(election, parse_day("2029-01-02"), warnings).seats.pendulum, 0.123);
  EXPECT_THAT(warnings, testing::IsEmpty());
  EXPECT_EQ(select_parameters(election, parse_day("2029-01-01"), warnings).source, ParameterSource::defaults);
  EXPECT_THAT(warnings, testing::ElementsAre(testing::HasSubstr("uses the defaults")));
}

}  // namespace
}  // namespace hustings
