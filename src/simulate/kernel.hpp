#pragma once

#include "base/parallel.hpp"
#include "simulate/plurality_race.hpp"

namespace hustings {

/// One thread's buffers, and the block that it last ran.
struct alignas(kThreadStateAlignment) Workspace : SampledBlock {
  SimulationBlock draws;
  CountBatch counts;
  Grid<float> normals;  ///< the buffer of PinSubspace::expand_coordinates
  /// By party: seats won since they were last added to `draws.totals`, sixteen simulations to a vector.
  Grid<std::uint8_t> pending_seats;
  int pending_seat_count = 0;
};

/// Allocates seats from the shares that its sampler draws. It refers to the distribution.
class Kernel {
 public:
  Kernel(const ShareDistribution& distribution, std::uint64_t seed, std::size_t threads)
      : Kernel(distribution, compute_root_moments(distribution, threads), seed, threads) {}

  [[nodiscard]] const ShareDistribution& get_model() const { return distribution_; }
  [[nodiscard]] const ShareSampler& get_sampler() const { return sampler_; }
  /// By candidate: its probability of outpolling the favourite, with every error integrated out as one t.
  [[nodiscard]] const CandidateVector& get_analytic_win_probabilities() const {
    return analytic_win_probabilities_;
  }
  [[nodiscard]] const CountRules& get_count_rules(std::size_t district) const {
    return districts_[district].rules;
  }
  /// The winner, if the district is declared or pinned.
  [[nodiscard]] std::optional<PartyIndex> get_fixed_winner(std::size_t district) const {
    return districts_[district].fixed_winner;
  }
  /// Unless `with_winners`, allocate_seats leaves `draws.winners` without rows.
  [[nodiscard]] Workspace make_workspace(bool with_winners = false) const;

  /// Decides every district in the block that `workspace` has begun. It fills `workspace.draws`, and adds
  /// each candidate's wins in the first `size` simulations to `wins`.
  void allocate_seats(std::size_t size, Workspace& workspace, std::span<std::uint32_t> wins) const;

 private:
  enum class Method {
    constant,  ///< the winner and the two-party vote are the same in every simulation
    race,      ///< by its PluralityRace
    count,     ///< by counting sampled shares
  };
  struct DistrictPlan {
    Method method = Method::count;
    CountRules rules;
    std::optional<PartyIndex> fixed_winner;
    std::vector<std::uint32_t> contenders;  ///< the candidate for each label
    std::vector<PartyIndex> parties;        ///< and the party that it gives the seats
    int seat_count = 0;
    std::optional<PluralityRace> race;
    float constant_two_party = 0.5F;  ///< unless it is counted
    float two_party_weight = 0;
  };

  Kernel(const ShareDistribution& distribution, const RootMoments& moments, std::uint64_t seed,
         std::size_t threads);

  /// Gives each parent district to the party, if any, that is certain to win all of its children.
  void fix_parent_winners();
  void plan_district(std::size_t district, const RootMoments& moments, double shortcut_scale,
                     DistrictPlan& plan) const;
  void plan_minor_candidates(const RootMoments& moments, std::uint64_t seed, std::size_t threads);
  void record_two_party(std::size_t district, Workspace& workspace) const;
  void accumulate_wins(std::size_t district, std::span<const std::uint8_t> labels, Workspace& workspace,
                       std::span<std::uint32_t> wins) const;
  void record_winners(std::size_t district, std::span<const std::uint8_t> labels,
                      std::span<std::uint8_t> winners) const;

  const ShareDistribution& distribution_;
  ShareSampler sampler_;
  CandidateVector analytic_win_probabilities_;
  std::vector<DistrictPlan> districts_;
  /// Counts of equally many candidates are consecutive, because they share buffers and code in the caches.
  std::vector<std::size_t> district_order_;
};

}  // namespace hustings
