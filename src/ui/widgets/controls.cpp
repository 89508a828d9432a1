#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <span>
#include <utility>
#include <vector>

#include "base/text.hpp"
#include "ui/widgets/widgets.hpp"

namespace hustings::ui {
namespace {

constexpr float kControlRadius = 5;
constexpr float kControlPadding = 13;
constexpr float kSelectArrowWidth = 18;

/// Returns the visible part of a touch target.
Box get_control_face(const Box& target) { return target.inset(0, 5); }

std::string_view to_aria_boolean(bool on) { return on ? "true" : "false"; }

void draw_chevron(Surface& surface, Point at, Colour colour, bool up = false) {
  const float drop = up ? -2 : 2;
  surface.draw_polyline(std::array{at + Point{-4, -drop}, at + Point{0, drop}, at + Point{4, -drop}},
                        {colour, 1.5F});
}

void draw_control_face(Ui& ui, const Box& target, bool live = true) {
  const bool hovered = live && ui.get_pointer_in(target);
  if (hovered) ui.surface.fill_rounded_rect(get_control_face(target), ui.theme.panel, kControlRadius);
  ui.surface.stroke_rect(get_control_face(target),
                         {hovered ? ui.theme.faint
                          : live  ? ui.theme.rule
                                  : ui.theme.grid},
                         kControlRadius);
}

/// Records a toggle button. Returns whether it was pressed.
bool record_toggle_button(Ui& ui, const Box& box, std::string_view label, bool on) {
  const Key key = ui.make_key(label);
  ui.record_node(
      key,
      {.tag = "button", .box = box, .text = label, .attributes = {{"aria-pressed", to_aria_boolean(on)}}});
  return ui.find_event(key, Action::press) != nullptr;
}

float measure_options_width(const Ui& ui, std::span<const std::string> options, Font font) {
  float width = 0;
  for (const std::string& option : options) width += std::ceil(ui.typeface.measure_width(option, font));
  return width;
}

/// Divides `box` among `options`, with equal padding.
std::vector<Box> layout_choices(const Ui& ui, const Box& box, std::span<const std::string> options,
                                Font font) {
  const float padding = (box.width - measure_options_width(ui, options, font)) / options.size();
  std::vector<Box> parts;
  parts.reserve(options.size());
  for (const std::string& option : options)
    parts.push_back({parts.empty() ? box.x : parts.back().right(), box.y,
                     std::ceil(ui.typeface.measure_width(option, font)) + padding, box.height});
  return parts;
}

/// Records a toggle button for each of `options` at its box in `parts`, and calls `draw` for it.
bool draw_choice_group(Ui& ui, const Box& box, std::span<const Box> parts, std::string_view label,
                       const Options& options, int& chosen,
                       FunctionRef<void(const Box&, const std::string&, bool on)> draw) {
  const int before = chosen;
  ui.record_group(ui.make_key(label),
                  {.tag = "div", .box = box, .attributes = {{"role", "group"}, {"aria-label", label}}}, [&] {
                    for (int i = 0; std::cmp_less(i, options.size()); ++i) {
                      draw(parts[i], options[i], i == before);
                      if (record_toggle_button(ui, parts[i], options[i], i == before)) chosen = i;
                    }
                  });
  return chosen != before;
}

}  // namespace

bool draw_button(Ui& ui, std::string_view label, const ButtonOptions& options) {
  const Theme& theme = ui.theme;
  const bool quiet = options.emphasis == Emphasis::quiet;
  const bool primary = options.emphasis == Emphasis::primary && options.enabled;
  const Font font = quiet ? kLabelFont : primary ? kControlBoldFont : kControlFont;
  const float arrow = options.expanded ? 15 : 0;
  const float padding = quiet ? 2 : kControlPadding;
  const Box box = ui.allocate_control(std::max(kTouchTargetSize, ui.typeface.measure_width(label, font) +
                                                                     2 * padding + arrow + (quiet ? 8 : 0)),
                                      kTouchTargetSize);
  const bool hovered = options.enabled && ui.get_pointer_in(box);
  Colour colour = !options.enabled ? theme.faint : quiet && !hovered ? theme.muted : theme.foreground;
  if (primary) {
    ui.surface.fill_rounded_rect(
        get_control_face(box),
        mix_colours(theme.make_legible(theme.accent), theme.background, hovered ? 0.2F : 0), kControlRadius);
    colour = theme.background;
  } else if (!quiet) {
    draw_control_face(ui, box, options.enabled);
  }
  const std::string shown = ui.typeface.truncate_text(label, font, box.width - 2 * padding - arrow);
  const float width = ui.typeface.measure_width(shown, font);
  const Point at{quiet ? box.x : box.centre().x - (width + arrow) / 2, box.centre().y};
  ui.surface.draw_text(at, shown, {colour, font});
  if (options.expanded) {
    draw_chevron(ui.surface, at + Point{width + 10, 0}, colour, *options.expanded);
  } else if (quiet) {
    ui.surface.draw_line(at + Point{0, 9}, at + Point{width, 9}, {hovered ? theme.foreground : theme.rule});
  }
  const Key key = ui.make_key(options.id.empty() ? label : options.id);
  ui.record_node(
      key, {.tag = "button",
            .box = box,
            .text = label,
            .attributes = {{"aria-label", options.accessible_name},
                           {"aria-disabled", options.enabled ? "" : "true"},
                           {"aria-expanded", options.expanded ? to_aria_boolean(*options.expanded) : ""}}});
  return options.enabled && ui.find_event(key, Action::press) != nullptr;
}

bool draw_disclosure(Ui& ui, std::string_view label) {
  int& open = ui.get_widget_state(ui.make_key(concat("open ", label)));
  if (draw_button(ui, label, {.emphasis = Emphasis::quiet, .expanded = open != 0})) open = 1 - open;
  return open != 0;
}

bool draw_toggle(Ui& ui, std::string_view label, bool& on) {
  constexpr float kIndent = 42;
  const Box box =
      ui.allocate_control(kIndent + ui.typeface.measure_width(label, kControlFont) + 10, kTouchTargetSize);
  const Key key = ui.make_key(label);
  const bool pressed = ui.find_event(key, Action::press) != nullptr;
  if (pressed) on = !on;
  const float middle = box.centre().y;
  ui.surface.fill_rounded_rect({box.x, middle - 10, 34, 20}, on ? ui.theme.foreground : ui.theme.faint, 10);
  ui.surface.fill_circle({box.x + (on ? 24.0F : 10.0F), middle}, 7.5F, ui.theme.background);
  ui.surface.draw_text({box.x + kIndent, middle},
                       ui.typeface.truncate_text(label, kControlFont, box.width - kIndent),
                       {ui.theme.foreground, kControlFont});
  ui.record_node(key, {.tag = "button",
                       .box = box,
                       .text = label,
                       .attributes = {{"role", "switch"}, {"aria-checked", to_aria_boolean(on)}}});
  return pressed;
}

bool draw_chip(Ui& ui, std::string_view label, bool& on, Colour colour) {
  const float indent = colour.is_visible() ? 16 : 0;
  const Box box =
      ui.allocate_control(std::max(kTouchTargetSize, ui.typeface.measure_width(label, kControlFont) +
                                                         2 * kControlPadding + indent),
                          kTouchTargetSize);
  const Box face = get_control_face(box);
  const Colour accent = colour.is_visible() ? colour : ui.theme.foreground;
  if (on || ui.get_pointer_in(box))
    ui.surface.fill_rounded_rect(face, ui.theme.make_tint(accent, on ? 0.16F : 0.06F), face.height / 2);
  ui.surface.stroke_rect(face, {on ? accent : ui.theme.rule, on ? 2.0F : 1.0F}, face.height / 2);
  ui.surface.fill_circle({box.x + kControlPadding + 4, box.centre().y}, 5, colour);
  ui.surface.draw_text(
      {box.centre().x + indent / 2, box.centre().y},
      ui.typeface.truncate_text(label, kControlFont, box.width - 2 * kControlPadding - indent),
      {ui.theme.foreground, kControlFont, Align::centre});
  const bool pressed = record_toggle_button(ui, box, label, on);
  if (pressed) on = !on;
  return pressed;
}

bool draw_segments(Ui& ui, std::string_view label, const Options& options, int& chosen) {
  const float text_width = measure_options_width(ui, options, kControlFont);
  if (text_width + 16 * options.size() > ui.get_width()) return draw_select(ui, label, options, chosen);
  const Box box = ui.allocate_control(text_width + 2 * kControlPadding * options.size(), kTouchTargetSize);
  if (ui.is_in_row() && box.right() + 16 < ui.get_left() + ui.get_width())
    ui.allocate_control(0, 0);  // keeps two sets apart
  ui.surface.fill_rounded_rect(get_control_face(box), ui.theme.panel, kControlRadius);
  return draw_choice_group(
      ui, box, layout_choices(ui, box, options, kControlFont), label, options, chosen,
      [&](const Box& part, const std::string& text, bool on) {
        if (on) {
          ui.surface.fill_rounded_rect(get_control_face(part), ui.theme.raised, kControlRadius);
          ui.surface.stroke_rect(get_control_face(part), {ui.theme.muted}, kControlRadius);
        }
        const Colour colour = on || ui.get_pointer_in(part) ? ui.theme.foreground : ui.theme.muted;
        ui.surface.draw_text(part.centre(), text,
                             {colour, on ? kControlBoldFont : kControlFont, Align::centre});
      });
}

bool draw_tabs(Ui& ui, std::string_view label, const Options& options, int& chosen) {
  const Font font{ui.is_narrow() ? 13.0F : 15.0F, Face::bold};
  constexpr float kMinGap = 9;
  constexpr float kMaxGap = 28;
  const auto compute_gap = [&](std::span<const std::string> row) {
    return std::min(kMaxGap, (ui.get_width() - measure_options_width(ui, row, font)) /
                                 std::max<float>(1, row.size() - 1));
  };
  const std::span<const std::string> all = options;
  std::vector rows = {all};
  if (compute_gap(all) < kMinGap) rows = {all.first((all.size() + 1) / 2), all.last(all.size() / 2)};
  const float gap = std::min(compute_gap(rows.front()), compute_gap(rows.back()));
  if (gap < kMinGap) return draw_select(ui, label, options, chosen);
  const Box box = ui.allocate_block(kTouchTargetSize * rows.size(), 2 * kGap);
  std::vector<Box> parts;
  float y = box.y;
  for (const auto row : rows) {
    const Box line{box.x - gap / 2, y, measure_options_width(ui, row, font) + gap * row.size(),
                   kTouchTargetSize};
    parts.append_range(layout_choices(ui, line, row, font));
    y = line.bottom();
    ui.surface.draw_line({box.x, y - 1}, {box.right(), y - 1}, {ui.theme.rule});
  }
  return draw_choice_group(
      ui, box, parts, label, options, chosen, [&](const Box& part, const std::string& text, bool on) {
        if (on) ui.surface.fill_rect(part.inset(gap / 2, kTouchTargetSize - 3, gap / 2, 0), ui.theme.accent);
        ui.surface.draw_text(
            part.centre(), text,
            {on || ui.get_pointer_in(part) ? ui.theme.foreground : ui.theme.muted, font, Align::centre});
      });
}

float measure_select_width(const Ui& ui, std::string_view label, std::string_view value) {
  const float between = label.empty() || value.empty() ? 0 : 7;
  return std::ceil(ui.typeface.measure_width(label, kControlFont) + between +
                   ui.typeface.measure_width(value, kControlBoldFont)) +
         2 * kControlPadding + kSelectArrowWidth;
}

bool draw_select(Ui& ui, std::string_view label, const Options& options, int& chosen) {
  const Key key = ui.make_key(label);
  const int before = chosen;
  const auto is_valid_index = [&](long index) { return index >= 0 && std::cmp_less(index, options.size()); };
  if (const Event* event = ui.find_event(key, Action::change)) {
    const long index = std::strtol(event->text.c_str(), nullptr, 10);
    if (is_valid_index(index)) chosen = static_cast<int>(index);
  }
  const std::string_view value = is_valid_index(chosen) ? std::string_view(options[chosen]) : "";
  const float bare = measure_select_width(ui, "", value);
  float indent = measure_select_width(ui, label, value) - bare;
  if (bare + indent > ui.get_width() && !value.empty()) indent = 0;
  const Box box = ui.allocate_control(bare + indent, kTouchTargetSize);
  draw_control_face(ui, box);
  const Point at{box.x + kControlPadding, box.centre().y};
  const float available_width = box.width - 2 * kControlPadding - kSelectArrowWidth;
  if (indent > 0)
    ui.surface.draw_text(at, ui.typeface.truncate_text(label, kControlFont, available_width + 1),
                         {value.empty() ? ui.theme.foreground : ui.theme.muted, kControlFont});
  ui.surface.draw_text(at + Point{indent, 0},
                       ui.typeface.truncate_text(value, kControlBoldFont, available_width - indent + 1),
                       {ui.theme.foreground, kControlBoldFont});
  draw_chevron(ui.surface, {box.right() - kControlPadding - 3, at.y}, ui.theme.muted);
  ui.record_node(key, {.tag = "select",
                       .box = box,
                       .attributes = {{"aria-label", label}},
                       .value = concat(chosen),
                       .options = options});
  return chosen != before;
}

bool draw_slider(Ui& ui, std::string_view label, double& value, const SliderOptions& options) {
  constexpr float kKnob = 9;
  constexpr int kDecimals = 6;
  const Key key = ui.make_key(label);
  const Event* event = ui.find_event(key, Action::change);
  if (event != nullptr)
    value = std::clamp(std::strtod(event->text.c_str(), nullptr), options.low, options.high);

  const Box box = ui.allocate_block(kTouchTargetSize + 10, 4);
  // The label and the value shrink together before the label is truncated.
  const float text_width = ui.typeface.measure_width(label, kControlFont) +
                           ui.typeface.measure_width(options.text, kControlBoldFont);
  const Font label_font{
      std::clamp(std::floor(kControlFont.size * (box.width - 14) / std::max(text_width, 1.0F)), 11.0F,
                 kControlFont.size)};
  const Font figures{label_font.size, Face::bold, true};
  const float available_width = box.width - ui.typeface.measure_width(options.text, figures) - 10;
  ui.surface.draw_text({box.x, box.y + 10}, ui.typeface.truncate_text(label, label_font, available_width),
                       {ui.theme.foreground, label_font});
  ui.surface.draw_text({box.right(), box.y + 10}, options.text, {ui.theme.foreground, figures, Align::right});
  const Box track{box.x + kKnob, box.y + 32, box.width - 2 * kKnob, 4};
  const auto get_track_x = [&](double at) {
    const double span = options.high - options.low;
    return track.x +
           track.width * static_cast<float>(span > 0 ? std::clamp((at - options.low) / span, 0.0, 1.0) : 1);
  };
  const Colour colour = options.colour.is_visible() ? options.colour : ui.theme.foreground;
  const Point knob{get_track_x(value), track.centre().y};
  ui.surface.fill_rounded_rect(track.inset(-kKnob, 0), ui.theme.grid, 2);
  ui.surface.fill_rounded_rect({box.x, track.y, knob.x - box.x, track.height}, colour, 2);
  if (options.mark)
    ui.surface.draw_line({get_track_x(*options.mark), knob.y - 8}, {get_track_x(*options.mark), knob.y + 8},
                         {ui.theme.muted, 1.5F});
  // The range input's thumb is kTouchTargetSize wide, and its centre must follow the track.
  const Box target{track.x - kTouchTargetSize / 2, knob.y - kTouchTargetSize / 2,
                   track.width + kTouchTargetSize, kTouchTargetSize};
  if (ui.get_pointer_in(target)) ui.surface.fill_circle(knob, kKnob + 6, colour.with_opacity(0.15F));
  ui.surface.fill_circle(knob, kKnob + 2, ui.theme.background);
  ui.surface.fill_circle(knob, kKnob, colour);
  ui.record_node(key,
                 {.tag = "input",
                  .box = target,
                  .attributes = {{"type", "range"},
                                 {"aria-label", label},
                                 {"aria-valuetext",
                                  options.accessible_text.empty() ? options.text : options.accessible_text},
                                 {"min", format_fixed(options.low, kDecimals)},
                                 {"max", format_fixed(options.high, kDecimals)},
                                 {"step", format_fixed(options.step, kDecimals)}},
                  .value = format_fixed(value, kDecimals)});
  return event != nullptr;
}

FieldEdit draw_text_field(Ui& ui, std::string_view label, std::string& text, const FieldOptions& options) {
  const Key key = ui.make_key(label);
  const Event* event = ui.find_event(key, Action::change);
  if (event != nullptr) text = event->text;

  // Only the frame is drawn. The text is the page's own, so carets, selection and phone keyboards all work.
  const bool area = options.lines > 1;
  const bool search = options.kind == "search";
  const bool has_label = !search && !options.hides_label;
  const float caption = has_label && !options.inline_label ? 22 : 0;
  const float indent = options.inline_label ? ui.typeface.measure_width(label, kLabelFont) + 10 : 0;
  const float height = area ? 19.0F * options.lines + 20 : kTouchTargetSize;
  const Box whole = ui.allocate_control(options.width > 0 ? options.width : ui.get_width(),
                                        caption + height + (ui.is_in_row() && caption > 0 ? 6 : 0));
  const Box box{whole.x + indent, whole.y + caption, whole.width - indent, height};
  if (has_label)
    ui.surface.draw_text({whole.x, caption > 0 ? whole.y + 10 : box.centre().y},
                         ui.typeface.truncate_text(label, kLabelFont, whole.width),
                         {ui.theme.muted, kLabelFont});
  ui.surface.fill_rounded_rect(box, options.read_only ? ui.theme.panel : ui.theme.raised, kControlRadius);
  ui.surface.stroke_rect(box, {ui.theme.faint}, kControlRadius);
  if (search) {
    const Point lens{box.x + 20, box.centre().y - 1};
    ui.surface.stroke_circle(lens, 5.5F, {ui.theme.muted, 1.5F});
    ui.surface.draw_line(lens + Point{4, 4}, lens + Point{8.5F, 8.5F}, {ui.theme.muted, 1.5F});
  }
  const bool decimal = options.kind == "decimal";
  ui.record_node(
      key,
      {.tag = area ? "textarea" : "input",
       .box = box,
       .attributes = {{"type", area      ? ""
                               : decimal ? "text"
                                         : options.kind},
                      {"class", "field"},
                      {"inputmode", decimal ? "decimal" : ""},
                      {"aria-label", label},
                      {"placeholder", options.placeholder.empty() && search ? label : options.placeholder},
                      {"readonly", options.read_only ? "readonly" : ""},
                      {"spellcheck", "false"},
                      {"autocomplete", "off"}},
       .value = text});
  return {event != nullptr, ui.find_event(key, Action::submit) != nullptr};
}

}  // namespace hustings::ui
