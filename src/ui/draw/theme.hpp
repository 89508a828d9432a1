#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace hustings::ui {

/// The default is transparent, which in an options struct selects the default colour.
struct Colour {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;
  std::uint8_t alpha = 0;

  /// `value` is 0xRRGGBB.
  static constexpr Colour from_rgb(std::uint32_t value) {
    return {static_cast<std::uint8_t>(value >> 16), static_cast<std::uint8_t>(value >> 8),
            static_cast<std::uint8_t>(value), 255};
  }
  /// Parses "#rrggbb" or "#rgb". Returns grey for any other `text`.
  static Colour from_hex(std::string_view text);

  [[nodiscard]] Colour with_opacity(float opacity) const;
  [[nodiscard]] std::string to_hex() const;
  [[nodiscard]] bool is_visible() const { return alpha > 0; }
  bool operator==(const Colour&) const = default;
};

/// Interpolates linearly: `from` at `part` 0 and `to` at 1.
Colour mix_colours(Colour from, Colour to, float part);
/// Returns the WCAG contrast ratio, from 1 to 21.
float compute_contrast(Colour a, Colour b);

struct Theme {
  bool dark = false;
  bool colour_blind = false;
  Colour background;  ///< the page
  Colour panel;       ///< a tint behind notices and controls
  Colour raised;      ///< fields, tooltips and the chosen segment
  Colour grid;        ///< grid lines and the rules between rows
  Colour rule;        ///< borders
  Colour faint;       ///< marks that belong to no party
  Colour muted;       ///< secondary text
  Colour foreground;
  Colour accent;  ///< rules, tabs and primary buttons
  Colour good;
  Colour bad;

  /// Darkens or lightens `colour` until its contrast with `background` is at least 4.5.
  [[nodiscard]] Colour make_legible(Colour colour) const;
  /// Returns black or white, for text on `colour`.
  [[nodiscard]] static Colour get_text_colour(Colour colour);
  /// Returns an opaque tint: `background` at `strength` 0 and `colour` at 1.
  [[nodiscard]] Colour make_tint(Colour colour, float strength) const;
  /// Adapts party colours to this theme. `own` is in descending order of priority.
  [[nodiscard]] std::vector<Colour> map_party_colours(std::span<const Colour> own) const;
};

Theme make_theme(bool dark, bool colour_blind);
/// `theme` with these colours, and its neutral colours mixed from the first two.
Theme recolour_theme(Theme theme, Colour background, Colour foreground, Colour accent);

}  // namespace hustings::ui
