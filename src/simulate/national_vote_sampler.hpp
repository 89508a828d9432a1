#pragma once

#include "shares/share_distribution.hpp"
#include "simulate/input_combination.hpp"

namespace hustings {

/// Each party's national share in a simulation, without summing the districts' votes: the roots of the
/// national shares are linear in the inputs, to first order. The residuals, which mostly cancel, are ignored.
class NationalVoteSampler {
 public:
  explicit NationalVoteSampler(const ShareDistribution& distribution);

  /// The error in each root that compute_votes needs.
  [[nodiscard]] const std::vector<InputCombination>& get_root_errors() const { return root_errors_; }
  [[nodiscard]] double get_mean_vote(PartyIndex party) const { return mean_votes_[party]; }
  /// Turns a row of values for each of get_root_errors, which it overwrites, into a row of shares for each
  /// party.
  void compute_votes(Grid<float>& errors, Grid<float>& votes) const;

 private:
  /// A whole that is divided between consecutive roots.
  struct Partition {
    std::size_t first_root = 0;
    std::vector<float> centres;
    std::vector<std::optional<PartyIndex>> parties;  ///< by root: the row of votes that it sets
    std::optional<PartyIndex> group;                 ///< the row that holds the whole, unless that is `total`
    float total = 1;
  };

  void add_partition(const SharedFactors& factors, Partition partition, Shares shares, Matrix gradients);

  std::vector<InputCombination> root_errors_;
  std::vector<Partition> partitions_;
  Shares mean_votes_;
  Shares constant_votes_;  ///< by party: what its row holds before any partition sets it
};

}  // namespace hustings
