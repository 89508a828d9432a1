#pragma once

// The forecasting replies as plain text.

#include <string>

#include "election/election.hpp"
#include "messages/fit.hpp"
#include "messages/government.hpp"
#include "messages/polls.hpp"
#include "messages/seat.hpp"

namespace hustings {

std::string format_report(const ElectionDefinition& definition, const msg::ForecastReply& reply);
std::string format_report(const ElectionDefinition& definition, const msg::SeatReply& reply);
std::string format_report(const ElectionDefinition& definition, const msg::PathReply& reply);
std::string format_report(const ElectionDefinition& definition, const msg::CoalitionReply& reply);
std::string format_report(const ElectionDefinition& definition, const msg::PollsReply& reply);
std::string format_report(const ElectionDefinition& definition, const msg::PollReply& reply);
std::string format_fit_report(const msg::FitReply& reply);

}  // namespace hustings
