#pragma once

// The wording of counts in progress, and of who governs.

#include <string>

#include "election/election.hpp"
#include "messages/forecast.hpp"

namespace hustings {

/// For a district whose `count` is not declared. `probability` is that of a win by `count.party`.
std::string format_count_headline(const ElectionDefinition& definition, DistrictIndex district,
                                  const msg::SeatCount& count, double probability);

/// "3 more are being counted."
std::string format_counting_summary(const msg::Condition& condition);

/// `lead` is that of `side` in the district that completes its majority.
std::string format_path_finding(const ElectionDefinition& definition, const Bloc& side,
                                DistrictIndex district, double lead);
std::string format_no_path_finding(const ElectionDefinition& definition, const Bloc& side,
                                   int contested_seats);
std::string format_coalition_finding(const ElectionDefinition& definition, const Bloc& coalition,
                                     double probability);

}  // namespace hustings
