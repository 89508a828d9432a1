#include "simulate/tally.hpp"

#include <gtest/gtest.h>

#include "simulation_support.hpp"

namespace hustings {
namespace {

TEST(Tally, SharesAFirstPlaceEquallyBetweenThePartiesThatTie) {
  const Election election = make_synthetic_election({.seats = 6, .shares = {0.4, 0.3, 0.3}});
  SimulationBlock block{.size = 4, .totals = {3, kBlockSize}, .votes = {3, kBlockSize}};
  const std::vector<std::vector<std::int16_t>> totals = {{4, 3, 2, 0}, {1, 3, 2, 3}, {1, 0, 2, 3}};
  for (std::size_t party = 0; party < 3; ++party)
    std::ranges::copy(totals[party], block.totals[party].begin());
  PartyGroupTally tally(election.definition, add_remaining_parties({}, 3));
  tally.add_block(block);
  const std::vector<PartyGroupForecast> forecasts = tally.make_forecasts();
  EXPECT_NEAR(forecasts[0].most_seats, (1 + 1.0 / 2 + 1.0 / 3) / 4, 1e-12);
  EXPECT_NEAR(forecasts[1].most_seats, (1.0 / 2 + 1.0 / 3 + 1.0 / 2) / 4, 1e-12);
  EXPECT_NEAR(forecasts[2].most_seats, (1.0 / 3 + 1.0 / 2) / 4, 1e-12);
  EXPECT_EQ(forecasts[0].outright_most, 0.25);
  EXPECT_EQ(forecasts[0].majority, 0.25);
  EXPECT_EQ(forecasts[1].majority, 0);
}

TEST(Tally, ACoalitionFromStoredTotalsEqualsOneFromSimulatingAgain) {
  const Election election = make_synthetic_election({.seats = 9});
  const DistrictModel model = make_model(election);
  const std::vector parties = {PartyIndex(1), PartyIndex(2)};
  const SimulationOptions options{.simulations = 1500, .threads = 2};
  const PartyGroupForecast expected = Simulation(model, options).tally_party_group(options, parties);
  Simulation simulation(model, options);
  for (const std::size_t simulation_count : {600, 2000, 300, 1500}) {
    simulation.compute_forecast(simulation_count, 2);
    const PartyGroupForecast coalition = simulation.tally_party_group(options, parties);
    EXPECT_EQ(coalition.totals, expected.totals);
    EXPECT_EQ(coalition.most_seats, expected.most_seats);
    EXPECT_EQ(coalition.vote.compute_mean(), expected.vote.compute_mean());
  }
}

TEST(Tally, TheBlocsAndThePartiesOutsideThemShareFirstPlace) {
  Election election = make_synthetic_election({.seats = 12, .shares = {0.3, 0.2, 0.2, 0.3}});
  election.definition.blocs = {{"left", "Left", {PartyIndex(0)}},
                               {"right", "Right", {PartyIndex(1), PartyIndex(2)}}};
  const Forecast forecast = simulate_election(make_model(election), {.simulations = 512});
  EXPECT_GT(forecast.parties[3].most_seats, 0.05);
  EXPECT_NEAR(forecast.party_groups[0].most_seats + forecast.party_groups[1].most_seats +
                  forecast.parties[3].most_seats,
              1, 1e-12);
}

}  // namespace
}  // namespace hustings
