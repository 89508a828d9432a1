#pragma once

#include "model/build.hpp"
#include "simulate/simulate.hpp"
#include "support/synthetic_election.hpp"

namespace hustings {

inline DistrictModel make_model(const Election& election) {
  const ElectionSnapshot known = election.get_snapshot(election.definition.date - 1);
  return model_districts(known, model_vote(known, {}, {}), {});
}

/// Five standard errors of a difference between two frequencies.
inline double compute_tolerance(double probability, double first_count, double second_count) {
  return 5 * std::sqrt((probability * (1 - probability) + 3e-5) * (1 / first_count + 1 / second_count));
}

}  // namespace hustings
