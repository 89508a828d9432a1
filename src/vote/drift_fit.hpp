#pragma once

// The regression of election results on earlier shares, with Student-t errors whose variance is a sum of
// components.

#include "vote/drift.hpp"
#include "vote/projection.hpp"

namespace hustings {

/// One party's row of a DriftCase.
struct DriftRow {
  std::size_t party_index = 0;
  double result = 0;
  DriftTerms terms{};  ///< net of the party's proportional part of all parties' gains
  std::array<double, kErrorTerms.size()> components{};  ///< the variance of its angle from each
  double sampling_variance = 0;                         ///< of its angle
  double house_variance = 0;                            ///< the same, for house effects of unit size
};

/// One past election, seen from one day.
struct DriftCase {
  const NationalPollSeries* series = nullptr;
  Shares shares;
  Shares origin;
  int horizon = 0;  ///< days to the election from the day on which the case was taken
  double drift_fraction = 1;
  double drift_variance = 1;
  double polling_variance = 0;  ///< the factor on the polling error's variance
  std::vector<DriftRow> rows;
};

/// Returns the case of forecasting `past` from `current`, with a row for each party that recent polls report.
DriftCase make_polled_case(const PastPollSeries& past, const CurrentVoteEstimate& current);
/// Returns the case of forecasting `past` without polls, with a row for each party that stood before.
DriftCase make_unpolled_case(const PastPollSeries& past);

struct WeightedDriftCase {
  const DriftCase* drift_case = nullptr;
  double weight = 1;
};

/// The two steps from today's shares to the result.
struct DriftModel {
  DriftCoefficients drift;  ///< applies in proportion to DriftCase::drift_fraction
  ErrorSize drift_error;
  PollingParameters polling;  ///< here `house_level` is a size, and not a factor on TrendParameters::house
};

struct DriftPrior {
  DriftModel mean;  ///< an error size of zero stays zero
  /// Standard deviations; zero fixes a coefficient. All parties' terms take the value under the empty name.
  DriftCoefficients drift_deviation;
  DriftCoefficients skew_deviation;
  double error_weight = 1;  ///< the number of observations that each prior error size is worth
};

/// Returns the posterior mode of the parties' marginal likelihoods.
DriftModel fit_drift_model(std::span<const WeightedDriftCase> cases, const DriftPrior& prior);

}  // namespace hustings
