#include "simulate/minor_candidates.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "count/minor_transfers.hpp"
#include "stats/summary.hpp"

namespace hustings {
namespace {

constexpr std::size_t kMinRecipientCount = 3;
constexpr double kUpperDeviations = 3;
/// For list_minor_candidates, in the order in which they are tried. They admit expected shares up to about 7%
/// and 3%.
constexpr std::array kShareLimits = {0.16, 0.08};
/// In standard deviations. Such a bias moves a probability by up to 0.004, which is under two standard errors
/// of 50,000 simulations.
constexpr double kMaxBias = 0.01;
/// Of kBlockSize. A near tie for second can change the final pair without any bias.
constexpr std::size_t kMaxChangedPairCount = 6;

/// The candidates whose share is below `share_limit` even at kUpperDeviations.
std::vector<std::size_t> list_minor_candidates(const ShareDistribution& distribution,
                                               const RootMoments& moments, std::size_t district,
                                               const CountRules& rules, double share_limit) {
  const CandidateTable& table = distribution.candidates;
  const auto centres = table.slice_district(district, moments.centres);
  std::vector<std::size_t> minors;
  for (const std::size_t c : sort_indices_descending(centres) | std::views::drop(kMinRecipientCount)) {
    const bool is_leader = rules.leaders && (c == rules.leaders->first || c == rules.leaders->second);
    // A pin can move its party's vote far beyond `moments`.
    const bool is_pinned = std::ranges::contains(
        distribution.pins, table.records[table.offsets[district] + c].party, &Pin::party);
    const double upper_root = centres[c] + kUpperDeviations * std::sqrt(moments.covariances[district][c][c]);
    if (!is_leader && !is_pinned && square(upper_root) < share_limit) minors.push_back(c);
  }
  return minors;
}

/// The mean difference between paired values.
struct BiasEstimate {
  double count = 0;
  double difference_sum = 0;
  double sum = 0;
  double square_sum = 0;

  void add_pair(double exact, double approximate) {
    count += 1;
    difference_sum += approximate - exact;
    sum += exact;
    square_sum += square(exact);
  }
  /// Whether the mean difference is at most kMaxBias standard deviations of the exact values.
  [[nodiscard]] bool is_negligible() const {
    return square(difference_sum) <= square(kMaxBias) * std::max(0.0, count * square_sum - square(sum));
  }
};

/// The final pair in index order, and the first one's share of their votes.
std::pair<std::pair<float, float>, float> get_ordered_pair(const CountBatch& counts, std::size_t column) {
  const float share = counts.winning_share[column];
  return {std::minmax(counts.winner[column], counts.runner_up[column]),
          counts.winner[column] < counts.runner_up[column] ? share : 1 - share};
}

bool is_unbiased(const CountRules& rules, const CountBatch& exact, const CountBatch& approximate) {
  BiasEstimate two_party;
  BiasEstimate final_share;
  std::size_t changed_pair_count = 0;
  for (std::size_t column = 0; column < exact.winner.size(); ++column) {
    if (rules.leaders) two_party.add_pair(exact.two_party[column], approximate.two_party[column]);
    const auto [exact_pair, exact_share] = get_ordered_pair(exact, column);
    const auto [pair, share] = get_ordered_pair(approximate, column);
    if (pair == exact_pair) {
      final_share.add_pair(exact_share, share);
    } else {
      ++changed_pair_count;
    }
  }
  return changed_pair_count <= kMaxChangedPairCount && two_party.is_negligible() &&
         final_share.is_negligible();
}

}  // namespace

std::optional<MinorTransfers> choose_minor_transfers(const ShareDistribution& distribution,
                                                     const RootMoments& moments, std::size_t district,
                                                     CountRules rules, const VoteShareBatch& pilot,
                                                     CountBatch& counts) {
  const CandidateTable& table = distribution.candidates;
  CountBatch exact;
  std::size_t rejected_count = 0;
  for (const double share_limit : kShareLimits) {
    const std::vector<std::size_t> minors =
        list_minor_candidates(distribution, moments, district, rules, share_limit);
    if (minors.empty() || minors.size() == rejected_count) continue;
    if (exact.winner.empty()) {
      count_batch(rules, pilot, counts);
      exact = {counts.winner, counts.runner_up, counts.winning_share, counts.two_party};
    }
    rules.minor_transfers = plan_minor_transfers(rules, table.get_district_parties(district),
                                                 table.slice_district(district, distribution.shares), minors);
    count_batch(rules, pilot, counts);
    if (is_unbiased(rules, exact, counts)) return std::move(rules.minor_transfers);
    rejected_count = minors.size();
  }
  return {};
}

}  // namespace hustings
