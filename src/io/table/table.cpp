#include "io/table/table.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text_folding.hpp"
#include "io/table/cells.hpp"

namespace hustings {
namespace {

constexpr std::size_t kHeadingSearchRows = 40;

/// Undoes the two ways in which a cell is marked as text for a spreadsheet: '=x and ="x".
std::string_view strip_text_marker(std::string_view cell) {
  cell = trim_spaces(cell);
  if (cell.size() < 2) return cell;
  if (cell[0] == '\'' && (is_digit(cell[1]) || std::string_view("=+-@").contains(cell[1])))
    return cell.substr(1);
  const bool formula = cell.size() > 2 && cell.starts_with("=\"") && cell.find('"', 2) == cell.size() - 1;
  return formula ? trim_spaces(cell.substr(2, cell.size() - 3)) : cell;
}

}  // namespace

CellTable::CellTable(const UserFile& file, FunctionRef<bool(std::string_view)> is_heading)
    : file_name_(file.name) {
  split_cells(file);
  if (rows_.empty()) throw_input_error(file.name, " is empty.");
  if (file.read.header == 0) {
    headings_.resize(find_modal_width());
    return;
  }
  std::size_t row = 0;
  if (file.read.header) {
    row = std::ranges::find(rows_, *file.read.header, &Row::number) - rows_.begin();
    if (row == get_row_count())
      throw_input_error(file.name, ": row ", *file.read.header, " is empty, so it cannot be the headings.");
  } else {
    row = find_heading_row(is_heading);
  }
  if (file.read.header || !rejoin_headings(row)) {
    if (has_lower_headings(row)) ++row;
    for (std::size_t column = 0; column < get_row_width(row); ++column)
      headings_.emplace_back(get_cell(row, column));
    if (row > 0) add_upper_headings(row);
  }
  heading_row_ = get_row_number(row);
  const Row headings = rows_[row];
  rows_.erase(rows_.begin(), rows_.begin() + row + 1);
  align_sections({cells_.begin() + headings.first, cells_.begin() + headings.first + headings.size});
}

void CellTable::split_cells(const UserFile& file) {
  const std::string_view text = file.text;
  if (text.size() > kMaxFileBytes)
    throw_input_error(file.name, " is over the limit of ", kMaxFileBytes / 1'000'000, " MB.");
  if (const std::size_t at = text.find('\x1B'); at != std::string_view::npos) {
    throw_input_error(file.name, ", row ", 1 + std::ranges::count(text.substr(0, at), '\n'),
                      ": holds a terminal's escape code, which is not text.");
  }
  const std::size_t count = 1 + std::ranges::count(text, '\t') + std::ranges::count(text, '\n');
  check_cell_count(count);
  cells_.reserve(count);
  Row row{.number = 1};
  bool blank = true;
  for (std::size_t start = 0, end = 0; end <= text.size(); ++end) {
    if (end < text.size() && text[end] != '\t' && text[end] != '\n') continue;
    cells_.push_back(strip_text_marker(text.substr(start, end - start)));
    start = end + 1;
    if (!cells_.back().empty()) {
      blank = false;
      if (row.size >= kMaxColumns)
        throw_input_error(file.name, " is over the limit of ", format_integer(kMaxColumns), " columns.");
    }
    row.size += row.size < kMaxColumns ? 1 : 0;
    if (end < text.size() && text[end] == '\t') continue;
    if (!blank) rows_.push_back(row);
    if (rows_.size() > kMaxRows + 1)
      throw_input_error(file.name, " is over the limit of ", format_integer(kMaxRows), " rows.");
    row = {.first = static_cast<std::uint32_t>(cells_.size()), .number = row.number + 1};
    blank = true;
  }
}

std::size_t CellTable::count_filled_cells(std::size_t row) const {
  std::size_t count = 0;
  for (std::size_t column = 0; column < get_row_width(row); ++column)
    count += get_cell(row, column).empty() ? 0 : 1;
  return count;
}

void CellTable::keep_rows(FunctionRef<bool(std::size_t)> keep) {
  std::vector<Row> kept;
  kept.reserve(rows_.size());
  for (std::size_t row = 0; row < rows_.size(); ++row) {
    if (keep(row)) kept.push_back(rows_[row]);
  }
  rows_ = std::move(kept);
}

void CellTable::set_cell(std::size_t row, std::size_t column, std::string text) {
  set_cell_view(row, column, replacement_cells_.emplace_back(std::move(text)));
}

void CellTable::set_cell_view(std::size_t row, std::size_t column, std::string_view text) {
  if (column < rows_[row].size) cells_[rows_[row].first + column] = text;
}

void CellTable::add_column(std::string heading) {
  std::vector<std::string_view> cells;
  for (std::size_t row = 0; row < rows_.size(); ++row) {
    const std::size_t first = cells.size();
    for (std::size_t column = 0; column < std::max(headings_.size(), get_row_width(row)); ++column)
      cells.push_back(get_cell(row, column));
    cells.emplace(cells.begin() + first + headings_.size());
    check_cell_count(cells.size());
    rows_[row].first = static_cast<std::uint32_t>(first);
    rows_[row].size = static_cast<std::uint32_t>(cells.size() - first);
  }
  cells_ = std::move(cells);
  headings_.push_back(std::move(heading));
}

void CellTable::unpivot_columns(const std::vector<std::string>& headings,
                                const std::vector<std::vector<std::size_t>>& blocks) {
  std::vector<std::size_t> fixed_columns;
  std::vector<std::string> new_headings;
  for (std::size_t column = 0; column < headings_.size(); ++column) {
    if (std::ranges::any_of(blocks, [&](const auto& block) { return std::ranges::contains(block, column); }))
      continue;
    fixed_columns.push_back(column);
    new_headings.push_back(headings_[column]);
  }
  new_headings.insert(new_headings.end(), headings.begin(), headings.end());
  std::vector<std::string_view> cells;
  std::vector<Row> rows;
  for (std::size_t row = 0; row < rows_.size(); ++row) {
    for (const std::vector<std::size_t>& block : blocks) {
      if (std::ranges::all_of(block, [&](std::size_t column) { return get_cell(row, column).empty(); }))
        continue;
      rows.push_back({static_cast<std::uint32_t>(cells.size()),
                      static_cast<std::uint32_t>(new_headings.size()), rows_[row].number});
      for (const std::size_t column : fixed_columns) cells.push_back(get_cell(row, column));
      for (const std::size_t column : block) cells.push_back(get_cell(row, column));
      check_cell_count(cells.size());
    }
  }
  cells_ = std::move(cells);
  rows_ = std::move(rows);
  headings_ = std::move(new_headings);
}

void CellTable::check_cell_count(std::size_t cell_count) const {
  constexpr std::size_t kMaxCells = 30'000'000;
  if (cell_count > kMaxCells)
    throw_input_error(file_name_, " is over the limit of ", format_integer(kMaxCells), " cells.");
}

std::size_t CellTable::find_modal_width() const {
  std::vector<std::size_t> counts(kMaxColumns + 1);
  for (std::size_t row = 0; row < std::min(get_row_count(), 5 * kHeadingSearchRows); ++row)
    counts[get_row_width(row)] += get_row_width(row);
  return std::ranges::max_element(counts) - counts.begin();
}

/// The fullest row, favouring known headings and shunning numbers; the first of equals.
std::size_t CellTable::find_heading_row(FunctionRef<bool(std::string_view)> is_heading) const {
  std::size_t best = 0;
  int highest = 0;
  for (std::size_t row = 0; row < std::min(get_row_count(), kHeadingSearchRows); ++row) {
    int score = 0;
    int numbers = 0;
    for (std::size_t column = 0; column < get_row_width(row); ++column) {
      const std::string_view text = get_cell(row, column);
      if (text.empty()) continue;
      const bool number = parse_number(text).has_value();
      numbers += number ? 1 : 0;
      score += number ? -1 : is_heading(text) ? 3 : 1;
    }
    // Once a row of headings has figures beneath it, nothing further down can be the headings.
    if (numbers > 0 && highest > 3 && 2 * count_filled_cells(best) > count_filled_cells(row) &&
        count_filled_cells(row) + 1 >= find_modal_width())
      break;
    if (score > highest) {
      highest = score;
      best = row;
    }
  }
  return best;
}

/// A table copied from a web page breaks its heading row wherever a heading has two lines.
bool CellTable::rejoin_headings(std::size_t& row) {
  constexpr std::size_t kMaxLineBreaks = 12;
  const std::size_t expected_width = find_modal_width();
  if (get_row_width(row) >= expected_width) return false;
  for (std::size_t first = row - std::min(row, kMaxLineBreaks); first <= row; ++first) {
    std::vector<std::string> joined;
    for (std::size_t part = first; part < get_row_count() && part <= row + kMaxLineBreaks; ++part) {
      for (std::size_t column = 0; column < get_row_width(part); ++column) {
        if (column > 0 || joined.empty()) joined.emplace_back();
        joined.back() += concat(joined.back().empty() ? "" : " ", get_cell(part, column));
      }
      // A title is a lone cell too, so only the line just before the rest can belong to the first heading.
      if (part == first + 1 && get_row_width(first) == 1 &&
          (get_row_width(part) == 1 || get_row_number(part) > get_row_number(first) + 1))
        break;
      if (part >= row && joined.size() == expected_width) {
        headings_ = std::move(joined);
        row = part;
        return true;
      }
    }
  }
  return false;
}

/// Whether the next row subdivides the headings of `row`, as "Votes, %, Votes, %" does beneath parties'
/// names, or parties' names beneath a merged "Primary vote".
bool CellTable::has_lower_headings(std::size_t row) const {
  if (row + 2 >= get_row_count() || get_row_number(row) + 1 != get_row_number(row + 1)) return false;
  std::vector<std::string_view> labels;
  std::size_t merged_count = 0;
  for (std::size_t column = 0; column < get_row_width(row + 1); ++column) {
    const std::string_view cell = get_cell(row + 1, column);
    if (parse_number(cell)) return false;
    if (cell.empty() || cell == get_cell(row, column)) continue;
    if (!parse_number(get_cell(row + 2, column))) continue;
    labels.push_back(cell);
    const std::string_view upper = get_cell(row, column);
    merged_count += column > 0 && (upper.empty() || upper == get_cell(row, column - 1)) ? 1 : 0;
  }
  const std::size_t label_count = labels.size();
  std::ranges::sort(labels);
  const std::size_t distinct_count = label_count - std::ranges::unique(labels).size();
  const std::string_view first = get_cell(row + 1, 0);
  return distinct_count >= 2 && (2 * distinct_count <= label_count || 2 * merged_count >= label_count) &&
         (first.empty() || first == get_cell(row, 0));
}

/// With two tiers, the upper one fills gaps in the lower and tells its repeated headings apart.
void CellTable::add_upper_headings(std::size_t row) {
  if (count_filled_cells(row - 1) < 2 || get_row_number(row - 1) + 1 != get_row_number(row)) return;
  headings_.resize(std::max(headings_.size(), get_row_width(row - 1)));
  bool repeats = false;
  for (std::size_t column = 0; column < headings_.size(); ++column) {
    const std::string_view heading =
        headings_[column].empty() ? get_cell(row - 1, column) : headings_[column];
    repeats = repeats || (!heading.empty() &&
                          std::ranges::count(headings_, heading) > (headings_[column].empty() ? 0 : 1));
  }
  // Under each party, "S" beside "%" is its seats.
  if (std::ranges::count(headings_, "S") > 1 && std::ranges::count(headings_, "%") > 1)
    std::ranges::replace(headings_, "S", "Seats");
  std::string_view upper;
  for (std::size_t column = 0; column < headings_.size(); ++column) {
    std::string& heading = headings_[column];
    if (!get_cell(row - 1, column).empty()) upper = get_cell(row - 1, column);
    if (heading.empty()) {
      heading = get_cell(row - 1, column);
    } else if (repeats && !upper.empty() && heading != upper) {
      heading = concat(upper, ' ', heading);
    }
  }
}

}  // namespace hustings
