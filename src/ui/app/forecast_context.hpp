#pragma once

#include "ui/views/views.hpp"

namespace hustings::ui {

/// Sets `ui.context`, and draws the election, date, model and scenario above the view or embedded figure.
void draw_forecast_context(App& app, Ui& ui, const View& view);

}  // namespace hustings::ui
