#include <gtest/gtest.h>

#include "scenario/declarations.hpp"
#include "simulate/replay.hpp"
#include "simulation_support.hpp"

namespace hustings {
namespace {

TEST(Path, TippingPointsMatchSortingEachSimulationsWeightedSeats) {
  constexpr std::size_t kSimulationCount = 2 * kBlockSize;
  Election election = make_synthetic_election({.seats = 6, .shares = {0.5, 0.5}});
  election.definition.districts[1].seat_count = 3;
  const DistrictModel model = make_model(election);
  const Simulation simulation(model, {});
  Matrix shares(kSimulationCount, 6);
  for (DistrictIndex district; district < 6; ++district) {
    const DistrictDraws draws = replay_district(simulation, district, kSimulationCount);
    for (std::size_t i = 0; i < kSimulationCount; ++i) shares[i][district] = draws.shares[0][i];
  }
  std::vector<double> expected(6);
  for (std::size_t i = 0; i < kSimulationCount; ++i) {
    int seat_count = 0;
    for (const std::size_t district : sort_indices_descending(shares[i])) {
      seat_count += election.definition.districts[district].seat_count;
      if (seat_count < 5) continue;
      expected[district] += 1.0 / kSimulationCount;
      break;
    }
  }
  EXPECT_EQ(compute_majority_path(simulation, std::vector{PartyIndex(0)}, kSimulationCount, 2).tipping,
            expected);
}

TEST(Path, TheTippingPointOfCertainSeatsIsTheMiddleOne) {
  const Election election = make_synthetic_election({.seats = 7, .shares = {0.5, 0.5}});
  DistrictModel model = make_model(election);
  std::vector<Declaration> declarations;
  for (const double share : {0.9, 0.2, 0.6, 0.55, 0.7, 0.1, 0.4}) {
    declarations.push_back({DistrictIndex(declarations.size()),
                            {.votes = {{PartyIndex(0), share}, {PartyIndex(1), 1 - share}}}});
  }
  apply_declarations(model, declarations, 1);
  const MajorityPath path = compute_majority_path(Simulation(model, {}), std::vector{PartyIndex(0)}, 256);
  EXPECT_EQ(path.tipping[3], 1);
  EXPECT_NEAR(path.lead[3], 0.1, 1e-6);
  EXPECT_EQ(simulate_election(model, {.simulations = 100}).totals[0][4], 1);
}

}  // namespace
}  // namespace hustings
