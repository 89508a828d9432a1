#include <gtest/gtest.h>

#include "scenario/what_if.hpp"
#include "simulation_support.hpp"

namespace hustings {
namespace {

TEST(Pins, ALikelyConditionMatchesPlainFiltering) {
  constexpr std::size_t kDistrictCount = 8;
  for (const ElectoralSystem& system : {kPluralitySystem, kPreferentialSystem}) {
    const Election election = make_synthetic_election({.seats = kDistrictCount, .system = system});
    DistrictModel model = make_model(election);
    const Forecast plain = simulate_election(model, {.simulations = 1024});
    std::vector<double> nearness(kDistrictCount);
    for (std::size_t seat = 0; seat < kDistrictCount; ++seat)
      nearness[seat] = -std::abs(plain.win[seat][1] - 0.25);
    const auto chosen = sort_indices_descending(nearness);
    Grid<double> wins(kDistrictCount, 4);
    double kept = 0;
    simulate_election(model, {.simulations = 60'000}, [&](const SimulationBlock& draws, std::size_t) {
      const std::uint8_t* first = draws.winners[chosen[0]].data();
      const std::uint8_t* second = draws.winners[chosen[1]].data();
      for (std::size_t i = 0; i < draws.size; ++i) {
        if (first[i] != 1 || second[i] != 1) continue;
        ++kept;
        for (std::size_t seat = 0; seat < kDistrictCount; ++seat) ++wins[seat][draws.winners[seat][i]];
      }
    });
    add_pin(model, DistrictIndex(chosen[0]), PartyIndex(1));
    add_pin(model, DistrictIndex(chosen[1]), PartyIndex(1));
    const Forecast given = simulate_election(model, {.simulations = 12'000});
    EXPECT_NEAR(given.conditioning->probability / (kept / 60'000), 1, 0.06);
    EXPECT_GT(given.parties[1].vote.compute_mean(), plain.parties[1].vote.compute_mean() + 0.005);
    for (std::size_t seat = 0; seat < kDistrictCount; ++seat) {
      EXPECT_NEAR(given.win[seat][1], wins[seat][1] / kept,
                  compute_tolerance((given.win[seat][1] + wins[seat][1] / kept) / 2, kept,
                                    given.conditioning->effective_sample));
    }
  }
}

TEST(Pins, AOneInAMillionConditionStillHasALargeSample) {
  const Election election = make_synthetic_election({.seats = 15});
  DistrictModel model = make_model(election);
  for (DistrictIndex seat; seat < 5; ++seat) add_pin(model, seat, PartyIndex(seat < 3 ? 2 : 3));
  const Forecast given = simulate_election(model, {.simulations = 5'000, .threads = 2});
  RecordProperty("sample", static_cast<int>(given.conditioning->effective_sample));
  EXPECT_LT(given.conditioning->probability, 1e-6);
  EXPECT_GT(given.conditioning->effective_sample, 2000);
  EXPECT_EQ(given.win[0][2], 1);
}

}  // namespace
}  // namespace hustings
