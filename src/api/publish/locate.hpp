#pragma once

#include "api/session.hpp"
#include "messages/find_seat.hpp"

namespace hustings {

msg::LocateReply answer_locate(Session& session, const msg::LocateRequest& request);

}  // namespace hustings
