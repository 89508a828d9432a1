#pragma once

// Single tables, wide or long, read against an election or against each other. Each function rejects a
// faulty table by file, row and cause, and adds to `warnings` whatever it passed over.

#include "base/user_file.hpp"
#include "election/election.hpp"

namespace hustings {

/// Tables that are only scored are never simulated, so they may hold more seats than an election.
inline constexpr std::size_t kMaxScoredDistricts = 1'000'000;

/// Probabilities, shares, winners or seat totals, named after the file.
ExternalForecast read_external_forecast(const UserFile& file, const ElectionDefinition& contest,
                                        std::vector<std::string>& warnings);
Odds read_odds(const UserFile& file, const ElectionDefinition& contest, std::vector<std::string>& warnings);
/// A seat that is absent or undecided has no winner.
ElectionResult read_result(const UserFile& file, const ElectionDefinition& contest,
                           std::vector<std::string>& warnings);
/// The second ballot of a mixed-member system, by region, with the progress of its count.
std::vector<DistrictResult> read_list_count_file(const UserFile& file, const ElectionDefinition& contest,
                                                 std::vector<std::string>& warnings);
/// The same, as ElectionResult::list_votes.
std::vector<std::vector<CandidateVotes>> read_list_vote_file(const UserFile& file,
                                                             const ElectionDefinition& contest,
                                                             std::vector<std::string>& warnings);

/// An election made of two tables alone, for scoring. Its seats and parties are the forecast's, `rivals[0]`
/// is the forecast and `result` is set. Weights and regions come from either table's `weight` and `region`
/// columns. A seat without a usable result has no winner, and is named in `warnings`. It has one region at
/// least, but no candidates, earlier results or map.
Election read_forecast_and_result(const UserFile& forecast, const UserFile& result,
                                  std::vector<std::string>& warnings);
/// The same, with `odds[0]` in place of a rival.
Election read_odds_and_result(const UserFile& odds, const UserFile& result,
                              std::vector<std::string>& warnings);

}  // namespace hustings
