#pragma once

#include "api/session.hpp"
#include "messages/locale.hpp"

namespace hustings {

inline msg::EmptyReply answer_use_locale(Session& session, const msg::UseLocaleRequest& request) {
  session.locale = request.locale;
  return {};
}

}  // namespace hustings
