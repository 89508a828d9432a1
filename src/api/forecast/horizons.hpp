#pragma once

#include "api/session.hpp"
#include "messages/horizons.hpp"

namespace hustings {

msg::HorizonsReply answer_horizons(Session& session, const msg::HorizonsRequest& request);

}  // namespace hustings
