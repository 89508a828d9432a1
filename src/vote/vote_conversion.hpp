#pragma once

#include "election/election.hpp"
#include "stats/linear.hpp"
#include "stats/shares.hpp"

namespace hustings {

/// Converts support, which polls measure among all voters, to votes, which a party can receive only where it
/// stands. The conversion is such that unchanged support leaves unchanged every district that has the same
/// parties.
class VoteConversion {
 public:
  /// A party is taken to have had supporters where it newly stands. With `is_polled`, a major party also had
  /// them wherever else it did not stand, since polls include those.
  VoteConversion(const ElectionSnapshot& snapshot, bool is_polled);

  /// By polling group: its share of the votes in `regions`, over its share of their support.
  [[nodiscard]] std::vector<double> compute_multipliers(std::span<const RegionIndex> regions) const;

  /// By polling group: its share of the support in the polled regions at the last election.
  [[nodiscard]] Shares compute_national_support() const;
  /// compute_multipliers for the polled regions.
  [[nodiscard]] std::vector<double> compute_national_multipliers() const {
    return compute_multipliers(polled_regions_);
  }
  /// Districts by polling groups, each district weighted as by list_vote_weights.
  [[nodiscard]] const Matrix& get_last_votes() const { return last_votes_; }

 private:
  /// One region's totals, by polling group.
  struct RegionTotals {
    Shares support;
    Shares votes;
    std::vector<double> candidate_counts;
    double district_count = 0;  ///< of those with a last result
  };

  Matrix last_votes_;
  std::vector<RegionTotals> regions_;
  std::vector<RegionIndex> polled_regions_;
  std::vector<std::optional<RegionIndex>> home_regions_;
  std::vector<bool> is_small_;  ///< by polling group: whether it is small, and some poll names it
};

}  // namespace hustings
