#pragma once

// The wording of the national polls and of the vote model.

#include <optional>
#include <string>
#include <vector>

#include "election/election.hpp"
#include "i18n/noun.hpp"
#include "messages/polls.hpp"
#include "vote/surprise.hpp"

namespace hustings {

/// Returns the parties that national polls count as `party`, under their joint name: that of the bloc which
/// consists of them, or else a list. Its id is empty if it is neither a party nor a bloc.
Bloc make_polled_bloc(const ElectionDefinition& definition, PartyIndex party);

/// `current` is empty without polls.
std::string format_polls_finding(const ElectionDefinition& definition, const NationalPollSeries& series,
                                 const std::optional<CurrentVoteEstimate>& current);

/// `is_party_chosen` is false if the surprise is for the party that the poll is furthest off on.
std::string format_surprise_finding(const std::string& pollster, const Noun& party,
                                    const PollSurprise& surprise, bool is_party_chosen);
std::vector<msg::SurpriseStep> describe_surprise_steps(const PollSurprise& surprise);

std::string format_long_range_title(Date election_day);
/// `now` and `later` are the expected national votes by PartyIndex, for elections `day_count` days apart.
std::string format_long_range_reason(const ElectionDefinition& definition, int day_count, const Shares& now,
                                     const Shares& later);

}  // namespace hustings
