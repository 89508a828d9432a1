#pragma once

#include "shares/candidate_table.hpp"
#include "stats/linear.hpp"

namespace hustings {

enum class SwingForm {
  root,          ///< the same change in the square root of the share everywhere
  transition,    ///< falling parties lose in proportion; each seat's lost votes go to the rising ones there
  uniform,       ///< the same change in share everywhere
  proportional,  ///< the same multiple everywhere
};

/// Moves the shares in some districts until they total `target`, which is by group. `affinities` is from
/// estimate_affinities, and directs the transition form; if it is empty, all pairs are alike.
void apply_swing(const CandidateTable& table, const DistrictList& districts, const Shares& target,
                 SwingForm form, CandidateVector& shares, const Matrix& affinities = {});

/// Adds `shifts` to the roots of `shares`, keeping a share of zero at zero, and rescales each district to 1.
void shift_roots(const CandidateTable& table, const CandidateVector& shifts, CandidateVector& shares);

/// Multiplies each group's shares by one number, until the seats total `target` or come as near as they can.
void rake_shares(const CandidateTable& table, const DistrictList& districts, const Shares& target,
                 CandidateVector& shares);

/// Half the sum of the groups' absolute changes: the least part of the voters who must have switched.
double compute_churn(const Shares& before, const Shares& after);

}  // namespace hustings
