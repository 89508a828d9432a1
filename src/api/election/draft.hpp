#pragma once

#include "api/session.hpp"
#include "messages/import.hpp"

namespace hustings {

msg::DraftReply answer_draft(Session& session, const msg::DraftRequest& request);
/// Every problem, how each table was read, and a verdict.
std::string report_draft(const Session& session, const msg::DraftRequest& request,
                         const msg::DraftReply& reply);

}  // namespace hustings
