#pragma once

#include <string>

#include "api/session.hpp"
#include "messages/diff.hpp"

namespace hustings {

msg::DiffReply answer_diff(Session& session, const msg::DiffRequest& request);
std::string report_diff(const Session& session, const msg::DiffRequest& request, const msg::DiffReply& reply);

}  // namespace hustings
