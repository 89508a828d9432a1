#pragma once

#include "simulate/factor_sampler.hpp"

namespace hustings {

/// One thread's buffers for sampling, and the block that it last began.
struct SampledBlock {
  std::uint64_t key = 0;
  SharedBlock shared;
  std::vector<VoteShareBatch> share_batches;  ///< by number of candidates
};

/// Draws vote shares from a distribution, a block of simulations at a time. It refers to the distribution.
class ShareSampler {
 public:
  ShareSampler(const ShareDistribution& distribution, const RootMoments& moments, std::uint64_t seed);

  [[nodiscard]] const DrawPools& get_pools() const { return pools_; }
  [[nodiscard]] const RootPlan& get_plan() const { return plan_; }
  [[nodiscard]] SampledBlock make_block() const { return {.shared = factors_.make_block(plan_)}; }

  /// The pool's draws for each normal of the FactorSampler, in the block with this key.
  [[nodiscard]] std::vector<const float*> get_normals(std::uint64_t key) const;
  /// Begins a block of antithetic pairs, by drawing its shared errors.
  void begin_block(std::uint64_t key, SampledBlock& block) const;
  /// Begins a block whose shared errors come from `normals`, which need not be symmetric.
  void begin_block(std::uint64_t key, std::span<const float* const> normals, SampledBlock& block) const;

  /// Every candidate's share and preference flows in one district. The next call may overwrite the result.
  VoteShareBatch& sample_vote_shares(std::size_t district, SampledBlock& block) const;
  /// The same, except that a simulation's shares need not sum to 1. That changes no winner and no ratio.
  VoteShareBatch& sample_unnormalised_shares(std::size_t district, SampledBlock& block) const;

 private:
  VoteShareBatch& get_batch(std::size_t district, SampledBlock& block) const;
  void sample_first_preferences(std::size_t district, SampledBlock& block) const;
  void sample_flows(std::size_t district, const SampledBlock& block, VoteShareBatch& batch) const;
  void sample_two_party(std::size_t district, const SampledBlock& block,
                        std::vector<double>& two_party) const;

  // Parent districts and their children, in parent_sampler.cpp.
  static std::vector<std::vector<Pin>> group_pins_by_parent(const ShareDistribution& distribution);
  void sum_child_shares(std::size_t parent, const DistrictList& children, SampledBlock& block) const;
  /// Lowers each of `leads` to the pinned party's lead, in newly sampled shares of its district.
  void limit_to_pinned_leads(const Pin& pin, SampledBlock& block, std::span<float> leads) const;
  /// As sample_first_preferences, with residuals under which the district's `pins_by_district_` hold.
  void sample_given_pins(std::size_t district, SampledBlock& block) const;

  const ShareDistribution& distribution_;
  DrawPools pools_;
  RootPlan plan_;
  FactorSampler factors_;
  /// For a parent district and each of its children: the pins on any of them. Empty under preferences.
  std::vector<std::vector<Pin>> pins_by_district_;
  std::vector<bool> is_in_bloc_;  ///< by party: whether it is in one of the first two blocs
};

/// Scales each of the kBlockSize columns of `shares` to sum to 1.
void normalise_columns(Grid<float>& shares);
/// Squares roots, which gives shares before a district is rescaled to 1. The result is never quite zero.
void convert_roots_to_shares(std::span<float> values);

}  // namespace hustings
