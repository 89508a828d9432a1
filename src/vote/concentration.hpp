#pragma once

#include "vote/projection.hpp"

namespace hustings {

/// A judgement: the limit on a party's mean share where it stands, over its national share.
inline constexpr double kMaxConcentration = 4;

/// Limits the mean and the error of each group that stands in too few districts to hold its national share.
/// `last_votes` are from VoteConversion::get_last_votes.
void limit_concentration(const ElectionDefinition& definition, const Matrix& last_votes,
                         const NationalPollSeries& series, NationalVoteDistribution& national);

}  // namespace hustings
