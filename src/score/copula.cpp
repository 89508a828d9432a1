#include "score/copula.hpp"

#include <algorithm>
#include <cmath>
#include <memory>

#include "base/parallel.hpp"
#include "stats/distributions.hpp"
#include "stats/random.hpp"
#include "stats/summary.hpp"

namespace hustings {
namespace {

constexpr std::size_t kNoiseBits = 14;
/// Parties in a seat that feel the national shocks. Long shots beyond them win by local chance alone.
constexpr std::size_t kMaxCorrelatedParties = 6;

/// Standard normals at evenly spaced quantiles, so that a draw is one look-up.
const std::vector<float>& get_noise_table() {
  static const std::vector<float> table = [] {
    std::vector<float> values(1 << kNoiseBits);
    for (std::size_t i = 0; i < values.size() / 2; ++i) {
      values[i] = static_cast<float>(compute_normal_quantile((i + 0.5) / values.size()));
      values[values.size() - 1 - i] = -values[i];
    }
    return values;
  }();
  return table;
}

/// A seat as a series of hurdles. The favourite wins if a standard normal falls below its threshold; if not,
/// the second favourite tries with its chance among those left, and so on. Each normal is partly the seat's
/// own and partly a contrast of national shocks: that party's against those of the parties still to try.
/// The contrasts are orthonormal, so the hurdles are independent and the chances come out exactly.
struct SequentialThresholds {
  std::vector<std::uint8_t> parties;  ///< the likeliest first
  std::vector<float> thresholds;      ///< for all but the last of the first kMaxCorrelatedParties
  Grid<float> contrasts;              ///< a row for each threshold, and a column for each party moved
  std::vector<double> remainder;      ///< the running total of the chances of those left after every hurdle
};

SequentialThresholds make_sequential_thresholds(std::span<const double> win, double correlation) {
  SequentialThresholds seat;
  std::vector<double> chances;
  for (const std::size_t party : sort_indices_descending(win)) {
    if (win[party] <= 0 && !chances.empty()) break;
    seat.parties.push_back(static_cast<std::uint8_t>(party));
    if (chances.size() < kMaxCorrelatedParties) chances.push_back(0);
    chances.back() += win[party];
    if (chances.size() == kMaxCorrelatedParties) seat.remainder.push_back(chances.back());
  }
  const std::size_t count = chances.size();
  Grid<double> basis(count - 1, count);
  seat.contrasts = {count - 1, count};
  for (std::size_t k = 0; k + 1 < count; ++k) {
    const double rest = compute_sum(std::span(chances).subspan(k + 1));
    seat.thresholds.push_back(static_cast<float>(-compute_normal_quantile(rest / (rest + chances[k]))));
    const std::span<double> contrast = basis[k];
    contrast[k] = -1;
    for (std::size_t j = k + 1; j < count; ++j) contrast[j] = chances[j] / rest;
    for (std::size_t earlier = 0; earlier < k; ++earlier) {
      const double overlap = compute_dot_product(contrast, basis[earlier]);
      for (std::size_t j = 0; j < count; ++j) contrast[j] -= overlap * basis[earlier][j];
    }
    const double length = std::sqrt(compute_dot_product(contrast, contrast));
    for (std::size_t j = 0; j < count; ++j) {
      contrast[j] /= length;
      seat.contrasts[k][j] = static_cast<float>(std::sqrt(correlation) * contrast[j]);
    }
  }
  return seat;
}

struct Copula {
  std::vector<SequentialThresholds> seats;
  std::vector<std::int16_t> sizes;
  float own = 1;  ///< the deviation of a seat's own part
  const std::vector<float>& noise = get_noise_table();

  /// `shocks` has a row for each simulation of the block.
  void sample_district(std::size_t s, const Grid<float>& shocks, RandomStream random,
                       SimulationBlock& draws) const {
    const SequentialThresholds& seat = seats[s];
    for (std::size_t i = 0; i < draws.size; ++i) {
      const std::span<const float> shock = shocks[i];
      std::size_t k = 0;
      for (; k < seat.thresholds.size(); ++k) {
        float z = own * noise[random.draw_bits() >> (64 - kNoiseBits)];
        for (std::size_t j = 0; j < seat.contrasts.get_column_count(); ++j)
          z += seat.contrasts[k][j] * shock[seat.parties[j]];
        if (z < seat.thresholds[k]) break;
      }
      if (k + 1 == kMaxCorrelatedParties)
        k += std::ranges::lower_bound(seat.remainder, random.draw_uniform() * seat.remainder.back()) -
             seat.remainder.begin();
      draws.winners[s][i] = seat.parties[k];
      draws.totals[seat.parties[k]][i] += sizes[s];
    }
  }
};

}  // namespace

Simulator make_copula_simulator(const Grid<double>& win, std::span<const double> sizes, double correlation,
                                const SimulationOptions& options) {
  const auto copula = std::make_shared<Copula>();
  copula->own = static_cast<float>(std::sqrt(1 - correlation));
  for (std::size_t seat = 0; seat < win.get_row_count(); ++seat) {
    copula->seats.push_back(make_sequential_thresholds(win[seat], correlation));
    copula->sizes.push_back(static_cast<std::int16_t>(get_district_weight(sizes, seat)));
  }
  const auto replay = [copula, options, parties = win.get_column_count()](const BlockObserver& observer) {
    const std::size_t seats = copula->seats.size();
    std::vector<SimulationBlock> scratch(options.threads,
                                         {.winners = {seats, kBlockSize}, .totals = {parties, kBlockSize}});
    parallel_for(count_blocks(options.simulations), options.threads,
                 [&](std::size_t block, std::size_t worker) {
                   SimulationBlock& draws = scratch[worker];
                   draws.first = block * kBlockSize;
                   draws.size = std::min(kBlockSize, options.simulations - draws.first);
                   std::ranges::fill(draws.totals.get_cells(), 0);
                   Grid<float> shocks(draws.size, parties);
                   RandomStream national(make_stream_key(options.seed, block));
                   for (float& shock : shocks.get_cells()) shock = static_cast<float>(national.draw_normal());
                   for (std::size_t seat = 0; seat < seats; ++seat)
                     copula->sample_district(seat, shocks,
                                             RandomStream(make_stream_key(options.seed, block, seat)), draws);
                   observer(draws, worker);
                 });
  };
  return {options.simulations, options.threads, replay};
}

}  // namespace hustings
