#pragma once

// The wording of one district's forecast.

#include <string>

#include "districts/stage.hpp"
#include "election/election.hpp"

namespace hustings {

/// The label of a waterfall step.
std::string get_stage_label(Stage stage);

enum class DistrictStatus { upcoming, hindcast, pinned, declared };

/// `probability` is that of a win by `favourite`.
std::string format_district_headline(const ElectionDefinition& definition, DistrictIndex district,
                                     std::optional<PartyIndex> holder, PartyIndex favourite,
                                     double probability, DistrictStatus status);

}  // namespace hustings
