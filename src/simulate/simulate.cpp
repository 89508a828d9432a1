#include "simulate/simulate.hpp"

#include "base/parallel.hpp"
#include "stats/random.hpp"

namespace hustings {

Simulation::Simulation(const ShareDistribution& model, const SimulationOptions& options)
    : kernel_(model, options.seed, options.threads),
      seed_(options.seed),
      tally_(model.get_definition(), model.shares.size()) {
  if (!model.pins.empty())
    pinned_ = sample_pins(kernel_, seed_, options.threads, options.simulations <= kFirstEstimate);
}

void Simulation::begin_block(std::size_t block, Workspace& workspace) const {
  const std::uint64_t key = make_stream_key(seed_, block);
  const ShareSampler& sampler = kernel_.get_sampler();
  if (!pinned_) return sampler.begin_block(key, workspace);
  const std::size_t first_column = block * kBlockSize % pinned_->coordinates.get_column_count();
  sampler.begin_block(key,
                      pinned_->subspace.expand_coordinates(pinned_->coordinates, first_column,
                                                           sampler.get_normals(key), workspace.normals),
                      workspace);
}

void Simulation::run_blocks(const SimulationOptions& options, Tally* tally, const BlockObserver& observer,
                            Grid<std::int16_t>* stored_totals) const {
  if (options.first >= options.simulations) return;
  const ShareDistribution& model = kernel_.get_model();
  const std::size_t blocks = count_blocks(options.simulations - options.first);
  const std::size_t threads = std::min(options.threads, blocks);
  // Allocated here, where running out of memory can be reported.
  std::vector<Workspace> workspaces;
  std::vector<Tally> tallies;
  for (std::size_t worker = 0; worker < threads; ++worker) {
    workspaces.push_back(kernel_.make_workspace(static_cast<bool>(observer)));
    tallies.emplace_back(model.get_definition(), model.shares.size());
  }
  parallel_for(blocks, threads, [&](std::size_t item, std::size_t worker) {
    Workspace& workspace = workspaces[worker];
    workspace.draws.first = options.first + item * kBlockSize;
    const std::size_t block = workspace.draws.first / kBlockSize;
    begin_block(block, workspace);
    kernel_.allocate_seats(std::min(kBlockSize, options.simulations - workspace.draws.first), workspace,
                           tallies[worker].wins);
    if (tally != nullptr) tallies[worker].add_block(workspace.draws);
    if (stored_totals != nullptr && block < stored_totals->get_row_count())
      std::ranges::copy(workspace.draws.totals.get_cells(), (*stored_totals)[block].begin());
    if (observer) observer(workspace.draws, worker);
  });
  if (tally == nullptr) return;
  for (const Tally& part : tallies) tally->merge_tally(part);
}

void Simulation::observe_blocks(const SimulationOptions& options, const BlockObserver& observer) const {
  run_blocks(options, nullptr, observer);
}

PartyGroupForecast Simulation::tally_party_group(const SimulationOptions& options,
                                                 const std::vector<PartyIndex>& parties) const {
  const ElectionDefinition& definition = kernel_.get_model().get_definition();
  std::vector tallies(
      options.threads,
      PartyGroupTally(definition, add_remaining_parties({parties}, definition.parties.size())));
  const std::size_t stored_count = std::min(
      {stored_totals_.get_row_count(), tally_.simulations / kBlockSize, options.simulations / kBlockSize});
  std::vector workspaces(std::min(options.threads, stored_count), kernel_.make_workspace());
  parallel_for(stored_count, workspaces.size(), [&](std::size_t block, std::size_t worker) {
    Workspace& workspace = workspaces[worker];
    begin_block(block, workspace);
    workspace.draws.size = kBlockSize;
    workspace.draws.votes = workspace.shared.votes;
    std::ranges::copy(stored_totals_[block], workspace.draws.totals.get_cells().begin());
    tallies[worker].add_block(workspace.draws);
  });
  observe_blocks(
      {.simulations = options.simulations, .threads = options.threads, .first = stored_count * kBlockSize},
      [&](const SimulationBlock& block, std::size_t worker) { tallies[worker].add_block(block); });
  for (std::size_t worker = 1; worker < tallies.size(); ++worker) tallies[0].merge_tally(tallies[worker]);
  return tallies[0].make_forecasts().front();
}

Forecast Simulation::compute_forecast(std::size_t simulations, std::size_t threads) {
  const std::size_t whole = simulations - simulations % kBlockSize;
  if (tally_.simulations > whole) tally_ = Tally(kernel_.get_model().get_definition(), tally_.wins.size());
  stored_totals_.reshape(std::min(whole / kBlockSize, kMaxStoredBlockCount),
                         kernel_.get_model().candidates.get_party_count() * kBlockSize);
  run_blocks({.simulations = whole, .threads = threads, .first = tally_.simulations}, &tally_, {},
             &stored_totals_);
  Tally all = tally_;
  run_blocks({.simulations = simulations, .first = whole}, &all, {});
  return summarise_tally(all);
}

Forecast Simulation::summarise_tally(const Tally& tally) const {
  const ShareDistribution& model = kernel_.get_model();
  const CandidateTable& table = model.candidates;
  const auto simulations = static_cast<double>(tally.simulations);
  Forecast forecast{.simulations = tally.simulations,
                    .win = {table.get_district_count(), table.get_party_count()},
                    .two_party = tally.two_party,
                    .parties = tally.parties.make_forecasts()};
  forecast.party_groups = tally.party_groups ? tally.party_groups->make_forecasts() : forecast.parties;
  std::size_t total_count = 0;
  for (const PartyGroupForecast& party : forecast.parties)
    total_count = std::max(total_count, party.totals.size());
  forecast.totals = {table.get_party_count(), total_count};
  // Tables list a party that is in no bloc beside the blocs, so it competes with them for first place.
  for (const PartyGroupForecast& group :
       std::span(forecast.party_groups).subspan(model.get_definition().blocs.size())) {
    forecast.parties[group.parties.front()].most_seats = group.most_seats;
    forecast.parties[group.parties.front()].outright_most = group.outright_most;
  }
  for (PartyIndex party; party < table.get_party_count(); ++party)
    std::ranges::copy(forecast.parties[party].totals, forecast.totals[party].begin());
  for (std::size_t district = 0; district < table.get_district_count(); ++district) {
    if (const auto winner = kernel_.get_fixed_winner(district)) {
      forecast.win[district][*winner] = 1;
      continue;
    }
    for (const std::size_t c : table.get_candidate_indices(district)) {
      // The integrated probability is a prior worth one win: it stands alone when there are none to count,
      // and is soon outweighed.
      const double wins = tally.wins[c];
      const double prior = std::max(kernel_.get_analytic_win_probabilities()[c], wins / simulations);
      forecast.win[district][table.records[c].party] +=
          prior > 0 ? (wins + 1) / (simulations + 1 / prior) : 0;
    }
    normalise_sum(forecast.win[district]);
  }
  for (const std::uint32_t wins : tally.two_party_wins)
    forecast.two_party_win.push_back((wins + 0.5) / (simulations + 1));
  if (pinned_) {
    forecast.conditioning = pinned_->conditioning;
    forecast.conditioning->effective_sample = std::min(forecast.conditioning->effective_sample, simulations);
  }
  return forecast;
}

Forecast simulate_election(const ShareDistribution& model, const SimulationOptions& options,
                           const BlockObserver& observer) {
  Simulation simulation(model, options);
  simulation.run_blocks(options, &simulation.tally_, observer);
  return simulation.summarise_tally(simulation.tally_);
}

}  // namespace hustings
