#pragma once

#include "districts/district_model.hpp"
#include "model/parameters.hpp"

namespace hustings {

/// The vote model with the switched-off parts removed.
VoteDistribution model_vote(const ElectionSnapshot& known, const Parameters& parameters,
                            const ModelOptions& options);

/// As model_vote, except that with two ballots the national vote is the list vote.
VoteDistribution model_deciding_vote(const ElectionSnapshot& known, const Parameters& parameters,
                                     const ModelOptions& options);

/// Each seat's expected vote and errors: the full model, or Basic. `earlier` is null, or a model of an
/// equal definition, whose work is reused where it does not depend on the day.
DistrictModel model_districts(const ElectionSnapshot& known, const VoteDistribution& vote,
                              const Parameters& parameters, const ModelOptions& options = {},
                              const DistrictModel* earlier = nullptr);

}  // namespace hustings
