#pragma once

#include "shares/candidate_table.hpp"
#include "stats/linear.hpp"

namespace hustings {

/// Parties by parties: the part of each party's previous voters who now intend to vote for each party. Rows
/// of polls are averaged, older ones with less weight. A party without a row has a row of zeros.
Matrix average_voter_transitions(const ElectionSnapshot& snapshot);

/// Divides each candidate's share among the district's candidates by its party's row of `transitions`.
/// Personal votes, and those of parties without a row, do not move.
void apply_voter_transitions(const CandidateTable& table, const Matrix& transitions, CandidateVector& shares);

}  // namespace hustings
