#pragma once

// The wording of scorecards.

#include <string>

#include "election/election.hpp"
#include "messages/score_odds.hpp"

namespace hustings {

/// Sets every finding, label and verdict from the reply's figures.
void add_wording(msg::ScoreReply& reply, const ElectionDefinition& definition);
void add_wording(msg::OddsReply& reply);

/// The whole reply as plain text.
std::string format_scorecard(const msg::ScoreReply& reply);
std::string format_odds_scorecard(const msg::OddsReply& reply);

/// "79", or "79.5" where joint favourites leave a fraction.
std::string format_seat_count(double seats);

}  // namespace hustings
