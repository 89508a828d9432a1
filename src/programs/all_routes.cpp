// The requests of the whole engine.

#include "handle_request.hpp"

namespace hustings {

std::string handle_request(Session& session, std::string_view request) {
  return dispatch_request(session, request);
}

}  // namespace hustings
