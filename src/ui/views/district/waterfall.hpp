#pragma once

#include "messages/seat.hpp"
#include "ui/app/app.hpp"

namespace hustings::ui {

/// Returns the party's name, or the candidate's name if the party's kind is independent or other.
std::string get_candidate_label(const App& app, const msg::CandidateForecast& candidate);
/// As get_candidate_label(), for use in a sentence.
Noun get_candidate_noun(const App& app, const msg::CandidateForecast& candidate);

/// Draws the waterfall chart from a candidate's previous share to the expected share.
void draw_waterfall(App& app, Ui& ui, const msg::SeatReply& seat);

}  // namespace hustings::ui
