#pragma once

// The error of a candidate's root is a sum of shared factors and a residual. The log of the standard
// deviation of each is a linear model, whose terms are listed in errors.cpp.

#include "districts/features.hpp"
#include "districts/terms.hpp"

namespace hustings {

enum class ErrorKind {
  residual,    ///< one candidate's own
  region,      ///< a party's candidates in one region
  similarity,  ///< a party's candidates, by one similarity score
  shape,       ///< a party's candidates, by their lean
  contender,   ///< a party's candidates, by their viability
  holder,      ///< a minor party's candidates in the districts that it holds
  // The rest are common to all parties.
  polarisation,  ///< by lean
  realignment,   ///< by the change at the previous election
  protest,       ///< by the loading on tactical voting against a falling party
};

inline constexpr double kMaxErrorDeviation = 0.2;
// Few candidates exceed these, so a linear model would extrapolate beyond its data.
inline constexpr double kMaxLean = 0.25;
inline constexpr double kMaxPreviousChange = 0.1;

std::vector<Term> get_error_terms();
/// The value of each of get_error_terms() for one source of error.
std::vector<double> compute_error_values(ErrorKind kind, const CandidateFeatures& features);
/// The standard deviation for those values.
double compute_error_deviation(std::span<const double> values, std::span<const double> coefficients);
/// The same, without storing the values.
double compute_error_deviation(ErrorKind kind, const CandidateFeatures& features,
                               std::span<const double> coefficients);

}  // namespace hustings
