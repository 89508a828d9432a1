#include "ui/widgets/table.hpp"

#include <algorithm>
#include <cctype>
#include <numeric>
#include <utility>

#include "base/csv.hpp"
#include "base/text.hpp"
#include "i18n/message.hpp"
#include "ui/widgets/widgets.hpp"

namespace hustings::ui {
namespace {

constexpr float kColumnGap = 14;
constexpr float kCellSwatchWidth = 15;
constexpr float kCellLeading = 17;
constexpr Font kColumnTitleFont{12, Face::bold};

using CellRows = std::span<const std::vector<Cell>>;

Font get_cell_font(const Ui& ui, const Cell& cell, const Column& column) {
  return {ui.is_narrow() ? 13.0F : 14.0F, cell.bold ? Face::bold : Face::text, column.align == Align::right};
}

/// Returns each column's width including the gap, or 0 if it overflows. Text wraps before any column
/// overflows.
std::vector<float> compute_column_widths(const Ui& ui, const std::vector<Column>& columns, CellRows rows) {
  constexpr float kMaxUnwrappedWidth = 104;
  std::vector<float> min_widths(columns.size());
  std::vector<float> max_widths(columns.size());
  for (std::size_t c = 0; c < columns.size(); ++c) {
    for (const auto& row : rows) {
      if (c >= row.size()) continue;
      const float text_width = ui.typeface.measure_width(row[c].text, get_cell_font(ui, row[c], columns[c]));
      max_widths[c] =
          std::max(max_widths[c], text_width + (row[c].swatch.is_visible() ? kCellSwatchWidth : 0));
    }
    min_widths[c] = std::min(max_widths[c], kMaxUnwrappedWidth);
    for (std::string_view rest = columns[c].title; !rest.empty();) {
      const std::string_view word = rest.substr(0, rest.find(' '));
      min_widths[c] = std::max(
          min_widths[c], std::min(ui.typeface.measure_width(word, kColumnTitleFont), kMaxUnwrappedWidth));
      rest.remove_prefix(std::min(rest.size(), word.size() + 1));
    }
    max_widths[c] =
        std::max(max_widths[c], std::min(ui.typeface.measure_width(columns[c].title, kColumnTitleFont),
                                         kMaxUnwrappedWidth)) +
        kColumnGap;
    min_widths[c] += kColumnGap;
  }
  const float available_width = ui.get_width() + kColumnGap;
  const auto sum_widths = [](const std::vector<float>& widths) {
    return std::accumulate(widths.begin(), widths.end(), 0.0F);
  };
  while (sum_widths(min_widths) > available_width) {
    std::size_t overflow_index = 0;
    for (std::size_t c = 1; c < columns.size(); ++c) {
      if (min_widths[c] > 0 &&
          (overflow_index == 0 || columns[c].drop_order >= columns[overflow_index].drop_order))
        overflow_index = c;
    }
    if (overflow_index == 0) break;
    min_widths[overflow_index] = max_widths[overflow_index] = 0;
  }
  const float preferred_width = sum_widths(max_widths);
  const float part = std::clamp(
      (available_width - sum_widths(min_widths)) / std::max(preferred_width - sum_widths(min_widths), 1.0F),
      0.0F, 1.0F);
  for (std::size_t c = 0; c < columns.size(); ++c) {
    max_widths[c] = preferred_width <= available_width
                        ? max_widths[c] * available_width / preferred_width
                        : min_widths[c] + part * (max_widths[c] - min_widths[c]);
  }
  return max_widths;
}

struct RowStyle {
  bool heading = false;
  bool selectable = false;
  bool highlighted = false;
  bool expanded = false;  ///< overflowing cells are drawn below the others
};

/// A cell of an overflowing column, drawn after its column's title.
struct OverflowCell {
  Box box;  ///< relative to the top left of the row's overflow area
  std::string title;
  float title_width = 0;
  std::vector<std::string_view> lines;
};

/// Flows the non-empty cells whose `widths` are 0 across the table. Returns one entry per cell.
std::vector<OverflowCell> layout_overflow_cells(const Ui& ui, const std::vector<Column>& columns,
                                                std::span<const float> widths, std::span<const Cell> cells) {
  std::vector<OverflowCell> overflow(cells.size());
  Point at;
  float bottom = 0;
  for (std::size_t c = 0; c < cells.size(); ++c) {
    if (widths[c] > 0 || cells[c].text.empty()) continue;
    OverflowCell& cell = overflow[c];
    const Font font = get_cell_font(ui, cells[c], columns[c]);
    cell.title = ui.typeface.truncate_text(columns[c].title, kSmallFont, 0.6F * ui.get_width());
    cell.title_width = ui.typeface.measure_width(cell.title, kSmallFont) + 5;
    cell.lines = ui.typeface.wrap_text(cells[c].text, font, ui.get_width() - cell.title_width);
    const float width =
        std::min(ui.get_width(), cell.title_width + ui.typeface.measure_width(cells[c].text, font));
    if (at.x + width > ui.get_width()) at = {0, bottom};
    cell.box = {at.x, at.y, width, kCellLeading * static_cast<float>(cell.lines.size()) + 2};
    bottom = std::max(bottom, cell.box.bottom());
    at.x += width + kColumnGap;
  }
  return overflow;
}

/// Returns the cell's box on the page.
Box draw_overflow_cell(Ui& ui, const OverflowCell& cell, Point origin, Font font) {
  const Box box{origin.x + cell.box.x, origin.y + cell.box.y, cell.box.width, cell.box.height};
  Point at{box.x, box.y + kCellLeading / 2};
  ui.surface.draw_text(at, cell.title, {ui.theme.muted, kSmallFont});
  for (const std::string_view line : cell.lines) {
    ui.surface.draw_text(at + Point{cell.title_width, 0}, line, {ui.theme.foreground, font});
    at.y += kCellLeading;
  }
  return box;
}

/// Returns whether the row was pressed.
bool draw_table_row(Ui& ui, const std::vector<Column>& columns, std::span<const float> widths,
                    std::span<const Cell> cells, RowStyle style) {
  constexpr std::size_t kMaxLineCount = 6;
  const std::size_t count = std::min(columns.size(), cells.size());
  const auto get_column_font = [&](std::size_t c) {
    return style.heading ? kColumnTitleFont : get_cell_font(ui, cells[c], columns[c]);
  };
  const auto get_indent = [&](std::size_t c) { return cells[c].swatch.is_visible() ? kCellSwatchWidth : 0; };
  std::vector<std::vector<std::string_view>> lines(count);
  std::size_t tallest = 1;
  for (std::size_t c = 0; c < count; ++c) {
    if (widths[c] > 0)
      lines[c] = ui.typeface.wrap_text(cells[c].text, get_column_font(c),
                                       widths[c] - kColumnGap - get_indent(c) + 0.5F);
    lines[c].resize(std::min(lines[c].size(), kMaxLineCount));
    tallest = std::max(tallest, lines[c].size());
  }
  const std::vector<OverflowCell> overflow =
      layout_overflow_cells(ui, columns, widths, cells.first(style.expanded ? count : 0));
  float overflow_height = 0;
  for (const OverflowCell& cell : overflow) overflow_height = std::max(overflow_height, cell.box.bottom());
  const float line_height = std::max(kCellLeading * tallest + (style.heading ? 12 : 17),
                                     style.selectable ? kTouchTargetSize - overflow_height : 0);
  const Box box = ui.allocate_block(line_height + overflow_height, 0);
  if (style.highlighted || (style.selectable && ui.get_pointer_in(box)))
    ui.surface.fill_rect(box.inset(-6, 0), ui.theme.panel);
  ui.surface.draw_line({box.x, box.bottom() - 1}, {box.right(), box.bottom() - 1},
                       {style.heading ? ui.theme.foreground : ui.theme.grid});

  bool pressed = false;
  ui.record_group(ui.make_key("row"), {.tag = "div", .box = box, .attributes = {{"role", "row"}}}, [&] {
    float x = box.x;
    for (std::size_t c = 0; c < count; x += widths[c++]) {
      Box cell_box{std::min(x, box.right() - 1), box.y, std::max(widths[c] - kColumnGap, 1.0F), line_height};
      if (style.expanded && !overflow[c].lines.empty())
        cell_box = draw_overflow_cell(ui, overflow[c], {box.x, box.y + line_height - 5}, get_column_font(c));
      const float along = static_cast<float>(columns[c].align) / 2;
      const float tall = kCellLeading * (static_cast<float>(lines[c].size()) - 1);
      Point at{cell_box.x + get_indent(c) + along * (cell_box.width - get_indent(c)),
               style.heading ? box.bottom() - 14 - tall : cell_box.centre().y - tall / 2};
      if (!lines[c].empty() && get_indent(c) > 0) {
        ui.surface.fill_circle({at.x - along * ui.typeface.measure_width(lines[c][0], get_column_font(c)) -
                                    kCellSwatchWidth + 4.5F,
                                at.y},
                               4.5F, cells[c].swatch);
      }
      for (const std::string_view line : lines[c]) {
        ui.surface.draw_text(
            at, line,
            {style.heading ? ui.theme.muted : ui.theme.foreground, get_column_font(c), columns[c].align});
        at.y += kCellLeading;
      }
      const bool is_button = style.selectable && c == 0;
      const std::string_view role = style.heading && !cells[c].text.empty() ? "columnheader" : "cell";
      const std::string_view text = cells[c].text;
      ui.record_group(
          ui.make_key("cell"),
          {.tag = "div", .box = cell_box, .text = is_button ? "" : text, .attributes = {{"role", role}}},
          [&] {
            if (!is_button) return;
            const Key key = ui.make_key("pick");
            ui.record_node(key,
                           {.tag = "button", .box = box, .text = text, .attributes = {{"class", "over"}}});
            pressed = ui.find_event(key, Action::press) != nullptr;
          });
    }
  });
  return pressed;
}

/// Lower-cases `text`, replaces other characters than ASCII letters and digits with hyphens, and truncates.
std::string make_file_stem(std::string_view text) {
  constexpr std::size_t kMaxLength = 60;
  std::string slug;
  for (const unsigned char letter : text.substr(0, kMaxLength)) {
    if (std::isalnum(letter) != 0) {
      slug += static_cast<char>(std::tolower(letter));
    } else if (!slug.empty() && !slug.ends_with('-')) {
      slug += '-';
    }
  }
  if (slug.ends_with('-')) slug.pop_back();
  return slug.empty() ? "hustings" : slug;
}

}  // namespace

std::optional<std::size_t> draw_table(Ui& ui, std::string_view name, const Table& data,
                                      const TableOptions& options) {
  if (ui.is_skipping() || data.columns.empty()) return std::nullopt;
  std::optional<std::size_t> pressed;
  const Key key = ui.make_key(name);
  const std::size_t size = std::max<std::size_t>(options.page_size, 1);
  const int pages = static_cast<int>((data.rows.size() + size - 1) / size);
  int& page = ui.get_widget_state(key);
  page = std::max(0, std::min(page, pages - 1));
  const std::size_t first = page * size;
  const CellRows rows = CellRows(data.rows).subspan(first, std::min(size, data.rows.size() - first));
  const std::vector<float> widths = compute_column_widths(ui, data.columns, rows);
  bool has_overflow = false;
  bool has_required_overflow = false;
  for (std::size_t c = 0; c < widths.size(); ++c) {
    has_overflow = has_overflow || widths[c] == 0;
    has_required_overflow = has_required_overflow || (widths[c] == 0 && data.columns[c].drop_order == 0);
  }
  int& is_expanded = ui.get_widget_state(ui.make_key(concat("expanded ", name)));

  ui.record_group(key, {.tag = "div", .attributes = {{"role", "table"}, {"aria-label", name}}}, [&] {
    std::vector<Cell> titles;
    titles.reserve(data.columns.size());
    for (const Column& column : data.columns) titles.emplace_back(column.title);
    draw_table_row(ui, data.columns, widths, titles, {.heading = true});
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const RowStyle style{.selectable = options.selectable,
                           .highlighted = options.highlight == first + i,
                           .expanded = has_required_overflow || is_expanded != 0};
      if (draw_table_row(ui, data.columns, widths, rows[i], style)) pressed = first + i;
    }
  });
  ui.draw_in_scope(name, [&] {
    ui.draw_row([&] {
      if (pages > 1) {
        if (draw_button(ui, translate("Previous"), {.emphasis = Emphasis::quiet, .enabled = page > 0}))
          --page;
        if (draw_button(ui, translate("Next"), {.emphasis = Emphasis::quiet, .enabled = page + 1 < pages}))
          ++page;
        const std::string range =
            translate("{first}–{last} of {total}",
                      {{"first", first + 1}, {"last", first + rows.size()}, {"total", data.rows.size()}});
        const Box box =
            ui.allocate_control(ui.typeface.measure_width(range, kLabelFont) + 10, kTouchTargetSize);
        ui.surface.draw_text({box.x, box.centre().y}, range, {ui.theme.muted, kLabelFont});
        ui.record_node(ui.make_key("range"),
                       {.tag = "span", .box = box, .text = range, .attributes = {{"role", "status"}}});
      }
      if (has_overflow && !has_required_overflow &&
          draw_button(ui, translate("More columns"),
                      {.emphasis = Emphasis::quiet, .expanded = is_expanded != 0}))
        is_expanded = 1 - is_expanded;
      if (options.exportable &&
          draw_button(ui, "CSV",
                      {.emphasis = Emphasis::quiet,
                       .accessible_name = translate("CSV of {table}", {{"table", name}})})) {
        ui.requests.exports.push_back({make_file_name(ui.context, name, "csv"), to_csv(data, ui.context)});
      }
    });
  });
  return pressed;
}

std::string to_csv(const Table& data, const ForecastContext& context) {
  std::string text = "\xEF\xBB\xBF";  // without a byte order mark, Excel does not decode UTF-8
  for (const Column& column : data.columns) text += format_csv_cell(column.title) + ',';
  text += concat(format_csv_cell(translate("Election")), ',', format_csv_cell(translate("As of")), ',',
                 format_csv_cell(translate("Basis")), ',', format_csv_cell(translate("Scenario")), "\r\n");
  const std::string context_fields =
      concat(format_csv_cell(context.election_name), ',', context.as_of.to_iso(), ',',
             format_csv_cell(context.basis), ',', format_csv_cell(context.scenario), "\r\n");
  for (const auto& row : data.rows) {
    for (std::size_t c = 0; c < data.columns.size(); ++c)
      text += concat(c < row.size() ? format_csv_field(row[c]) : "", ',');
    text += context_fields;
  }
  return text;
}

std::string make_file_name(const ForecastContext& context, std::string_view title,
                           std::string_view extension) {
  return concat(make_file_stem(context.election_id), '-', context.as_of.to_iso(),
                context.is_what_if ? "-what-if-" : "-", make_file_stem(title), '.', extension);
}

}  // namespace hustings::ui
