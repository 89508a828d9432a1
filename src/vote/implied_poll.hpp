#pragma once

#include "election/election.hpp"
#include "vote/vote_conversion.hpp"

namespace hustings {

/// The national poll that recent regional and district polls imply: the last result plus their mean swing.
struct ImpliedPoll {
  Poll poll;  ///< its `sample` is the size of a national poll with the same variance
  int source_count = 0;
  /// By party: the standard deviation, in angle, of one error that is common to all. It is that of extending
  /// the swing to areas without polls.
  std::vector<double> extrapolation_errors;
  /// Empty, or the national polls moved towards the level of `poll`. If polls of most districts are far from
  /// the national ones, those describe another electorate, as when only some of a chamber's seats are
  /// contested.
  std::vector<Poll> rebased_polls;
};

/// Empty if enough national polls set the level and need no rebasing, or if the local polls say too little.
std::optional<ImpliedPoll> compute_implied_poll(const ElectionSnapshot& snapshot,
                                                const VoteConversion& conversion);

}  // namespace hustings
