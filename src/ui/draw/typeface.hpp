#pragma once

// The typeface: measuring, kerning and wrapping. Every surface sets text from these measurements.

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace hustings::ui {

enum class Face { text, bold, display };
inline constexpr std::array<std::string_view, 3> kFaceNames = {"text", "bold", "display"};

struct Font {
  float size = 13;  ///< em size in pixels
  Face face = Face::text;
  bool tabular = false;  ///< digits of equal width, for columns of figures
};

inline constexpr Font kBodyFont{16};
inline constexpr Font kControlFont{14};
inline constexpr Font kControlBoldFont{14, Face::bold};
inline constexpr Font kLabelFont{13};
inline constexpr Font kLabelBoldFont{13, Face::bold};
inline constexpr Font kTabularFont{13, Face::text, true};
inline constexpr Font kSmallFont{12};

/// A code point and its x offset.
struct Glyph {
  char32_t code = 0;
  float x = 0;
};

/// Platform font callbacks for glyphs that the faces lack. If null, such glyphs are drawn as "?".
struct FallbackFontProvider {
  /// Returns the advance width in ems.
  float (*advance)(bool bold, int code) = nullptr;
  /// Fills `coverage`, row by row, with the character as drawn from the pen at (x, y).
  void (*paint)(bool bold, int code, float em, int x, int y, int width, int height,
                std::uint8_t* coverage) = nullptr;
};

/// Font metrics, in the format that scripts/assets.ts writes.
class Typeface {
 public:
  FallbackFontProvider fallback_font;

  void load_metrics(Face face, std::span<const std::int16_t> metrics);

  [[nodiscard]] float measure_width(std::string_view text, Font font) const;
  /// Replaces `glyphs` with the text's, and returns its width.
  float layout_glyphs(std::string_view text, Font font, std::vector<Glyph>& glyphs) const;
  /// Lines no wider than `width`, broken at spaces where possible. They are views into `text`.
  [[nodiscard]] std::vector<std::string_view> wrap_text(std::string_view text, Font font, float width) const;
  /// Returns `text`, truncated with an ellipsis if it is wider than `width`.
  [[nodiscard]] std::string truncate_text(std::string_view text, Font font, float width) const;

 private:
  struct Metrics {
    mutable std::vector<std::int16_t> advances;  ///< by code point; 0 until a fallback advance is cached
    std::vector<std::int16_t> kerning;           ///< between each pair of printable ASCII characters
    std::array<char32_t, 10> tabular_digits{};
  };

  /// Calls visit(code, x, end of the character in the text, pen after it) until that returns false.
  template <class Visit>
  float visit_glyphs(std::string_view text, Font font, Visit visit) const;
  [[nodiscard]] std::int16_t get_fallback_advance(Face face, char32_t code) const;
  /// Returns the byte length of the longest prefix of `text` that fits `width`.
  [[nodiscard]] std::size_t count_fitting_bytes(std::string_view text, Font font, float width) const;

  std::array<Metrics, kFaceNames.size()> faces_;
};

/// Inter's cap height, in ems.
inline constexpr float kCapHeight = 0.727F;

}  // namespace hustings::ui
