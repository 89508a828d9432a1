#pragma once

#include "simulate/share_sampler.hpp"

namespace hustings {

/// A fast path for one district under plurality. The candidate with the largest root has the most votes, so
/// it needs no shares, and it samples only the contenders.
class PluralityRace {
 public:
  static constexpr std::size_t kMaxContenders = 16;

  /// `contenders` are candidates in descending order of `win_probabilities`. The further one's probability is
  /// below `simplify_below`, the fewer of its minor factors are sampled, and the others stand in for them.
  PluralityRace(const ShareDistribution& distribution, const RootMoments& moments, const RootPlan& plan,
                std::span<const std::uint32_t> contenders, const CandidateVector& win_probabilities,
                double simplify_below);

  /// Sets each simulation's label to the index of its winner among the contenders.
  void find_winners(const DrawPools& pools, const SampledBlock& block, std::span<std::uint8_t> labels) const;

 private:
  /// The low bits of a centre hold its label, and errors have none, so one maximum finds a root and its
  /// owner.
  std::vector<CandidatePlan> plans_;
  std::vector<RootTerm> terms_;  ///< of `plans_`
  std::int16_t label_mask_;
};

}  // namespace hustings
