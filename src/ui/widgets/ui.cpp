#include "ui/widgets/ui.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace hustings::ui {
namespace {

constexpr float kMinTwoColumnWidth = 880;
constexpr float kColumnGutter = 56;
constexpr float kRowGap = 8;

Key hash_widget_label(std::string_view text, Key seed) {
  return ImHashData(text.data(), text.size(), seed + 1);
}

}  // namespace

Ui::Ui(Screen& screen, DomMirror& mirror, std::map<Key, int>& widget_state, const Theme& frame_theme,
       const FrameInput& frame_input)
    : surface(screen),
      typeface(screen.typeface),
      theme(frame_theme),
      input(frame_input),
      mirror_(mirror),
      widget_state_(widget_state),
      column_{0, 0, frame_input.width, 0} {}

void Ui::add_space(float height) {
  if (!skipping_) column_.y += height;
}

void Ui::end_line() {
  if (!row_) return;
  add_space(row_->height);
  row_ = Row{};
}

Box Ui::allocate_block(float height, float gap) {
  end_line();
  const Box box{get_left(), get_y(), get_width(), height};
  add_space(height + gap);
  return box;
}

Box Ui::allocate_control(float width, float height) {
  width = std::min(std::ceil(width), get_width());
  if (!row_) return {get_left(), allocate_block(height, kRowGap).y, width, height};
  if (row_->x + width > get_width()) end_line();
  const Box box{get_left() + row_->x, get_y(), width, height};
  row_ = Row{row_->x + width + kRowGap, std::max(row_->height, height)};
  return box;
}

void Ui::draw_row(DrawRef draw) {
  if (row_) return draw();
  row_ = Row{};
  draw();
  end_line();
  row_.reset();
  add_space(kRowGap);
}

float Ui::draw_at(Point top_left, float width, DrawRef draw) {
  const Box outer = std::exchange(column_, {top_left.x, top_left.y, width, 0});
  const auto outer_row = std::exchange(row_, std::nullopt);
  draw();
  row_ = outer_row;
  return std::exchange(column_, outer).y;
}

bool Ui::has_two_columns() const { return get_width() >= kMinTwoColumnWidth && !skipping_; }

void Ui::draw_columns(DrawRef first, DrawRef second, float share) {
  if (!has_two_columns()) {
    first();
    second();
    return;
  }
  const float split = std::round((get_width() - kColumnGutter) * share);
  const float first_end = draw_at({get_left(), get_y()}, split, first);
  column_.y = std::max(first_end, draw_at({get_left() + split + kColumnGutter, get_y()},
                                          get_width() - split - kColumnGutter, second));
}

void Ui::draw_with_max_width(float max_width, DrawRef draw) {
  column_.y = draw_at({get_left(), get_y()}, std::min(max_width, get_width()), draw);
}

void Ui::draw_card(DrawRef draw) {
  if (skipping_) return draw();
  const float padding = is_narrow() ? 12 : 18;
  const float end = draw_at({get_left() + padding, get_y() + padding}, get_width() - 2 * padding, draw);
  surface.stroke_rect(allocate_block(end - get_y() + padding - kRowGap, 2 * kGap), {theme.rule}, 6);
}

void Ui::draw_in_scope(std::string_view name, DrawRef draw) {
  const Key outer = std::exchange(scope_, hash_widget_label(name, scope_));
  draw();
  scope_ = outer;
}

Key Ui::make_key(std::string_view label) {
  const Key first = hash_widget_label(label, scope_);
  return first + uses_[first]++;
}

void Ui::record_node(Key key, const Node& node) {
  last_key_ = key;
  if (skipping_) return;
  if (std::exchange(is_scroll_pending_, false)) requests.scroll_target = key;
  mirror_.add_node(key, node);
}

void Ui::record_group(Key key, const Node& node, DrawRef draw) {
  if (skipping_) return draw();
  const Point start{get_left(), get_y()};
  if (std::exchange(is_scroll_pending_, false)) requests.scroll_target = key;
  mirror_.open_node(key, node);
  const Key outer = std::exchange(scope_, key);
  draw();
  scope_ = outer;
  mirror_.close_node(node.box.width > 0 ? node.box : Box{start.x, start.y, get_width(), get_y() - start.y});
}

