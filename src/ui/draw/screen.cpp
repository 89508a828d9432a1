#include "ui/draw/screen.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <cmath>

#include "ui/draw/font_file.hpp"

namespace hustings::ui {
namespace {

ImU32 to_imgui_colour(Colour colour) { return IM_COL32(colour.red, colour.green, colour.blue, colour.alpha); }
ImVec2 to_imgui_vector(Point at) { return {at.x, at.y}; }
ImVec2 get_top_left(const Box& box) { return {box.x, box.y}; }
ImVec2 get_bottom_right(const Box& box) { return {box.right(), box.bottom()}; }
Box make_circle_bounds(Point centre, float radius) {
  return {centre.x - radius, centre.y - radius, 2 * radius, 2 * radius};
}

/// ImGui's loader for the glyphs that come from the FallbackFontProvider. The source's FontNo says whether it
/// is bold.
bool load_fallback_glyph(ImFontAtlas* atlas, ImFontConfig* source, ImFontBaked* baked, void*, ImWchar code,
                         ImFontGlyph* glyph, float* advance) {
  // ImGui asks every size for a tab. Painting one would make the page create a canvas for its first frame.
  if (code == '\t') return false;
  const FallbackFontProvider& provider = *static_cast<const FallbackFontProvider*>(atlas->UserData);
  const bool bold = source->FontNo != 0;
  const float em = baked->Size / kEmsPerSize;
  (advance != nullptr ? *advance : glyph->AdvanceX) = em * provider.advance(bold, code);
  if (advance != nullptr) return true;
  // Room for accents, which may hang outside the advance.
  const Box cell{-std::ceil(0.6F * em), -std::ceil(1.15F * em), std::ceil(glyph->AdvanceX + 0.9F * em),
                 std::ceil(1.55F * em)};
  const int width = static_cast<int>(cell.width);
  const int height = static_cast<int>(cell.height);
  glyph->PackId = ImFontAtlasPackAddRect(atlas, width, height);
  if (glyph->PackId == ImFontAtlasRectId_Invalid) return false;
  std::vector<std::uint8_t> coverage(static_cast<std::size_t>(width) * height);
  provider.paint(bold, code, em, static_cast<int>(-cell.x), static_cast<int>(-cell.y), width, height,
                 coverage.data());
  glyph->Visible = true;
  glyph->X0 = cell.x;
  glyph->X1 = cell.right();
  glyph->Y0 = cell.y + std::round(baked->Ascent);
  glyph->Y1 = glyph->Y0 + cell.height;
  ImFontAtlasBakedSetFontGlyphBitmap(atlas, baked, source, glyph,
                                     ImFontAtlasPackGetRect(atlas, glyph->PackId), coverage.data(),
                                     ImTextureFormat_Alpha8, width);
  return true;
}

}  // namespace

Shape::Shape(std::vector<Point> ring) : points(std::move(ring)) {
  const auto is_same_point = [](Point a, Point b) { return (a - b).length_squared() == 0; };
  points.erase(std::ranges::unique(points, is_same_point).begin(), points.end());
  if (points.size() > 1 && is_same_point(points.front(), points.back())) points.pop_back();
  if (points.size() < 3) return;
  float area = 0;
  Point least = points.front();
  Point most = least;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Point a = points[i] - points.front();
    const Point b = points[(i + 1) % points.size()] - points.front();
    area += a.x * b.y - b.x * a.y;
    least = {std::min(least.x, points[i].x), std::min(least.y, points[i].y)};
    most = {std::max(most.x, points[i].x), std::max(most.y, points[i].y)};
  }
  bounds = {least.x, least.y, most.x - least.x, most.y - least.y};
  if (area < 0) std::ranges::reverse(points);

  ImDrawList scratch(ImGui::GetDrawListSharedData());
  scratch._ResetForNewFrame();
  scratch.Flags = ImDrawListFlags_None;
  for (const Point point : points) scratch.PathLineTo(to_imgui_vector(point));
  scratch.PathFillConcave(IM_COL32_WHITE);
  triangles.assign(scratch.IdxBuffer.begin(), scratch.IdxBuffer.end());
}

bool Shape::contains(Point at) const {
  if (!bounds.contains(at)) return false;
  bool inside = false;
  Point a = points.back();
  for (const Point b : points) {
    if ((a.y > at.y) != (b.y > at.y) && at.x < a.x + (b.x - a.x) * (at.y - a.y) / (b.y - a.y))
      inside = !inside;
    a = b;
  }
  return inside;
}

