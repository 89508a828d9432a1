#pragma once

#include <array>

#include "vote/vote.hpp"

namespace hustings {

/// The article on outliers treats a poll's error as a t with four degrees of freedom.
inline constexpr double kSurpriseDegreesOfFreedom = 4;

struct PollError {
  double error = 0;
  double scale = 0;
  double tail_probability = 0;  ///< of an error at least as large, of either sign
};

/// One poll, compared with what the model expected without it on the day it ended.
struct PollSurprise {
  std::size_t party_index = 0;
  double published = 0;
  double expected = 0;  ///< the share that this pollster was expected to publish on that day
  /// Its error against the expected result; that, less the pollster's and the industry's skew; and that, less
  /// the drift expected by election day, which is its error against `expected`. The first two have the scale
  /// of a final poll's error, and the last has the scale of the prediction.
  std::array<PollError, 3> steps;
  double likelihood_scale = 0;  ///< of the result, given this poll alone
  NationalVoteDistribution prior;
  NationalVoteDistribution posterior;
};

/// Compares the party at `party_index`. By default it takes the party with the largest standardised error,
/// and corrects the tail probabilities for that choice. Returns nullopt if the poll does not report the
/// party.
std::optional<PollSurprise> compute_poll_surprise(const NationalPollSeries& series,
                                                  const PollObservation& observation,
                                                  const VoteParameters& parameters,
                                                  std::optional<std::size_t> party_index);

/// Densities of the party's election-day share on a grid, each scaled to a peak of 1.
struct SurpriseDensities {
  std::vector<double> shares;
  std::vector<double> prior;
  std::vector<double> likelihood;
  std::vector<double> posterior;
};

SurpriseDensities compute_surprise_densities(const PollSurprise& surprise);

}  // namespace hustings
