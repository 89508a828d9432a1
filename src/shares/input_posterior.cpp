#include "shares/input_posterior.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "stats/summary.hpp"

namespace hustings {
namespace {

/// Adds multiples of rows to one row. It takes them four at a time, so that the sum is loaded and stored a
/// quarter as often.
class RowAccumulator {
 public:
  explicit RowAccumulator(std::span<double> sum) : sum_(sum) {}

  /// `row` has as many elements as the sum, of which those before `first_column` are zero.
  void add_row(const double* row, double multiplier, std::size_t first_column = 0) {
    if (multiplier == 0) return;
    if (count_ == 0 || first_column < first_column_) first_column_ = first_column;
    rows_[count_] = row;
    multipliers_[count_] = multiplier;
    if (++count_ == kRowCount) flush_rows();
  }

  /// Completes the sum.
  void flush_rows() {
    if (count_ == 0) return;
    for (; count_ < kRowCount; ++count_) {
      rows_[count_] = rows_[0];
      multipliers_[count_] = 0;
    }
    const auto [a, b, c, d] = rows_;
    const auto [p, q, r, s] = multipliers_;
    double* __restrict sum = sum_.data();
    for (std::size_t i = first_column_; i < sum_.size(); ++i)
      sum[i] = sum[i] + p * a[i] + q * b[i] + r * c[i] + s * d[i];
    count_ = 0;
  }

 private:
  static constexpr std::size_t kRowCount = 4;
  std::span<double> sum_;
  std::array<const double*, kRowCount> rows_{};
  std::array<double, kRowCount> multipliers_{};
  std::size_t count_ = 0;
  std::size_t first_column_ = 0;
};

/// Returns mixing' `matrix`, where `matrix` has a row for each factor.
Matrix multiply_by_mixing(const SharedFactors& factors, const Matrix& matrix) {
  Matrix product(factors.get_input_count(), matrix.get_column_count());
  for (std::size_t k = 0; k < factors.get_factor_count(); ++k) {
    if (std::ranges::all_of(matrix[k], [](double value) { return value == 0; })) continue;
    for (const auto& [input, weight] : factors.mixing[k]) add_scaled(product[input], matrix[k], weight);
  }
  return product;
}

/// Returns the inverse of the upper triangular R with R' R = `precision`. Unlike invert_matrix it skips
/// zeros, so the inputs that no observation involves cost almost nothing.
Matrix invert_cholesky_factor(Matrix precision) {
  constexpr double kMinPivot = 1e-9;
  const std::size_t size = precision.get_row_count();
  for (std::size_t i = 0; i < size; ++i) {
    RowAccumulator row(precision[i].subspan(i));
    for (std::size_t j = 0; j < i; ++j) row.add_row(&precision[j][i], -precision[j][i]);
    row.flush_rows();
    const double pivot = std::sqrt(std::max(precision[i][i], kMinPivot));
    for (double& value : precision[i].subspan(i)) value /= pivot;
    precision[i][i] = pivot;
  }
  Matrix inverse(size, size);
  for (std::size_t i = size; i-- > 0;) {
    inverse[i][i] = 1 / precision[i][i];
    RowAccumulator row(inverse[i]);
    for (std::size_t j = i + 1; j < size; ++j)
      row.add_row(inverse[j].data(), -precision[i][j] / precision[i][i], j);
    row.flush_rows();
  }
  return inverse;
}

}  // namespace

void FactorLikelihood::add_term(std::span<const SparseEntry> combination, double slope, double curvature) {
  for (std::size_t i = 0; i < combination.size(); ++i) {
    const auto [row, row_weight] = combination[i];
    information[row] += slope * row_weight;
    const std::span<double> cells = half_precision[row];
    const double scale = curvature * row_weight;
    cells[row] += scale * row_weight / 2;
    for (const auto& [column, column_weight] : combination.first(i)) cells[column] += scale * column_weight;
  }
}

InputPosterior solve_input_posterior(const SharedFactors& factors, const FactorLikelihood& likelihood,
                                     std::span<const double> group_variances) {
  const Matrix half =
      multiply_by_mixing(factors, transpose_matrix(multiply_by_mixing(factors, likelihood.half_precision)));
  Matrix precision = transpose_matrix(half);
  add_scaled_matrix(precision, half, 1);
  for (std::size_t input = 0; input < factors.get_input_count(); ++input)
    precision[input][input] += 1 / group_variances[factors.input_groups[input]];
  InputPosterior posterior{.covariance_root = invert_cholesky_factor(std::move(precision))};
  const std::vector<double> information = factors.convert_to_inputs(likelihood.information);
  std::vector<double> whitened(information.size());
  for (std::size_t input = 0; input < information.size(); ++input)
    add_scaled(whitened, posterior.covariance_root[input], information[input]);
  posterior.mean = multiply_matrix(posterior.covariance_root, whitened);
  return posterior;
}

}  // namespace hustings
