#include <gtest/gtest.h>

#include <ranges>

#include "simulation_support.hpp"

namespace hustings {
namespace {

constexpr std::size_t kCrowdedDistrictCount = 12;

Election make_crowded_election(const ElectoralSystem& system = kPreferentialSystem) {
  return make_synthetic_election({.seats = kCrowdedDistrictCount,
                                  .shares = {0.38, 0.37, 0.13, 0.07, 0.02, 0.02, 0.01},
                                  .system = system});
}

/// Calls `compare(district, counts with the kernel's rules, counts in which every round is run)`.
void compare_counts(const Simulation& simulation, std::size_t block_count, const auto& compare) {
  const Kernel& kernel = simulation.get_kernel();
  Workspace workspace = kernel.make_workspace();
  CountBatch exact;
  for (std::size_t block = 0; block < block_count; ++block) {
    simulation.begin_block(block, workspace);
    for (std::size_t district = 0; district < kCrowdedDistrictCount; ++district) {
      const VoteShareBatch& batch = kernel.get_sampler().sample_unnormalised_shares(district, workspace);
      count_batch(kernel.get_count_rules(district), batch, workspace.counts);
      count_batch(kernel.get_model().make_count_rules(district), batch, exact);
      compare(district, workspace.counts, exact);
    }
  }
}

std::size_t count_simplified_districts(const Simulation& simulation) {
  return std::ranges::count_if(
      std::views::iota(std::size_t{0}, kCrowdedDistrictCount), [&](std::size_t district) {
        return simulation.get_kernel().get_count_rules(district).minor_transfers.has_value();
      });
}

TEST(MinorCandidates, ExcludingThemTogetherMovesNoProbabilityBeyondMonteCarloError) {
  constexpr std::size_t kBlockCount = 40;
  constexpr double kSimulationCount = kBlockCount * kBlockSize;
  for (const ElectoralSystem& system : {kPreferentialSystem, kOptionalPreferentialSystem}) {
    const Election election = make_crowded_election(system);
    const DistrictModel model = make_model(election);
    const Simulation simulation(model, {});
    ASSERT_GE(count_simplified_districts(simulation), kCrowdedDistrictCount / 2);
    Grid<double> win_differences(kCrowdedDistrictCount, model.candidates.get_party_count());
    std::vector<double> two_party_differences(kCrowdedDistrictCount);
    compare_counts(simulation, kBlockCount,
                   [&](std::size_t district, const CountBatch& counts, const CountBatch& exact) {
                     for (std::size_t i = 0; i < kBlockSize; ++i) {
                       win_differences[district][static_cast<std::size_t>(counts.winner[i])] += 1;
                       win_differences[district][static_cast<std::size_t>(exact.winner[i])] -= 1;
                       two_party_differences[district] += counts.two_party[i] - exact.two_party[i];
                     }
                   });
    // Three standard errors of an even chance in 50,000 simulations, and a tenth of a point.
    for (const double difference : win_differences.get_cells())
      EXPECT_NEAR(difference / kSimulationCount, 0, 0.0067);
    for (const double difference : two_party_differences)
      EXPECT_NEAR(difference / kSimulationCount, 0, 0.001);
  }
}

TEST(MinorCandidates, OneThatDrawsALargeShareIsCountedInFull) {
  const Election election = make_crowded_election();
  const DistrictModel model = make_model(election);
  const Simulation simulation(model, {});
  const Kernel& kernel = simulation.get_kernel();
  ASSERT_GT(count_simplified_districts(simulation), 0U);
  Workspace workspace = kernel.make_workspace();
  simulation.begin_block(0, workspace);
  for (std::size_t district = 0; district < kCrowdedDistrictCount; ++district) {
    const CountRules& rules = kernel.get_count_rules(district);
    if (!rules.minor_transfers) continue;
    const std::size_t minor = rules.minor_transfers->sources.back().candidates.back();
    VoteShareBatch batch = kernel.get_sampler().sample_vote_shares(district, workspace);
    batch.shares[minor][37] = 2;
    count_batch(rules, batch, workspace.counts);
    EXPECT_EQ(workspace.counts.winner[37], minor);
    EXPECT_NE(workspace.counts.winner[38], minor);
  }
}

TEST(MinorCandidates, AChoiceThatBiasesTheCountIsRejected) {
  const Election election = make_crowded_election();
  DistrictModel model = make_model(election);
  // Each small party's votes pass through all the smaller ones, which the single step does not follow.
  FlowParameters flows;
  flows.affinity = {{"p6", {{"p5", 8}}}, {"p5", {{"p4", 8}, {"p1", 3}}}, {"p4", {{"p0", 4}, {"p6", 8}}}};
  model.preferences.flows = FlowModel(model.get_definition(), flows, InstantRunoff{});
  EXPECT_LT(count_simplified_districts(Simulation(model, {})), kCrowdedDistrictCount / 2);
}

}  // namespace
}  // namespace hustings
