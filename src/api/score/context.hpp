#pragma once

#include "api/session.hpp"
#include "score/scorecard/scoring_context.hpp"

namespace hustings {

/// For the open election that `setup` names.
ScoringContext make_scoring_context(Session& session, const msg::Setup& setup,
                                    const msg::ScoringOptions& options);
/// For an election that was made from a forecast and its results.
ScoringContext make_scoring_context(Election tables, const msg::Setup& setup,
                                    const msg::ScoringOptions& options);

}  // namespace hustings
