#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "ui/draw/geometry.hpp"
#include "ui/draw/theme.hpp"
#include "ui/draw/typeface.hpp"

namespace hustings::ui {

struct Stroke {
  Colour colour;
  float width = 1;
  float dash = 0;  ///< the length of each dash and gap; 0 for a solid line
};

enum class Align { left, centre, right };

struct TextStyle {
  Colour colour;
  Font font = kLabelFont;
  Align align = Align::left;
  Colour halo;  ///< colour of an outline around the glyphs
};

/// A simple polygon, triangulated once so that it can be drawn at any scale.
struct Shape {
  explicit Shape(std::vector<Point> ring);
  [[nodiscard]] bool contains(Point at) const;

  std::vector<Point> points;
  std::vector<unsigned> triangles;
  Box bounds;
};

/// Maps shape coordinates to page coordinates.
struct Transform {
  float scale = 1;
  Point offset;
  Point operator()(Point at) const { return at * scale + offset; }
};

/// A drawing target: the screen or an SVG document.
class Surface {
 public:
  explicit Surface(const Typeface& font_metrics) : typeface(font_metrics) {}
  Surface(const Surface&) = delete;
  Surface& operator=(const Surface&) = delete;
  virtual ~Surface() = default;

  void fill_rect(const Box& box, Colour colour) { fill_rounded_rect(box, colour, 0); }
  virtual void fill_rounded_rect(const Box& box, Colour colour, float radius) = 0;
  virtual void stroke_rect(const Box& box, Stroke stroke, float radius) = 0;
  virtual void fill_circle(Point centre, float radius, Colour colour) = 0;
  virtual void stroke_circle(Point centre, float radius, Stroke stroke) = 0;
  /// Vertical and horizontal lines are snapped to whole pixels.
  virtual void draw_line(Point from, Point to, Stroke stroke) = 0;
  virtual void draw_polyline(std::span<const Point> points, Stroke stroke) = 0;
  /// Strokes a closed polyline.
  virtual void stroke_polygon(std::span<const Point> points, Stroke stroke) = 0;
  /// `points` must be convex and clockwise.
  virtual void fill_polygon(std::span<const Point> points, Colour colour) = 0;
  virtual void draw_shape(const Shape& shape, Transform placement, Colour colour, Stroke edge) = 0;
  /// Fills the area between two polylines with equal point counts.
  virtual void fill_band(std::span<const Point> upper, std::span<const Point> lower, Colour colour) = 0;
  /// Draws one line of text with its cap height centred on `at.y`.
  virtual void draw_text(Point at, std::string_view text, const TextStyle& style) = 0;
  /// Clips drawing to `box` until the matching pop_clip().
  virtual void push_clip(const Box& box) = 0;
  virtual void pop_clip() = 0;

  const Typeface& typeface;
};

}  // namespace hustings::ui
