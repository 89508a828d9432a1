#include "score/backtest/pooling.hpp"

#include <gtest/gtest.h>

namespace hustings {
namespace {

msg::BacktestReply make_backtest_reply(std::string country, double full, double basic, int case_count,
                                       int hit_count) {
  return {.country = std::move(country),
          .rows = {{.kind = msg::VariantKind::full, .brier_seats = full},
                   {.kind = msg::VariantKind::basic, .brier_seats = basic}},
          .totals = {{.in_90 = full < basic, .interval_score = full}},
          .rates = {{.kind = msg::RateKind::seat_votes, .cases = case_count, .hits = hit_count}}};
}

TEST(BacktestPooling, SumsBrierScoresAndWeightsCoverageByCases) {
  const std::vector elections = {make_backtest_reply("a", 6, 10, 100, 90),
                                 make_backtest_reply("b", 9, 5, 50, 50),
                                 make_backtest_reply("a", 12, 10, 300, 210)};
  const msg::PooledBacktest country = pool_backtests(elections, "a");
  EXPECT_EQ(country.elections, 2);
  EXPECT_NEAR(*country.brier_change, -0.1, 1e-12);
  EXPECT_NEAR(*country.vote_coverage, 0.75, 1e-12);
  EXPECT_NEAR(*country.totals_coverage, 0.5, 1e-12);
  EXPECT_NEAR(*country.interval_score, 9, 1e-12);
  EXPECT_NEAR(*pool_backtests(elections, "").brier_change, 0.08, 1e-12);
}

}  // namespace
}  // namespace hustings
