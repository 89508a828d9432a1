#pragma once

#include "districts/district_model.hpp"
#include "districts/features.hpp"
#include "districts/previous_flows.hpp"
#include "districts/regions.hpp"

namespace hustings {

/// What a model takes from earlier results and the candidates. It depends on no poll, so the forecasts of
/// different days can share it.
struct FixedBuildState {
  /// Its inputs, other than the definition and the rule.
  struct Settings {
    NewcomerParameters newcomers;
    FlowParameters flows;
    bool has_demographics = false;
    bool operator==(const Settings&) const = default;
  };

  Settings settings;
  std::shared_ptr<const ElectionDefinition> amended_definition;  ///< as in ElectionSnapshot
  DistrictModel model;  ///< the previous result, carried over to the candidates who stand
  ElectionResult last;  ///< from make_notional_result
  Baseline baseline;
  std::vector<CandidateFeatures> features;  ///< from compute_fixed_features
  PreviousFlows previous_flows;
};

/// A model part-way built, with its inputs.
struct ModelBuildState {
  ElectionSnapshot snapshot;
  VoteDistribution vote;
  DistrictParameters parameters;
  ModelOptions options;
  std::shared_ptr<const FixedBuildState> fixed;
  DistrictModel model;
  /// For fitting: by area, the true shares, which replace the estimates.
  std::vector<Shares> observed_areas;
  RegionalVote regional;

  [[nodiscard]] FeatureInputs get_feature_inputs() const {
    return {
        {model.candidates, fixed->baseline, model.similarity}, snapshot, vote, model.shares, fixed->features};
  }
};

/// The previous result, carried over to the candidates who stand. Districts are counted by `rule`. `reusable`
/// is null, or was made for an equal definition and rule; it is used if its settings are equal too.
ModelBuildState make_build_state(const ElectionSnapshot& snapshot, const VoteDistribution& vote,
                                 const DistrictParameters& parameters, const FlowParameters& flows,
                                 const AllocationRule& rule, const ModelOptions& options,
                                 std::shared_ptr<const FixedBuildState> reusable = nullptr);

/// Restores each area's totals.
void rake_areas(ModelBuildState& state);

/// The features of the current shares, with the alternative predictions.
std::vector<CandidateFeatures> compute_effect_features(const ModelBuildState& state);

}  // namespace hustings
