#pragma once

#include "api/session.hpp"
#include "messages/election.hpp"

namespace hustings {

/// Reads a live results table. A seat whose rows contradict each other is held back.
msg::DeclaredReply answer_declared(Session& session, const msg::DeclaredRequest& request);

}  // namespace hustings
