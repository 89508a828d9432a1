#include "count/flows.hpp"

#include <algorithm>
#include <cmath>

#include "count/transfers.hpp"
#include "stats/optimise.hpp"
#include "stats/summary.hpp"

namespace hustings {
namespace {

constexpr double kMinPopularityShare = 0.01;
constexpr double kMaxEstimatedFlowOffset = 2;

std::vector<double> compute_first_preferences(const DistrictResult& result) {
  std::vector<double> shares;
  shares.reserve(result.votes.size());
  for (const CandidateVotes& entry : result.votes) shares.push_back(entry.votes);
  normalise_sum(shares);
  return shares;
}

/// A district's flow offset is learned from its two-party vote, so it says nothing of the blocs' own
/// preferences.
std::vector<double> make_flow_offsets(const CountRules& rules, double flow_offset) {
  std::vector<double> flow_offsets;
  flow_offsets.reserve(rules.side.size());
  for (const int side : rules.side) flow_offsets.push_back(side == 0 ? flow_offset : 0);
  return flow_offsets;
}

}  // namespace

FlowModel::FlowModel(const ElectionDefinition& definition, const FlowParameters& parameters,
                     AllocationRule rule)
    : rule_(rule),
      affinity_(definition.parties.size(), definition.parties.size()),
      popularity_(parameters.popularity) {
  for (PartyIndex from; from < definition.parties.size(); ++from) {
    const auto bloc = definition.find_bloc_index(from);
    side_.push_back(bloc == 0U ? 1 : (bloc == 1U ? -1 : 0));
    const auto exhausts = parameters.exhaustion.find(definition.parties[from].id);
    const double exhaustion =
        exhausts == parameters.exhaustion.end() ? parameters.usual_exhaustion : exhausts->second;
    exhaustion_.push_back(definition.system.has_exhaustion() ? exhaustion : 0);
    const auto learned = parameters.affinity.find(definition.parties[from].id);
    for (PartyIndex to; to < definition.parties.size(); ++to) {
      double affinity = bloc && bloc == definition.find_bloc_index(to) ? parameters.partners : 0;
      if (learned != parameters.affinity.end()) {
        if (const auto pair = learned->second.find(definition.parties[to].id); pair != learned->second.end())
          affinity = pair->second;
      }
      affinity_[from][to] = std::exp(affinity);
    }
  }
}

CountRules FlowModel::make_count_rules(std::span<const PartyIndex> parties,
                                       std::span<const double> shares) const {
  CountRules rules{.rule = rule_};
  std::optional<std::size_t> first;
  std::optional<std::size_t> second;
  for (std::size_t c = 0; c < parties.size(); ++c) {
    rules.side.push_back(side_[parties[c]]);
    rules.exhaustion.push_back(static_cast<float>(exhaustion_[parties[c]]));
    std::optional<std::size_t>& leader = rules.side[c] > 0 ? first : second;
    if (rules.side[c] != 0 && (!leader || shares[c] > shares[*leader])) leader = c;
  }
  if (first && second) rules.leaders = {*first, *second};
  if (!rules.has_transfers()) return rules;
  rules.affinity = {parties.size(), parties.size()};
  for (std::size_t to = 0; to < parties.size(); ++to) {
    const double appeal = std::pow(std::max(shares[to], kMinPopularityShare), popularity_);
    for (std::size_t from = 0; from < parties.size(); ++from) {
      rules.affinity[from][to] = static_cast<float>(appeal * affinity_[parties[from]][parties[to]]);
    }
  }
  return rules;
}

CountRules FlowModel::make_count_rules(const DistrictResult& result) const {
  std::vector<PartyIndex> parties;
  parties.reserve(result.votes.size());
  for (const CandidateVotes& entry : result.votes) parties.push_back(entry.party);
  return make_count_rules(parties, compute_first_preferences(result));
}

DistrictCount FlowModel::count_result(const DistrictResult& result, double flow_offset) const {
  const CountRules counting = make_count_rules(result);
  return count_district(counting, compute_first_preferences(result),
                        make_flow_offsets(counting, flow_offset));
}

double FlowModel::count_pair(const DistrictResult& result, std::pair<std::size_t, std::size_t> pair) const {
  return count_protected_pair(Exclusion::one_at_a_time, make_count_rules(result),
                              compute_first_preferences(result), {}, pair);
}

std::optional<double> FlowModel::estimate_flow_offset(const DistrictResult& result) const {
  constexpr int kHalvings = 11;
  const CountRules counting = make_count_rules(result);
  if (!result.two_party || !counting.leaders || result.votes.size() < 3) return std::nullopt;
  const std::vector<double> shares = compute_first_preferences(result);
  const auto compute_excess = [&](double flow_offset) {
    return count_district(counting, shares, make_flow_offsets(counting, flow_offset)).two_party -
           *result.two_party;
  };
  return find_root_by_bisection(compute_excess, -kMaxEstimatedFlowOffset, kMaxEstimatedFlowOffset, kHalvings);
}

double compute_first_bloc_flow(const CountRules& rules, std::size_t candidate, double flow_offset) {
  const auto [first, second] = *rules.leaders;
  if (candidate == first || candidate == second) return candidate == first ? 1 : 0;
  const double odds = rules.affinity[candidate][first] / rules.affinity[candidate][second] *
                      std::exp(2 * std::asinh(flow_offset));
  return odds / (1 + odds);
}

}  // namespace hustings