Screen::Screen(const Typeface& font_metrics) : Surface(font_metrics), context_(ImGui::CreateContext()) {
  ImGuiIO& io = context_->IO;
  io.IniFilename = nullptr;
  io.BackendFlags |= ImGuiBackendFlags_RendererHasTextures;
  io.Fonts->Flags |= ImFontAtlasFlags_NoMouseCursors | ImFontAtlasFlags_NoBakedLines;
  io.Fonts->TexMinHeight = io.Fonts->TexMinWidth = 512;
  ImDrawListSharedData& shared = context_->DrawListSharedData;
  shared.FontAtlas = io.Fonts;
  shared.InitialFlags = ImDrawListFlags_AntiAliasedLines | ImDrawListFlags_AntiAliasedFill;
  shared.SetCircleTessellationMaxError(0.15F);
  list_ = std::make_unique<ImDrawList>(&shared);
}

Screen::~Screen() {
  list_.reset();
  ImGui::DestroyContext(context_);
}

void Screen::add_font(Face face, std::span<const std::byte> true_type) {
  ImFontConfig config;
  config.OversampleH = 2;
  void* copy = IM_ALLOC(true_type.size());
  std::ranges::copy(true_type, static_cast<std::byte*>(copy));
  fonts_.at(static_cast<std::size_t>(face)) =
      ImGui::GetIO().Fonts->AddFontFromMemoryTTF(copy, static_cast<int>(true_type.size()), 16, &config);
  if (typeface.fallback_font.paint == nullptr) return;
  static const ImFontLoader kFallbackLoader = [] {
    ImFontLoader loader;
    loader.FontSrcContainsGlyph = [](ImFontAtlas*, ImFontConfig*, ImWchar) { return false; };
    loader.FontBakedLoadGlyph = load_fallback_glyph;
    return loader;
  }();
  ImFontConfig fallback_config;
  fallback_config.MergeMode = true;
  fallback_config.FontLoader = &kFallbackLoader;
  fallback_config.FontNo = face == Face::text ? 0 : 1;
  ImGui::GetIO().Fonts->UserData = const_cast<FallbackFontProvider*>(&typeface.fallback_font);
  ImGui::GetIO().Fonts->AddFont(&fallback_config);
}

void Screen::begin_frame(const Box& window, float ratio) {
  window_ = window;
  ratio_ = ratio;
  hidden_ = false;
  ImGui::SetCurrentContext(context_);
  ImGuiIO& io = context_->IO;
  io.DisplaySize = {std::round(window.width * ratio), std::round(window.height * ratio)};
  ImFontAtlasUpdateNewFrame(io.Fonts, ++context_->FrameCount, true);
  ImFontAtlasUpdateDrawListsSharedData(io.Fonts);
  list_->_ResetForNewFrame();
  list_->PushTexture(io.Fonts->TexRef);
  list_->PushClipRect({0, 0}, io.DisplaySize);
}

void Screen::end_frame() {
  ImVector<ImTextureData*>& textures = context_->PlatformIO.Textures;
  textures = context_->IO.Fonts->TexList;
  for (ImTextureData* texture : textures) texture->RefCount = 1;
  ImDrawData& data = context_->Viewports[0]->DrawDataP;
  data.Clear();
  data.Valid = true;
  data.DisplaySize = context_->IO.DisplaySize;
  data.FramebufferScale = {1, 1};
  data.Textures = &textures;
  data.AddDrawList(list_.get());
}

Point Screen::to_device(Point at) const { return {(at.x - window_.x) * ratio_, (at.y - window_.y) * ratio_}; }

Box Screen::snap_to_pixels(const Box& box) const {
  const Point a = to_device({std::min(box.x, box.right()), std::min(box.y, box.bottom())});
  const Point b = to_device({std::max(box.x, box.right()), std::max(box.y, box.bottom())});
  return {std::round(a.x), std::round(a.y), std::round(b.x) - std::round(a.x),
          std::round(b.y) - std::round(a.y)};
}

void Screen::fill_rounded_rect(const Box& box, Colour colour, float radius) {
  if (hidden_) return;
  const Box pixels = snap_to_pixels(box);
  list_->AddRectFilled(get_top_left(pixels), get_bottom_right(pixels), to_imgui_colour(colour),
                       radius * ratio_);
}

void Screen::stroke_rect(const Box& box, Stroke stroke, float radius) {
  if (!is_visible(box)) return;
  const float width = std::max(1.0F, std::round(stroke.width * ratio_));
  const Box pixels = snap_to_pixels(box).inset(width / 2, width / 2);
  list_->PathRect(get_top_left(pixels), get_bottom_right(pixels), radius * ratio_);
  list_->PathStroke(to_imgui_colour(stroke.colour), ImDrawFlags_Closed, width);
}

