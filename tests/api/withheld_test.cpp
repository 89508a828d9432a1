#include "api/score/withheld.hpp"

#include <gtest/gtest.h>

#include "base/text.hpp"

namespace hustings {
namespace {

Date get_signature_day() { return *Date::from_iso("2020-05-06"); }

/// As the first release stored it: the JSON of a whole request, with `scenario_votes` as its vote settings.
std::string make_format_1_signature(std::string_view scenario_votes) {
  return concat(R"({"as_of":"2020-05-06","blend":false,"election":"","held_today":false,"model":"full",)"
                R"("scenario":{"adjustments":[],"declared":[],"flows":{},"miss":"","pins":[],"votes":[)",
                scenario_votes,
                R"(],"votes_are_polls":false,"withdrawn":[]},"seed":1,"sims":0,"threads":0,"without":[]})");
}

TEST(ForecastSignature, AFormat1SignatureMatchesTheDefaultForecastOnItsDay) {
  const auto stored = decode_forecast_signature(make_format_1_signature(""));
  ASSERT_TRUE(stored.has_value());
  EXPECT_TRUE(stored ==
              make_forecast_signature({.election = "any", .sims = 77, .threads = 3}, get_signature_day()));
  EXPECT_FALSE(stored == make_forecast_signature({}, get_signature_day() - 1));
  EXPECT_FALSE(stored == make_forecast_signature({.blend = true}, get_signature_day()));
  EXPECT_FALSE(stored == make_forecast_signature({.seed = 2}, get_signature_day()));
}

TEST(ForecastSignature, AForecastWithAScenarioHasNone) {
  EXPECT_FALSE(make_forecast_signature({.scenario = {.tactical = 2}}, get_signature_day()).has_value());
  EXPECT_FALSE(
      decode_forecast_signature(make_format_1_signature(R"({"party":"red","share":0.4})")).has_value());
}

}  // namespace
}  // namespace hustings
