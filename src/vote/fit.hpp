#pragma once

// The vote model is fitted in two stages: on all countries pooled, and then on one country's elections with
// the pooled estimates as the prior.

#include "stats/regression.hpp"
#include "vote/drift_fit.hpp"

namespace hustings {

/// All that fitting needs from one past election. It depends on no other election, so one serves many fits.
/// It refers to its PastPollSeries, which must outlive it.
struct TrainingSeries {
  const PastPollSeries* past = nullptr;
  Regression trend_evidence{0};
  std::vector<DriftCase> polled_cases;  ///< at horizons from one day to three years, where there were polls
  DriftCase unpolled_case;
  Shares final_polls;  ///< the trend's last value; empty unless has_final_polls
};

using TrainingSet = std::span<const TrainingSeries* const>;

std::vector<TrainingSeries> prepare_training_series(std::span<const PastPollSeries> history,
                                                    std::size_t threads);

std::vector<const TrainingSeries*> make_training_set(std::span<const TrainingSeries> prepared);

/// Estimates the parameters that all countries share. With no series it returns the defaults.
VoteParameters fit_pooled_vote(TrainingSet training_set);
/// Adjusts `pooled` to one country's elections, and adds terms for its parties and pollsters.
VoteParameters fit_country_vote(TrainingSet training_set, const VoteParameters& pooled);

/// Whether polls ran up to the last fortnight, so that their error can be measured.
bool has_final_polls(const NationalPollSeries& series);

/// Whether there is a poll recent enough to forecast from, `horizon` days before the election and within its
/// term.
bool has_polls_at_horizon(const NationalPollSeries& series, int horizon);

}  // namespace hustings
