#pragma once

#include "stats/regression.hpp"
#include "vote/parameters.hpp"
#include "vote/poll_series.hpp"

namespace hustings {

/// The regression of the squared distance between two polls on the days between them, their sample sizes and
/// whether their pollsters differ. Evidence from several series is combined with Regression::add_regression.
Regression collect_trend_evidence(const NationalPollSeries& series);

/// Returns `prior` with its drifts, design effect and house effects' size updated by `evidence`.
/// `prior_deviation` is the standard deviation of each variance, relative to its prior.
TrendParameters fit_trend(Regression evidence, TrendParameters prior, double prior_deviation);

}  // namespace hustings
