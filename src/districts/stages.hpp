#pragma once

// The one list of stages, which forecasting, fitting and ablation all run.

#include "districts/build_state.hpp"

namespace hustings {

/// The steps of the model, in order.
enum class BuildStep {
  national_swing,
  region,
  flow_offsets,
  pendulum,
  effects,
  errors,
  seat_estimates,
  district_polls,
  external_forecasts,
  national_errors,
};

/// Runs the steps from `first` to `last` inclusive, except those that `state.options` switches off.
void run_build_steps(ModelBuildState& state, BuildStep first, BuildStep last);

/// Runs every step on a state from make_build_state.
DistrictModel build_district_model(ModelBuildState state);

/// Moves a built model to the national vote `target`, which is by group. The result is as if the polls had
/// given it.
void retarget_national_vote(DistrictModel& model, const Shares& target);

// The steps that have files of their own.

/// Adds the residuals and the shared factors below the national vote.
void add_local_errors(ModelBuildState& state);
void add_national_errors(ModelBuildState& state);
void apply_district_polls(ModelBuildState& state);
/// Moves the districts towards the rivals' forecasts.
void add_external_forecasts(DistrictModel& model, const ElectionSnapshot& snapshot);

}  // namespace hustings
