#pragma once

// Observations of districts, linearised in the factors of a ShareDistribution.

#include "shares/pair_margin.hpp"
#include "shares/share_distribution.hpp"

namespace hustings {

/// Evidence about one district: a poll, a partial count or a result. Candidates are given by their indices in
/// the district. A district may have several observations, which are treated as independent.
struct ShareObservation {
  DistrictIndex district;
  /// Empty, or by candidate. Only the ratios of those that are present are used, so any scale will do.
  PartialShares shares;
  double variance = 0;  ///< of the measurement error in each root; zero for a complete count
  /// The share of the first of `pair` after preferences.
  std::optional<double> two_party;
  std::optional<std::pair<std::size_t, std::size_t>> pair;  ///< if empty, the leaders of the two blocs
  std::optional<std::size_t> winner;
  /// The standard deviation of a measurement error in each party's root that all observations share.
  double shared_error = 0;
};

/// One candidate's observed root. Within a district these share an unknown scale, which is integrated out.
struct RootEvidence {
  std::size_t candidate = 0;
  SparseVector loadings;  ///< of the observed value
  double error = 0;       ///< the observed root less the centre
  double direction = 0;   ///< the expected root, along which the unknown scale acts
  double t_weight = 1;
  double noise_variance = 0;  ///< the residual's, over `t_weight`, plus the measurement's
  double residual = 0;        ///< what the factors and the scale leave of `error`
};

struct ShareEvidence {
  const ShareObservation* observation = nullptr;
  std::vector<RootEvidence> roots;
  double scale = 0;  ///< the estimated excess of the observed roots, as a fraction of the expected ones
};

/// A pair's observed share, or that a winner's share of its pair exceeded a half.
struct PairEvidence {
  const ShareObservation* observation = nullptr;
  PairLinearisation linearisation;
  SparseVector loadings;
  double error = 0;  ///< the observed share, or a half for a winner, less the expected one
  double t_weight = 1;
};

/// It refers to the observations.
struct Evidence {
  std::vector<ShareEvidence> shares;
  std::vector<PairEvidence> pairs;
  std::vector<PairEvidence> pair_winners;
  std::vector<const ShareObservation*> plurality_winners;
};

/// `centres` are the distribution's RootMoments::centres. If an observation has a `shared_error`, this adds a
/// factor for each party's measurement error to `distribution`.
Evidence build_evidence(ShareDistribution& distribution, const CandidateVector& centres,
                        std::span<const ShareObservation> observations);

/// By factor: whether any evidence loads on it.
std::vector<bool> find_observed_factors(const Evidence& evidence, const ShareDistribution& distribution);

}  // namespace hustings
