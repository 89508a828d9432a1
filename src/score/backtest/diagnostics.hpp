#pragma once

// One version of the model against one result. Only the polled regions' seats count.

#include "model/build.hpp"
#include "score/district_scores.hpp"
#include "simulate/simulate.hpp"

namespace hustings {

/// Under plurality, everyone whom polls leave among the others counts as one, as published forecasts do.
DistrictScores score_polled_districts(const DistrictModel& model, const Forecast& forecast,
                                      const ElectionResult& result);

/// The mean absolute error of the seats' two-party vote or, without one, of their two expected leaders'
/// shares, as the means of the simulations.
struct VoteError {
  double raw = 0;
  double centred = 0;  ///< with the mean error, or each party's, taken out
};
VoteError compute_vote_error(const Simulation& simulation, const Forecast& forecast,
                             const ElectionResult& result);

/// How often something came off, beside how often it does in each of the model's own elections.
struct HitRate {
  int cases = 0;
  int hits = 0;
  std::vector<int> simulated;
};
/// Of favourites whose chance is from `low` up to `high`.
HitRate compute_favourite_hit_rate(const Simulation& simulation, const Forecast& forecast,
                                   const ElectionResult& result, double low, double high);
/// Of the 90% ranges for the shares of each seat's two expected leaders.
HitRate compute_vote_coverage_rate(const Simulation& simulation, const ElectionResult& result);

/// A candidate is of the first kind that applies.
enum class CandidateKind {
  long_serving,
  first_term,
  successor,
  defector,
  sitting_independent,
  byelection_winner,
  other
};
inline constexpr std::size_t kCandidateKindCount = static_cast<std::size_t>(CandidateKind::other) + 1;

/// Candidates who have one of the model's effects, against their parties' other candidates.
struct EffectRecord {
  CandidateKind kind = CandidateKind::other;
  int candidates = 0;
  double predicted = 0;  ///< extra share
  double actual = 0;
};
/// `without` is the same model with the candidate effects off.
std::vector<EffectRecord> compare_candidate_effects(const DistrictModel& model, const DistrictModel& without,
                                                    const ElectionResult& result);

struct PairRecord {
  PartyIndex first;
  PartyIndex second;
  double expected = 0;  ///< seats
  int actual = 0;
};
struct FinalPairComparison {
  std::vector<PairRecord> pairs;  ///< the commonest first
  int seats = 0;
  int predicted_count = 0;      ///< seats whose likeliest pair was the real one
  int recounted = 0;            ///< seats where counting the real first preferences names the real winner
  int recounted_with_tilt = 0;  ///< the same with the seat's tilt, which also stands in for boundary changes
};
FinalPairComparison compare_final_pairs(const Simulation& simulation, const ElectionResult& result);

/// The correlation between two seats' errors for one party, once its national error is taken out.
struct Correlation {
  double predicted = 0;
  double actual = 0;
};
struct ErrorCorrelations {
  Correlation same_region;
  Correlation alike;  ///< elsewhere, but close on the similarity factors
  Correlation others;
};
ErrorCorrelations compare_error_correlations(const DistrictModel& model, const ElectionResult& result);

}  // namespace hustings
