#pragma once

#include "shares/evidence.hpp"

namespace hustings {

enum class UpdateScope {
  means,  ///< moves every expected share, narrows the observed districts' errors, and may widen all residuals
  everything,  ///< also narrows the factors, and learns the scales of the factors and of the residuals
};

/// Conditions the distribution on the observations, by a Laplace approximation to the posterior of its
/// inputs. Likelihoods are Student-t, so that one outlying district has a bounded influence. A winner moves
/// the factors only: setting `declared` is left to the caller.
void update_posterior(ShareDistribution& distribution, std::span<const ShareObservation> observations,
                      UpdateScope scope = UpdateScope::means);

}  // namespace hustings
