#include "simulate/pins.hpp"

#include <numeric>

#include "base/parallel.hpp"
#include "simulate/lanes.hpp"
#include "simulate/pin_probability.hpp"
#include "simulate/pin_proposal.hpp"
#include "stats/optimise.hpp"
#include "stats/random.hpp"

namespace hustings {
namespace {

struct SamplingBudget {
  std::size_t max_round_count;    ///< of adaptation
  std::size_t round_block_count;  ///< in each round
  double target_sample_size;      ///< effective
  std::size_t pin_block_count;    ///< the most blocks to weigh, times the number of pins
  std::size_t kept_block_count;
  double min_sample_size;  ///< below this, it weighs kBudgetExtension times as many blocks
};
constexpr std::size_t kBudgetExtension = 3;
constexpr SamplingBudget kQuickBudget{4, 6, 600, 80, 16, 0};
constexpr SamplingBudget kFullBudget{10, 24, 10'000, 3'000, 96, 2'000};
// Under preferences each pin needs several counts, so a block costs over ten times as much.
constexpr SamplingBudget kQuickCountBudget{2, 6, 600, 12, 16, 0};
constexpr SamplingBudget kFullCountBudget{5, 12, 10'000, 180, 96, 2'000};

constexpr std::size_t kMaxShapedCoordinateCount = 20;

/// Weights are tempered until this fraction of a round is effective.
constexpr double kAdaptedFraction = 0.1;

/// Sets each of `values`, whose size is a multiple of kBlockSize, to exp(`power` x (value - `offset`)).
void exponentiate_values(std::span<float> values, float offset, float power) {
  for (std::size_t i = 0; i < values.size(); i += Floats::size) {
    // The lower limit keeps squared weights from being subnormal, which is slow.
    const Floats exponent = xsimd::clip(power * (load_lanes(&values[i]) - offset), Floats(-40), Floats(80));
    xsimd::exp(exponent).store_unaligned(&values[i]);
  }
}

/// The largest weight is 1.
std::vector<float> convert_logs_to_weights(std::vector<float> logs, double power = 1) {
  exponentiate_values(logs, std::ranges::max(logs), static_cast<float>(power));
  return logs;
}

double sum_weights(std::span<const float> weights) {
  return std::accumulate(weights.begin(), weights.end(), 0.0);
}

/// Ionides's truncated importance sampling: no weight counts for more than root n times the mean. That
/// trades a bias that vanishes with n for freedom from any one extreme draw.
std::vector<float> truncate_weights(std::vector<float> weights) {
  const auto limit =
      static_cast<float>(sum_weights(weights) / std::sqrt(static_cast<double>(weights.size())));
  for (float& weight : weights) weight = std::min(weight, limit);
  return weights;
}

class ImportanceSampler {
 public:
  ImportanceSampler(const Kernel& kernel, const PinSubspace& subspace, std::uint64_t seed,
                    std::size_t threads)
      : kernel_(kernel),
        subspace_(subspace),
        pin_probability_(kernel, subspace),
        seed_(seed),
        shaped_count_(std::min(subspace.get_leading_coordinate_count(), kMaxShapedCoordinateCount)),
        workers_(threads) {
    // With fat tails an upset may come from a residual, a large national error, a large local one, or both.
    constexpr double kLargeScale = 2;
    const std::vector<InputGroup>& groups = kernel.get_model().factors.groups;
    for (const auto& [national, local] : {std::pair(0.0, 0.0),
                                          {kLargeScale, 0.0},
                                          {0.0, kLargeScale},
                                          {kLargeScale, kLargeScale},
                                          {0.0, 2 * kLargeScale},
                                          {2 * kLargeScale, 0.0}}) {
      std::vector<double> mean(subspace.get_coordinate_count());
      for (std::size_t group = 0; group < groups.size(); ++group)
        mean[group] = groups[group].is_national ? national : local;
      components_.emplace_back(std::move(mean), make_identity(shaped_count_));
      mixture_weights_.push_back(1);
    }
  }

  /// One round of the cross-entropy method. Returns whether the proposal was already efficient.
  bool adapt_proposal(std::size_t block_count) {
    constexpr double kMinMixtureWeight = 0.04;
    std::vector<Grid<float>> coordinates(block_count);
    Grid<float> responsibilities(components_.size(), block_count * kBlockSize);
    draw_weighted_blocks(block_count, [&](std::size_t block, const Worker& worker) {
      draw_coordinates(blocks_[block], coordinates[block]);
      for (std::size_t i = 0; i < kBlockSize; ++i) {
        double total = 0;
        for (std::size_t k = 0; k < components_.size(); ++k)
          total += mixture_weights_[k] * worker.ratios[k][i];
        for (std::size_t k = 0; k < components_.size(); ++k)
          responsibilities[k][block * kBlockSize + i] =
              static_cast<float>(mixture_weights_[k] * worker.ratios[k][i] / total);
      }
    });
    const auto draw_count = static_cast<double>(logs_.size());
    const auto compute_shortfall = [&](double power) {
      return kAdaptedFraction * draw_count - compute_effective_size(convert_logs_to_weights(logs_, power));
    };
    const std::vector<float> weights = convert_logs_to_weights(
        logs_, compute_shortfall(1) <= 0 ? 1 : find_root_by_bisection(compute_shortfall, 0, 1, 7));
    const double total_weight = sum_weights(weights);
    parallel_for(components_.size(), workers_.size(), [&](std::size_t k, std::size_t) {
      const std::span<float> own = responsibilities[k];
      for (std::size_t i = 0; i < own.size(); ++i) own[i] = std::max(own[i], 1e-12F) * weights[i];
      mixture_weights_[k] = kMinMixtureWeight + sum_weights(own) / total_weight;
      components_[k] = ProposalComponent::fit_component(coordinates, own, shaped_count_);
    });
    blocks_.clear();
    logs_.clear();
    return compute_effective_size(weights) > draw_count / 3;
  }

  /// Weighs draws within the budget, and resamples them into `coordinates`.
  ConditioningSummary draw_sample(const SamplingBudget& budget, Grid<float>& coordinates) {
    const std::size_t round = budget.round_block_count;
    const std::size_t usual_limit = std::max(round, budget.pin_block_count / kernel_.get_model().pins.size());
    std::vector<float> weights;
    double sample_size = 0;
    for (std::size_t limit = usual_limit;
         sample_size < budget.target_sample_size && blocks_.size() < limit;) {
      draw_weighted_blocks(std::max(round, std::min(blocks_.size(), limit - blocks_.size())), {});
      weights = truncate_weights(convert_logs_to_weights(logs_));
      sample_size = compute_effective_size(weights);
      limit = sample_size < budget.min_sample_size ? kBudgetExtension * usual_limit : usual_limit;
    }
    const double probability = sum_weights(convert_logs_to_weights(logs_)) /
                               static_cast<double>(logs_.size()) *
                               std::exp(static_cast<double>(std::ranges::max(logs_)));
    coordinates = {subspace_.get_coordinate_count(), budget.kept_block_count * kBlockSize};
    return {std::min(1.0, probability), std::min(sample_size, resample_draws(weights, coordinates))};
  }

 private:
  struct DrawnBlock {
    std::uint64_t key = 0;
    std::size_t component = 0;
  };
  struct Worker {
    std::optional<Workspace> workspace;
    Grid<float> coordinates;
    Grid<float> ratios;  ///< by component: its density over that of standard normals
  };

  void draw_coordinates(const DrawnBlock& block, Grid<float>& coordinates) const {
    std::vector<const float*> normals(subspace_.get_coordinate_count());
    for (std::size_t i = 0; i < normals.size(); ++i)
      normals[i] = kernel_.get_sampler().get_pools().get_normals(mix_splitmix64(block.key + i));
    components_[block.component].transform_normals(normals, coordinates);
  }

  /// Systematic resampling, into shuffled columns so that any block is a fair sample. Returns the effective
  /// size that the repeated draws leave.
  double resample_draws(std::span<const float> weights, Grid<float>& coordinates) const {
    std::vector<std::uint32_t> columns(coordinates.get_column_count());
    std::iota(columns.begin(), columns.end(), 0U);
    RandomStream(make_stream_key(seed_, Stream::pins)).shuffle_items(std::span(columns));
    const double step = sum_weights(weights) / static_cast<double>(columns.size());
    std::vector<float> copies(weights.size());
    std::vector<std::size_t> sources;              // by sample, ascending: its draw
    std::vector<std::size_t> first_samples = {0};  // by block, and then the end
    double cumulative = 0;
    for (std::size_t i = 0; i < weights.size(); ++i) {
      cumulative += weights[i];
      for (; sources.size() < columns.size() &&
             (static_cast<double>(sources.size()) + 0.5) * step <= cumulative;
           ++copies[i])
        sources.push_back(i);
      if ((i + 1) % kBlockSize == 0) first_samples.push_back(sources.size());
    }
    Grid<float> drawn;
    for (std::size_t block = 0; block < blocks_.size(); ++block) {
      if (first_samples[block] == first_samples[block + 1]) continue;
      draw_coordinates(blocks_[block], drawn);
      for (std::size_t row = 0; row < drawn.get_row_count(); ++row) {
        for (std::size_t sample = first_samples[block]; sample < first_samples[block + 1]; ++sample)
          coordinates[row][columns[sample]] = drawn[row][sources[sample] % kBlockSize];
      }
    }
    return compute_effective_size(copies);
  }

  /// Draws more blocks, sharing them between the components by their mixture weights.
  void draw_weighted_blocks(std::size_t block_count,
                            FunctionRef<void(std::size_t block, const Worker&)> observer) {
    std::vector<double> fractions(components_.size());
    const std::size_t first = blocks_.size();
    for (std::size_t b = 0; b < block_count; ++b) {
      const std::size_t component = find_weighted_quantile_index(
          mixture_weights_, (static_cast<double>(b) + 0.5) / static_cast<double>(block_count));
      blocks_.push_back({make_stream_key(seed_, Stream::pins, drawn_block_count_++), component});
      fractions[component] += 1 / static_cast<double>(block_count);
    }
    RowCombination mixture;
    for (std::size_t k = 0; k < fractions.size(); ++k) mixture.add_term(k, fractions[k]);
    logs_.resize(blocks_.size() * kBlockSize);
    parallel_for(block_count, workers_.size(), [&](std::size_t b, std::size_t worker) {
      compute_log_weights(blocks_[first + b], mixture, workers_[worker], &logs_[(first + b) * kBlockSize]);
      if (observer) observer(first + b, workers_[worker]);
    });
  }

  void compute_log_weights(const DrawnBlock& block, const RowCombination& mixture, Worker& worker,
                           float* logs) const {
    if (!worker.workspace) worker.workspace = kernel_.make_workspace();
    draw_coordinates(block, worker.coordinates);
    const std::vector<const float*> rows = get_row_pointers(worker.coordinates);
    worker.ratios.reshape(components_.size(), kBlockSize);
    for (std::size_t k = 0; k < components_.size(); ++k)
      components_[k].compute_log_ratios(rows, worker.ratios[k].data());
    // Each column's ratios are divided by its own component's, so that they cannot overflow.
    std::ranges::copy(worker.ratios[block.component], logs);
    for (std::size_t k = 0; k < components_.size(); ++k) {
      float* ratios = worker.ratios[k].data();
      for (std::size_t i = 0; i < kBlockSize; ++i) ratios[i] -= logs[i];
    }
    exponentiate_values(worker.ratios.get_cells(), 0, 1);
    std::array<float, kBlockSize> densities;
    mixture.compute_values(get_row_pointers(worker.ratios), nullptr, densities.data());
    for (std::size_t i = 0; i < kBlockSize; i += Floats::size)
      (-load_lanes(logs + i) - xsimd::log(load_lanes(&densities[i]))).store_unaligned(logs + i);
    pin_probability_.add_log_probabilities(block.key, worker.coordinates, *worker.workspace, logs);
  }

  const Kernel& kernel_;
  const PinSubspace& subspace_;
  PinProbability pin_probability_;
  std::uint64_t seed_;
  std::size_t shaped_count_;
  std::vector<Worker> workers_;
  std::vector<ProposalComponent> components_;
  std::vector<double> mixture_weights_;  ///< by component
  std::vector<DrawnBlock> blocks_;
  std::vector<float> logs_;  ///< of the weights of their draws
  std::size_t drawn_block_count_ = 0;
};

}  // namespace

PinnedDraws sample_pins(const Kernel& kernel, std::uint64_t seed, std::size_t threads, bool is_quick) {
  const SamplingBudget& budget = kernel.get_model().get_definition().system.has_transfers()
                                     ? (is_quick ? kQuickCountBudget : kFullCountBudget)
                                     : (is_quick ? kQuickBudget : kFullBudget);
  PinnedDraws draws{PinSubspace(kernel.get_model())};
  ImportanceSampler sampler(kernel, draws.subspace, seed, threads);
  for (std::size_t round = 0; round < budget.max_round_count; ++round) {
    if (sampler.adapt_proposal(budget.round_block_count)) break;
  }
  draws.conditioning = sampler.draw_sample(budget, draws.coordinates);
  return draws;
}

}  // namespace hustings
