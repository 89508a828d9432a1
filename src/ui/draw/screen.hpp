#pragma once

#include <array>
#include <memory>

#include "ui/draw/surface.hpp"

struct ImDrawList;
struct ImFont;
struct ImGuiContext;

namespace hustings::ui {

/// The surface that writes a Dear ImGui draw list, in device pixels. It owns the ImGui context. DOM elements
/// replace ImGui's windows and navigation, so it bypasses ImGui::NewFrame() and the linker drops that code.
class Screen final : public Surface {
 public:
  explicit Screen(const Typeface& font_metrics);
  ~Screen() override;

  void add_font(Face face, std::span<const std::byte> true_type);
  /// Starts a frame that covers `window` of the page, at `ratio` device pixels per CSS pixel.
  void begin_frame(const Box& window, float ratio);
  /// Writes the frame to ImGui::GetDrawData().
  void end_frame();
  /// While hidden, nothing is drawn.
  void set_hidden(bool hidden) { hidden_ = hidden; }
  [[nodiscard]] bool is_visible(const Box& box) const { return !hidden_ && box.overlaps(window_); }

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
  [[nodiscard]] Point to_device(Point at) const;
  [[nodiscard]] Box snap_to_pixels(const Box& box) const;
  void append_path(std::span<const Point> points, Transform placement = {});
  void stroke_path(Stroke stroke, bool closed);
  void draw_cached_disc(Point centre, int quarters, Colour colour);
  void draw_dashes(std::span<const Point> points, Stroke stroke);

  ImGuiContext* context_;
  std::unique_ptr<ImDrawList> list_;
  std::array<int, 33> discs_{};  ///< font atlas ids by radius in quarter pixels; 0 if not yet cached
  std::array<ImFont*, kFaceNames.size()> fonts_{};
  std::vector<Glyph> glyphs_;
  Box window_;
  float ratio_ = 1;
  bool hidden_ = false;
};

}  // namespace hustings::ui
