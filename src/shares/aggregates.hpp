#pragma once

// The errors of turnout-weighted shares over many districts, to first order in the factors.

#include "shares/share_distribution.hpp"

namespace hustings {

/// Parties by factors: the derivative of each party's, or polling group's, share of the vote in `districts`.
/// With `only_row`, the other rows are zero.
Matrix compute_aggregate_gradients(const ShareDistribution& distribution, const DistrictList& districts,
                                   PartyIndex CandidateRecord::* key = &CandidateRecord::group,
                                   std::optional<PartyIndex> only_row = {});

/// For shares of a subset of the vote: rescales `shares` to add up to 1, and converts each row of `gradients`
/// from the derivative of the share to that of the rescaled share's square root. Shares must be positive.
void convert_to_relative_roots(Shares& shares, Matrix& gradients);

/// Completes a distribution whose shares and local errors are final.
///
/// It adds a factor for each of `groups`, on which that group's candidates in the polled regions load by
/// `pattern`, or by 1 if that is empty. These factors cancel the national effect of the existing ones, and
/// give the roots of the national shares `covariance`, as in NationalVoteDistribution. A group in
/// `exempt_groups` gets no factor, and keeps the national error that its local errors imply.
///
/// It also adds the national errors in preference flows, and calls derive_parent_districts.
void add_national_factors(ShareDistribution& distribution, std::span<const PartyIndex> groups,
                          const Matrix& covariance, double degrees_of_freedom,
                          const CandidateVector& pattern = {},
                          std::span<const PartyIndex> exempt_groups = {});

struct AggregateShare {
  PartyIndex group;
  std::optional<RegionIndex> region;  ///< empty for the polled regions together
};

/// Removes the shared error from each of these shares, by adding a factor that cancels it.
void fix_aggregate_shares(ShareDistribution& distribution, std::span<const AggregateShare> fixed_shares);

/// Sets each parent district's expected shares and errors to those of the sum of its children, unless its
/// shares are exact.
void derive_parent_districts(ShareDistribution& distribution);

}  // namespace hustings
