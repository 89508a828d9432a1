#include "stats/linear.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <stdexcept>

#include "stats/distributions.hpp"
#include "stats/random.hpp"
#include "stats/regression.hpp"
#include "stats/summary.hpp"

namespace hustings {
namespace {

using testing::DoubleNear;
using testing::HasSubstr;
using testing::Pointwise;
using testing::ThrowsMessage;

Matrix make_matrix(std::size_t row_count, const std::vector<double>& cells) {
  Matrix matrix(row_count, cells.size() / row_count);
  std::ranges::copy(cells, matrix.get_cells().begin());
  return matrix;
}

void expect_cells_near(const Matrix& actual, const Matrix& expected, double tolerance) {
  const auto copy_cells = [](const Matrix& matrix) {
    return std::vector(matrix.get_cells().begin(), matrix.get_cells().end());
  };
  EXPECT_THAT(copy_cells(actual), Pointwise(DoubleNear(tolerance), copy_cells(expected)));
}

auto throws_invalid_argument(const std::string& text) {
  return ThrowsMessage<std::invalid_argument>(HasSubstr(text));
}

TEST(Cholesky, MatchesATextbookFactorisation) {
  expect_cells_near(compute_cholesky(make_matrix(3, {4, 12, -16, 12, 37, -43, -16, -43, 98})),
                    make_matrix(3, {2, 0, 0, 6, 1, 0, -8, 5, 3}), 1e-10);
}

TEST(Cholesky, ReconstructsSingularMatricesOfAnyScale) {
  RandomStream random(5);
  for (const double scale : {1e-6, 1.0, 1e6}) {
    Matrix covariance(6, 6);
    for (int rank = 0; rank < 2; ++rank) {
      std::vector<double> direction(6);
      for (double& value : direction) value = random.draw_normal();
      add_outer_product(covariance, direction, scale);
    }
    const Matrix lower = compute_cholesky(covariance);
    expect_cells_near(multiply_matrix(lower, transpose_matrix(lower)), covariance, 1e-7 * scale);
  }
}

TEST(Inverse, MatchesTheClosedFormForTwoByTwo) {
  expect_cells_near(invert_matrix(make_matrix(2, {2, 1, 1, 3})), make_matrix(2, {0.6, -0.2, -0.2, 0.4}),
                    1e-12);
}

TEST(PrincipalComponents, SeparateCloseEigenvaluesAndFollowTheSignConvention) {
  // Two columns with correlation r have components (x + y) / sqrt(2 + 2r) and (x - y) / sqrt(2 - 2r).
  constexpr double kCorrelation = 0.01;
  const std::vector<double> x{1, 1, -1, -1};
  const std::vector<double> orthogonal{1, -1, 1, -1};
  Matrix data(4, 2);
  Matrix expected(4, 3);
  for (std::size_t row = 0; row < 4; ++row) {
    const double y = kCorrelation * x[row] + std::sqrt(1 - square(kCorrelation)) * orthogonal[row];
    data[row][0] = 3 + 2 * x[row];
    data[row][1] = y;
    expected[row][0] = (x[row] + y) / std::sqrt(2 + 2 * kCorrelation);
    expected[row][1] = (x[row] - y) / std::sqrt(2 - 2 * kCorrelation);
  }
  expect_cells_near(compute_principal_components(data, 3), expected, 1e-10);
}

TEST(ArgumentChecks, RejectIndefiniteNonFiniteAndMismatchedMatrices) {
  const Matrix indefinite = make_matrix(2, {1, 2, 2, 1});
  EXPECT_THAT([&] { compute_cholesky(indefinite); },
              throws_invalid_argument("compute_cholesky: the 2 by 2 matrix is indefinite"));
  EXPECT_THAT([&] { invert_matrix(indefinite); }, throws_invalid_argument("indefinite"));
  EXPECT_THAT([] { invert_matrix(make_matrix(1, {NAN})); },
              throws_invalid_argument("expected a finite value"));
  EXPECT_THAT([] { compute_cholesky(Matrix(2, 3)); },
              throws_invalid_argument("column count is 3; expected 2"));
  EXPECT_THAT([] { multiply_matrix(Matrix(2, 3), Matrix(2, 3)); },
              throws_invalid_argument("is 2; expected 3"));
}

TEST(ArgumentChecks, NameTheParameterAndItsValue) {
  EXPECT_THAT([] { compute_normal_quantile(1.4); },
              throws_invalid_argument("probability is 1.4; expected a value from 0 to 1"));
  EXPECT_THAT([] { compute_t_cdf(1, -3); }, throws_invalid_argument("degrees_of_freedom is -3"));
  EXPECT_THAT([] { compute_t_two_sided_tail(1, 0, 4); }, throws_invalid_argument("scale is 0"));
  EXPECT_THAT([] { return UnitVarianceT(2); }, throws_invalid_argument("is 2; expected a value above 2"));
  EXPECT_THAT([] { RandomStream(1).draw_gamma(0); }, throws_invalid_argument("shape is 0"));
  EXPECT_THAT([] { compute_sorted_quantile({}, 0.5); }, throws_invalid_argument("size of sorted is 0"));
  EXPECT_THAT([] { Regression(1).set_prior(0, 1, 0); }, throws_invalid_argument("deviation is 0"));
}

}  // namespace
}  // namespace hustings
