#pragma once

// Invented elections for tests.

#include "election/election.hpp"

namespace hustings {

struct SyntheticElectionOptions {
  std::size_t seats = 60;
  std::vector<double> shares = {0.42, 0.36, 0.14, 0.08};  ///< last time's national vote, and the polls'
  std::size_t regions = 3;
  std::size_t polls = 30;
  ElectoralSystem system = kPluralitySystem;
  unsigned seed = 1;
};

/// Parties "p0", "p1"...; seats "s0", "s1"... named "Seat 0"...; one earlier result; two traits; polls by
/// three firms over the last 90 days; an election on 1 June 2030. Preferential ones have blocs p0 and p1.
Election make_synthetic_election(const SyntheticElectionOptions& recipe = {});

}  // namespace hustings
