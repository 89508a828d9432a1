#pragma once

// The answers to the forecasting requests.

#include "api/session.hpp"
#include "messages/fit.hpp"
#include "messages/government.hpp"
#include "messages/polls.hpp"
#include "messages/seat.hpp"

namespace hustings {

msg::ForecastReply answer_forecast(Session& session, const msg::ForecastRequest& request);
msg::HistoryReply answer_history(Session& session, const msg::HistoryRequest& request);
msg::SeatReply answer_seat(Session& session, const msg::SeatRequest& request);
msg::PathReply answer_path(Session& session, const msg::PathRequest& request);
msg::CoalitionReply answer_coalition(Session& session, const msg::CoalitionRequest& request);
msg::NightReply answer_night(Session& session, const msg::NightRequest& request);
msg::PollsReply answer_polls(Session& session, const msg::PollsRequest& request);
msg::PollReply answer_poll(Session& session, const msg::PollRequest& request);
msg::FitReply answer_fit(Session& session, const msg::FitRequest& request);

}  // namespace hustings
