#pragma once

#include <string_view>

#include "base/error.hpp"

namespace hustings {

/// The `code` of an error response. Clients branch on it, and only display the `error` text.
enum class ErrorCode {
  invalid_input,
  unsupported_request,  ///< this engine has no route for the request; the full engine may have one
  out_of_memory,
  internal,  ///< a defect in Hustings
};
constexpr std::string_view enum_names(ErrorCode) {
  return "invalid_input, unsupported_request, out_of_memory, internal";
}

/// Reported as ErrorCode::unsupported_request.
struct UnsupportedRequestError : InputError {
  using InputError::InputError;
};

}  // namespace hustings
