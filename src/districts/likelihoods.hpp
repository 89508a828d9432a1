#pragma once

// What one election's result says about the coefficients, given its true vote in each area.

#include "districts/factor_design.hpp"
#include "districts/pooling.hpp"

namespace hustings {

/// A model's expected shares beside the result. A candidate with an observed share of zero has no result.
struct ObservedElection {
  const CandidateTable& candidates;
  std::span<const CandidateFeatures> features;  ///< with the expected shares
  const CandidateVector& observed_shares;

  [[nodiscard]] bool is_observed(std::size_t c) const {
    return observed_shares[c] > 0 && features[c].share > 0;
  }
  [[nodiscard]] double get_root(std::size_t c) const { return std::sqrt(features[c].share); }
  [[nodiscard]] double get_residual(std::size_t c) const {
    return std::sqrt(observed_shares[c]) - get_root(c);
  }
};

/// Of get_effect_terms(), by robust generalised least squares, so that a pattern which one of `factors` could
/// have made counts as one observation. `election` is the model before any effect.
TermLikelihood compute_effect_likelihood(const ObservedElection& election,
                                         std::span<const FactorDesign> factors, double degrees_of_freedom);

/// Of get_error_terms(), by restricted maximum likelihood. `election` is the model after all effects.
TermLikelihood compute_error_likelihood(const ObservedElection& election,
                                        std::span<const FactorDesign> factors, double degrees_of_freedom);

}  // namespace hustings
