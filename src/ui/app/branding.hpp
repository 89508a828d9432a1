#pragma once

// A publisher's house style. web/style validates it and supplies this form.

#include <optional>
#include <string>

#include "base/fields.hpp"

namespace hustings::ui {

/// Each colour is "#rrggbb".
struct Palette {
  std::string background;
  std::string text;
  std::string accent;
  HUSTINGS_FIELDS(background, text, accent)
};

struct Branding {
  std::string name;
  std::string byline;
  std::string source;        ///< what follows "Source:" under a chart
  std::string method;        ///< the URL of a page about the method; may be empty
  std::string logo;          ///< a data URL; may be empty
  std::string logo_dark;     ///< replaces `logo` in the dark theme; may be empty
  float logo_aspect = 0;     ///< width over height
  bool is_wordmark = false;  ///< the logo stands without the name
  std::optional<Palette> light;
  std::optional<Palette> dark;
  HUSTINGS_FIELDS(name, byline, source, method, logo, logo_dark, logo_aspect, is_wordmark, light, dark)
};

}  // namespace hustings::ui
