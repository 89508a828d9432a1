#pragma once

#include "shares/evidence.hpp"
#include "shares/root_moments.hpp"

namespace hustings {

/// By candidate: the variance to add to its residual where its district's evidence is far outside the
/// forecast.
///
/// A local upset moves several candidates at once. Their independent residuals make that too unlikely, and so
/// would attribute it to the shared errors. The variance is that which a multivariate t adds, divided by
/// `observation_count`, since other districts then show whether the surprise is general.
CandidateVector compute_upset_variances(const ShareDistribution& distribution, const RootMoments& moments,
                                        const Evidence& evidence, std::size_t observation_count);

}  // namespace hustings
