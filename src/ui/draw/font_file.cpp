#include "ui/draw/font_file.hpp"

#include <cmath>

#define STBTT_STATIC
#define STB_TRUETYPE_IMPLEMENTATION
#include <imstb_truetype.h>

namespace hustings::ui {

PreparedFont prepare_font(std::span<const std::byte> true_type) {
  constexpr float kMetricUnitsPerEm = 2048;
  constexpr int kLastCodePoint = 0xffff;
  PreparedFont font{{true_type.begin(), true_type.end()}};
  stbtt_fontinfo info;
  if (stbtt_InitFont(&info, reinterpret_cast<const unsigned char*>(font.true_type.data()), 0) == 0) return {};
  const float scale = stbtt_ScaleForMappingEmToPixels(&info, kMetricUnitsPerEm);
  const auto append_length = [&](int font_units) {
    font.metrics.push_back(static_cast<std::int16_t>(std::lround(static_cast<float>(font_units) * scale)));
  };

  for (int digit = '0'; digit <= '9'; ++digit) font.metrics.push_back(static_cast<std::int16_t>(digit));
  for (int first = ' '; first <= '~'; ++first) {
    for (int second = ' '; second <= '~'; ++second)
      append_length(stbtt_GetCodepointKernAdvance(&info, first, second));
  }
  for (int code = ' '; code <= kLastCodePoint; ++code) {
    const int glyph = stbtt_FindGlyphIndex(&info, code);
    if (glyph == 0) continue;
    int advance = 0;
    stbtt_GetGlyphHMetrics(&info, glyph, &advance, nullptr);
    font.metrics.push_back(static_cast<std::int16_t>(code));
    append_length(advance);
  }

  // The ascent is the big-endian 16-bit field at offset 4 of the "hhea" table, and the descent follows it.
  const long ascent = std::lround(kEmsPerSize * kMetricUnitsPerEm / scale);
  const std::span<std::byte> fields =
      std::span(font.true_type).subspan(static_cast<std::size_t>(info.hhea) + 4, 4);
  fields[0] = static_cast<std::byte>(ascent >> 8);
  fields[1] = static_cast<std::byte>(ascent);
  fields[2] = fields[3] = std::byte{0};
  return font;
}

}  // namespace hustings::ui