/// A chart may have thousands of dots, so a small one is a single quad over a disc kept in the font atlas.
void Screen::draw_cached_disc(Point centre, int quarters, Colour colour) {
  ImFontAtlas& atlas = *context_->IO.Fonts;
  const int side = quarters / 2 + 3;
  const float half = static_cast<float>(side) / 2;
  int& disc = discs_[quarters];
  ImFontAtlasRect rect;
  if (disc == 0) {
    disc = atlas.AddCustomRect(side, side, &rect);
    for (int y = 0; y < side && disc != ImFontAtlasRectId_Invalid; ++y) {
      auto* row = static_cast<ImU32*>(atlas.TexData->GetPixelsAt(rect.x, rect.y + y));
      for (int x = 0; x < side; ++x) {
        const float inside = 0.25F * quarters + 0.5F - std::hypot(x + 0.5F - half, y + 0.5F - half);
        row[x] = to_imgui_colour(Colour::from_rgb(0xffffff).with_opacity(inside));
      }
    }
  }
  if (!atlas.GetCustomRect(disc, &rect)) return;
  list_->PrimReserve(6, 4);
  list_->PrimRectUV(to_imgui_vector(centre - Point{half, half}), to_imgui_vector(centre + Point{half, half}),
                    rect.uv0, rect.uv1, to_imgui_colour(colour));
}

void Screen::fill_circle(Point centre, float radius, Colour colour) {
  if (!colour.is_visible() || !(radius > 0) || !is_visible(make_circle_bounds(centre, radius))) return;
  const float quarters = 4 * radius * ratio_ + 0.5F;
  if (quarters < static_cast<float>(discs_.size()))
    return draw_cached_disc(to_device(centre), static_cast<int>(quarters), colour);
  list_->AddCircleFilled(to_imgui_vector(to_device(centre)), radius * ratio_, to_imgui_colour(colour));
}

void Screen::stroke_circle(Point centre, float radius, Stroke stroke) {
  if (!is_visible(make_circle_bounds(centre, radius))) return;
  list_->AddCircle(to_imgui_vector(to_device(centre)), radius * ratio_ + 0.5F, to_imgui_colour(stroke.colour),
                   0, stroke.width * ratio_);
}

void Screen::draw_line(Point from, Point to, Stroke stroke) {
  if (hidden_) return;
  const std::array ends = {from, to};
  if (stroke.dash > 0 || (from.x != to.x && from.y != to.y)) return draw_polyline(ends, stroke);
  const float width = std::max(1.0F, std::round(stroke.width * ratio_));
  Box pixels = snap_to_pixels({from.x, from.y, to.x - from.x, to.y - from.y});
  (from.x == to.x ? pixels.x : pixels.y) -= std::floor(width / 2);
  (from.x == to.x ? pixels.width : pixels.height) = width;
  list_->AddRectFilled(get_top_left(pixels), get_bottom_right(pixels), to_imgui_colour(stroke.colour));
}

void Screen::append_path(std::span<const Point> points, Transform placement) {
  for (const Point point : points)
    list_->PathLineToMergeDuplicate(to_imgui_vector(to_device(placement(point))));
}

void Screen::stroke_path(Stroke stroke, bool closed) {
  const float width = stroke.width * ratio_;
  list_->PathStroke(to_imgui_colour(stroke.colour.with_opacity(width)), closed ? ImDrawFlags_Closed : 0,
                    width);
}

void Screen::draw_dashes(std::span<const Point> points, Stroke stroke) {
  constexpr float kLongest = 1e5;
  float phase = 0;  // how far into a dash and its gap
  for (std::size_t i = 1; i < points.size(); ++i) {
    const Point step = points[i] - points[i - 1];
    const float length = std::sqrt(step.length_squared());
    if (!(length > 0 && length < kLongest)) continue;
    const auto get_point_at = [&](float gone) {
      return points[i - 1] + step * (std::clamp(gone, 0.0F, length) / length);
    };
    const int count = static_cast<int>(std::ceil((length + phase) / (2 * stroke.dash)));
    for (int dash = 0; dash < count; ++dash) {
      const float from = 2 * stroke.dash * dash - phase;
      if (from + stroke.dash > 0)
        draw_line(get_point_at(from), get_point_at(from + stroke.dash), {stroke.colour, stroke.width});
    }
    phase = std::fmod(phase + length, 2 * stroke.dash);
  }
}

void Screen::draw_polyline(std::span<const Point> points, Stroke stroke) {
  if (hidden_) return;
  if (stroke.dash > 0) return draw_dashes(points, stroke);
  append_path(points);
  stroke_path(stroke, false);
}

