#pragma once

#include <span>
#include <vector>

namespace hustings {

/// A row-major two-dimensional array, indexed as `grid[row][column]`.
template <class T>
class Grid {
 public:
  Grid() = default;
  Grid(std::size_t row_count, std::size_t column_count, const T& fill = {})
      : row_count_(row_count), column_count_(column_count), cells_(row_count * column_count, fill) {}

  /// Changes the dimensions and reuses the allocation. Rows keep their values only if the column count is
  /// unchanged.
  void reshape(std::size_t row_count, std::size_t column_count) {
    row_count_ = row_count;
    column_count_ = column_count;
    cells_.resize(row_count * column_count);
  }

  [[nodiscard]] std::size_t get_row_count() const { return row_count_; }
  [[nodiscard]] std::size_t get_column_count() const { return column_count_; }
  std::span<T> operator[](std::size_t row) { return {cells_.data() + row * column_count_, column_count_}; }
  std::span<const T> operator[](std::size_t row) const {
    return {cells_.data() + row * column_count_, column_count_};
  }
  std::span<T> get_cells() { return cells_; }
  [[nodiscard]] std::span<const T> get_cells() const { return cells_; }
  bool operator==(const Grid&) const = default;

 private:
  std::size_t row_count_ = 0;
  std::size_t column_count_ = 0;
  std::vector<T> cells_;
};

}  // namespace hustings
