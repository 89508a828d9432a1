#include "count/count.hpp"

#include <algorithm>
#include <cmath>

#include "count/contingent_vote.hpp"
#include "count/instant_runoff.hpp"
#include "count/plurality.hpp"

namespace hustings {
namespace {

/// Finds a list district's largest list. Its seats are shared by count/lists.
void count_batch_by(PartyList /*rule*/, const CountRules& rules, const VoteShareBatch& batch,
                    CountBatch& counts) {
  hustings::count_batch_by(Plurality{}, rules, batch, counts);
}

DistrictCount count_district_by(PartyList /*rule*/, const CountRules& rules, std::span<const double> shares,
                                std::span<const double> flow_offsets) {
  return hustings::count_district_by(Plurality{}, rules, shares, flow_offsets);
}

void apply_modelled_two_party(const CountRules& rules, std::span<const double> two_party,
                              CountBatch& counts) {
  for (std::size_t i = 0; i < two_party.size(); ++i) {
    counts.two_party[i] = static_cast<float>(std::clamp(two_party[i], 0.0, 1.0));
    const int side = rules.side[static_cast<int>(counts.winner[i])];
    if (side * rules.side[static_cast<int>(counts.runner_up[i])] >= 0) continue;
    if ((side > 0) != (two_party[i] > 0.5)) std::swap(counts.winner[i], counts.runner_up[i]);
    counts.winning_share[i] = std::max(counts.two_party[i], 1 - counts.two_party[i]);
  }
}

}  // namespace

void count_batch(const CountRules& rules, const VoteShareBatch& batch, CountBatch& counts) {
  for (auto* row : {&counts.winner, &counts.runner_up, &counts.winning_share, &counts.two_party})
    row->resize(batch.shares.get_column_count());
  if (batch.shares.get_row_count() < 2) return count_batch_by(Plurality{}, rules, batch, counts);
  std::visit([&](const auto& rule) { count_batch_by(rule, rules, batch, counts); }, rules.rule);
  if (rules.leaders) apply_modelled_two_party(rules, batch.two_party, counts);
}

DistrictCount count_district(const CountRules& rules, std::span<const double> shares,
                             std::span<const double> flow_offsets) {
  if (shares.size() < 2) return count_district_by(Plurality{}, rules, shares, flow_offsets);
  return std::visit([&](const auto& rule) { return count_district_by(rule, rules, shares, flow_offsets); },
                    rules.rule);
}

void scale_affinities(CountRules& rules, std::size_t candidate, double log_appeal) {
  for (std::size_t from = 0; from < rules.affinity.get_row_count(); ++from)
    rules.affinity[from][candidate] *= static_cast<float>(std::exp(log_appeal));
}

}  // namespace hustings
