#pragma once

#include <map>
#include <string>
#include <string_view>

#include "messages/scenario.hpp"

namespace hustings::ui {

inline constexpr int kLinkVersion = 1;

enum class ColourScheme { automatic, light, dark };

/// The state that is encoded in a link.
struct AppState {
  std::string election;  ///< empty for the site's default
  std::string view;      ///< empty for the first view
  std::string seat;
  std::string embed;  ///< a view or a chart to show alone, or "view" for the current one
  ColourScheme shade = ColourScheme::automatic;
  bool colour_blind = false;
  /// The date, model and scenario. App::get_setup() adds its election and threads.
  msg::Setup setup;
  /// View-specific link parameters, such as a map's mode.
  std::map<std::string, std::string> options;
  HUSTINGS_FIELDS(election, view, seat, embed, shade, colour_blind, setup, options)
};

/// Encodes `state` as URL search parameters, without the leading "#".
std::string to_fragment(const AppState& state);
/// Throws InputError if `fragment` is malformed or its version exceeds kLinkVersion.
AppState from_fragment(std::string_view fragment);

}  // namespace hustings::ui
