#include "simulate/plurality_race.hpp"

#include <bit>
#include <numeric>

#include "simulate/root_lanes.hpp"

namespace hustings {
namespace {

/// The multiplier of the first `kept_count` of a candidate's `terms` under which its lead over the favourite
/// has the same variance without the others. `fixed_loadings` are the rest of that lead's loadings.
std::optional<double> solve_term_multiplier(std::span<const RootTerm> terms, std::size_t kept_count,
                                            std::span<const SparseEntry> fixed_loadings,
                                            const Matrix& covariance) {
  constexpr double kMaxMultiplier = 3;
  // With the multiplier m, the variance is quadratic m^2 + 2 linear m, plus a constant.
  double quadratic = 0;
  double linear = 0;
  double target = 0;
  for (std::size_t i = 0; i < terms.size(); ++i) {
    const std::span<const double> row = covariance[terms[i].factor];
    double variance = terms[i].variance;
    for (std::size_t j = 0; j < i; ++j)
      variance += 2 * terms[i].loading * terms[j].loading * row[terms[j].factor];
    const double fixed_covariance = terms[i].loading * compute_sparse_product(fixed_loadings, row);
    target += variance + 2 * fixed_covariance;
    quadratic += i < kept_count ? variance : 0;
    linear += i < kept_count ? fixed_covariance : 0;
  }
  const double multiplier = (std::sqrt(square(linear) + quadratic * target) - linear) / quadratic;
  return multiplier > 0 && multiplier < kMaxMultiplier ? std::optional(multiplier) : std::nullopt;
}

/// For more than PluralityRace::kMaxContenders, whose labels would take too many bits from their roots.
[[gnu::noinline]] void find_winners_with_separate_labels(std::span<const CandidatePlan> plans,
                                                         std::span<const RootTerm> terms,
                                                         const DrawPools& pools, const SampledBlock& block,
                                                         std::span<std::uint8_t> labels) {
  std::array<std::int16_t, kBlockSize> best;
  std::array<std::int16_t, kBlockSize> winners{};
  std::array<std::int16_t, kBlockSize> roots;
  best.fill(INT16_MIN);
  for (std::size_t label = 0; label < plans.size(); ++label) {
    sample_root_steps(pools, terms, plans[label], block, roots);
    const Shorts label_lanes = static_cast<std::int16_t>(label);
    for (std::size_t first = 0; first < kBlockSize; first += kAccumulatorCount * Shorts::size) {
      for_each_accumulator([&](std::size_t v) {
        const std::size_t lane = first + v * Shorts::size;
        const Shorts root = load_lanes(&roots[lane]);
        const Shorts leader = load_lanes(&best[lane]);
        xsimd::select(root > leader, label_lanes, load_lanes(&winners[lane])).store_unaligned(&winners[lane]);
        xsimd::max(root, leader).store_unaligned(&best[lane]);
      });
    }
  }
  std::ranges::transform(winners, labels.begin(),
                         [](std::int16_t label) { return static_cast<std::uint8_t>(label); });
}

}  // namespace

PluralityRace::PluralityRace(const ShareDistribution& distribution, const RootMoments& moments,
                             const RootPlan& plan, std::span<const std::uint32_t> contenders,
                             const CandidateVector& win_probabilities, double simplify_below)
    : label_mask_(static_cast<std::int16_t>(
          contenders.size() > kMaxContenders ? 0 : std::bit_ceil(contenders.size()) - 1)) {
  const SharedFactors& factors = distribution.factors;
  SparseVector fixed_loadings;
  append_scaled(fixed_loadings, factors.get_loadings(contenders[0]), -1);
  const std::size_t favourite_loading_count = fixed_loadings.size();
  plans_.reserve(contenders.size());
  terms_.reserve(std::transform_reduce(contenders.begin(), contenders.end(), std::size_t{0}, std::plus(),
                                       [&](std::uint32_t c) { return plan.candidates[c].term_count; }));
  for (const std::uint32_t c : contenders) {
    const auto label = static_cast<int>(plans_.size()) & label_mask_;
    CandidatePlan& contender = plans_.emplace_back(plan.candidates[c]);
    const auto terms = std::span(plan.terms).subspan(contender.first_term, contender.term_count);
    const double min_variance =
        square(distribution.deviations[c]) * std::min(1.0, square(simplify_below / win_probabilities[c]));
    std::size_t kept_count = terms.size();
    while (c != contenders[0] && kept_count > 1 && terms[kept_count - 1].variance < min_variance)
      --kept_count;
    std::optional<double> multiplier;
    if (kept_count < terms.size()) {
      fixed_loadings.resize(favourite_loading_count);
      std::ranges::copy_if(factors.get_loadings(c), std::back_inserter(fixed_loadings), is_unit_loading);
      multiplier = solve_term_multiplier(terms, kept_count, fixed_loadings, moments.factor_covariance);
    }
    contender.first_term = static_cast<std::uint32_t>(terms_.size());
    contender.term_count = static_cast<std::uint32_t>(multiplier ? kept_count : terms.size());
    for (const RootTerm& term : terms.first(contender.term_count))
      terms_.emplace_back(term).weight =
          static_cast<std::int16_t>(std::rint(multiplier.value_or(1) * term.weight));
    // Centres are relative to the favourite's. A higher label wins a tie, which rounding them down offsets.
    contender.centre = static_cast<std::int16_t>(
        ((contender.centre - plan.candidates[contenders[0]].centre) & ~label_mask_) | label);
  }
}

// Not inlined, because WebAssembly engines optimise a function between calls and never during one.
[[gnu::noinline]] void PluralityRace::find_winners(const DrawPools& pools, const SampledBlock& block,
                                                   std::span<std::uint8_t> labels) const {
  if (plans_.size() > kMaxContenders)
    return find_winners_with_separate_labels(plans_, terms_, pools, block, labels);
  std::array<std::int16_t, kBlockSize> best;
  for_each_index<kBlockSize / Shorts::size>(
      [&](std::size_t v) { Shorts(INT16_MIN).store_unaligned(&best[v * Shorts::size]); });
  const Shorts value_mask = static_cast<std::int16_t>(~label_mask_);
  const auto keep_maximum = [](std::int16_t* maximum, Shorts keys) {
    xsimd::max(keys, load_lanes(maximum)).store_unaligned(maximum);
  };
  for (const CandidatePlan& plan : plans_) {
    const Shorts centre = plan.centre;
    if (block.shared.is_antithetic) {
      for_each_error_vector(pools, terms_, plan, block, 0, [&](std::size_t lane, Shorts errors) {
        keep_maximum(&best[lane], centre + (errors & value_mask));
        keep_maximum(&best[kHalfBlockSize + lane], centre - (errors & value_mask));
      });
      continue;
    }
    for (std::size_t half = 0; half < 2; ++half) {
      std::int16_t* half_best = &best[half * kHalfBlockSize];
      for_each_error_vector(pools, terms_, plan, block, half, [&](std::size_t lane, Shorts errors) {
        keep_maximum(half_best + lane, centre + (errors & value_mask));
      });
    }
  }
  const Bytes mask = static_cast<std::uint8_t>(label_mask_);
  std::uint8_t* output = labels.data();
  for_each_index<kBlockSize / Bytes::size>([&](std::size_t v) {
    const std::int16_t* keys = &best[v * Bytes::size];
    (pack_low_halves<std::uint8_t>(load_lanes(keys), load_lanes(keys + Shorts::size)) & mask)
        .store_unaligned(output + v * Bytes::size);
  });
}

}  // namespace hustings
