#include "simulate/list_simulation.hpp"

#include <algorithm>
#include <deque>
#include <iterator>
#include <utility>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "base/sort_indices.hpp"
#include "count/lists/apportionment.hpp"
#include "election/allocation_faults.hpp"
#include "simulate/coalitions.hpp"
#include "simulate/outcomes.hpp"

namespace hustings {
namespace {

constexpr std::size_t kMaxFailuresPerBlock = 8;
/// Pins draw further simulations until they keep the first number, or have drawn the second.
constexpr std::size_t kMinKeptCount = 1000;
constexpr std::size_t kMaxPinnedDrawCount = 200'000;
/// If none of this many is kept, kMaxPinnedDrawCount would keep too few to be of use.
constexpr std::size_t kMaxUnkeptDrawCount = 16'000;
constexpr std::size_t kCoalitionSearchBlockCount = 16;
constexpr std::size_t kLastSeatSampleCount = 4096;

void check_system_size(const ListSystem& system) {
  const std::size_t row_count = std::max(system.areas.size(), system.get_ballot_row_count());
  if (const auto fault = find_list_size_fault(system.definition.name, row_count, system.lists.size()))
    throw_input_error(*fault);
}

bool satisfies_pin(const SeatCountPin& pin, const SeatBatch& seats, std::size_t simulation) {
  int seat_count = 0;
  for (const PartyIndex party : pin.parties) {
    seat_count += pin.area ? seats.area_seats[*pin.area * seats.totals.get_row_count() + party][simulation]
                           : seats.totals[party][simulation];
  }
  return seat_count >= pin.min_seats && seat_count <= pin.max_seats;
}

/// Moves the ascending `columns` to the front of each row.
template <class T>
void compact_columns(Grid<T>& grid, std::span<const std::size_t> columns) {
  for (std::size_t index = 0; index < grid.get_row_count(); ++index) {
    const std::span<T> row = grid[index];
    for (std::size_t column = 0; column < columns.size(); ++column) row[column] = row[columns[column]];
  }
}

std::vector<int> compute_central_seats(const Forecast& forecast, std::span<const double> chamber_sizes) {
  // The mean decides only between equal medians.
  constexpr VoteCount kMedianWeight = 1'000'000;
  std::vector<VoteCount> weights;
  weights.reserve(forecast.parties.size());
  for (const PartyGroupForecast& party : forecast.parties) {
    weights.push_back(kMedianWeight *
                          static_cast<VoteCount>(find_weighted_quantile_index(party.totals, 0.5)) +
                      static_cast<VoteCount>(100 * compute_mean_seats(party.totals)));
  }
  std::vector<int> seats(weights.size());
  Lot lot{.stream = RandomStream(0)};
  apportion_seats(weights, {ApportionmentMethod::sainte_lague},
                  static_cast<int>(find_weighted_quantile_index(chamber_sizes, 0.5)), seats, lot);
  return seats;
}

}  // namespace

/// One thread's buffers, and the block that it last ran.
struct ListSimulation::Worker {
  explicit Worker(const ListSimulation& owner)
      : workspace(owner.simulation_.get_kernel().make_workspace()),
        votes(owner.sampler_.make_batch()),
        allocator(owner.system_, owner.sampler_.get_row_lists(), kBlockSize) {}

