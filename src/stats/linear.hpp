#pragma once

// Dense linear algebra, implemented with Eigen. Mismatched dimensions throw std::invalid_argument.

#include <span>
#include <vector>

#include "base/grid.hpp"

namespace hustings {

using Matrix = Grid<double>;

Matrix make_identity(std::size_t size);
Matrix transpose_matrix(const Matrix& matrix);
Matrix multiply_matrix(const Matrix& left, const Matrix& right);
std::vector<double> multiply_matrix(const Matrix& matrix, std::span<const double> vector);
/// Adds `weight` * `term` to `total`.
void add_scaled_matrix(Matrix& total, const Matrix& term, double weight);
/// Multiplies variable `index` of `covariance` by `scale`.
void scale_variable(Matrix& covariance, std::size_t index, double scale);
/// Adds weight * v v'.
void add_outer_product(Matrix& matrix, std::span<const double> vector, double weight = 1);

/// Returns the lower triangular L with L L' = `covariance`, of which only the lower triangle is used. Throws
/// std::invalid_argument if it is indefinite or not finite.
Matrix compute_cholesky(const Matrix& covariance);
/// Inverts a positive definite matrix. Throws as compute_cholesky does.
Matrix invert_matrix(const Matrix& symmetric);

/// Returns each row's scores on the first principal components of the columns, which are standardised first.
/// Scores have mean 0 and variance 1; those beyond the data's rank are all zero. Each component's sign makes
/// its largest loading positive, or the first of several equally large ones.
Matrix compute_principal_components(const Matrix& data, std::size_t components);

}  // namespace hustings
