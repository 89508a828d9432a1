#include <gtest/gtest.h>

#include <array>
#include <tuple>

#include "scenario/what_if.hpp"
#include "simulate/replay.hpp"
#include "simulation_support.hpp"
#include "stats/random.hpp"

namespace hustings {
namespace {

double compute_expected_seats(const Forecast& forecast, std::size_t party) {
  double seats = 0;
  for (std::size_t total = 0; total < forecast.totals.get_column_count(); ++total)
    seats += static_cast<double>(total) * forecast.totals[party][total];
  return seats;
}

/// The distribution as its documentation states it: one simulation at a time, in doubles, with fresh draws
/// instead of pools, with every candidate simulated, and with the scalar count.
class ReferenceSimulator {
 public:
  explicit ReferenceSimulator(const ShareDistribution& distribution)
      : distribution_(distribution),
        centres_(compute_root_moments(distribution).centres),
        scales_(distribution.factors.groups.size()),
        inputs_(distribution.factors.get_input_count()),
        factor_values_(distribution.factors.get_factor_count()) {
    for (std::size_t district = 0; district < distribution.candidates.get_district_count(); ++district) {
      rules_.push_back(distribution.make_count_rules(district));
      flow_offsets_.push_back(distribution.get_flow_offsets(district));
    }
  }

  void draw_shared_errors() {
    const SharedFactors& factors = distribution_.factors;
    for (std::size_t group = 0; group < scales_.size(); ++group)
      scales_[group] = draw_scale(factors.groups[group].degrees_of_freedom);
    for (std::size_t input = 0; input < inputs_.size(); ++input)
      inputs_[input] = scales_[factors.input_groups[input]] * random_.draw_normal();
    for (std::size_t k = 0; k < factor_values_.size(); ++k)
      factor_values_[k] = compute_sparse_product(factors.mixing[k], inputs_);
  }

  DistrictCount draw_count(std::size_t district) {
    std::array<double, 8> buffer{};
    const std::size_t first = distribution_.candidates.offsets[district];
    const std::span shares(buffer.data(), distribution_.candidates.offsets[district + 1] - first);
    for (std::size_t c = first; double& share : shares) {
      const double residual = draw_scale(distribution_.degrees_of_freedom) * random_.draw_normal();
      share = square(std::max(
          0.0, centres_[c] + compute_sparse_product(distribution_.factors.get_loadings(c), factor_values_) +
                   distribution_.deviations[c] * residual));
      ++c;
    }
    if (!rules_[district].has_transfers())
      return {static_cast<std::size_t>(std::ranges::max_element(shares) - shares.begin())};
    normalise_sum(shares);
    const Preferences& preferences = distribution_.preferences;
    std::vector<double> offsets = flow_offsets_[district];
    CountRules rules = rules_[district];
    const auto report = preferences.reported.find(district);
    const double flow_scale = report == preferences.reported.end() ? 1 : report->second.error_scale;
    const double district_error = preferences.errors.seat_error * random_.draw_normal();
    for (std::size_t i = 0; i < shares.size(); ++i) {
      offsets[i] += flow_scale *
                    (district_error + compute_sparse_product(preferences.flow_loadings[i], factor_values_));
      if (report != preferences.reported.end() && rules.side[i] == 0)
        scale_affinities(rules, i,
                         std::asinh(flow_scale * preferences.errors.appeal_error * random_.draw_normal()));
    }
    return count_district(rules, shares, offsets);
  }

 private:
  double draw_scale(double degrees_of_freedom) {
    return std::sqrt((degrees_of_freedom - 2) / (2 * random_.draw_gamma(degrees_of_freedom / 2)));
  }

