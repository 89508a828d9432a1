#pragma once

#include "districts/baseline.hpp"
#include "districts/stage.hpp"
#include "shares/share_distribution.hpp"
#include "vote/vote.hpp"

namespace hustings {

struct ModelBuildState;

/// The expected shares after one stage of the model.
struct StageShares {
  Stage stage;
  CandidateVector shares;
};

/// A ShareDistribution with the record of how it was built, which explanations and what-ifs need.
struct DistrictModel : ShareDistribution {
  std::vector<StageShares> stages;  ///< from the previous result's shares to `shares`
  CandidateVector tactics;          ///< the part of each root that is tactical voting
  Matrix affinities;                ///< from estimate_affinities
  /// What build_district_model began with, so that retarget_national_vote can run its steps again.
  std::shared_ptr<const ModelBuildState> initial_state;
  CandidateVector built_shares;  ///< what those steps gave, before any what-if

  Matrix similarity;  ///< from compute_similarity_scores

  /// Records the current shares, if they differ from the last stage's.
  void record_stage(Stage stage) {
    if (stages.empty() || stages.back().shares != shares) stages.push_back({stage, shares});
  }
};

}  // namespace hustings
