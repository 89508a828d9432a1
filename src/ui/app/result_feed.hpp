#pragma once

// Polls the results file that the link's "results" key names, and keeps App::live_results up to date.

#include <span>
#include <string>
#include <vector>

#include "ui/app/app.hpp"

namespace hustings::ui {

inline constexpr int kFeedIntervalSeconds = 20;

/// Returns the path of the results file, or an empty string if there is none.
std::string get_feed_path(const App& app);
/// Handles the feed's responses and schedules its next request. Call it in every layout pass.
void update_result_feed(App& app, Ui& ui);
/// Reads the file in the next layout pass.
void refresh_result_feed(App& app);
/// Draws the live indicator, the time of the last read and any problem. Draws nothing without a feed.
void draw_feed_status(App& app, Ui& ui);
/// Returns the engine's messages about the last version of the file, for whoever maintains it.
std::span<const std::string> get_feed_diagnostics(App& app);

}  // namespace hustings::ui
