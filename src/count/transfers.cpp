#include "count/transfers.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace hustings {
namespace {

struct FinalVotes {
  std::vector<std::size_t> continuing;  ///< the last two candidates, in index order
  std::vector<double> votes;            ///< by candidate
};

FinalVotes distribute_preferences(Exclusion exclusion, const CountRules& rules,
                                  std::span<const double> shares, std::span<const double> flow_offsets,
                                  std::optional<std::pair<std::size_t, std::size_t>> protected_pair) {
  std::vector<double> votes(shares.begin(), shares.end());
  std::vector<std::size_t> continuing(shares.size());
  for (std::size_t c = 0; c < continuing.size(); ++c) continuing[c] = c;
  const auto find_last_candidate = [&] {
    auto last = continuing.end();
    for (auto c = continuing.begin(); c != continuing.end(); ++c) {
      const bool is_protected =
          protected_pair && (*c == protected_pair->first || *c == protected_pair->second);
      if (!is_protected && (last == continuing.end() || votes[*c] <= votes[*last])) last = c;
    }
    return last;
  };
  const auto transfer_from = [&](std::size_t from) {
    // exp(asinh(offset)) multiplies the first bloc's weights, and its reciprocal the second's.
    const double offset = flow_offsets.empty() ? 0 : flow_offsets[from];
    const double root = std::sqrt(1 + offset * offset);
    const std::array side_multipliers = {root - offset, 1.0, root + offset};
    const auto get_weight = [&](std::size_t to) {
      return rules.affinity[from][to] * side_multipliers[rules.side[to] + 1];
    };
    double total_weight = kMinTotalWeight;
    for (const std::size_t to : continuing) total_weight += get_weight(to);
    const double rate = votes[from] * (1 - rules.exhaustion[from]) / total_weight;
    for (const std::size_t to : continuing) votes[to] += rate * get_weight(to);
  };
  std::vector<std::size_t> deferred;
  while (continuing.size() > 2) {
    const auto position = find_last_candidate();
    const std::size_t last = *position;
    continuing.erase(position);
    if (exclusion == Exclusion::one_at_a_time) {
      transfer_from(last);
    } else {
      deferred.push_back(last);
    }
  }
  for (const std::size_t from : deferred) transfer_from(from);
  return {std::move(continuing), std::move(votes)};
}

}  // namespace

double count_protected_pair(Exclusion exclusion, const CountRules& rules, std::span<const double> shares,
                            std::span<const double> flow_offsets, std::pair<std::size_t, std::size_t> pair) {
  const std::vector<double> votes =
      distribute_preferences(exclusion, rules, shares, flow_offsets, pair).votes;
  return votes[pair.first] / (votes[pair.first] + votes[pair.second] + 1e-12);
}

DistrictCount count_with_transfers(Exclusion exclusion, const CountRules& rules,
                                   std::span<const double> shares, std::span<const double> flow_offsets) {
  const auto [pair, votes] = distribute_preferences(exclusion, rules, shares, flow_offsets, std::nullopt);
  DistrictCount count{pair[0], pair[1]};
  if (votes[count.runner_up] > votes[count.winner]) std::swap(count.winner, count.runner_up);
  count.winning_share = votes[count.winner] / (votes[count.winner] + votes[count.runner_up]);
  if (rules.leaders)
    count.two_party = count_protected_pair(exclusion, rules, shares, flow_offsets, *rules.leaders);
  return count;
}

}  // namespace hustings