  Workspace workspace;
  VoteBatch votes;
  BatchAllocator allocator;
  ListBlock block;
  std::vector<std::size_t> kept_columns;  ///< by column of `block`: the column of `votes`
  std::size_t failed_first = SIZE_MAX;    ///< the first simulation of the first block that failed
  std::string failure;
};

ListSimulation::ListSimulation(const ElectionDefinition& original, const ListSystem& system,
                               const Simulation& simulation, std::vector<SeatCountPin> pins)
    : system_(system),
      simulation_(simulation),
      sampler_(original, system, simulation.get_kernel()),
      pins_(std::move(pins)),
      tally_(system, simulation.get_kernel().get_model().shares.size()) {
  check_system_size(system);
}

void ListSimulation::simulate_block(std::size_t first, std::size_t size, Worker& worker) const {
  ListBlock& block = worker.block;
  simulation_.begin_block(first / kBlockSize, worker.workspace);
  sampler_.sample_votes(worker.workspace, worker.votes, block.votes);
  const SeatBatch& seats = worker.allocator.allocate_seats(worker.votes, worker.workspace.key);
  if (std::cmp_greater(std::ranges::count(seats.is_failed, 1), kMaxFailuresPerBlock)) {
    worker.failed_first = first;
    worker.failure = seats.failure;
    return;
  }
  worker.kept_columns.clear();
  for (std::size_t column = 0; column < size; ++column) {
    if (seats.is_failed[column] == 0 && std::ranges::all_of(pins_, [&](const SeatCountPin& pin) {
          return satisfies_pin(pin, seats, column);
        }))
      worker.kept_columns.push_back(column);
  }
  block.first = first;
  block.size = worker.kept_columns.size();
  block.winners = worker.votes.winners;
  block.totals = seats.totals;
  block.area_seats = seats.area_seats;
  block.qualified = seats.qualified;
  block.unseated = seats.unseated;
  if (block.size == size) return;
  [&](auto&... grids) { (compact_columns(grids, worker.kept_columns), ...); }(
      block.winners, block.totals, block.votes, block.area_seats, block.qualified, block.unseated);
}

void ListSimulation::run_blocks(const SimulationOptions& options, const WorkerObserver& observer) const {
  if (options.first >= options.simulations) return;
  const std::size_t block_count = count_blocks(options.simulations - options.first);
  std::deque<Worker> workers;
  while (workers.size() < std::min(options.threads, block_count)) workers.emplace_back(*this);
  parallel_for(block_count, workers.size(), [&](std::size_t index, std::size_t worker_index) {
    Worker& worker = workers[worker_index];
    const std::size_t first = options.first + index * kBlockSize;
    if (worker.failed_first < first) return;
    simulate_block(first, std::min(kBlockSize, options.simulations - first), worker);
    if (worker.failed_first != first) observer(worker, worker_index);
  });
  const Worker& failed = *std::ranges::min_element(workers, {}, &Worker::failed_first);
  if (failed.failed_first != SIZE_MAX)
    throw_input_error("The simulated elections cannot be counted. ", failed.failure);
}

void ListSimulation::observe_blocks(const SimulationOptions& options,
                                    const ListBlockObserver& observer) const {
  run_blocks(options, [&](const Worker& worker, std::size_t index) { observer(worker.block, index); });
}

void ListSimulation::tally_blocks(const SimulationOptions& options, ListTally& tally) {
  if (options.first >= options.simulations) return;
  std::vector tallies(std::min(options.threads, count_blocks(options.simulations - options.first)),
                      ListTally(system_, tally.get_common_tally().wins.size()));
  run_blocks(options, [&](const Worker& worker, std::size_t worker_index) {
    const ListBlock& block = worker.block;
    if (block.size > 0) tallies[worker_index].add_block(block, sampler_.get_contenders());
    if (block.first / kBlockSize >= stored_blocks_.size()) return;
    SimulationBlock& stored = stored_blocks_[block.first / kBlockSize];
    stored.size = block.size;
    stored.totals = block.totals;
    stored.votes = block.votes;
  });
  for (const ListTally& part : tallies) tally.merge_tally(part);
}

ListTally ListSimulation::tally_simulations(std::size_t simulations, std::size_t threads) {
  const std::size_t whole_count = simulations - simulations % kBlockSize;
  if (tallied_count_ > whole_count) {
    tally_ = ListTally(system_, tally_.get_common_tally().wins.size());
    tallied_count_ = 0;
  }
  // Allocated here, where running out of memory can be reported.
  stored_blocks_.resize(
      std::min(count_blocks(simulations), kMaxStoredBlockCount),
      {.totals = {system_.lists.size(), kBlockSize}, .votes = {system_.lists.size(), kBlockSize}});
  tally_blocks({.simulations = whole_count, .threads = threads, .first = tallied_count_}, tally_);
  tallied_count_ = whole_count;
  ListTally tally = tally_;
  tally_blocks({.simulations = simulations, .first = whole_count}, tally);
  drawn_count_ = simulations;
  return tally;
}

ListElectionForecast ListSimulation::compute_forecast(std::size_t simulations, std::size_t threads) {
  ListTally tally = tally_simulations(simulations, threads);
  const auto get_kept_count = [&] { return tally.get_common_tally().simulations; };
  while (get_kept_count() < (pins_.empty() ? 1 : std::min(simulations, kMinKeptCount)) &&
         drawn_count_ < (get_kept_count() == 0 ? kMaxUnkeptDrawCount : kMaxPinnedDrawCount))
    tally = tally_simulations(std::min(2 * drawn_count_, kMaxPinnedDrawCount), threads);
  if (get_kept_count() == 0) {
    throw_input_error("None of ", format_integer(static_cast<long long>(drawn_count_)),
                      " simulations gives the pinned numbers of seats. Relax a pin, or change the vote.");
  }
  ListElectionForecast result{simulation_.summarise_tally(tally.get_common_tally()),
                              tally.compute_forecast()};
  Forecast& forecast = result.forecast;
  forecast.simulations = simulations;
  if (!pins_.empty()) {
    const auto kept_count = static_cast<double>(get_kept_count());
    if (!forecast.conditioning) forecast.conditioning = {.effective_sample = kept_count};
    forecast.conditioning->probability *= kept_count / static_cast<double>(drawn_count_);
  }
  result.lists.central_seats = compute_central_seats(forecast, result.lists.chamber_sizes);
  result.lists.coalitions = forecast_coalitions(forecast, threads);
  return result;
}

std::vector<PartyGroupForecast> ListSimulation::tally_party_groups(const PartyGroups& groups,
                                                                   std::size_t threads) const {
  if (groups.empty()) return {};
  std::vector<PartyGroupTally> empty_tallies;
  empty_tallies.reserve(groups.size());
  for (const std::vector<PartyIndex>& parties : groups)
    empty_tallies.emplace_back(system_.definition, add_remaining_parties({parties}, system_.lists.size()), 1);
  std::vector tallies(threads, empty_tallies);
  const auto add_block = [&](const SimulationBlock& block, std::size_t worker) {
    for (PartyGroupTally& tally : tallies[worker]) tally.add_block(block);
  };
  parallel_for(stored_blocks_.size(), threads,
               [&](std::size_t index, std::size_t worker) { add_block(stored_blocks_[index], worker); });
  observe_blocks(
      {.simulations = drawn_count_, .threads = threads, .first = stored_blocks_.size() * kBlockSize},
      add_block);
  std::vector<PartyGroupForecast> forecasts;
  forecasts.reserve(groups.size());
  for (std::size_t group = 0; group < groups.size(); ++group) {
    for (std::size_t worker = 1; worker < threads; ++worker)
      tallies[0][group].merge_tally(tallies[worker][group]);
    forecasts.push_back(tallies[0][group].make_forecasts().front());
  }
  return forecasts;
}

PartyGroupForecast ListSimulation::tally_party_group(const SimulationOptions& options,
                                                     const std::vector<PartyIndex>& parties) const {
  return tally_party_groups({parties}, options.threads).front();
}

std::vector<PlausibleCoalition> ListSimulation::forecast_coalitions(const Forecast& forecast,
                                                                    std::size_t threads) const {
  PartyGroups named;
  for (const Bloc& coalition : system_.definition.coalitions) named.push_back(coalition.parties);
  std::vector<PartyGroupForecast> groups = tally_party_groups(named, threads);
  if (std::ranges::none_of(groups,
                           [](const auto& group) { return group.majority >= kMinMajorityProbability; })) {
    const std::size_t block_count =
        std::min(stored_blocks_.size(), pins_.empty() ? kCoalitionSearchBlockCount : kMaxStoredBlockCount);
    const PartyGroups minimal = find_minimal_coalitions(system_.definition, forecast.party_groups,
                                                        std::span(stored_blocks_).first(block_count));
    std::ranges::move(tally_party_groups(minimal, threads), std::back_inserter(groups));
  }
  std::vector<PlausibleCoalition> coalitions;
  for (const std::size_t index :
       sort_indices_by(groups.size(), [&](std::size_t i) { return -groups[i].majority; }))
    coalitions.push_back(
        {index < named.size() ? std::optional(index) : std::nullopt, std::move(groups[index])});
  return coalitions;
}

std::vector<SampledLastSeat> ListSimulation::replay_last_seats(std::size_t district) const {
  const std::size_t party_count = system_.lists.size();
  std::size_t block_count = 0;
  for (std::size_t kept_count = 0; block_count < stored_blocks_.size() && kept_count < kLastSeatSampleCount;)
    kept_count += stored_blocks_[block_count++].size;
  std::vector<VoteCount> votes(party_count);
  std::vector<bool> qualified(party_count);
  std::vector<int> seats(party_count);
  std::vector<SampledLastSeat> last_seats;
  run_blocks({.simulations = std::min(drawn_count_, block_count * kBlockSize)}, [&](const Worker& worker,
                                                                                    std::size_t) {
    for (std::size_t column = 0; column < worker.block.size; ++column) {
      const std::size_t vote_column = worker.kept_columns[column];
      for (std::size_t party = 0; party < party_count; ++party) {
        votes[party] = worker.votes.lists[district * party_count + party][vote_column];
        qualified[party] = worker.block.qualified[party][column] != 0;
        seats[party] = worker.block.area_seats[district * party_count + party][column];
      }
      const std::int32_t total = worker.votes.totals[district][vote_column];
      if (const auto last = find_last_seat(system_.definition, votes, total, qualified, seats))
        last_seats.push_back({last->winner, last->runner_up, static_cast<double>(last->margin) / total});
    }
  });
  return last_seats;
}

}  // namespace hustings
