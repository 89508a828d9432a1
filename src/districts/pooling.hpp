#pragma once

// Partial pooling. A coefficient varies between the elections of a family, between the families of a country
// and between countries, each time with a standard deviation that is a fixed part of its prior's. So no one
// election determines a coefficient, however many districts it has.

#include "districts/terms.hpp"
#include "stats/linear.hpp"

namespace hustings {

/// A Gaussian likelihood of some coefficients b, proportional to exp(information' b - b' precision b / 2).
struct TermLikelihood {
  Matrix precision;
  std::vector<double> information;

  explicit TermLikelihood(std::size_t term_count)
      : precision(term_count, term_count), information(term_count) {}
  /// Adds an observation of `values`' b with a variance of 1 / `weight`.
  void add_observation(std::span<const double> values, double outcome, double weight);
  void add_likelihood(const TermLikelihood& other, double weight = 1);
};

struct ElectionLikelihood {
  std::string family;
  double weight = 1;
  TermLikelihood likelihood;  ///< of the family's mean coefficients
};

/// Converts the likelihood of one election's coefficients to that of its family's mean coefficients.
TermLikelihood add_election_variation(std::span<const Term> terms, const TermLikelihood& likelihood);

/// The posterior mean of one election's coefficients under the terms' priors.
std::vector<double> estimate_coefficients(std::span<const Term> terms, const TermLikelihood& likelihood);

/// The posterior mean over all countries, which is the estimate for a country that has no data.
std::vector<double> pool_world(std::span<const Term> terms, std::span<const ElectionLikelihood> elections);

/// The posterior mean for `family`, given the world's coefficients and `elections` of the family's country.
std::vector<double> pool_family(std::span<const Term> terms, std::span<const double> world,
                                std::span<const ElectionLikelihood> elections, std::string_view family);

}  // namespace hustings