void Screen::stroke_polygon(std::span<const Point> points, Stroke stroke) {
  if (hidden_) return;
  append_path(points);
  stroke_path(stroke, true);
}

void Screen::fill_polygon(std::span<const Point> points, Colour colour) {
  if (hidden_) return;
  append_path(points);
  list_->PathFillConvex(to_imgui_colour(colour));
}

void Screen::draw_shape(const Shape& shape, Transform placement, Colour colour, Stroke edge) {
  if (hidden_ || shape.triangles.empty()) return;
  const unsigned first = list_->_VtxCurrentIdx;
  list_->PrimReserve(static_cast<int>(shape.triangles.size()), static_cast<int>(shape.points.size()));
  for (const unsigned corner : shape.triangles) list_->PrimWriteIdx(first + corner);
  for (const Point point : shape.points) {
    list_->PrimWriteVtx(to_imgui_vector(to_device(placement(point))), list_->_Data->TexUvWhitePixel,
                        to_imgui_colour(colour));
  }
  append_path(shape.points, placement);
  stroke_path(edge, true);
}

void Screen::fill_band(std::span<const Point> upper, std::span<const Point> lower, Colour colour) {
  const std::size_t count = std::min(upper.size(), lower.size());
  if (hidden_ || count < 2) return;
  // Four vertices to a column: each edge has a solid one and, a pixel outside it, a clear one.
  const unsigned first = list_->_VtxCurrentIdx;
  list_->PrimReserve(static_cast<int>(18 * (count - 1)), static_cast<int>(4 * count));
  const ImVec2 white = list_->_Data->TexUvWhitePixel;
  for (std::size_t i = 0; i < count; ++i) {
    const Point top = to_device(upper[i]);
    const Point bottom = to_device(lower[i]);
    const Point half{0, std::clamp((bottom.y - top.y) / 2, -0.5F, 0.5F)};
    list_->PrimWriteVtx(to_imgui_vector(top - half), white, to_imgui_colour(colour.with_opacity(0)));
    list_->PrimWriteVtx(to_imgui_vector(top + half), white, to_imgui_colour(colour));
    list_->PrimWriteVtx(to_imgui_vector(bottom - half), white, to_imgui_colour(colour));
    list_->PrimWriteVtx(to_imgui_vector(bottom + half), white, to_imgui_colour(colour.with_opacity(0)));
    for (unsigned strip = 0; strip < 3 && i > 0; ++strip) {
      for (const unsigned corner : {0, 1, 5, 0, 5, 4})
        list_->PrimWriteIdx(first + 4 * (i - 1) + strip + corner);
    }
  }
}

void Screen::draw_text(Point at, std::string_view text, const TextStyle& style) {
  const float size = style.font.size;
  if (!is_visible({window_.x, at.y - size, window_.width, 2 * size})) return;
  const float width = typeface.layout_glyphs(text, style.font, glyphs_);
  const float left = at.x - width * static_cast<float>(style.align) / 2;
  ImFontBaked* baked =
      fonts_[static_cast<std::size_t>(style.font.face)]->GetFontBaked(size * ratio_ * kEmsPerSize, 1);
  const Point baseline = to_device({left, at.y + size * kCapHeight / 2});
  const Point origin{std::round(baseline.x), std::round(baseline.y) - std::round(baked->Ascent)};
  const auto paint_from = [&](Point from, Colour colour) {
    for (const Glyph& placed : glyphs_) {
      const ImFontGlyph& glyph = *baked->FindGlyph(static_cast<ImWchar>(placed.code));
      const float x = from.x + placed.x * ratio_;
      list_->PrimReserve(6, 4);
      list_->PrimRectUV({x + glyph.X0, from.y + glyph.Y0}, {x + glyph.X1, from.y + glyph.Y1},
                        {glyph.U0, glyph.V0}, {glyph.U1, glyph.V1}, to_imgui_colour(colour));
    }
  };
  if (style.halo.is_visible()) {
    for (const Point step :
         {Point{1, 1}, {-1, 1}, {1, -1}, {-1, -1}, {1.5, 0}, {-1.5, 0}, {0, 1.5}, {0, -1.5}}) {
      paint_from(origin + step * (1.2F * ratio_), style.halo);
    }
  }
  paint_from(origin, style.colour);
}

void Screen::push_clip(const Box& box) {
  const Box pixels = snap_to_pixels(box);
  list_->PushClipRect(get_top_left(pixels), get_bottom_right(pixels), true);
}

void Screen::pop_clip() { list_->PopClipRect(); }

}  // namespace hustings::ui
