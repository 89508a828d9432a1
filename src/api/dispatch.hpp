#pragma once

#include <string>
#include <string_view>

namespace hustings {

class Session;

/// Answers one JSON request (messages/common.hpp). A failure is returned as {"code", "error"}.
std::string dispatch_request(Session& session, std::string_view request);

}  // namespace hustings
