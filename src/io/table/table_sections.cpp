// The part of CellTable for a file of several tables one under another, such as a table of polls for each
// year.

#include <algorithm>
#include <numeric>

#include "base/error.hpp"
#include "io/table/cells.hpp"
#include "io/table/table.hpp"

namespace hustings {

bool CellTable::starts_with_cells(std::size_t row, std::span<const std::string_view> cells) const {
  for (std::size_t column = 0; column < cells.size(); ++column) {
    if (get_cell(row, column) != cells[column]) return false;
  }
  return true;
}

bool CellTable::is_section_heading(std::size_t row, std::span<const std::string_view> sorted_labels) const {
  constexpr std::size_t kMinKnownCount = 3;
  std::size_t known_count = 0;
  for (std::size_t column = 0; column < get_row_width(row); ++column) {
    const std::string_view cell = get_cell(row, column);
    const bool is_known = std::ranges::binary_search(sorted_labels, cell);
    if (!is_known && (column == 0 || parse_number(cell))) return false;
    known_count += is_known && !cell.empty() ? 1 : 0;
  }
  return known_count >= kMinKnownCount && 2 * known_count > count_filled_cells(row);
}

std::vector<std::size_t> CellTable::map_section_columns(std::size_t row,
                                                        std::vector<std::string_view>& labels) const {
  std::vector<std::size_t> columns;
  std::vector<bool> is_taken(labels.size() + get_row_width(row));
  for (std::size_t position = 0; position < get_row_width(row); ++position) {
    const std::string_view cell = get_cell(row, position);
    std::size_t column = 0;
    while (column < labels.size() && (labels[column] != cell || is_taken[column])) ++column;
    if (column == labels.size()) labels.push_back(cell);
    is_taken[columns.emplace_back(column)] = true;
  }
  if (labels.size() > kMaxColumns)
    throw_input_error(file_name_, " is over the limit of ", format_integer(kMaxColumns), " columns.");
  return columns;
}

void CellTable::align_sections(std::vector<std::string_view> labels) {
  std::vector<std::string_view> sorted_labels = labels;
  std::ranges::sort(sorted_labels);
  const std::vector<std::string_view> first_labels = labels;
  // Each section's columns; the first's are in order. Headings on two rows cannot be matched by one.
  std::vector<std::vector<std::size_t>> sections(1, std::vector<std::size_t>(labels.size()));
  std::iota(sections.front().begin(), sections.front().end(), 0);
  const bool has_plain_headings = std::ranges::equal(labels, headings_);
  std::vector<std::uint32_t> row_sections;
  keep_rows([&](std::size_t row) {
    if (has_plain_headings && is_section_heading(row, sorted_labels)) {
      sections.push_back(map_section_columns(row, labels));
    } else if (!starts_with_cells(row, first_labels)) {
      row_sections.push_back(static_cast<std::uint32_t>(sections.size() - 1));
      return true;
    }
    return false;
  });
  if (std::ranges::all_of(sections, [&](const auto& columns) { return columns == sections.front(); })) return;

  check_cell_count(rows_.size() * labels.size());
  std::vector<std::string_view> cells;
  for (std::size_t row = 0; row < rows_.size(); ++row) {
    const std::vector<std::size_t>& columns = sections[row_sections[row]];
    const std::size_t first = cells.size();
    cells.resize(first + labels.size());
    for (std::size_t position = 0; position < get_row_width(row); ++position) {
      const std::string_view cell = get_cell(row, position);
      if (position < columns.size()) {
        cells[first + columns[position]] = cell;
      } else if (!cell.empty()) {
        cells.push_back(cell);  // beyond every heading, as it was
      }
    }
    rows_[row].first = static_cast<std::uint32_t>(first);
    rows_[row].size = static_cast<std::uint32_t>(cells.size() - first);
  }
  headings_.assign(labels.begin(), labels.end());
  cells_ = std::move(cells);
}

}  // namespace hustings
