#pragma once

#include <string>

#include "ui/draw/surface.hpp"

namespace hustings::ui {

/// The surface that writes an SVG document.
class Svg final : public Surface {
 public:
  using Surface::Surface;

  /// Returns the SVG document whose view box is `area`, filled with `background`.
  [[nodiscard]] std::string to_document(const Box& area, Colour background, std::string_view title) const;

  void fill_rounded_rect(const Box& box, Colour colour, float radius) override;
  void stroke_rect(const Box& box, Stroke stroke, float radius) override;
  void fill_circle(Point centre, float radius, Colour colour) override;
  void stroke_circle(Point centre, float radius, Stroke stroke) override;
  void draw_line(Point from, Point to, Stroke stroke) override;
  void draw_polyline(std::span<const Point> points, Stroke stroke) override;
  void stroke_polygon(std::span<const Point> points, Stroke stroke) override;
  void fill_polygon(std::span<const Point> points, Colour colour) override;
  void draw_shape(const Shape& shape, Transform placement, Colour colour, Stroke edge) override;
  void fill_band(std::span<const Point> upper, std::span<const Point> lower, Colour colour) override;
  void draw_text(Point at, std::string_view text, const TextStyle& style) override;
  void push_clip(const Box& box) override;
  void pop_clip() override;

 private:
  void append_element(std::string_view name, const std::string& geometry, Colour fill, Stroke stroke = {});

  std::string body_;
  int clips_ = 0;
};

}  // namespace hustings::ui
