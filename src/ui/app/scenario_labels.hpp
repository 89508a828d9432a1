#pragma once

#include "messages/election.hpp"
#include "messages/scenario.hpp"

namespace hustings::ui {

/// Replaces each name of a seat, party or region in `scenario` with its id, by which the controls find their
/// settings. A label that is unknown or ambiguous is left for the engine to match or reject.
void convert_labels_to_ids(const msg::ElectionInfo& election, msg::Scenario& scenario);

/// Whether two labels are equal but for the case of ASCII letters.
bool are_equal_ignoring_case(std::string_view first, std::string_view second);

}  // namespace hustings::ui