const Event* Ui::find_event(Key key, Action action) {
  const Event* latest = nullptr;
  for (const Event& event : input.events) {
    if (event.key == key && event.action == action) latest = &event;
  }
  return latest;
}

std::optional<Point> Ui::get_pointer_in(const Box& box) const {
  const Point pointer{input.pointer_x, input.pointer_y};
  return !skipping_ && box.contains(pointer) ? std::optional(pointer) : std::nullopt;
}

void Ui::schedule_frame(double seconds) {
  requests.wake_in = std::min(seconds, requests.wake_in.value_or(seconds));
}

void Ui::set_tooltip(Tooltip tooltip) {
  if (!skipping_) tooltip_ = std::move(tooltip);
}

void Ui::draw_tooltip(float page_height) {
  if (!tooltip_) return;
  constexpr float kPadding = 10;
  constexpr float kLine = 19;
  constexpr float kSwatch = 15;
  const float max_width = std::min(290.0F, input.width - 4 * kPadding);
  struct TooltipRow {
    std::string_view text;
    const TooltipLine* line;
  };
  std::vector<TooltipRow> rows;
  float width = 0;
  for (const std::string_view text : typeface.wrap_text(tooltip_->title, kLabelBoldFont, max_width)) {
    rows.push_back({text, nullptr});
    width = std::max(width, typeface.measure_width(text, kLabelBoldFont));
  }
  for (const TooltipLine& line : tooltip_->lines) {
    const float beside = (line.swatch.is_visible() ? kSwatch : 0) +
                         (line.value.empty() ? 0 : 18 + typeface.measure_width(line.value, kTabularFont));
    for (const std::string_view text : typeface.wrap_text(line.text, kLabelFont, max_width - beside)) {
      rows.push_back({text, &line});
      width = std::max(width, beside + typeface.measure_width(text, kLabelFont));
    }
  }
  Box box{0, 0, width + 2 * kPadding, kLine * rows.size() + 1.5F * kPadding};
  box.x = std::max(4.0F, std::min(tooltip_->at.x - box.width / 2, input.width - box.width - 4));
  box.y = tooltip_->at.y - box.height - 16;
  if (box.y < 4) box.y = std::max(0.0F, std::min(tooltip_->at.y + 22, page_height - box.height));
  for (const float spread : {1.0F, 3.0F, 5.0F}) {
    surface.fill_rounded_rect(box.inset(-spread, 1 - spread, -spread, -1 - spread),
                              Colour::from_rgb(0).with_opacity(0.03F), 4 + spread);
  }
  surface.fill_rounded_rect(box, theme.raised, 4);
  surface.stroke_rect(box, {theme.rule}, 4);
  std::string description;
  for (const auto& [text, line] : rows) {
    description.append(text).append(" ");
    if (line != nullptr && text.data() == line->text.data()) description.append(line->value).append(" ");
  }
  // The box is constant, so that the mirror does not change while a tooltip follows the pointer.
  record_node(
      make_key("tooltip"),
      {.tag = "div", .box = {0, 0, 1, 1}, .attributes = {{"role", "tooltip"}, {"aria-label", description}}});
  float middle = box.y + 0.75F * kPadding + kLine / 2;
  for (const auto& [text, line] : rows) {
    const bool swatch = line != nullptr && line->swatch.is_visible();
    surface.draw_text({box.x + kPadding + (swatch ? kSwatch : 0), middle}, text,
                      {theme.foreground, line ? kLabelFont : kLabelBoldFont});
    if (line != nullptr && text.data() == line->text.data()) {
      surface.fill_circle({box.x + kPadding + 4.5F, middle}, 4.5F, line->swatch);
      surface.draw_text({box.right() - kPadding, middle}, line->value,
                        {theme.foreground, kTabularFont, Align::right});
    }
    middle += kLine;
  }
}

void Ui::set_skipping(bool skipping) {
  skipping_ = skipping;
  surface.set_hidden(skipping);
}

void Ui::draw_section(std::string_view id, DrawRef draw) {
  if (!skipping_ || id != embedded_id) return draw();
  found_embedded = true;
  set_skipping(false);
  draw();
  set_skipping(true);
}

}  // namespace hustings::ui
