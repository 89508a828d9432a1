#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "base/grid.hpp"
#include "election/district.hpp"
#include "stats/summary.hpp"

namespace hustings {

/// Simulations are run, and random streams keyed, in blocks of this many.
inline constexpr std::size_t kBlockSize = 256;

/// The number of blocks that hold `simulations`; the last may be partly used.
constexpr std::size_t count_blocks(std::size_t simulations) {
  return (simulations + kBlockSize - 1) / kBlockSize;
}
inline constexpr std::size_t kMaxSimulations = 10'000'000;

struct SimulationOptions {
  std::size_t simulations = 50'000;
  std::uint64_t seed = 1;
  std::size_t threads = 1;
  std::size_t first = 0;  ///< a multiple of kBlockSize: earlier simulations are skipped
};

/// Consecutive simulated elections, all of equal weight. Each row has kBlockSize columns, of which the first
/// `size` count.
struct SimulationBlock {
  std::size_t first = 0;  ///< the number of its first simulation
  std::size_t size = 0;
  Grid<std::uint8_t> winners;  ///< a row for each seat, holding the winner's PartyIndex
  Grid<std::int16_t> totals;   ///< a row for each party, holding its weighted seats
  Grid<float> votes;           ///< a row for each party, holding its share of the national vote
  /// Rows only where there is a two-party vote: one for each seat, and then the nation's.
  Grid<float> two_party;
};

/// Sees each block once, in any order and on several threads at once. `worker` is below the number of
/// threads, and no two calls running at once share it. It must not throw.
using BlockObserver = std::function<void(const SimulationBlock& draws, std::size_t worker)>;

/// How a party, or a set of parties together, fares.
struct PartyGroupForecast {
  std::vector<PartyIndex> parties;
  std::vector<double> totals;  ///< the chance of each seat total from 0 to all
  FractionHistogram vote{1};
  double majority = 0;          ///< more than half of all seats
  double working_majority = 0;  ///< more than half of the members who vote
  double most_seats = 0;        ///< ties are shared
  double outright_most = 0;     ///< ties do not count
};

/// What a forecast given pins rests on.
struct ConditioningSummary {
  double probability = 1;  ///< of the pins together
  double effective_sample = 0;
};

/// The chances that a set of simulations give.
struct Forecast {
  std::size_t simulations = 0;
  Grid<double> win;     ///< seats by parties; above zero for every party that stands in an unsettled seat
  Grid<double> totals;  ///< for each party, the chance of each seat total from 0 to all
  /// For each seat, the chance that the first bloc leads the two-party vote; empty where there is none.
  std::vector<double> two_party_win;
  std::vector<FractionHistogram> two_party;  ///< as the rows of Draws::two_party
  std::vector<PartyGroupForecast> parties;
  std::vector<PartyGroupForecast> party_groups;  ///< the blocs, and then each party that is in none
  std::optional<ConditioningSummary> conditioning;
};

}  // namespace hustings
