#include "ui/widgets/figure.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/text.hpp"
#include "i18n/message.hpp"
#include "ui/draw/svg.hpp"
#include "ui/widgets/glossary.hpp"
#include "ui/widgets/widgets.hpp"

namespace hustings::ui {
namespace {

using ChartPainter = FunctionRef<void(Chart&)>;

constexpr Font kFigureTitleFont{18, Face::bold};
constexpr float kTitleLeading = 1.3F;
constexpr float kFigureTopMargin = 16;

enum FigurePanel { kMenu = 1, kData = 2, kEmbed = 4, kLink = 8 };

void draw_title_rule(Surface& surface, const Theme& theme, const Box& top) {
  surface.draw_line({top.x, top.y}, {top.right(), top.y}, {theme.rule});
  surface.fill_rect({top.x, top.y, 32, 4}, theme.accent);
}

void draw_title(Ui& ui, std::string_view text, std::string_view tag) {
  draw_title_rule(ui.surface, ui.theme, ui.allocate_block(0, 16));
  draw_wrapped_text(ui, text, {.font = kFigureTitleFont, .leading = kTitleLeading, .gap = 3, .tag = tag});
}

/// Away from the page and its credits, a figure carries its own.
std::string format_source_line(const Ui& ui, const Figure& spec, bool is_standalone) {
  if (spec.source.empty()) return "";
  return is_standalone && !ui.credit.empty()
             ? translate("Source: {source}. Data: {credit}", {{"source", spec.source}, {"credit", ui.credit}})
             : translate("Source: {source}", {{"source", spec.source}});
}

ForecastContext get_figure_context(const Ui& ui, const Figure& spec) {
  ForecastContext context = ui.context;
  if (spec.ignores_scenario && !context.scenario.empty())
    context.scenario += ' ' + translate("This chart is not affected by that.");
  return context;
}

std::string to_svg(const Ui& ui, const Figure& spec, ChartPainter draw) {
  constexpr float kMargin = 24;
  Svg svg(ui.typeface);
  const float width = ui.get_width();
  float y = 16;
  const auto write_line = [&](std::string_view text, Font font, Colour colour) {
    for (const std::string_view line : ui.typeface.wrap_text(text, font, width)) {
      svg.draw_text({0, y + font.size * 0.7F}, line, {colour, font});
      y += font.size * 1.4F;
    }
  };
  draw_title_rule(svg, ui.theme, {0, 0, width, 0});
  write_line(spec.title, kFigureTitleFont, ui.theme.foreground);
  write_line(parse_glossary_markup(spec.subtitle).text, kControlFont, ui.theme.muted);
  const ForecastContext context = get_figure_context(ui, spec);
  y += 4;
  write_line(concat(context.election_name, " · ", context.basis), kLabelFont, ui.theme.muted);
  if (!context.scenario.empty()) write_line(context.scenario, kLabelBoldFont, ui.theme.foreground);
  Chart chart{svg, ui.theme, {0, y + kGap, width, spec.height}};
  draw(chart);
  y = chart.box.bottom() + kGap;
  write_line(format_source_line(ui, spec, true), kSmallFont, ui.theme.muted);
  return svg.to_document(Box{0, 0, width, y}.inset(-kMargin, -kMargin), ui.theme.background, spec.title);
}

std::string format_spoken_tooltip(const Tooltip& tip) {
  std::string text = tip.title;
  for (const TooltipLine& line : tip.lines) text += concat(". ", line.text, ' ', line.value);
  return text;
}

void draw_chart(Ui& ui, const Figure& spec, ChartPainter draw, float height) {
  const Key key = ui.make_key("chart");
  Chart chart{ui.surface, ui.theme, ui.allocate_block(height, 4)};
  chart.pointer = ui.get_pointer_in(chart.box);
  chart.focused = ui.input.focus == key;
  if (const Event* press = ui.find_event(key, Action::press)) {
    chart.pointer = {press->x, press->y};
    chart.clicked = true;
    chart.is_touch = press->text == "touch";
  }
  if (const Event* typed = ui.find_event(key, Action::key)) chart.key = typed->text;
  if (const Event* zoom = ui.find_event(key, Action::zoom)) chart.zoom = *zoom;
  if (ui.surface.is_visible(chart.box) || chart.focused || chart.clicked) draw(chart);
  const bool is_focusable = spec.interactive || spec.zoomable;
  ui.record_node(
      key,
      {.tag = "div",
       .box = chart.box,
       .attributes = {
           {"role", is_focusable ? "application" : "img"},
           {"class", spec.zoomable ? "chart zoomable" : "chart"},
           {"tabindex", is_focusable ? "0" : ""},
           {"aria-label", spec.subtitle.empty() ? spec.title : parse_glossary_markup(spec.subtitle).text},
           {"aria-description",
            is_focusable ? translate("Move with the arrow keys and choose with Enter.") : ""}}});
  if (is_focusable) {
    const std::string announcement =
        chart.tooltip && chart.focused ? format_spoken_tooltip(*chart.tooltip) : "";
    ui.record_node(ui.make_key("said"), {.tag = "div",
                                         .box = {chart.box.x, chart.box.y, 1, 1},
                                         .text = announcement,
                                         .attributes = {{"aria-live", "polite"}}});
  }
  if (spec.corner)
    ui.draw_at({chart.box.right() - kCornerWidth, chart.box.y}, kCornerWidth,
               [&] { ui.draw_row(spec.corner); });
  if (chart.tooltip) ui.set_tooltip(*chart.tooltip);
}

void draw_share_menu(Ui& ui, const Figure& spec, ChartPainter draw, int& panels) {
  const auto export_file = [&](std::string_view extension, std::string text) {
    ui.requests.exports.push_back({make_file_name(ui.context, spec.id, extension), std::move(text)});
  };
  ui.draw_row([&] {
    if (ui.link_dialog && draw_button(ui, translate("Link"), {.expanded = (panels & kLink) != 0}))
      panels ^= kLink;
    if (draw && draw_button(ui, "PNG")) export_file("png", to_svg(ui, spec, draw));
    if (draw && draw_button(ui, "SVG")) export_file("svg", to_svg(ui, spec, draw));
    if (spec.data && draw_button(ui, "CSV"))
      export_file("csv", to_csv(spec.data(), get_figure_context(ui, spec)));
    if (ui.embed_dialog && draw_button(ui, translate("Embed"), {.expanded = (panels & kEmbed) != 0}))
      panels ^= kEmbed;
  });
  if ((panels & kLink) != 0 && ui.link_dialog) ui.link_dialog();
  if ((panels & kEmbed) != 0 && ui.embed_dialog) ui.embed_dialog(spec.id, spec.title);
}

/// Returns whether it has any panel open.
bool draw_figure_footer(Ui& ui, const Figure& spec, ChartPainter draw) {
  const std::string data_label = translate("Data");
  const std::string share_label = translate("Share");
  const float button_width = 30 + std::max(ui.typeface.measure_width(data_label, kLabelFont),
                                           ui.typeface.measure_width(share_label, kLabelFont));
  int& panels = ui.get_widget_state(ui.make_key("panels"));
  const bool has_data = spec.data && draw;
  const float buttons = button_width * (has_data ? 2.0F : 1.0F);
  const std::string source = format_source_line(ui, spec, !ui.embedded_id.empty());
  const ParagraphStyle source_style{.font = kSmallFont, .colour = ui.theme.muted, .leading = 1.35F, .gap = 0};
  const float source_width = ui.get_width() - buttons - kGap;
  float source_end = 0;
  if (ui.typeface.wrap_text(source, kSmallFont, source_width).size() > 2) {
    ui.add_space(10);
    draw_wrapped_text(ui, source, source_style);
    ui.add_space(-6);
  } else {
    source_end = 6 + ui.draw_at({ui.get_left(), ui.get_y() + 14}, source_width,
                                [&] { draw_wrapped_text(ui, source, source_style); });
  }
  float x = ui.get_left() + ui.get_width() - buttons + kGap;
  const auto draw_panel_button = [&](std::string_view name, int panel) {
    ui.draw_at({x, ui.get_y()}, button_width + 4, [&] {
      const std::string name_in_full = concat(name, ": ", spec.title);
      if (draw_button(ui, name,
                      {.emphasis = Emphasis::quiet,
                       .accessible_name = name_in_full,
                       .expanded = (panels & panel) != 0}))
        panels ^= panel;
    });
    x += button_width - 2;
  };
  if (has_data) draw_panel_button(data_label, kData);
  draw_panel_button(share_label, kMenu);
  ui.add_space(std::max(kTouchTargetSize, source_end - ui.get_y()));
  if ((panels & kMenu) != 0) draw_share_menu(ui, spec, draw, panels);
  if ((panels & kData) != 0 && has_data) draw_table(ui, spec.title, spec.data(), {.exportable = false});
  return panels != 0;
}

void draw_figure_content(Ui& ui, const Figure& spec, ChartPainter draw) {
  const bool is_standalone = ui.embedded_id == spec.id;
  draw_title(ui, spec.title, is_standalone ? "h1" : "h2");
  draw_wrapped_text(
      ui, spec.subtitle,
      {.font = kControlFont, .colour = ui.theme.muted, .leading = 1.4F, .gap = 0, .terms = true});
  ui.add_space(spec.controls ? 6 : 14);
  if (spec.controls) ui.draw_row(spec.controls);

  // The height of the content below the chart is measured in one pass and subtracted in the next.
  int& below = ui.get_widget_state(ui.make_key("below"));
  float height = std::round(spec.height);
  if (is_standalone && spec.elastic && ui.input.fixed_height > 0) {
    constexpr float kShortest = 160;
    height = std::min(height, std::max(kShortest, ui.input.fixed_height - ui.get_y() -
                                                      static_cast<float>(below) - ui.footer_height));
  }
  const float chart_end = ui.get_y() + height;
  if (draw) draw_chart(ui, spec, draw, height);
  if (draw && ui.input.export_figures) ui.requests.exports.push_back({spec.id, to_svg(ui, spec, draw)});
  if (spec.after) spec.after();
  if (draw_figure_footer(ui, spec, draw) || !is_standalone) return;
  const int measured = static_cast<int>(std::ceil(ui.get_y() - chart_end));
  if (std::exchange(below, measured) != measured) ui.requests.needs_relayout = true;
}

}  // namespace

void draw_figure_title(Ui& ui, std::string_view text) {
  ui.add_space(kFigureTopMargin);
  draw_title(ui, text, "h2");
}

void draw_figure(Ui& ui, const Figure& spec, ChartPainter draw) {
  ui.draw_section(spec.id, [&] {
    if (ui.is_skipping()) return;
    if (ui.embedded_id != spec.id) ui.add_space(kFigureTopMargin);
    ui.record_group(ui.make_key(spec.id),
                    {.tag = "figure", .attributes = {{"data-figure", spec.id}, {"aria-label", spec.title}}},
                    [&] { draw_figure_content(ui, spec, draw); });
    if (ui.embedded_id.empty()) ui.add_space(kGap);
  });
}

}  // namespace hustings::ui
