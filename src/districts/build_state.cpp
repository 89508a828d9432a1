#include "districts/build_state.hpp"

#include "districts/affinities.hpp"
#include "districts/swing.hpp"

namespace hustings {

namespace {

FixedBuildState make_fixed_state(const ElectionSnapshot& snapshot, const AllocationRule& rule,
                                 const FixedBuildState::Settings& settings) {
  const ElectionDefinition& definition = snapshot.definition;
  FixedBuildState state{settings, snapshot.amended_definition, {{.candidates = CandidateTable(definition)}}};
  DistrictModel& model = state.model;
  model.preferences = {.flows = {definition, settings.flows, rule},
                       .errors = settings.flows,
                       .district_flow_offsets = std::vector<double>(definition.districts.size()),
                       .party_flow_offsets = std::vector<double>(definition.parties.size())};
  model.declared.resize(definition.districts.size());
  model.tactics.resize(model.candidates.records.size());
  model.similarity = compute_similarity_scores(model.candidates, settings.has_demographics);
  state.last = make_notional_result(definition, model.preferences.flows);
  state.baseline = compute_baseline(model.candidates, state.last, model.similarity, settings.newcomers);
  model.stages = {{Stage::previous_result, state.baseline.last}};
  model.shares = state.baseline.standing;
  model.record_stage(Stage::candidacies);
  state.features = compute_fixed_features({model.candidates, state.baseline, model.similarity});
  state.previous_flows = count_previous_flows(definition, state.last, model.preferences.flows);
  return state;
}

}  // namespace

ModelBuildState make_build_state(const ElectionSnapshot& snapshot, const VoteDistribution& vote,
                                 const DistrictParameters& parameters, const FlowParameters& flows,
                                 const AllocationRule& rule, const ModelOptions& options,
                                 std::shared_ptr<const FixedBuildState> reusable) {
  const FixedBuildState::Settings settings{parameters.newcomers, flows,
                                           options.has_component(Component::demographics)};
  if (!reusable || reusable->settings != settings)
    reusable = std::make_shared<const FixedBuildState>(make_fixed_state(snapshot, rule, settings));
  ModelBuildState state{snapshot, vote, parameters, options, reusable, reusable->model};
  state.model.affinities = estimate_affinities(state.model.candidates, vote);
  return state;
}

void rake_areas(ModelBuildState& state) {
  const CandidateTable& table = state.model.candidates;
  for (std::size_t area = 0; area < table.areas.size(); ++area)
    rake_shares(table, table.areas[area], state.regional.areas[area], state.model.shares);
}

std::vector<CandidateFeatures> compute_effect_features(const ModelBuildState& state) {
  std::vector<CandidateFeatures> features = compute_features(state.get_feature_inputs());
  add_alternative_features(state.get_feature_inputs(), state.model.affinities, features);
  if (state.snapshot.definition.system.has_two_party_preferred() &&
      state.options.has_component(Component::pendulum)) {
    for (CandidateFeatures& own : features) own.swing_shape_weight = 1 - state.parameters.pendulum;
  }
  return features;
}

}  // namespace hustings
