#pragma once

#include "count/lists/last_seat.hpp"
#include "simulate/list_tally.hpp"
#include "simulate/simulate.hpp"

namespace hustings {

/// A district's last seat in one simulation.
struct SampledLastSeat {
  PartyIndex winner;
  PartyIndex runner_up;
  double margin = 0;  ///< LastSeat::margin as a fraction of the district's votes
};

/// Counts the votes of a Simulation by a ListSystem, so that national thresholds apply to the sum of the
/// districts. It refers to both. Its members throw an InputError if more than a few simulations cannot be
/// counted; those few are left out.
class ListSimulation {
 public:
  /// `original` is as for ListVoteSampler. Only the simulations that satisfy `pins` are kept.
  ListSimulation(const ElectionDefinition& original, const ListSystem& system, const Simulation& simulation,
                 std::vector<SeatCountPin> pins = {});

  /// The first so many simulations, and more if the pins keep too few of them. It carries on from those
  /// already tallied. Throws an InputError if the pins keep none.
  ListElectionForecast compute_forecast(std::size_t simulations, std::size_t threads);
  /// Runs them again from `options.first`, for an observer.
  void observe_blocks(const SimulationOptions& options, const ListBlockObserver& observer) const;
  /// `parties` together against each other party, in the simulations of the latest forecast.
  [[nodiscard]] PartyGroupForecast tally_party_group(const SimulationOptions& options,
                                                     const std::vector<PartyIndex>& parties) const;
  /// The contested last seat of a one-ballot system's district, in the first of those simulations.
  [[nodiscard]] std::vector<SampledLastSeat> replay_last_seats(std::size_t district) const;

 private:
  struct Worker;
  using WorkerObserver = std::function<void(const Worker& worker, std::size_t worker_index)>;

  void simulate_block(std::size_t first, std::size_t size, Worker& worker) const;
  void run_blocks(const SimulationOptions& options, const WorkerObserver& observer) const;
  void tally_blocks(const SimulationOptions& options, ListTally& tally);
  ListTally tally_simulations(std::size_t simulations, std::size_t threads);
  [[nodiscard]] std::vector<PartyGroupForecast> tally_party_groups(const PartyGroups& groups,
                                                                   std::size_t threads) const;
  [[nodiscard]] std::vector<PlausibleCoalition> forecast_coalitions(const Forecast& forecast,
                                                                    std::size_t threads) const;

  const ListSystem& system_;
  const Simulation& simulation_;
  ListVoteSampler sampler_;
  std::vector<SeatCountPin> pins_;
  ListTally tally_;                ///< of whole blocks
  std::size_t tallied_count_ = 0;  ///< the simulations drawn for `tally_`
  std::size_t drawn_count_ = 0;    ///< the simulations drawn for the latest forecast
  /// The national totals and votes of its first blocks, from which a coalition is tallied without a replay.
  std::vector<SimulationBlock> stored_blocks_;
};

}  // namespace hustings
