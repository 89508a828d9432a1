#pragma once

#include "simulate/pins.hpp"
#include "simulate/tally.hpp"

namespace hustings {

/// Up to this many simulations are a first estimate, for which pins are sampled quickly.
inline constexpr std::size_t kFirstEstimate = 4096;
/// The totals of this many blocks are kept, which covers the default number of simulations.
inline constexpr std::size_t kMaxStoredBlockCount = 256;

/// The simulations of one model and seed, any of which can be run again. It refers to the model.
class Simulation {
 public:
  Simulation(const ShareDistribution& model, const SimulationOptions& options);

  [[nodiscard]] const Kernel& get_kernel() const { return kernel_; }
  /// The first so many simulations. It carries on from those already tallied.
  Forecast compute_forecast(std::size_t simulations, std::size_t threads);
  /// Runs them again from `options.first`, for an observer. The seed is the simulation's own.
  void observe_blocks(const SimulationOptions& options, const BlockObserver& observer) const;
  /// `parties` together against each other party, in the first `options.simulations`.
  [[nodiscard]] PartyGroupForecast tally_party_group(const SimulationOptions& options,
                                                     const std::vector<PartyIndex>& parties) const;
  /// Draws a block's shared errors, so that the kernel can replay any district in it.
  void begin_block(std::size_t block, Workspace& workspace) const;
  /// Converts counts of this simulation's draws to probabilities.
  [[nodiscard]] Forecast summarise_tally(const Tally& tally) const;

 private:
  friend Forecast simulate_election(const ShareDistribution& model, const SimulationOptions& options,
                                    const BlockObserver& observer);

  /// `tally` and `stored_totals` may be null.
  void run_blocks(const SimulationOptions& options, Tally* tally, const BlockObserver& observer,
                  Grid<std::int16_t>* stored_totals = nullptr) const;

  Kernel kernel_;
  std::uint64_t seed_;
  std::optional<PinnedDraws> pinned_;
  Tally tally_;  ///< of whole blocks
  /// By block, for the first of those: its SimulationBlock::totals, so that a coalition needs no second
  /// count.
  Grid<std::int16_t> stored_totals_;
};

Forecast simulate_election(const ShareDistribution& model, const SimulationOptions& options,
                           const BlockObserver& observer = {});

}  // namespace hustings
