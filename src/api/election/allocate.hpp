#pragma once

#include "api/session.hpp"
#include "messages/allocation.hpp"

namespace hustings {

msg::AllocateReply answer_allocate(Session& session, const msg::AllocateRequest& request);
std::string report_allocate(const Session& session, const msg::AllocateRequest& request,
                            const msg::AllocateReply& reply);

}  // namespace hustings
