#pragma once

#include "i18n/locale.hpp"
#include "messages/common.hpp"

namespace hustings::msg {

/// Sets the language of all later replies' text for readers. Their numbers and keys do not change.
struct UseLocaleRequest {
  static constexpr std::string_view kOp = "use-locale";
  using Reply = EmptyReply;
  Locale locale;
  HUSTINGS_FIELDS(locale)
};

}  // namespace hustings::msg
