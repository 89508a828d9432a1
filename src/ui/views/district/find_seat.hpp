#pragma once

// Finding a reader's own seat: by postcode or place, or by the device's location.

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "ui/app/app.hpp"

namespace hustings::ui {

struct PlaceMatch {
  std::string label;
  std::size_t district = 0;
};

/// The matches for `query` in the site's look-up table. Empty if it has none, or while it is being read.
std::vector<PlaceMatch> find_places(App& app, Ui& ui, const std::string& query);

/// Draws a button if the election's outlines can locate a point. Returns the seat once it is found.
std::optional<std::size_t> draw_location_button(App& app, Ui& ui);

}  // namespace hustings::ui
