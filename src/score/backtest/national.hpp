#pragma once

// The vote model on past elections, each forecast with parameters fitted on earlier elections only.

#include <array>

#include "stats/summary.hpp"
#include "vote/poll_series.hpp"

namespace hustings {

inline constexpr std::array kTestedHorizons = {1, 30, 180, 365, 730};

enum class VoteMethod {
  full_model,
  defaults,      ///< the pooled parameters, without the country's own
  log_ratios,    ///< seemingly unrelated regressions for the campaign step
  one_line,      ///< the 2015 method for it
  dirichlet,     ///< our mean, with Dirichlet errors of the same size for the leader
  slow_fade,     ///< blended with the fundamentals, at Gompertz b = 1
  quick_fade,    ///< the same at b = 7
  poll_average,  ///< the poll average, with its past error
};
inline constexpr std::size_t kVoteMethodCount = static_cast<std::size_t>(VoteMethod::poll_average) + 1;

/// Means over every tested election and every named party that the polls reported at the horizon.
struct VoteMethodScores {
  std::array<WeightedMean, kTestedHorizons.size()> crps;
  std::array<WeightedMean, kTestedHorizons.size()> covered;  ///< by the 90% interval
};

struct NationalBacktest {
  std::string country;          ///< empty for all countries together
  std::vector<Date> elections;  ///< those tested: each has default parameters from before its term
  std::array<VoteMethodScores, kVoteMethodCount> methods;
};

/// Returns the scores of all countries together, and then of each. `history` must be sorted by date.
std::vector<NationalBacktest> backtest_national_vote(std::span<const PastPollSeries> history,
                                                     std::size_t threads);

}  // namespace hustings
