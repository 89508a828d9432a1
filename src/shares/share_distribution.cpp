#include "shares/share_distribution.hpp"

namespace hustings {

bool ShareDistribution::has_exact_shares(std::size_t district) const {
  return std::ranges::all_of(candidates.get_candidate_indices(district), [&](std::size_t c) {
    return deviations[c] == 0 && factors.get_loadings(c).empty();
  });
}

CountRules ShareDistribution::make_count_rules(std::size_t district) const {
  CountRules rules = preferences.flows.make_count_rules(candidates.get_district_parties(district),
                                                        candidates.slice_district(district, shares));
  if (const auto report = preferences.reported.find(district); report != preferences.reported.end()) {
    for (std::size_t to = 0; to < report->second.log_appeals.size(); ++to)
      scale_affinities(rules, to, report->second.log_appeals[to]);
  }
  return rules;
}

std::vector<double> ShareDistribution::get_flow_offsets(std::size_t district) const {
  std::vector<double> offsets;
  for (const PartyIndex party : candidates.get_district_parties(district)) {
    const bool is_in_bloc = get_definition().is_in_two_party_bloc(party);
    offsets.push_back((is_in_bloc ? 0 : preferences.district_flow_offsets[district]) +
                      preferences.party_flow_offsets[party]);
  }
  return offsets;
}

DistrictCount ShareDistribution::count_expected_shares(std::size_t district) const {
  return count_district(make_count_rules(district), candidates.slice_district(district, shares),
                        get_flow_offsets(district));
}

CandidateVector ShareDistribution::compute_total_deviations() const {
  const Matrix covariance = factors.compute_covariance();
  CandidateVector totals(shares.size());
  for (std::size_t c = 0; c < totals.size(); ++c) {
    const auto loadings = factors.get_loadings(c);
    totals[c] = std::sqrt(square(deviations[c]) +
                          std::max(0.0, compute_bilinear_form(loadings, covariance, loadings)));
  }
  return totals;
}

}  // namespace hustings
