#pragma once

// The state of one layout pass: the layout cursor, and the input events since the previous frame.

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/date.hpp"
#include "base/function_ref.hpp"
#include "ui/draw/screen.hpp"
#include "ui/widgets/mirror.hpp"

namespace hustings::ui {

inline constexpr float kTouchTargetSize = 44;  ///< minimum height of a control
inline constexpr float kGap = 12;              ///< default vertical margin after a widget

/// The viewport, pointer and events that the page supplies for each frame.
struct FrameInput {
  float width = 0;
  float window_top = 0;  ///< with `window_height`, the vertical range that the canvas covers
  float window_height = 0;
  float ratio = 1;         ///< device pixels per CSS pixel
  float fixed_height = 0;  ///< height of an iframe that cannot be resized, or 0
  double seconds = 0;      ///< monotonic time
  float pointer_x = -1;    ///< position of the mouse or the last tap; negative if there is neither
  float pointer_y = -1;
  Key focus = 0;  ///< the widget with keyboard focus
  bool prefers_dark = false;
  bool reduced_motion = false;
  bool export_figures = false;  ///< return every chart as SVG
  std::vector<Event> events;
  HUSTINGS_FIELDS(width, window_top, window_height, ratio, fixed_height, seconds, pointer_x, pointer_y, focus,
                  prefers_dark, reduced_motion, export_figures, events)
};

struct TooltipLine {
  std::string text;
  std::string value;  ///< right-aligned
  Colour swatch;
};

struct Tooltip {
  Point at;
  std::string title;
  std::vector<TooltipLine> lines;
};

/// A file for the page to download.
struct FileExport {
  std::string name;  ///< if it ends in .png, `text` is SVG for the page to rasterise
  std::string text;
};

/// Identifies the forecast in a view. Every export includes it.
struct ForecastContext {
  std::string election_id;
  std::string election_name;
  Date as_of;
  std::string basis;     ///< labels for the kind of forecast, its date and its model
  std::string scenario;  ///< sentences that describe the scenario and any results; may be empty
  bool is_what_if = false;
};

/// Side effects that widgets request. The shell performs them after the layout pass.
struct FrameRequests {
  std::vector<FileExport> exports;
  std::optional<double> wake_in;  ///< seconds until the next frame
  Key focus = 0;                  ///< the widget to focus
  Key scroll_target = 0;          ///< the widget to scroll into view
  bool needs_relayout = false;    ///< state changed after the widgets that depend on it were drawn
  bool retries_downloads = false;
};

using DrawCallback = std::function<void()>;
/// A DrawCallback that is not stored.
using DrawRef = FunctionRef<void()>;

class Ui {
 public:
  /// `widget_state` persists between frames, and holds values such as a table's page index.
  Ui(Screen& screen, DomMirror& mirror, std::map<Key, int>& widget_state, const Theme& frame_theme,
     const FrameInput& frame_input);

  Screen& surface;
  const Typeface& typeface;
  const Theme& theme;
  const FrameInput& input;
  FrameRequests requests;

  // Layout. Widgets are stacked vertically in the current column.

  [[nodiscard]] float get_left() const { return column_.x; }
  [[nodiscard]] float get_width() const { return column_.width; }
  [[nodiscard]] float get_y() const { return column_.y; }
  /// Whether the column is narrower than the phone breakpoint.
  [[nodiscard]] bool is_narrow() const { return get_width() < 520; }
  void add_space(float height);
  /// Allocates a box of the column's width, followed by a margin of `gap`.
  Box allocate_block(float height, float gap = kGap);
  /// Allocates a box beside the previous control inside draw_row(), and otherwise on a new line.
  Box allocate_control(float width, float height);
  /// Lays out the controls that `draw` adds horizontally, with wrapping.
  void draw_row(DrawRef draw);
  [[nodiscard]] bool is_in_row() const { return row_.has_value(); }
  /// Draws two columns if has_two_columns(), `first` taking `share` of the width; otherwise stacks them.
  void draw_columns(DrawRef first, DrawRef second, float share = 0.5F);
  [[nodiscard]] bool has_two_columns() const;
  /// Draws in a column that starts at `top_left` and returns its bottom y. The cursor does not move.
  float draw_at(Point top_left, float width, DrawRef draw);
  void draw_with_max_width(float max_width, DrawRef draw);
  /// Draws inside a border.
  void draw_card(DrawRef draw);

  // Keys and input. A widget's key is a hash of its scope and label, plus a counter for repeated labels.

  /// Gives the widgets that `draw` adds keys that are independent of other widgets with the same labels.
  void draw_in_scope(std::string_view name, DrawRef draw);
  Key make_key(std::string_view label);
  void record_node(Key key, const Node& node);
  /// Returns the key of the last record_node() call.
  [[nodiscard]] Key get_last_key() const { return last_key_; }
  /// Records a node whose children are the nodes that `draw` records.
  void record_group(Key key, const Node& node, DrawRef draw);
  /// Returns this frame's last event for `key` and `action`, or null.
  const Event* find_event(Key key, Action action);
  [[nodiscard]] std::optional<Point> get_pointer_in(const Box& box) const;
  int& get_widget_state(Key key) { return widget_state_[key]; }
  /// Requests a frame after `seconds`. Frames are otherwise drawn only for input and responses.
  void schedule_frame(double seconds);
  /// Scrolls the page to the next node that is recorded. Call it in one layout pass only.
  void scroll_to_next_widget() { is_scroll_pending_ = true; }
  void set_tooltip(Tooltip tooltip);
  /// Draws the tooltip above all widgets, clamped to `page_height`.
  void draw_tooltip(float page_height);

  // Embedding and export. If `embedded_id` is set, only the figure or section with that id is drawn.

  std::string embedded_id;
  float footer_height = 0;  ///< what the shell draws beneath an embedded figure
  bool found_embedded = false;
  std::string credit;  ///< the data's publishers, for an embedded or exported figure
  ForecastContext context;
  /// Draws the Embed dialog for a figure; null if the page cannot be embedded.
  std::function<void(const std::string& id, const std::string& title)> embed_dialog;
  /// Draws the dialog with the link to the current view.
  DrawCallback link_dialog;
  /// Draws a part of a view that can be embedded by its `id`.
  void draw_section(std::string_view id, DrawRef draw);
  [[nodiscard]] bool is_skipping() const { return skipping_; }
  void set_skipping(bool skipping);

 private:
  struct Row {
    float x = 0;
    float height = 0;
  };

  void end_line();

  DomMirror& mirror_;
  std::map<Key, int>& widget_state_;
  std::map<Key, int> uses_;
  Key scope_ = 0;
  Key last_key_ = 0;
  Box column_;
  std::optional<Row> row_;
  std::optional<Tooltip> tooltip_;
  bool skipping_ = false;
  bool is_scroll_pending_ = false;
};

}  // namespace hustings::ui
