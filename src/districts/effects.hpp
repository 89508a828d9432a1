#pragma once

// What moves a candidate beyond the swing: a linear model of the root of the expected share.

#include "districts/features.hpp"
#include "districts/stage.hpp"
#include "districts/terms.hpp"

namespace hustings {

struct Effect {
  Term term;
  Component component;  ///< switches it off
  Stage stage;          ///< applies it
  double (*compute_value)(const CandidateFeatures&);
};

std::span<const Effect> get_effects();
/// The `term` of each effect.
std::vector<Term> get_effect_terms();

/// Candidates by effects.
Matrix compute_effect_values(std::span<const CandidateFeatures> features);

}  // namespace hustings
