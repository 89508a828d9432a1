#pragma once

#include "districts/parameters.hpp"
#include "shares/share_distribution.hpp"
#include "stats/linear.hpp"

namespace hustings {

inline constexpr std::size_t kSimilarityFactorCount = 4;

/// Seats by kSimilarityFactorCount: the first principal components of the seats' past vote and, if asked,
/// their demographics. Seats that are close on them are alike. Those outside the polled regions score zero.
Matrix compute_similarity_scores(const CandidateTable& ballot, bool demographics);

/// The fitted values of a ridge regression on the factors, for every seat. `values` is by seat.
std::vector<double> predict_from_scores(const Matrix& factors, std::span<const std::optional<double>> values);

/// Last time's vote, carried over to this time's candidates.
struct Baseline {
  CandidateVector last;      ///< what each won then, or its party did; zero for a newcomer
  CandidateVector standing;  ///< as if today's candidates had stood then; adds to 1 in each seat
  std::vector<bool> imputed;
  CandidateVector orphaned;  ///< for a new individual: the share of individuals who are not standing again
};

/// Whether a candidate without a previous vote in the district takes NewcomerParameters::independent_share.
bool is_new_independent(const ElectionDefinition& definition, const Candidate& candidate);

/// Also marks the ballot's personal entries.
Baseline compute_baseline(CandidateTable& ballot, const ElectionResult& last, const Matrix& factors,
                          const NewcomerParameters& newcomers);

/// The last result, with first preferences made up where a seat has only a two-party figure, and moved to
/// agree with that figure where its boundaries changed.
ElectionResult make_notional_result(const ElectionDefinition& contest, const FlowModel& flows);

}  // namespace hustings
