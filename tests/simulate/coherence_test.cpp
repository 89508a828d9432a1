#include <gtest/gtest.h>

#include <random>

#include "scenario/what_if.hpp"
#include "simulate/row_combination.hpp"
#include "simulation_support.hpp"

namespace hustings {
namespace {

/// The mean and standard deviation of each party's turnout-weighted share, summed from the sampled districts.
std::pair<Shares, Shares> sum_district_votes(const Simulation& simulation, const DistrictList& districts) {
  constexpr std::size_t kBlockCount = 24;
  const CandidateTable& table = simulation.get_kernel().get_model().candidates;
  Workspace workspace = simulation.get_kernel().make_workspace();
  Shares means(table.get_party_count());
  Shares deviations(means.size());
  std::vector<RowCombination> terms(table.records.size());
  const double total_votes = table.sum_votes(districts);
  for (const DistrictIndex district : districts) {
    for (const std::size_t c : table.get_candidate_indices(district))
      terms[c].add_term(c - table.offsets[district], table.expected_votes[district] / total_votes);
  }
  for (std::size_t block = 0; block < kBlockCount; ++block) {
    simulation.begin_block(block, workspace);
    Grid<float> votes(means.size(), kBlockSize);
    for (const DistrictIndex district : districts) {
      const auto rows = get_row_pointers(
          simulation.get_kernel().get_sampler().sample_vote_shares(district, workspace).shares);
      for (std::size_t c = table.offsets[district]; c < table.offsets[district + 1]; ++c) {
        float* sums = votes[table.records[c].party].data();
        terms[c].compute_values(rows, sums, sums);
      }
    }
    for (std::size_t party = 0; party < means.size(); ++party) {
      const std::vector<double> shares(votes[party].begin(), votes[party].end());
      means[party] += compute_mean(shares) / kBlockCount;
      deviations[party] += compute_dot_product(shares, shares) / (kBlockCount * kBlockSize);
    }
  }
  for (std::size_t party = 0; party < means.size(); ++party)
    deviations[party] = std::sqrt(deviations[party] - square(means[party]));
  return {means, deviations};
}

TEST(Coherence, SampledDistrictsSumToTheNationalMeanAndSpread) {
  for (unsigned seed = 1; seed <= 6; ++seed) {
    std::mt19937 random(seed);
    Shares shares(2 + seed);
    for (double& share : shares) share = 0.01 + std::pow(std::uniform_real_distribution<double>()(random), 3);
    normalise_sum(shares);
    const Election election = make_synthetic_election({.shares = shares, .seed = seed});
    // Without polls, as in the odd cases, the errors are at their largest.
    const ElectionSnapshot snapshot =
        election.get_snapshot(election.definition.date - (seed % 2 == 0 ? 1 : 1000));
    const VoteDistribution vote = model_vote(snapshot, {}, {});
    const DistrictModel model = model_districts(snapshot, vote, {});
    Simulation simulation(model, {.seed = seed});
    const Forecast forecast = simulation.compute_forecast(24 * kBlockSize, 1);
    const auto [means, deviations] = sum_district_votes(simulation, model.candidates.polled);
    for (std::size_t party = 0; party < shares.size(); ++party) {
      EXPECT_NEAR(means[party], vote.national.mean[party], 0.002) << "seed " << seed << ", party " << party;
      EXPECT_NEAR(means[party], forecast.parties[party].vote.compute_mean(), 0.002)
          << "seed " << seed << ", party " << party;
      const double expected =
          vote.national.compute_deviation(party) * compute_share_per_angle(vote.national.mean[party]);
      EXPECT_NEAR(deviations[party], expected, 0.002 + 0.2 * expected)
          << "seed " << seed << ", party " << party;
    }
  }
}

TEST(Coherence, AFixedShareIsTheShareThatTheDistrictsDeliver) {
  const Election election = make_synthetic_election({.seats = 120});
  const DistrictModel base = make_model(election);
  for (const double share : {0.01, 0.1, 0.3, 0.7}) {
    DistrictModel model = base;
    const std::vector<VoteSetting> settings = {{PartyIndex(2), {}, share},
                                               {PartyIndex(0), RegionIndex(1), 0.2}};
    set_votes(model,
              apply_vote_settings(model.candidates.aggregate_shares(model.candidates.polled, model.shares),
                                  settings, {}),
              settings, true);
    const Simulation simulation(model, {});
    const auto [national_means, national_deviations] =
        sum_district_votes(simulation, model.candidates.polled);
    const auto [regional_means, regional_deviations] =
        sum_district_votes(simulation, model.candidates.regions[1]);
    EXPECT_NEAR(national_means[2], share, 0.001);
    EXPECT_NEAR(regional_means[0], 0.2, 0.001);
    // What remains is the mean of the districts' residuals, and the second-order effect of the shared errors,
    // which grow with the swing.
    EXPECT_LT(national_deviations[2], 0.003 + 0.013 * std::abs(share - 0.1));
    EXPECT_LT(regional_deviations[0], 0.01);
  }
}

}  // namespace
}  // namespace hustings
