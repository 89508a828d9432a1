#pragma once

// Scoring a forecast against each of its own simulations, in one pass that never holds them all.

#include "score/prediction.hpp"
#include "simulate/forecast.hpp"

namespace hustings {

/// A source of simulated elections, which gives the same ones each time.
struct Simulator {
  std::size_t simulations = 0;
  std::size_t threads = 1;
  std::function<void(const BlockObserver&)> replay;
};

/// Seats by parties: what a seat adds to some sum if that party wins it.
using CostTable = Grid<double>;

using LossRule = double (DistrictLosses::*)(PartyIndex) const;

/// The weighted loss of `win` under one rule, in the seats and groups of `terms`.
CostTable make_cost_table(LossRule rule, const Grid<double>& win, const Coverage& terms,
                          std::span<const double> weights);

struct SimulatedScores {
  static constexpr std::size_t kKeptVotes = 4000;
  static constexpr std::size_t kKeptElections = 300;

  Grid<float> sums;    ///< a row for each table of costs, and a column for each simulation
  Grid<float> totals;  ///< a row for each party: its weighted seats among those covered
  /// About kKeptVotes simulations, evenly spaced: a row for each party's national vote, then any for the
  /// two-party vote.
  Grid<float> votes;
  Grid<std::uint8_t> elections;  ///< about kKeptElections simulations, each a row of winners

  /// In each simulation, the sum of the gaps between the parties' totals and those of `expected` that are
  /// set.
  [[nodiscard]] std::vector<float> compute_seat_errors(const PartialShares& expected) const;
};

/// `prediction` is the forecast simulated. Only its favourites and the seats it covers are used.
SimulatedScores score_simulations(const Simulator& simulator, const Prediction& prediction,
                                  std::span<const CostTable> tables, std::span<const double> seat_sizes);

}  // namespace hustings
