#pragma once

#include <functional>
#include <optional>
#include <string>

#include "base/function_ref.hpp"
#include "ui/widgets/table.hpp"
#include "ui/widgets/ui.hpp"

namespace hustings::ui {

/// The argument of a chart's draw callback. The callback draws both the screen and exports, and is not called
/// while the chart is outside the viewport.
struct Chart {
  Surface& surface;
  const Theme& theme;
  Box box;
  std::optional<Point> pointer;  ///< the mouse or the last tap, if it is inside the box
  bool clicked = false;          ///< at `pointer`
  bool is_touch = false;
  std::string key;                 ///< of an interactive figure: ArrowLeft, Enter and so on, if just pressed
  bool focused = false;            ///< by the keyboard
  Event zoom;                      ///< of a zoomable figure: a pinch or a drag
  std::optional<Tooltip> tooltip;  ///< set it to show a tooltip, which an interactive figure also announces

  [[nodiscard]] bool is_narrow() const { return box.width < 480; }
  [[nodiscard]] float measure_text(std::string_view text, Font font = kLabelFont) const {
    return surface.typeface.measure_width(text, font);
  }
};

inline constexpr float kCornerWidth = 96;

struct Figure {
  std::string id;            ///< unique; identifies the figure in embeds, file names and tests
  std::string title;         ///< a sentence that states the finding
  std::string subtitle;      ///< what is plotted, and its units
  std::string source;        ///< after "Source: "
  float height = 280;        ///< of the chart itself
  bool elastic = true;       ///< may be drawn shorter to fit an embed of fixed height
  bool interactive = false;  ///< focusable
  bool zoomable = false;
  bool ignores_scenario = false;  ///< exports then state that the scenario does not affect the chart
  DrawCallback controls;          ///< widgets above the chart, in a row
  std::function<Table()> data;    ///< the plotted values, for screen readers, the Data button and CSV
  DrawCallback after;             ///< widgets below the chart
  DrawCallback corner;            ///< widgets over the top right corner, kCornerWidth wide
};

/// Draws a chart with its title, source line and export menu. If `draw` is null, `spec.after` is the body.
void draw_figure(Ui& ui, const Figure& spec, FunctionRef<void(Chart&)> draw = {});

}  // namespace hustings::ui