  const ShareDistribution& distribution_;
  CandidateVector centres_;
  std::vector<CountRules> rules_;
  std::vector<std::vector<double>> flow_offsets_;
  std::vector<double> scales_;
  std::vector<double> inputs_;
  std::vector<double> factor_values_;
  RandomStream random_{11};
};

TEST(Kernel, AgreesWithAReferenceSimulatorUnderEachSystem) {
  constexpr std::size_t kDistrictCount = 8;
  for (const auto& [system, shares, reference_count] :
       {std::tuple(kPluralitySystem, Shares{0.38, 0.34, 0.22, 0.06}, 16'000.0),
        {kPreferentialSystem, Shares{0.35, 0.31, 0.22, 0.07, 0.05}, 3'200.0}}) {
    const Election election =
        make_synthetic_election({.seats = kDistrictCount, .shares = shares, .system = system});
    const DistrictModel model = make_model(election);
    const double count = 5 * reference_count;
    const Forecast forecast = simulate_election(model, {.simulations = static_cast<std::size_t>(count)});
    ReferenceSimulator reference(model);
    Grid<double> wins(kDistrictCount, shares.size());
    std::vector<double> totals(kDistrictCount + 1);
    std::vector<double> two_party;
    for (int i = 0; i < reference_count; ++i) {
      reference.draw_shared_errors();
      std::size_t total = 0;
      for (std::size_t district = 0; district < kDistrictCount; ++district) {
        const DistrictCount result = reference.draw_count(district);
        wins[district][result.winner] += 1 / reference_count;
        total += result.winner == 0 ? 1 : 0;
        if (district == 0) two_party.push_back(result.two_party);
      }
      totals[total] += 1 / reference_count;
    }
    for (std::size_t i = 0; i < wins.get_cells().size(); ++i)
      EXPECT_NEAR(forecast.win.get_cells()[i], wins.get_cells()[i],
                  compute_tolerance(forecast.win.get_cells()[i], reference_count, count))
          << i;
    for (std::size_t total = 0; total <= kDistrictCount; ++total)
      EXPECT_NEAR(forecast.totals[0][total], totals[total],
                  compute_tolerance(forecast.totals[0][total], reference_count, count));
    if (!model.has_two_party()) continue;
    std::ranges::sort(two_party);
    for (const double probability : {0.1, 0.5, 0.9})
      EXPECT_NEAR(forecast.two_party[0].compute_quantile(probability),
                  compute_sorted_quantile(two_party, probability), 0.007);
  }
}

TEST(Kernel, AParentDistrictsVotesAreTheSumOfItsChildrens) {
  Election election = make_synthetic_election({.seats = 9, .shares = {0.5, 0.5}});
  election.definition.districts[1].parent = election.definition.districts[2].parent = DistrictIndex(0);
  const DistrictModel model = make_model(election);
  const Simulation simulation(model, {});
  std::vector<std::vector<double>> shares;
  for (DistrictIndex district; district < 3; ++district)
    shares.push_back(replay_district(simulation, district, 256).shares[0]);
  const std::vector<DistrictResult>& previous = election.definition.earlier_results[0].districts;
  const double weight = previous[1].compute_total_votes() /
                        (previous[1].compute_total_votes() + previous[2].compute_total_votes());
  simulation.observe_blocks({.simulations = 256}, [&](const SimulationBlock& block, std::size_t) {
    for (std::size_t i = 0; i < block.size; ++i) {
      EXPECT_NEAR(shares[0][i], weight * shares[1][i] + (1 - weight) * shares[2][i], 1e-5);
      EXPECT_EQ(block.winners[0][i], shares[0][i] >= 0.5 ? 0 : 1);
    }
  });
}

TEST(Kernel, APinOnAParentOrAChildMatchesFilteringTheUnpinnedSimulations) {
  Election election = make_synthetic_election({.seats = 9, .shares = {0.5, 0.5}});
  election.definition.districts[1].parent = election.definition.districts[2].parent = DistrictIndex(0);
  auto& previous = election.definition.earlier_results[0].districts;
  previous[1].votes = previous[2].votes =
      previous[0].votes = {{PartyIndex(0), 20'000}, {PartyIndex(1), 20'000}};
  const DistrictModel model = make_model(election);
  for (const auto& [pinned, other] : {std::pair(1U, 0U), {0U, 2U}}) {
    WeightedMean filtered;
    simulate_election(model, {}, [&](const SimulationBlock& block, std::size_t) {
      for (std::size_t i = 0; i < block.size; ++i)
        filtered.add_value(block.winners[other][i] == 0 ? 1 : 0, block.winners[pinned][i] == 0 ? 1 : 0);
    });
    DistrictModel conditioned = model;
    add_pin(conditioned, DistrictIndex(pinned), PartyIndex(0));
    EXPECT_NEAR(simulate_election(conditioned, {.simulations = 20'000}).win[other][0], filtered.get_mean(),
                0.015)
        << pinned;
  }
}

TEST(Kernel, ThreadsAndBatchesChangeNothing) {
  for (const ElectoralSystem& system : {kPluralitySystem, kPreferentialSystem}) {
    const Election election = make_synthetic_election({.seats = 6, .system = system});
    DistrictModel model = make_model(election);
    add_pin(model, DistrictIndex(2), PartyIndex(2));
    const Forecast one = simulate_election(model, {.simulations = 1801});
    for (const std::size_t threads : {2, 7}) {
      Simulation simulation(model, {.simulations = 1801, .threads = threads});
      simulation.compute_forecast(700, threads);
      const Forecast many = simulation.compute_forecast(1801, threads);
      EXPECT_EQ(many.win, one.win);
      EXPECT_EQ(many.totals, one.totals);
      EXPECT_EQ(many.parties[1].vote.compute_mean(), one.parties[1].vote.compute_mean());
    }
    EXPECT_NE(simulate_election(model, {.simulations = 1801, .seed = 2}).win, one.win);
  }
}

TEST(Kernel, NoStandingCandidateHasNoChanceAndWeightedSeatsAddUp) {
  Election election = make_synthetic_election({.shares = {0.8, 0.15, 0.045, 0.005}});
  election.definition.districts[0].seat_count = 700;
  for (std::size_t seat = 1; seat < 9; ++seat) election.definition.districts[seat].seat_count = 100;
  const DistrictModel model = make_model(election);
  const Forecast forecast =
      simulate_election(model, {.simulations = 300}, [](const SimulationBlock& draws, std::size_t) {
        for (std::size_t i = 0; i < draws.size; ++i) {
          EXPECT_EQ(draws.totals[0][i] + draws.totals[1][i] + draws.totals[2][i] + draws.totals[3][i],
                    700 + 800 + 51);
          EXPECT_NEAR(draws.votes[0][i] + draws.votes[1][i] + draws.votes[2][i] + draws.votes[3][i], 1, 1e-5);
        }
      });
  for (std::size_t seat = 0; seat < 60; ++seat) {
    EXPECT_GT(std::ranges::min(forecast.win[seat]), 0);
    EXPECT_NEAR(compute_sum(forecast.win[seat]), 1, 1e-12);
  }
}

TEST(Kernel, ASeatsVotesReplayToTheSameWinners) {
  const Election election = make_synthetic_election({.system = kPreferentialSystem});
  const DistrictModel model = make_model(election);
  const Simulation simulation(model, {});
  const DistrictDraws replayed = replay_district(simulation, DistrictIndex(5), 600);
  simulation.observe_blocks({.simulations = 600}, [&](const SimulationBlock& draws, std::size_t) {
    for (std::size_t i = 0; i < draws.size; ++i)
      EXPECT_EQ(draws.winners[5][i], replayed.counts[draws.first + i].winner);
  });
}

TEST(Kernel, ARaceWithManyContendersHasTheWinnersOfItsReplayedVotes) {
  const Election election = make_synthetic_election({.seats = 3, .shares = Shares(24, 1.0 / 24), .polls = 3});
  const DistrictModel model = make_model(election);
  const Simulation simulation(model, {});
  const DistrictDraws replayed = replay_district(simulation, DistrictIndex(1), kBlockSize);
  ASSERT_GT(std::ranges::count_if(
                model.candidates.slice_district(1, simulation.get_kernel().get_analytic_win_probabilities()),
                [](double probability) { return probability > 0.001; }),
            std::ptrdiff_t{PluralityRace::kMaxContenders});
  std::size_t mismatch_count = 0;
  simulation.observe_blocks({.simulations = kBlockSize}, [&](const SimulationBlock& draws, std::size_t) {
    for (std::size_t i = 0; i < draws.size; ++i)
      mismatch_count += draws.winners[1][i] != replayed.counts[i].winner;
  });
  EXPECT_LE(mismatch_count, 3U);  // the race simplifies outsiders' errors
}

TEST(Kernel, OutsidersWinAsOftenAsTheyDoWithEveryFactorSampled) {
  constexpr std::size_t kSimulationCount = 160 * kBlockSize;
  const Election election = make_synthetic_election({.seats = 24, .shares = {0.42, 0.28, 0.17, 0.13}});
  const DistrictModel model = make_model(election);
  const Simulation simulation(model, {});
  const CandidateVector& probabilities = simulation.get_kernel().get_analytic_win_probabilities();
  const auto is_outsider = [&](std::size_t district, std::size_t index) {
    const double probability = probabilities[model.candidates.offsets[district] + index];
    return probability > 1e-4 && probability < 0.015;
  };
  double win_count = 0;
  double expected_count = 0;
  Workspace workspace = simulation.get_kernel().make_workspace();
  simulation.observe_blocks(
      {.simulations = kSimulationCount}, [&](const SimulationBlock& draws, std::size_t) {
        simulation.begin_block(draws.first / kBlockSize, workspace);
        for (std::size_t district = 0; district < draws.winners.get_row_count(); ++district) {
          count_batch(simulation.get_kernel().get_count_rules(district),
                      simulation.get_kernel().get_sampler().sample_unnormalised_shares(district, workspace),
                      workspace.counts);
          for (std::size_t i = 0; i < kBlockSize; ++i) {
            win_count += is_outsider(district, draws.winners[district][i]);
            expected_count += is_outsider(district, static_cast<std::size_t>(workspace.counts.winner[i]));
          }
        }
      });
  ASSERT_GT(expected_count, 1000);
  EXPECT_NEAR(win_count / expected_count, 1, 0.08);
}

TEST(Kernel, RaisingAPartysVoteNeverLowersItsSeats) {
  const Election election = make_synthetic_election({.seats = 18});
  const DistrictModel base = make_model(election);
  for (PartyIndex party; party < 4; ++party) {
    double before = 0;
    for (const int percent : {0, 4, 12, 20, 28, 32, 36, 40, 48, 60, 80, 96, 100}) {
      DistrictModel model = base;
      const VoteSetting setting{party, {}, percent / 100.0};
      set_votes(model,
                apply_vote_settings(base.candidates.aggregate_shares(base.candidates.polled, base.shares),
                                    {&setting, 1}, {}),
                {&setting, 1}, true);
      const Forecast forecast = simulate_election(model, {.simulations = 512});
      EXPECT_NEAR(forecast.parties[party].vote.compute_quantile(0.05), setting.share, 1e-4);
      EXPECT_GE(compute_expected_seats(forecast, party), before) << party.value << " on " << percent;
      before = compute_expected_seats(forecast, party);
    }
    EXPECT_EQ(before, 18);
  }
}

}  // namespace
}  // namespace hustings
