#pragma once

// Every figure of the scorecard of betting odds. report/scorecard.hpp adds its wording.

#include "messages/score_odds.hpp"
#include "score/scorecard/scoring_context.hpp"

namespace hustings {

/// `bettor` selects the value bets; if it is null, the odds' own probabilities do.
msg::OddsReply compute_odds_scorecard(const ScoringContext& context, const Odds& odds,
                                      const msg::OddsRequest& request, const ScoredForecast* bettor);

/// Completes the stored scores of withheld odds, using the point of their curve that is nearest to phi.
msg::OddsReply complete_withheld_odds(msg::OddsReply reply, const msg::OddsRequest& request);

}  // namespace hustings
