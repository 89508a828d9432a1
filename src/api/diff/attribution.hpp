#pragma once

#include "api/session.hpp"
#include "messages/diff.hpp"

namespace hustings {

/// Sets `reply.new_polls` and `reply.causes`, given its dates and `parties`. The causes are sequential: time
/// first, then each new poll in date order, then other evidence. Every step uses the same random draws, and
/// the causes add up to each party's change.
void attribute_changes(Session& session, const msg::DiffRequest& request, msg::DiffReply& reply);

}  // namespace hustings
