#pragma once

// The DOM mirror of the canvas. Each widget records a node as it draws, web/app/mirror.ts positions an
// element over it, and input on that element returns as an Event.

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/fields.hpp"
#include "ui/draw/geometry.hpp"

namespace hustings::ui {

/// Identifies a widget across frames.
using Key = std::uint32_t;

struct Attribute {
  std::string_view name;
  std::string_view value;  ///< the attribute is omitted if empty
};

struct Node {
  std::string_view tag;  ///< an HTML element's name
  Box box;
  std::string_view text;
  std::initializer_list<Attribute> attributes;
  std::string_view value;                ///< of a field, slider or select
  std::span<const std::string> options;  ///< of a select
  float font_size = 0;
  float line_height = 0;
};

enum class Action { press, change, submit, key, zoom };
constexpr std::string_view enum_names(Action) { return "press, change, submit, key, zoom"; }

struct Event {
  Key key = 0;
  Action action = Action::press;
  std::string text;  ///< the new value, or the name of the key pressed
  float x = 0;       ///< position of a press or a zoom
  float y = 0;
  float dx = 0;  ///< translation of a zoom
  float dy = 0;
  float scale = 1;
  HUSTINGS_FIELDS(key, action, text, x, y, dx, dy, scale)
};

/// One frame's nodes as JSON, parents first.
class DomMirror {
 public:
  void clear();
  void add_node(Key key, const Node& node);
  /// Starts a parent node. Its children are the nodes added until close_node(), which supplies its box.
  void open_node(Key key, const Node& node);
  void close_node(const Box& box);
  [[nodiscard]] std::string to_json() const;

 private:
  void write_node_start(Key key, const Node& node);
  void write_node_end(const Box& box);

  std::string text_;
};

}  // namespace hustings::ui
