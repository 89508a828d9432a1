#pragma once

#include "shares/share_distribution.hpp"

namespace hustings {

/// The share of one candidate against another after preferences, linearised. Vectors are by index in the
/// district.
struct PairLinearisation {
  double share = 0;
  std::vector<double> root_slopes;
  std::vector<double> flow_slopes;  ///< by each candidate's flow offset
  double flow_variance = 0;         ///< of `share`, from the errors in the district's own flows
};

/// Linearises at `shares`. Without transfers, the pair's own votes decide.
PairLinearisation linearise_pair(const ShareDistribution& distribution, std::size_t district,
                                 std::span<const double> shares, std::pair<std::size_t, std::size_t> pair);

}  // namespace hustings
