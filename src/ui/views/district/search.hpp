#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "ui/app/app.hpp"

namespace hustings::ui {

/// Returns the indices of the districts whose name or id contains every word of `query`, best match first.
std::vector<std::size_t> find_districts(const msg::ElectionInfo& election, std::string_view query);

/// Draws a search field and its matches. Returns the index of the selected district.
std::optional<std::size_t> draw_district_search(App& app, Ui& ui, std::string_view label);

}  // namespace hustings::ui
