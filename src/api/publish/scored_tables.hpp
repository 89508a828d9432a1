#pragma once

#include "api/session.hpp"
#include "messages/scored_tables.hpp"

namespace hustings {

msg::ClassifyScoredReply answer_classify_scored(Session& session, const msg::ClassifyScoredRequest& request);

}  // namespace hustings
