#include "districts/stages.hpp"

#include "districts/effects.hpp"
#include "districts/errors.hpp"
#include "districts/external_inputs.hpp"
#include "districts/seat_estimates.hpp"
#include "districts/swing.hpp"
#include "districts/ticket_splitting.hpp"
#include "districts/two_party.hpp"

namespace hustings {
namespace {

void apply_national_swing(ModelBuildState& state) {
  const CandidateTable& table = state.model.candidates;
  apply_swing(table, table.polled, compute_national_target(table, state.vote), SwingForm::root,
              state.model.shares);
}

/// The standard deviation of a mainland region's error, after the swing so far.
double compute_mainland_deviation(const ModelBuildState& state) {
  const CandidateTable& table = state.model.candidates;
  if (table.areas[0].empty()) return 0;
  CandidateFeatures features = state.fixed->features[table.offsets[table.areas[0].front()]];
  features.churn = features.area_churn = compute_expected_churn(state.get_feature_inputs(), table.areas[0]);
  return compute_error_deviation(ErrorKind::region, features,
                                 get_coefficients(get_error_terms(), state.parameters.errors));
}

/// Weighs the regional polls against the national swing, and then swings each area from the baseline again.
void apply_regional_swing(ModelBuildState& state) {
  const CandidateTable& table = state.model.candidates;
  CandidateVector& shares = state.model.shares;
  state.regional =
      estimate_regional_vote(table, shares, state.vote, state.parameters, compute_mainland_deviation(state),
                             state.options.has_component(Component::regional_polls));
  if (!state.observed_areas.empty()) state.regional.areas = state.observed_areas;
  shares = state.fixed->baseline.standing;
  for (std::size_t area = 0; area < table.areas.size(); ++area)
    apply_swing(table, table.areas[area], state.regional.areas[area], SwingForm::root, shares);
  CandidateVector shifts(shares.size());
  for (const DistrictIndex district : table.areas[0]) {
    for (const std::size_t c : table.get_candidate_indices(district)) {
      // An angle's change becomes a root's on multiplying by the cosine.
      if (table.is_partisan(c))
        shifts[c] =
            state.regional.shift[table.get_region(c)][table.records[c].group] * std::sqrt(1 - shares[c]);
    }
  }
  shift_roots(table, shifts, shares);
  rake_areas(state);
}

/// Raking moves every district. In those whose `shifts` are all zero, this adds that move to the last
/// recorded stage, so that the next one shows no change there.
void merge_unshifted_districts(const CandidateVector& shifts, DistrictModel& model) {
  const CandidateTable& table = model.candidates;
  for (std::size_t district = 0; district < table.get_district_count(); ++district) {
    const auto own_shifts = table.slice_district(district, shifts);
    if (compute_dot_product(own_shifts, own_shifts) == 0)
      std::ranges::copy(table.slice_district(district, model.shares),
                        table.slice_district(district, model.stages.back().shares).begin());
  }
}

/// Applies the effects of each Stage together, so that the record shows them apart.
void apply_effects(ModelBuildState& state) {
  const std::span<const Effect> effects = get_effects();
  const std::vector<double> coefficients = get_coefficients(get_effect_terms(), state.parameters.effects);
  const std::vector<CandidateFeatures> features = compute_effect_features(state);
  CandidateVector shifts(state.model.shares.size());
  for (std::size_t t = 0; t < effects.size(); ++t) {
    if (state.options.has_component(effects[t].component)) {
      for (std::size_t c = 0; c < shifts.size(); ++c)
        shifts[c] += coefficients[t] * effects[t].compute_value(features[c]);
    }
    const bool ends_stage = t + 1 == effects.size() || effects[t + 1].stage != effects[t].stage;
    if (!ends_stage || compute_dot_product(shifts, shifts) == 0) continue;
    if (effects[t].stage == Stage::tactical_voting) state.model.tactics = shifts;
    shift_roots(state.model.candidates, shifts, state.model.shares);
    rake_areas(state);
    if (effects[t].stage == Stage::byelection) merge_unshifted_districts(shifts, state.model);
    state.model.record_stage(effects[t].stage);
    std::ranges::fill(shifts, 0);
  }
}

void apply_blend(ModelBuildState& state) {
  if (!state.options.blend) return;
  ElectionSnapshot snapshot = state.snapshot;
  snapshot.external_forecasts = select_blended_forecasts(state.snapshot, state.options);
  add_external_forecasts(state.model, snapshot);
}

struct StepDefinition {
  BuildStep step;
  void (*run)(ModelBuildState&);
  std::optional<Stage> stage;          ///< under which its change of the shares is recorded
  std::optional<Component> component;  ///< switches it off
};

constexpr StepDefinition kBuildSteps[] = {
    {BuildStep::national_swing, apply_national_swing, Stage::national_swing, {}},
    {BuildStep::region, apply_regional_swing, Stage::region, {}},
    {BuildStep::flow_offsets, set_flow_offsets, {}, {}},
    // Before the effects, which a pull towards uniform swing would otherwise cancel.
    {BuildStep::pendulum, apply_pendulum, Stage::previous_two_party, Component::pendulum},
    {BuildStep::effects, apply_effects, {}, {}},
    {BuildStep::errors, add_local_errors, {}, {}},
    {BuildStep::errors, apply_ticket_splitting, Stage::ticket_splitting, {}},
    {BuildStep::seat_estimates, apply_seat_estimates, Stage::seat_estimates, Component::seat_estimates},
    {BuildStep::district_polls, apply_district_polls, Stage::district_polls, Component::seat_polls},
    {BuildStep::external_forecasts, apply_blend, Stage::external_forecasts, {}},
    {BuildStep::national_errors, widen_rare_pair_flows, {}, {}},
    {BuildStep::national_errors, add_national_errors, {}, {}},
};

}  // namespace

void run_build_steps(ModelBuildState& state, BuildStep first, BuildStep last) {
  for (const auto& [step, run, stage, component] : kBuildSteps) {
    if (step < first || step > last || (component && !state.options.has_component(*component))) continue;
    run(state);
    if (stage) state.model.record_stage(*stage);
  }
}

DistrictModel build_district_model(ModelBuildState state) {
  auto initial_state = std::make_shared<const ModelBuildState>(state);
  run_build_steps(state, BuildStep::national_swing, BuildStep::national_errors);
  state.model.initial_state = std::move(initial_state);
  state.model.built_shares = state.model.shares;
  return std::move(state.model);
}

}  // namespace hustings
