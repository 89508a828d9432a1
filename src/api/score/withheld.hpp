#pragma once

// Reads the scores that are stored in place of a rival or odds that state no licence.

#include "io/format/withheld_scores.hpp"
#include "messages/score_odds.hpp"
#include "score/scorecard/league.hpp"

namespace hustings {

/// Empty if `setup` has a scenario. `as_of` is the resolved as-of date.
std::optional<ForecastSignature> make_forecast_signature(const msg::Setup& setup, Date as_of);

/// The probabilities of outperforming the rival are kept only if they were computed for `signature`.
WithheldRival read_withheld_rival(const std::string& text, const ElectionDefinition& definition,
                                  const std::optional<ForecastSignature>& signature);

/// The parts of the reply that do not depend on phi. Empty if no odds were stored.
std::optional<msg::OddsReply> read_withheld_odds(const std::string& text,
                                                 const ElectionDefinition& definition);

}  // namespace hustings
