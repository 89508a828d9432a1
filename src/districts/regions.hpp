#pragma once

#include "districts/parameters.hpp"
#include "shares/candidate_table.hpp"
#include "vote/vote.hpp"

namespace hustings {

/// The vote's expected national shares, by group.
Shares compute_national_target(const CandidateTable& ballot, const VoteDistribution& vote);

/// What a poll of some seats says beyond the expected `shares` there: by party, the gap in angle.
/// A party that the poll does not name apart is counted with its group.
PartialShares compute_poll_gaps(const CandidateTable& ballot, const DistrictList& seats,
                                const CandidateVector& shares, const LocalPollEstimate& reading);

/// Regions by groups.
struct RegionalVote {
  Matrix shift;                   ///< in angle, from what the national swing alone gives
  Matrix deviation;               ///< of the error that remains
  std::vector<Shares> areas;      ///< the target in each of CandidateTable::areas
  double mainland_deviation = 0;  ///< before any poll
};

/// Weighs the regional polls against the national swing, which has given `shares`. A party of one region
/// is settled there, and the rest of the country makes up the national vote. `mainland_deviation` is the
/// prior standard deviation of a region that is not apart.
RegionalVote estimate_regional_vote(const CandidateTable& ballot, const CandidateVector& shares,
                                    const VoteDistribution& vote, const DistrictParameters& parameters,
                                    double mainland_deviation, bool use_polls);

}  // namespace hustings
