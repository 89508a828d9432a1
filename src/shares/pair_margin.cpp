#include "shares/pair_margin.hpp"

#include "count/transfers.hpp"

namespace hustings {

PairLinearisation linearise_pair(const ShareDistribution& distribution, std::size_t district,
                                 std::span<const double> shares, std::pair<std::size_t, std::size_t> pair) {
  constexpr double kStep = 1e-3;
  const CountRules rules = distribution.preferences.flows.make_count_rules(
      distribution.candidates.get_district_parties(district), shares);
  const std::vector<double> offsets = distribution.get_flow_offsets(district);
  const auto count_pair = [&](const CountRules& with_rules, std::span<const double> with_shares,
                              std::span<const double> with_offsets) {
    if (!rules.has_transfers())
      return with_shares[pair.first] / (with_shares[pair.first] + with_shares[pair.second]);
    return count_protected_pair(Exclusion::one_at_a_time, with_rules, with_shares, with_offsets, pair);
  };
  PairLinearisation result{count_pair(rules, shares, offsets)};
  for (std::size_t c = 0; c < shares.size(); ++c) {
    std::vector<double> moved(shares.begin(), shares.end());
    moved[c] *= square(1 + kStep);
    const double share_change = count_pair(rules, moved, offsets) - result.share;
    result.root_slopes.push_back(shares[c] > 0 ? share_change / (kStep * std::sqrt(shares[c])) : 0);
    moved = offsets;
    moved[c] += kStep;
    result.flow_slopes.push_back((count_pair(rules, shares, moved) - result.share) / kStep);
  }
  if (!rules.has_transfers()) return result;
  const FlowParameters& errors = distribution.preferences.errors;
  result.flow_variance = square(errors.seat_error * compute_sum(result.flow_slopes));
  for (const std::size_t c : {pair.first, pair.second}) {
    if (rules.side[c] != 0) continue;
    CountRules moved = rules;
    scale_affinities(moved, c, errors.appeal_error);
    result.flow_variance += square(count_pair(moved, shares, offsets) - result.share);
  }
  if (const auto report = distribution.preferences.reported.find(district);
      report != distribution.preferences.reported.end())
    result.flow_variance *= square(report->second.error_scale);
  return result;
}

}  // namespace hustings
