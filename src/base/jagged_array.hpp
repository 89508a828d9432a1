#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace hustings {

/// Rows of different lengths in one allocation, so that copying or freeing thousands of them is one
/// operation.
template <class T>
class JaggedArray {
 public:
  /// A row beyond the last one that was appended to is empty. Appending invalidates every span.
  std::span<T> operator[](std::size_t row) {
    return row < rows_.size() ? std::span(cells_.data() + rows_[row].first, rows_[row].size) : std::span<T>();
  }
  std::span<const T> operator[](std::size_t row) const {
    return row < rows_.size() ? std::span(cells_.data() + rows_[row].first, rows_[row].size)
                              : std::span<const T>();
  }

  /// Repacks the rows, with room for `added_counts[row]` more items in each. It has an element for every row.
  void reserve_items(std::span<const std::uint32_t> added_counts) {
    rows_.resize(added_counts.size());
    std::size_t cell_count = 0;
    for (std::size_t index = 0; index < rows_.size(); ++index)
      cell_count += rows_[index].size + added_counts[index];
    std::vector<T> cells(cell_count);
    std::uint32_t first = 0;
    for (std::size_t index = 0; index < rows_.size(); ++index) {
      std::ranges::copy((*this)[index], cells.begin() + first);
      rows_[index] = {first, rows_[index].size, rows_[index].size + added_counts[index]};
      first += rows_[index].capacity;
    }
    cells_ = std::move(cells);
  }

  void append_item(std::size_t row_index, const T& item) {
    if (row_index >= rows_.size()) rows_.resize(row_index + 1);
    Row& row = rows_[row_index];
    if (row.size == row.capacity) move_to_end(row);
    cells_[row.first + row.size++] = item;
  }

  void clear_row(std::size_t row) {
    if (row < rows_.size()) rows_[row].size = 0;
  }

 private:
  struct Row {
    std::uint32_t first = 0;
    std::uint32_t size = 0;
    std::uint32_t capacity = 0;
  };

  /// Also doubles its capacity. Its old cells are not reused.
  void move_to_end(Row& row) {
    const auto first = static_cast<std::uint32_t>(cells_.size());
    row.capacity = std::max<std::uint32_t>(2 * row.capacity, 2);
    cells_.resize(first + row.capacity);
    std::copy_n(cells_.begin() + row.first, row.size, cells_.begin() + first);
    row.first = first;
  }

  std::vector<Row> rows_;
  std::vector<T> cells_;
};

}  // namespace hustings
