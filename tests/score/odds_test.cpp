#include "score/odds.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "probability_tables.hpp"
#include "support/synthetic_election.hpp"

namespace hustings {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;

/// A row of decimal odds for each seat, by party; 0 for no price.
struct OddsFixture {
  Odds odds;
  ElectionDefinition contest;

  explicit OddsFixture(const std::vector<std::vector<double>>& rows)
      : contest(make_synthetic_election({.seats = rows.size(), .shares = {0.4, 0.3, 0.3}, .polls = 0})
                    .definition) {
    for (const auto& row : rows) {
      odds.districts.emplace_back();
      for (PartyIndex party; party < row.size(); ++party) {
        if (row[party] > 0) odds.districts.back().push_back({party, row[party]});
      }
    }
  }
};

auto is_near(double value) { return DoubleNear(value, 1e-6); }

TEST(Odds, PhiRaisesTheImpliedChancesToAPower) {
  const OddsFixture book({{1.25, 2.5, 0}});
  const Prediction plain = make_power_prediction(book.odds, book.contest, 1);
  const Prediction squared = make_power_prediction(book.odds, book.contest, 2);
  EXPECT_THAT(plain.win[0], ElementsAre(is_near(2.0 / 3), is_near(1.0 / 3), 0));
  EXPECT_THAT(squared.win[0], ElementsAre(is_near(0.8), is_near(0.2), 0));
  EXPECT_NEAR(compute_overround(book.odds), 0.2, 1e-12);
}

TEST(Odds, JointFavouritesShareTheSeatAtAnyGreatPhi) {
  const OddsFixture book({{2.3, 1 + 13.0 / 10, 5}});
  for (const double phi : {1e6, double{INFINITY}}) {
    const Prediction prediction = make_power_prediction(book.odds, book.contest, phi);
    EXPECT_THAT(prediction.win[0], ElementsAre(0.5, 0.5, 0));
  }
}

TEST(Odds, ShinTakesTheSameMarginFromEachOfTwoRunners) {
  // Clarke, Kovalchik and Ingram (2017) show that for two it equals the additive method.
  const OddsFixture book({{1.25, 4, 0}, {2, 4, 5}, {0, 1.1, 0}});
  const Prediction prediction = make_shin_prediction(book.odds, book.contest);
  EXPECT_THAT(prediction.win[0], ElementsAre(is_near(0.775), is_near(0.225), 0));
  EXPECT_THAT(prediction.win[1], ElementsAre(is_near(0.5 / 0.95), is_near(0.25 / 0.95), is_near(0.2 / 0.95)));
  EXPECT_THAT(prediction.win[2], ElementsAre(0, 1, 0));
}

TEST(Odds, ShinsChancesGiveBackThePrices) {
  // Shin's bookmaker quotes implied chances in proportion to sqrt(z p + (1 - z) p^2), times their sum.
  const std::vector<double> truth = {0.6, 0.3, 0.1};
  std::vector<double> roots = truth;
  for (double& p : roots) p = std::sqrt(0.05 * p + 0.95 * p * p);
  std::vector<double> decimals = roots;
  for (double& root : decimals) root = 1 / (root * compute_sum(roots));
  const OddsFixture book({decimals});
  const Prediction prediction = make_shin_prediction(book.odds, book.contest);
  EXPECT_THAT(prediction.win[0], ElementsAre(is_near(0.6), is_near(0.3), is_near(0.1)));
}

TEST(Odds, TheBestPhiMatchesTheFavouritesRecord) {
  // Favourites at 2 to 1 on win four times in five, and 2^phi = 4. The last winner had no price.
  const OddsFixture book(std::vector(6, std::vector{1.5, 3.0}));
  const BestPhi best = fit_phi(book.odds, book.contest, make_winners({0, 0, 0, 0, 1, 2}));
  EXPECT_NEAR(best.log, 2, 1e-3);
  EXPECT_NEAR(best.brier, 2, 1e-3);
  EXPECT_DOUBLE_EQ(best.slope, 2);
}

TEST(Odds, TheBestPhiKeepsToItsEnds) {
  const OddsFixture book(std::vector(2, std::vector{1.5, 3.0}));
  EXPECT_EQ(fit_phi(book.odds, book.contest, make_winners({0, 1})).log, 1);
  EXPECT_EQ(fit_phi(book.odds, book.contest, make_winners({0, 0})).log, INFINITY);
}

TEST(Odds, AValueBetIsAPriceLongerThanTheForecastsChance) {
  const OddsFixture book({{2, 2, 20}, {1.25, 4, 0}});
  const Coverage terms = make_power_prediction(book.odds, book.contest, 1).coverage;
  const Grid<double> forecast = make_grid({{0.5, 0.4, 0.1}, {0.7, 0.3, 0}});
  const std::vector<ValueBet> bets = find_value_bets(book.odds, forecast, terms, 0);
  ASSERT_EQ(bets.size(), 2U);
  EXPECT_DOUBLE_EQ(bets[0].get_edge(), 1);
  EXPECT_NEAR(bets[1].get_edge(), 0.2, 1e-12);
  EXPECT_EQ(find_value_bets(book.odds, forecast, terms, 0.5).size(), 1U);
  EXPECT_EQ(compute_bet_profits(bets, terms, 3), make_grid({{-0.5, -0.5, 9.5}, {-0.5, 1.5, -0.5}}));
}

}  // namespace
}  // namespace hustings
