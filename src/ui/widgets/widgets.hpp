#pragma once

// Text and controls. A control returns true in the frame in which it was changed or pressed.

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ui/widgets/ui.hpp"

namespace hustings::ui {

/// Draws a small line of text above the headline.
void draw_kicker(Ui& ui, std::string_view text);
/// Draws the view's only h1.
void draw_headline(Ui& ui, std::string_view text);
/// Draws the large paragraph below the headline.
void draw_standfirst(Ui& ui, std::string_view text);
/// Draws a section heading below a rule.
void draw_heading(Ui& ui, std::string_view text);
void draw_subheading(Ui& ui, std::string_view text);
/// Draws a heading in the style of a figure's title.
void draw_figure_title(Ui& ui, std::string_view text);
/// In paragraphs, notes, standfirsts and figure subtitles, glossary markup gives a term a tooltip.
void draw_paragraph(Ui& ui, std::string_view text);
void draw_note(Ui& ui, std::string_view text);

struct ParagraphStyle {
  Font font = kBodyFont;
  Colour colour;
  float leading = 1.5F;  ///< in ems
  float gap = kGap;
  std::string_view tag = "p";
  std::string_view role;
  bool terms = false;  ///< the text may contain glossary markup
};
void draw_wrapped_text(Ui& ui, std::string_view text, const ParagraphStyle& style);

enum class Severity { plain, warning, error };
/// Draws a message in a tinted box, as an ARIA live region.
void draw_notice(Ui& ui, std::string_view text, Severity severity = Severity::plain);
/// Reserves `height` for a pending reply, to avoid a layout shift.
void draw_placeholder(Ui& ui, float height);
/// Draws one line of text that is laid out as a control.
void draw_label(Ui& ui, std::string_view text, Colour swatch = {});

struct Statistic {
  std::string value;
  std::string label;
  Colour colour;
};
/// Draws large values in a row, each above its label.
void draw_statistics(Ui& ui, std::span<const Statistic> items);

enum class Emphasis { normal, primary, quiet };
struct ButtonOptions {
  Emphasis emphasis = Emphasis::normal;
  bool enabled = true;
  std::string_view id;               ///< a stable key for a button whose label changes
  std::string_view accessible_name;  ///< a fuller name for screen readers, such as "Remove the pin on Ayr"
  std::optional<bool> expanded;
};
bool draw_button(Ui& ui, std::string_view label, const ButtonOptions& options = {});
/// Draws an expand/collapse button. Returns whether it is expanded.
bool draw_disclosure(Ui& ui, std::string_view label);
bool draw_toggle(Ui& ui, std::string_view label, bool& on);
/// Draws a toggle button with a colour swatch.
bool draw_chip(Ui& ui, std::string_view label, bool& on, Colour colour = {});

using Options = std::vector<std::string>;
/// Draws a segmented control, or a select if the options do not fit.
bool draw_segments(Ui& ui, std::string_view label, const Options& options, int& chosen);
/// Draws a tab bar, or a select if the options do not fit.
bool draw_tabs(Ui& ui, std::string_view label, const Options& options, int& chosen);
/// Draws a native select. If `chosen` is negative, only `label` is shown.
bool draw_select(Ui& ui, std::string_view label, const Options& options, int& chosen);
float measure_select_width(const Ui& ui, std::string_view label, std::string_view value);

struct SliderOptions {
  double low = 0;
  double high = 1;
  double step = 0.01;
  std::string text;  ///< the formatted value, also used as aria-valuetext
  Colour colour;
  std::optional<double> mark;   ///< position of a tick, such as the initial value
  std::string accessible_text;  ///< replaces `text` as aria-valuetext
};
bool draw_slider(Ui& ui, std::string_view label, double& value, const SliderOptions& options);

struct FieldOptions {
  std::string_view placeholder;
  std::string_view kind = "text";  ///< or search, date (the text is YYYY-MM-DD) or decimal
  float width = 0;                 ///< 0 for the column's
  int lines = 1;                   ///< above 1, the field is a textarea
  bool read_only = false;
  bool inline_label = false;  ///< draws the label to the left rather than above
  bool hides_label = false;   ///< the label is only the accessible name
};
struct FieldEdit {
  bool changed = false;
  bool submitted = false;  ///< by Enter
  explicit operator bool() const { return changed; }
};
FieldEdit draw_text_field(Ui& ui, std::string_view label, std::string& text,
                          const FieldOptions& options = {});

}  // namespace hustings::ui
