#include "ui/draw/typeface.hpp"

#include <imgui_internal.h>

#include <algorithm>

namespace hustings::ui {
namespace {

constexpr float kUnitsPerEm = 2048;
constexpr char32_t kFirstKerned = ' ';
constexpr char32_t kKernedCharacterCount = 95;
constexpr char32_t kMinus = U'−';

static_assert(IM_UNICODE_CODEPOINT_MAX == 0xffff,
              "advances are kept for every code point that ImGui decodes");

bool is_digit_code_point(char32_t code) { return code >= '0' && code <= '9'; }

/// Whether a line may break between `before` and `rest`. A number stays with the word after it, "in 100" is
/// kept whole in any language, a listed count stays with its name ("Red 15, "), and a paragraph does not end
/// with a short word alone.
bool is_break_allowed(std::string_view before, std::string_view rest) {
  std::string_view last_word = before.substr(before.find_last_of(" (") + 1);
  if (last_word.size() <= 3 && last_word.ends_with('.')) last_word.remove_suffix(1);  // an ordinal day
  const bool follows_number =
      !last_word.empty() && last_word.size() <= 3 && std::ranges::all_of(last_word, is_digit_code_point);
  const std::size_t word_length = std::min(rest.find(' '), rest.size());
  const bool precedes_hundred =
      rest.starts_with("100") || (word_length <= 4 && rest.substr(word_length).starts_with(" 100"));
  const bool precedes_listed_count = word_length > 1 && word_length <= 4 &&
                                     is_digit_code_point(rest.front()) && rest[word_length - 1] == ',';
  return rest.size() > 4 && !follows_number && !precedes_hundred && !precedes_listed_count &&
         !rest.starts_with("·");
}

}  // namespace

void Typeface::load_metrics(Face face, std::span<const std::int16_t> metrics) {
  Metrics& target = faces_.at(static_cast<std::size_t>(face));
  const auto consume_bytes = [&](std::size_t count) {
    const auto taken = metrics.first(count);
    metrics = metrics.subspan(count);
    return taken;
  };
  for (char32_t& digit : target.tabular_digits) digit = static_cast<std::uint16_t>(consume_bytes(1)[0]);
  const auto kerning = consume_bytes(std::size_t{kKernedCharacterCount} * kKernedCharacterCount);
  target.kerning.assign(kerning.begin(), kerning.end());
  target.advances.assign(std::size_t{1} << 16, 0);
  while (!metrics.empty()) {
    const auto pair = consume_bytes(2);
    target.advances[static_cast<std::uint16_t>(pair[0])] = pair[1];
  }
}

std::int16_t Typeface::get_fallback_advance(Face face, char32_t code) const {
  if (fallback_font.advance == nullptr) return faces_[static_cast<std::size_t>(face)].advances['?'];
  const float ems = fallback_font.advance(face != Face::text, static_cast<int>(code));
  return static_cast<std::int16_t>(std::clamp(kUnitsPerEm * ems, 1.0F, 4 * kUnitsPerEm));
}

template <class Visit>
float Typeface::visit_glyphs(std::string_view text, Font font, Visit visit) const {
  const Metrics& face = faces_[static_cast<std::size_t>(font.face)];
  const float scale = font.size / kUnitsPerEm;
  float pen = 0;
  char32_t previous = 0;
  for (std::size_t at = 0; at < text.size();) {
    unsigned code = static_cast<unsigned char>(text[at]);
    at += code < 0x80 ? 1 : std::max(1, ImTextCharFromUtf8(&code, &text[at], text.data() + text.size()));
    const bool starts_word = previous == 0 || previous == ' ' || previous == '(';
    if (code == '-' && starts_word && at < text.size() && is_digit_code_point(text[at])) code = kMinus;
    if (code == '\'') code = starts_word ? U'‘' : U'’';
    if (code == '"') code = starts_word ? U'“' : U'”';
    if (code < ' ') code = ' ';
    if (font.tabular && is_digit_code_point(code)) code = face.tabular_digits[code - '0'];
    if (previous - kFirstKerned < kKernedCharacterCount && code - kFirstKerned < kKernedCharacterCount) {
      pen += scale * face.kerning[(previous - kFirstKerned) * kKernedCharacterCount + code - kFirstKerned];
    }
    const float x = pen;
    if (face.advances[code] == 0) face.advances[code] = get_fallback_advance(font.face, code);
    pen += scale * face.advances[code];
    if (!visit(code, x, at, pen)) break;
    previous = code;
  }
  return pen;
}

float Typeface::measure_width(std::string_view text, Font font) const {
  return visit_glyphs(text, font, [](char32_t, float, std::size_t, float) { return true; });
}

float Typeface::layout_glyphs(std::string_view text, Font font, std::vector<Glyph>& glyphs) const {
  glyphs.clear();
  return visit_glyphs(text, font, [&](char32_t code, float x, std::size_t, float) {
    if (code != ' ') glyphs.push_back({code, x});
    return true;
  });
}

std::size_t Typeface::count_fitting_bytes(std::string_view text, Font font, float width) const {
  constexpr float kSlack = 0.01F;
  std::size_t length = 0;
  visit_glyphs(text, font, [&](char32_t, float, std::size_t end, float pen) {
    if (pen > width + kSlack && length > 0) return false;
    length = end;
    return true;
  });
  return length;
}

std::vector<std::string_view> Typeface::wrap_text(std::string_view text, Font font, float width) const {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    const std::string_view paragraph = text.substr(0, text.find('\n'));
    std::size_t length = count_fitting_bytes(paragraph, font, width);
    if (length < paragraph.size()) {
      std::size_t space = paragraph.rfind(' ', length);
      for (std::size_t earlier = space; earlier != std::string_view::npos && earlier > length / 2;
           earlier = paragraph.rfind(' ', earlier - 1)) {
        if (!is_break_allowed(paragraph.substr(0, earlier), paragraph.substr(earlier + 1))) continue;
        space = earlier;
        break;
      }
      // A list of labels breaks between two of them.
      constexpr std::string_view kSeparator = " · ";
      const std::size_t separator = paragraph.substr(0, length + 1).rfind(kSeparator);
      if (separator != std::string_view::npos && separator > length / 2)
        space = separator + kSeparator.size() - 1;
      if (space != std::string_view::npos && space > 0) length = space;
    }
    lines.push_back(text.substr(0, length));
    text.remove_prefix(length);
    if (text.starts_with(' ') || text.starts_with('\n')) text.remove_prefix(1);
  }
  return lines;
}

std::string Typeface::truncate_text(std::string_view text, Font font, float width) const {
  if (count_fitting_bytes(text, font, width) == text.size()) return std::string(text);
  std::string_view kept =
      text.substr(0, count_fitting_bytes(text, font, width - this->measure_width("…", font)));
  while (kept.ends_with(' ')) kept.remove_suffix(1);
  return std::string(kept) + "…";
}

}  // namespace hustings::ui
