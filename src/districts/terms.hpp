#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "vote/parameters.hpp"

namespace hustings {

/// One coefficient of a linear model, with its Gaussian prior.
struct Term {
  /// A stored coefficient must be within this many prior standard deviations of the prior mean.
  static constexpr double kRangeInDeviations = 12;

  std::string_view name;  ///< its key in a parameters file
  double prior = 0;
  double prior_deviation = 0;
};

/// The coefficient of each of `terms`: its value in `fitted`, or its prior mean if it has none.
inline std::vector<double> get_coefficients(std::span<const Term> terms, const ValuesByName& fitted) {
  std::vector<double> coefficients;
  coefficients.reserve(terms.size());
  for (const Term& term : terms) {
    const auto found = fitted.find(std::string(term.name));
    coefficients.push_back(found == fitted.end() ? term.prior : found->second);
  }
  return coefficients;
}

}  // namespace hustings
