#include "stats/regression.hpp"

#include <algorithm>

#include "stats/checks.hpp"
#include "stats/summary.hpp"

namespace hustings {

void Regression::add_observation(std::span<const double> terms, double outcome, double weight) {
  add_outer_product(precision_, terms, weight);
  for (std::size_t i = 0; i < terms.size(); ++i) moments_[i] += weight * terms[i] * outcome;
}

void Regression::add_regression(const Regression& other, double weight) {
  add_scaled_matrix(precision_, other.precision_, weight);
  for (std::size_t i = 0; i < moments_.size(); ++i) moments_[i] += weight * other.moments_[i];
}

void Regression::set_prior(std::size_t term, double mean, double deviation) {
  check_positive("Regression::set_prior", "deviation", deviation);
  precision_[term][term] += 1 / square(deviation);
  moments_[term] += mean / square(deviation);
}

Matrix fit_seemingly_unrelated(std::span<const RegressionEquation> equations) {
  check_not_empty("fit_seemingly_unrelated", "the size of equations", equations.size());
  const std::size_t count = equations.size();
  const std::size_t cases = equations[0].outcomes.size();
  const std::size_t terms = equations[0].terms.get_column_count();
  if (cases <= terms) {
    throw_invalid_argument("fit_seemingly_unrelated", "the case count", static_cast<double>(cases),
                           "more cases than terms");
  }

  Matrix residuals(cases, count);
  for (std::size_t e = 0; e < count; ++e) {
    const auto& [rows, outcomes] = equations[e];
    Regression separate(terms);
    for (std::size_t i = 0; i < cases; ++i) separate.add_observation(rows[i], outcomes[i]);
    const std::vector<double> fitted = multiply_matrix(rows, separate.compute_coefficients());
    for (std::size_t i = 0; i < cases; ++i) residuals[i][e] = outcomes[i] - fitted[i];
  }
  Matrix covariance(count, count);
  for (std::size_t i = 0; i < cases; ++i)
    add_outer_product(covariance, residuals[i], 1 / static_cast<double>(cases - terms));

  // Mixing the equations by the Cholesky factor of the precision makes their errors independent.
  const Matrix mixing = compute_cholesky(invert_matrix(covariance));
  Regression joint(count * terms);
  std::vector<double> row(count * terms);
  for (std::size_t i = 0; i < cases; ++i) {
    for (std::size_t mixture = 0; mixture < count; ++mixture) {
      double outcome = 0;
      for (std::size_t e = 0; e < count; ++e) {
        for (std::size_t t = 0; t < terms; ++t)
          row[e * terms + t] = mixing[e][mixture] * equations[e].terms[i][t];
        outcome += mixing[e][mixture] * equations[e].outcomes[i];
      }
      joint.add_observation(row, outcome);
    }
  }
  Matrix coefficients(count, terms);
  std::ranges::copy(joint.compute_coefficients(), coefficients.get_cells().begin());
  return coefficients;
}

}  // namespace hustings
