#pragma once

// The stored form of a parameters file. A member's name is its JSON key.

#include "base/parameter_range.hpp"
#include "model/parameters.hpp"

namespace hustings {

inline constexpr int kParametersFormat = 2;

/// DistrictParameters. An absent member takes its prior.
struct StoredDistrictParameters {
  ValuesByName effects;  ///< each has the range of its Term
  ValuesByName spread;   ///< likewise
  double freedom = DistrictParameters{}.degrees_of_freedom;
  double apart = DistrictParameters{}.apart;
  double regional_poll = DistrictParameters{}.regional_poll;
  double seat_poll = DistrictParameters{}.seat_poll;
  double newcomer = NewcomerParameters{}.other_share;
  std::optional<double> new_independent;  ///< `newcomer` if absent
  double breakthrough = NewcomerParameters{}.breakthrough;
  double pendulum = DistrictParameters{}.pendulum;
  double split_slope = DistrictParameters{}.split_slope;
  double estimate_common_variance = SeatEstimateParameters{}.common_variance;
  ValuesByName pollster_variances;
  std::optional<double> region;      ///< format 1 only
  std::optional<double> similarity;  ///< format 1 only
  HUSTINGS_FIELDS(effects, spread, freedom, apart, regional_poll, seat_poll, newcomer, new_independent,
                  breakthrough, pendulum, split_slope, estimate_common_variance, pollster_variances, region,
                  similarity)
  static constexpr ParameterRange kRanges[] = {{"freedom", 3, 1000},
                                               {"apart", 1e-4, 0.9},
                                               {"regional_poll", 1e-4, 0.9},
                                               {"seat_poll", 1e-4, 0.9},
                                               {"newcomer", 1e-4, 0.9},
                                               {"new_independent", 1e-4, 0.9},
                                               {"breakthrough", 1e-6, 0.25},
                                               {"pendulum", 0, 1},
                                               {"split_slope", -1, 3},
                                               {"estimate_common_variance", 0, 0.99},
                                               {"pollster_variances", 0.01, 100},
                                               {"region", 0, 1},
                                               {"similarity", 0, 1}};
};

struct StoredParameters {
  int format = 1;  ///< format 1 allowed a file to omit it
  std::string command;
  std::vector<std::string> fitted_on;
  std::optional<Date> fitted_through;
  VoteParameters vote;
  StoredDistrictParameters seats;
  FlowParameters flows;
  std::map<std::string, ValuesByName> misses;
  HUSTINGS_FIELDS(format, command, fitted_on, fitted_through, vote, seats, flows, misses)
};

}  // namespace hustings
