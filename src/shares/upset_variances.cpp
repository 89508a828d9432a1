#include "shares/upset_variances.hpp"

namespace hustings {

CandidateVector compute_upset_variances(const ShareDistribution& distribution, const RootMoments& moments,
                                        const Evidence& evidence, std::size_t observation_count) {
  const CandidateTable& table = distribution.candidates;
  CandidateVector variances(distribution.shares.size());
  // `squared_distance` is in standard deviations, summed over `dimension_count` errors.
  const auto compute_excess = [&](double squared_distance, std::size_t dimension_count) {
    const double prior_count = distribution.degrees_of_freedom - 2;
    const double ratio =
        (prior_count + squared_distance) / (prior_count + static_cast<double>(dimension_count));
    return std::max(ratio - 1, 0.0) / static_cast<double>(observation_count);
  };
  for (const auto& [observation, roots, scale] : evidence.shares) {
    const Matrix& covariance = moments.covariances[observation->district];
    const auto get_variance = [&](const RootEvidence& root) {
      const std::size_t i = root.candidate - table.offsets[observation->district];
      return covariance[i][i];
    };
    double squared_distance = 0;
    for (const RootEvidence& root : roots) {
      if (const double variance = get_variance(root) + observation->variance; variance > 0)
        squared_distance += square(root.error) / variance;
    }
    for (const RootEvidence& root : roots)
      variances[root.candidate] = compute_excess(squared_distance, roots.size()) * get_variance(root);
  }
  for (const ShareObservation* observation : evidence.plurality_winners) {
    const Matrix& covariance = moments.covariances[observation->district];
    const auto centres = table.slice_district(observation->district, moments.centres);
    const auto favourite = static_cast<std::size_t>(std::ranges::max_element(centres) - centres.begin());
    const std::size_t winner = *observation->winner;
    const double variance =
        covariance[favourite][favourite] + covariance[winner][winner] - 2 * covariance[favourite][winner];
    if (variance <= 0) continue;
    const double excess = compute_excess(square(centres[favourite] - centres[winner]) / variance, 1);
    for (const std::size_t i : {favourite, winner})
      variances[table.offsets[observation->district] + i] = excess * covariance[i][i];
  }
  return variances;
}

}  // namespace hustings
