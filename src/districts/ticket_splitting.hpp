#pragma once

// The gap between the two ballots of a mixed-member system.

#include "election/election.hpp"

namespace hustings {

struct ModelBuildState;
struct ShareDistribution;

/// Whether `district` stands for a region's list ballot, as appended by model/list_ballot.hpp.
inline bool is_list_ballot(const District& district) { return district.seat_count == 0; }

/// DistrictParameters::split_slope, from the national changes in those of `elections` that have two ballots.
double fit_split_slope(std::span<const Election* const> elections, double prior);

/// Reduces the residuals of each list ballot, if any, which averages over its region's districts.
void scale_list_residuals(ShareDistribution& model);

/// Sets each area's vote for district candidates from its list vote, by a regression on the election's
/// earlier results, and adds that regression's error. In square roots of shares, a party's district vote is
///   its usual district vote + slope * (its list vote - its usual list vote).
/// Also calls scale_list_residuals. Requires the local errors. Does nothing without list ballots.
void apply_ticket_splitting(ModelBuildState& state);

}  // namespace hustings
