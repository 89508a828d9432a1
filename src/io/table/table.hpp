#pragma once

#include <cstdint>
#include <deque>
#include <span>
#include <string>
#include <vector>

#include "base/function_ref.hpp"
#include "base/user_file.hpp"

namespace hustings {

inline constexpr std::size_t kMaxFileBytes = 100'000'000;
inline constexpr std::size_t kMaxRows = 2'000'000;
inline constexpr std::size_t kMaxColumns = 1'000;
inline constexpr std::size_t kNoColumn = -1;

/// A file's headings and the rows beneath them, without titles, empty rows or repeated headings. It refers
/// to the file's text, which must outlive it.
class CellTable {
 public:
  /// `is_heading` says whether a cell reads like one, which is how the heading row is found.
  CellTable(const UserFile& file, FunctionRef<bool(std::string_view)> is_heading);

  [[nodiscard]] const std::vector<std::string>& get_headings() const { return headings_; }
  [[nodiscard]] int get_heading_row_number() const { return heading_row_; }
  [[nodiscard]] std::size_t get_row_count() const { return rows_.size(); }
  /// Trimmed; empty beyond the end of the row, and for kNoColumn.
  [[nodiscard]] std::string_view get_cell(std::size_t row, std::size_t column) const {
    return column < rows_[row].size ? cells_[rows_[row].first + column] : std::string_view();
  }
  /// The number of cells in the row, blank ones included.
  [[nodiscard]] std::size_t get_row_width(std::size_t row) const { return rows_[row].size; }
  /// The number of cells that are not blank.
  [[nodiscard]] std::size_t count_filled_cells(std::size_t row) const;
  /// The row's number in a spreadsheet.
  [[nodiscard]] int get_row_number(std::size_t row) const { return rows_[row].number; }
  void keep_rows(FunctionRef<bool(std::size_t row)> keep);
  /// Has no effect beyond the end of the row.
  void set_cell(std::size_t row, std::size_t column, std::string text);
  /// As set_cell, for text that lives as long as the table.
  void set_cell_view(std::size_t row, std::size_t column, std::string_view text);
  /// Appends a blank column.
  void add_column(std::string heading);
  /// Replaces the columns of `blocks` by one column for each of `headings`, and each row by one for each of
  /// its blocks that is not blank.
  void unpivot_columns(const std::vector<std::string>& headings,
                       const std::vector<std::vector<std::size_t>>& blocks);

 private:
  struct Row {
    std::uint32_t first = 0;
    std::uint32_t size = 0;
    int number = 0;
  };

  void split_cells(const UserFile& file);
  void check_cell_count(std::size_t cell_count) const;
  [[nodiscard]] std::size_t find_modal_width() const;
  [[nodiscard]] std::size_t find_heading_row(FunctionRef<bool(std::string_view)> is_heading) const;
  bool rejoin_headings(std::size_t& row);
  void add_upper_headings(std::size_t row);
  [[nodiscard]] bool has_lower_headings(std::size_t row) const;

  // In table_sections.cpp.
  [[nodiscard]] bool starts_with_cells(std::size_t row, std::span<const std::string_view> cells) const;
  /// Whether the row has no number, and most of its cells are among `sorted_labels`.
  [[nodiscard]] bool is_section_heading(std::size_t row,
                                        std::span<const std::string_view> sorted_labels) const;
  /// The column for each cell of a heading row. It appends to `labels` those that are new.
  std::vector<std::size_t> map_section_columns(std::size_t row, std::vector<std::string_view>& labels) const;
  /// Removes each row that repeats `labels`, the cells of the heading row. If it reorders them or has others,
  /// the cells beneath it move to their headings' columns.
  void align_sections(std::vector<std::string_view> labels);

  std::string file_name_;
  std::vector<std::string_view> cells_;
  std::deque<std::string> replacement_cells_;
  std::vector<Row> rows_;
  std::vector<std::string> headings_;
  int heading_row_ = 0;
};

}  // namespace hustings
