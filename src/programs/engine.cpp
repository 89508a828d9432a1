// The engine as a WebAssembly module: one function, from a JSON request to a JSON response.

#include <string>

#include "api/session.hpp"
#include "handle_request.hpp"

/// The response is valid until the next call.
extern "C" const char* hustings_call(const char* request) {
  static hustings::Session session;
  static std::string response;
  response = hustings::handle_request(session, request);
  return response.c_str();
}
