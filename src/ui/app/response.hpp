#pragma once

#include <span>
#include <string>
#include <string_view>

#include "ui/widgets/ui.hpp"

namespace hustings::ui {

/// The current state of a request. Its pointers are valid until the frame ends.
template <class Reply>
struct Response {
  const Reply* value = nullptr;  ///< the last successful reply, which may be to an earlier request
  std::string_view error;        ///< set if the latest request failed
  std::span<const std::string> warnings;
  bool pending = false;    ///< a request or a refinement is outstanding
  bool is_new = false;     ///< this is the first read since the response arrived
  bool can_retry = false;  ///< `error` is a failed download

  explicit operator bool() const { return value != nullptr; }
  const Reply* operator->() const { return value; }
  const Reply& operator*() const { return *value; }
};

/// Draws `error`, even in an embed of another figure, or a placeholder of `height` if there is no value.
void draw_request_status(Ui& ui, std::string_view error, bool has_value, float height,
                         bool can_retry = false);

/// Calls draw_request_status() and returns whether `response` has a value.
template <class Reply>
bool check_response(Ui& ui, const Response<Reply>& response, float height = 240) {
  draw_request_status(ui, response.error, response.value != nullptr, height, response.can_retry);
  return response.value != nullptr;
}

}  // namespace hustings::ui
