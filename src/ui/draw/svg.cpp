#include "ui/draw/svg.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/text.hpp"

namespace hustings::ui {
namespace {

std::string format_svg_number(float value) {
  std::string text = format_fixed(std::isfinite(value) ? value : 0, 2);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text;
}

std::string format_svg_attribute(std::string_view name, std::string_view value) {
  return concat(' ', name, "=\"", value, '"');
}
std::string format_svg_attribute(std::string_view name, float value) {
  return format_svg_attribute(name, format_svg_number(value));
}

std::string escape_xml(std::string_view text) {
  std::string safe;
  for (const char letter : text) {
    if (letter == '&' || letter == '<' || letter == '>') {
      safe += letter == '&' ? "&amp;" : letter == '<' ? "&lt;" : "&gt;";
    } else {
      safe += static_cast<unsigned char>(letter) < ' ' ? ' ' : letter;
    }
  }
  return safe;
}

std::string format_svg_paint(std::string_view name, Colour colour) {
  if (!colour.is_visible()) return format_svg_attribute(name, "none");
  const std::string opacity =
      format_svg_attribute(concat(name, "-opacity"), static_cast<float>(colour.alpha) / 255);
  return format_svg_attribute(name, colour.to_hex()) + (colour.alpha < 255 ? opacity : "");
}

std::string format_svg_geometry(const Box& box, float radius = 0) {
  return format_svg_attribute("x", std::min(box.x, box.right())) +
         format_svg_attribute("y", std::min(box.y, box.bottom())) +
         format_svg_attribute("width", std::abs(box.width)) +
         format_svg_attribute("height", std::abs(box.height)) +
         (radius > 0 ? format_svg_attribute("rx", radius) : "");
}

std::string format_svg_geometry(Point centre, float radius) {
  return format_svg_attribute("cx", centre.x) + format_svg_attribute("cy", centre.y) +
         format_svg_attribute("r", radius);
}

std::string format_svg_geometry(std::span<const Point> points, Transform placement = {}) {
  std::string list;
  for (const Point point : points)
    list += concat(format_svg_number(placement(point).x), ',', format_svg_number(placement(point).y), ' ');
  return format_svg_attribute("points", list);
}

}  // namespace

std::string Svg::to_document(const Box& area, Colour background, std::string_view title) const {
  const std::string view = concat(format_svg_number(area.x), ' ', format_svg_number(area.y), ' ',
                                  format_svg_number(area.width), ' ', format_svg_number(area.height));
  return concat(R"(<svg xmlns="http://www.w3.org/2000/svg" role="img" stroke-linejoin="round")",
                R"( font-family="Inter, Helvetica, Arial, sans-serif")",
                format_svg_attribute("width", area.width), format_svg_attribute("height", area.height),
                format_svg_attribute("viewBox", view), ">\n<title>", escape_xml(title), "</title>\n<rect",
                format_svg_geometry(area), format_svg_paint("fill", background), "/>\n", body_, "</svg>\n");
}

void Svg::append_element(std::string_view name, const std::string& geometry, Colour fill, Stroke stroke) {
  body_ += concat('<', name, geometry, format_svg_paint("fill", fill));
  if (stroke.colour.is_visible())
    body_ += format_svg_paint("stroke", stroke.colour) + format_svg_attribute("stroke-width", stroke.width);
  if (stroke.dash > 0) body_ += format_svg_attribute("stroke-dasharray", stroke.dash);
  body_ += "/>\n";
}

void Svg::fill_rounded_rect(const Box& box, Colour colour, float radius) {
  append_element("rect", format_svg_geometry(box, radius), colour);
}

void Svg::stroke_rect(const Box& box, Stroke stroke, float radius) {
  append_element("rect", format_svg_geometry(box.inset(stroke.width / 2, stroke.width / 2), radius), {},
                 stroke);
}

void Svg::fill_circle(Point centre, float radius, Colour colour) {
  append_element("circle", format_svg_geometry(centre, radius), colour);
}
void Svg::stroke_circle(Point centre, float radius, Stroke stroke) {
  append_element("circle", format_svg_geometry(centre, radius), {}, stroke);
}
void Svg::draw_line(Point from, Point to, Stroke stroke) { draw_polyline(std::array{from, to}, stroke); }
void Svg::draw_polyline(std::span<const Point> points, Stroke stroke) {
  append_element("polyline", format_svg_geometry(points), {}, stroke);
}
void Svg::stroke_polygon(std::span<const Point> points, Stroke stroke) {
  append_element("polygon", format_svg_geometry(points), {}, stroke);
}
void Svg::fill_polygon(std::span<const Point> points, Colour colour) {
  append_element("polygon", format_svg_geometry(points), colour);
}

void Svg::draw_shape(const Shape& shape, Transform placement, Colour colour, Stroke edge) {
  append_element("polygon", format_svg_geometry(shape.points, placement), colour, edge);
}

void Svg::fill_band(std::span<const Point> upper, std::span<const Point> lower, Colour colour) {
  std::vector<Point> points(upper.begin(), upper.end());
  for (std::size_t i = lower.size(); i > 0; --i) points.push_back(lower[i - 1]);
  fill_polygon(points, colour);
}

void Svg::draw_text(Point at, std::string_view text, const TextStyle& style) {
  body_ += concat("<text", format_svg_attribute("x", at.x),
                  format_svg_attribute("y", at.y + style.font.size * kCapHeight / 2),
                  format_svg_attribute("font-size", style.font.size), format_svg_paint("fill", style.colour));
  if (style.font.face != Face::text)
    body_ += format_svg_attribute("font-weight", style.font.face == Face::bold ? "600" : "700");
  if (style.align != Align::left)
    body_ += format_svg_attribute("text-anchor", style.align == Align::centre ? "middle" : "end");
  if (style.halo.is_visible())
    body_ += format_svg_paint("stroke", style.halo) + R"( stroke-width="3.5" paint-order="stroke")";
  body_ += concat('>', escape_xml(text), "</text>\n");
}

void Svg::push_clip(const Box& box) {
  ++clips_;
  body_ += concat("<clipPath id=\"clip", clips_, "\"><rect", format_svg_geometry(box),
                  "/></clipPath>\n<g clip-path=\"url(#clip", clips_, ")\">\n");
}

void Svg::pop_clip() { body_ += "</g>\n"; }

}  // namespace hustings::ui
