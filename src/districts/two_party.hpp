#pragma once

// The stages that apply only where results report a two-party-preferred vote.

#include "districts/build_state.hpp"

namespace hustings {

/// By party: the part of its vote expected to reach the first bloc, over all districts.
std::vector<double> compute_national_flows(const DistrictModel& model);

/// Sets the flow offsets that the last count and the two-party polls imply.
void set_flow_offsets(ModelBuildState& state);

/// By district: the two-party vote under uniform swing, less the count of the expected shares.
PartialShares compute_pendulum_gaps(const ModelBuildState& state);

/// Closes the part DistrictParameters::pendulum of each gap, by moving votes between the blocs' leaders.
void apply_pendulum(ModelBuildState& state);

/// Widens the flow errors of each district whose expected final pair was rare at the last election.
void widen_rare_pair_flows(ModelBuildState& state);

}  // namespace hustings
