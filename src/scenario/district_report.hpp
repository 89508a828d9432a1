#pragma once

#include "scenario/count_progress.hpp"
#include "shares/evidence.hpp"

namespace hustings {

/// One district's report, in terms of its candidates.
struct DistrictReport {
  ShareObservation observation;
  double counted = 0;
  Shares counted_shares;          ///< empty without first preferences
  double pair_variance = 0;       ///< of the final pair's count, given the first preferences
  bool is_pair_complete = false;  ///< or the two-party count, if there is no pair
  bool is_tied = false;           ///< `leader` was drawn by lot, and no winner is given
  std::optional<PartyIndex> leader;
  std::optional<PartyIndex> winner;
};

/// `counted` is the fraction of its votes that are counted, and `is_selective` is from is_selective_count. A
/// tie is drawn by lot from `seed`.
DistrictReport make_district_report(const ShareDistribution& model, Declaration declaration, double counted,
                                    bool is_selective, std::uint64_t seed);

}  // namespace hustings
