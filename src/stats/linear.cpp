#include "stats/linear.hpp"

#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>
#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "base/text.hpp"
#include "stats/checks.hpp"

namespace hustings {
namespace {

using DenseMatrix = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

/// Added to a diagonal so that a singular matrix factorises; far below any variance of a share.
constexpr double kJitter = 1e-14;
/// A negative eigenvalue below this fraction of the largest diagonal element is treated as rounding error.
constexpr double kRoundingTolerance = 1e-10;

Eigen::Map<DenseMatrix> map_to_eigen(Matrix& matrix) {
  return {matrix.get_cells().data(), static_cast<Eigen::Index>(matrix.get_row_count()),
          static_cast<Eigen::Index>(matrix.get_column_count())};
}
Eigen::Map<const DenseMatrix> map_to_eigen(const Matrix& matrix) {
  return {matrix.get_cells().data(), static_cast<Eigen::Index>(matrix.get_row_count()),
          static_cast<Eigen::Index>(matrix.get_column_count())};
}
Eigen::Map<const Eigen::VectorXd> map_to_eigen(std::span<const double> vector) {
  return {vector.data(), static_cast<Eigen::Index>(vector.size())};
}

Eigen::LLT<DenseMatrix> factorise_llt(const char* function, const Matrix& symmetric) {
  check_size(function, "the column count", symmetric.get_column_count(), symmetric.get_row_count());
  for (const double value : symmetric.get_cells()) {
    if (!std::isfinite(value)) throw_invalid_argument(function, "an element", value, "a finite value");
  }
  DenseMatrix matrix = map_to_eigen(symmetric);
  matrix.diagonal().array() += kJitter;
  Eigen::LLT<DenseMatrix> factors(matrix);
  if (factors.info() == Eigen::Success) return factors;
  matrix.diagonal().array() += kRoundingTolerance * matrix.diagonal().maxCoeff();
  if (factors.compute(matrix).info() == Eigen::Success) return factors;
  throw std::invalid_argument(concat(function, ": the ", matrix.rows(), " by ", matrix.rows(),
                                     " matrix is indefinite; expected a positive semi-definite matrix"));
}

}  // namespace

Matrix make_identity(std::size_t size) {
  Matrix matrix(size, size);
  map_to_eigen(matrix).setIdentity();
  return matrix;
}

Matrix transpose_matrix(const Matrix& matrix) {
  Matrix result(matrix.get_column_count(), matrix.get_row_count());
  map_to_eigen(result) = map_to_eigen(matrix).transpose();
  return result;
}

Matrix multiply_matrix(const Matrix& left, const Matrix& right) {
  check_size("multiply_matrix", "the row count of right", right.get_row_count(), left.get_column_count());
  Matrix result(left.get_row_count(), right.get_column_count());
  map_to_eigen(result) = map_to_eigen(left).lazyProduct(map_to_eigen(right));
  return result;
}

std::vector<double> multiply_matrix(const Matrix& matrix, std::span<const double> vector) {
  if (matrix.get_row_count() > 0)
    check_size("multiply_matrix", "the size of vector", vector.size(), matrix.get_column_count());
  std::vector<double> result(matrix.get_row_count());
  for (std::size_t row = 0; row < result.size(); ++row)
    result[row] = map_to_eigen(matrix[row]).dot(map_to_eigen(vector));
  return result;
}

void add_scaled_matrix(Matrix& total, const Matrix& term, double weight) {
  check_size("add_scaled_matrix", "the row count of term", term.get_row_count(), total.get_row_count());
  check_size("add_scaled_matrix", "the column count of term", term.get_column_count(),
             total.get_column_count());
  map_to_eigen(total) += weight * map_to_eigen(term);
}

void scale_variable(Matrix& covariance, std::size_t index, double scale) {
  for (std::size_t other = 0; other < covariance.get_row_count(); ++other) {
    covariance[index][other] *= scale;
    covariance[other][index] *= scale;
  }
}

void add_outer_product(Matrix& matrix, std::span<const double> vector, double weight) {
  check_size("add_outer_product", "the size of vector", vector.size(), matrix.get_column_count());
  check_size("add_outer_product", "the size of vector", vector.size(), matrix.get_row_count());
  for (std::size_t row = 0; row < vector.size(); ++row) {
    if (vector[row] != 0)
      map_to_eigen(matrix).row(static_cast<Eigen::Index>(row)) +=
          weight * vector[row] * map_to_eigen(vector).transpose();
  }
}

Matrix compute_cholesky(const Matrix& covariance) {
  Matrix lower(covariance.get_row_count(), covariance.get_row_count());
  map_to_eigen(lower) = factorise_llt("compute_cholesky", covariance).matrixL();
  return lower;
}

Matrix invert_matrix(const Matrix& symmetric) {
  const Eigen::LLT<DenseMatrix> factors = factorise_llt("invert_matrix", symmetric);
  Matrix result = make_identity(symmetric.get_row_count());
  for (std::size_t row = 0; row < result.get_row_count(); ++row) {
    Eigen::Map<Eigen::VectorXd> unit(result[row].data(), factors.rows());
    factors.solveInPlace(unit);
  }
  return result;
}

Matrix compute_principal_components(const Matrix& data, std::size_t components) {
  constexpr double kNegligible = 1e-6;
  const auto rows = static_cast<double>(data.get_row_count());
  Matrix standard = data;
  for (auto column : map_to_eigen(standard).colwise()) {
    column.array() -= column.mean();
    const double deviation = std::sqrt(column.squaredNorm() / rows);
    column *= deviation > kNegligible ? 1 / deviation : 0;
  }
  Matrix correlation(data.get_column_count(), data.get_column_count());
  for (std::size_t row = 0; row < data.get_row_count(); ++row)
    add_outer_product(correlation, standard[row], 1 / rows);

  Matrix axes(components, data.get_column_count());
  if (data.get_column_count() == 0) return {data.get_row_count(), components};
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(map_to_eigen(correlation));
  if (solver.info() != Eigen::Success)
    throw std::invalid_argument("compute_principal_components: data has an element that is not finite");
  for (std::size_t component = 0; component < std::min(components, data.get_column_count()); ++component) {
    // The solver sorts eigenvalues in ascending order.
    const auto column = static_cast<Eigen::Index>(data.get_column_count() - 1 - component);
    const double variance = solver.eigenvalues()[column];
    if (variance <= kNegligible) break;
    const auto axis = solver.eigenvectors().col(column);
    const double threshold = axis.cwiseAbs().maxCoeff() - kNegligible;
    const double largest = *std::find_if(axis.begin(), axis.end(),
                                         [&](double loading) { return std::abs(loading) >= threshold; });
    for (Eigen::Index i = 0; i < axis.size(); ++i)
      axes[component][i] = axis[i] / std::copysign(std::sqrt(variance), largest);
  }
  return multiply_matrix(standard, transpose_matrix(axes));
}

}  // namespace hustings
