#pragma once

// Lengths are CSS pixels, measured from the top left of the app.

#include <array>

namespace hustings::ui {

struct Point {
  float x = 0;
  float y = 0;
  friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
  friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
  friend Point operator*(Point a, float factor) { return {a.x * factor, a.y * factor}; }
  [[nodiscard]] float length_squared() const { return x * x + y * y; }
};

struct Box {
  float x = 0;
  float y = 0;
  float width = 0;
  float height = 0;

  [[nodiscard]] float right() const { return x + width; }
  [[nodiscard]] float bottom() const { return y + height; }
  [[nodiscard]] Point centre() const { return {x + width / 2, y + height / 2}; }
  [[nodiscard]] bool contains(Point at) const {
    return at.x >= x && at.x < right() && at.y >= y && at.y < bottom();
  }
  [[nodiscard]] bool overlaps(const Box& other) const {
    return x < other.right() && other.x < right() && y < other.bottom() && other.y < bottom();
  }
  [[nodiscard]] Box inset(float left, float top, float right, float bottom) const {
    return {x + left, y + top, width - left - right, height - top - bottom};
  }
  [[nodiscard]] Box inset(float dx, float dy) const { return inset(dx, dy, dx, dy); }
};

/// The apothem of a regular hexagon with circumradius 1.
inline constexpr float kHexagonApothem = 0.8660254F;

/// Returns the vertices of a pointy-top hexagon, clockwise from the top.
inline std::array<Point, 6> make_hexagon(Point centre, float radius) {
  const float across = kHexagonApothem * radius;
  const auto [x, y] = centre;
  return {{{x, y - radius},
           {x + across, y - radius / 2},
           {x + across, y + radius / 2},
           {x, y + radius},
           {x - across, y + radius / 2},
           {x - across, y - radius / 2}}};
}

}  // namespace hustings::ui
