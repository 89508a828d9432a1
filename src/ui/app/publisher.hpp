#pragma once

// The parts of the page that belong to its publisher: the house style's theme, logo and credits.

#include "ui/app/app.hpp"

namespace hustings::ui {

/// The default theme, in the house style's colours if it has any.
Theme make_house_theme(const App& app, bool dark);

/// Draws the house style's logo at `left_centre`, at most `max_width` wide, and returns its width.
float draw_house_logo(Ui& ui, const Branding& branding, Point left_centre, float height, float max_width);

/// Draws the byline and links, and in an embed the logo and name. Draws nothing if there are none.
void draw_publisher_line(App& app, Ui& ui);

/// Draws a button that saves the open election's site as a .zip, if the page can make one.
void draw_site_download_button(App& app, Ui& ui);

}  // namespace hustings::ui
