#pragma once

// Which candidates load on each shared factor, and by how much. errors.cpp gives the factors' sizes.

#include "districts/errors.hpp"

namespace hustings {

struct CandidateLoading {
  std::size_t candidate = 0;
  double weight = 0;
};

/// A factor that some of the candidates in one area share.
struct FactorDesign {
  ErrorKind kind = ErrorKind::region;
  std::vector<double> values;  ///< from compute_error_values
  std::vector<CandidateLoading> loadings;
  /// Empty, or the indices of the earlier designs whose loadings together are its own. Such a factor is
  /// simulated through theirs, at no cost in each district.
  std::vector<std::size_t> parts;
  /// Too small to simulate as a factor, so that its variance belongs with the residuals.
  bool is_negligible = false;
};

/// Every shared factor below the national vote.
std::vector<FactorDesign> design_factors(const CandidateTable& table, const Matrix& similarity,
                                         std::span<const CandidateFeatures> features);

}  // namespace hustings
