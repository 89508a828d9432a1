#pragma once

#include "api/dispatch.hpp"

namespace hustings {

/// Answers a request by the routes that this engine was linked with: all_routes.cpp or lean_routes.cpp.
std::string handle_request(Session& session, std::string_view request);

}  // namespace hustings
