#include "shares/evidence.hpp"

namespace hustings {
namespace {

class EvidenceBuilder {
 public:
  EvidenceBuilder(ShareDistribution& distribution, const CandidateVector& centres, Evidence& evidence)
      : distribution_(distribution),
        table_(distribution.candidates),
        centres_(centres),
        evidence_(evidence) {}

  void add_observation(const ShareObservation& observation) {
    const bool has_shares = add_share_evidence(observation);
    const auto pair =
        observation.pair ? observation.pair : distribution_.make_count_rules(observation.district).leaders;
    if (observation.two_party && pair) {
      evidence_.pairs.push_back(make_pair_evidence(observation, *pair, *observation.two_party, has_shares));
    } else if (observation.winner) {
      add_winner_evidence(observation, has_shares && observation.variance == 0);
    }
  }

 private:
  /// The factor for a party's shared measurement error, which has a variance of 1.
  std::uint32_t get_measurement_factor(PartyIndex party) {
    SharedFactors& factors = distribution_.factors;
    if (!first_measurement_factor_) {
      first_measurement_factor_ = factors.get_factor_count();
      const std::size_t group = factors.add_input_group(distribution_.degrees_of_freedom);
      // Without a limit, these would explain away any pattern that the other factors lack.
      factors.groups[group].max_variance = 4;
      for (std::size_t i = 0; i < table_.get_party_count(); ++i) factors.add_factor(1, group);
    }
    return static_cast<std::uint32_t>(*first_measurement_factor_ + party);
  }

  /// Returns false if the observation gives no ratio.
  bool add_share_evidence(const ShareObservation& observation) {
    ShareEvidence evidence{&observation};
    double expected_total = 0;
    double observed_total = 0;
    for (std::size_t i = 0; i < observation.shares.size(); ++i) {
      const std::size_t c = table_.offsets[observation.district] + i;
      if (!observation.shares[i] || distribution_.shares[c] == 0) continue;
      expected_total += distribution_.shares[c];
      observed_total += *observation.shares[i];
      const auto loadings = distribution_.factors.get_loadings(c);
      evidence.roots.push_back({c,
                                {loadings.begin(), loadings.end()},
                                *observation.shares[i],
                                std::sqrt(distribution_.shares[c])});
    }
    if (evidence.roots.size() < 2 || observed_total <= 0) return false;
    for (RootEvidence& root : evidence.roots) {
      root.error = std::sqrt(root.error * expected_total / observed_total) - centres_[root.candidate];
      if (observation.shared_error > 0)
        root.loadings.push_back(
            {get_measurement_factor(table_.records[root.candidate].party), observation.shared_error});
    }
    evidence_.shares.push_back(std::move(evidence));
    return true;
  }

  /// If `given_shares`, the pair is evidence about the flows alone, since the first preferences are observed.
  PairEvidence make_pair_evidence(const ShareObservation& observation,
                                  std::pair<std::size_t, std::size_t> pair, double observed,
                                  bool given_shares) {
    const std::size_t first = table_.offsets[observation.district];
    const auto expected = table_.slice_district(observation.district, distribution_.shares);
    Shares shares(expected.begin(), expected.end());
    if (given_shares) {
      for (const RootEvidence& root : evidence_.shares.back().roots)
        shares[root.candidate - first] = square(root.error + centres_[root.candidate]) + kTraceShare;
    }
    PairEvidence evidence{&observation, linearise_pair(distribution_, observation.district, shares, pair)};
    evidence.error = observed - evidence.linearisation.share;
    if (given_shares) evidence.linearisation.root_slopes.clear();
    const std::vector<double>& root_slopes = evidence.linearisation.root_slopes;
    const std::vector<SparseVector>& flow_loadings = distribution_.preferences.flow_loadings;
    for (std::size_t i = 0; i < shares.size(); ++i) {
      const PartyIndex party = table_.records[first + i].party;
      if (!flow_loadings.empty())
        append_scaled(evidence.loadings, flow_loadings[party], evidence.linearisation.flow_slopes[i]);
      if (given_shares) continue;
      append_scaled(evidence.loadings, distribution_.factors.get_loadings(first + i), root_slopes[i]);
      if (observation.shared_error > 0)
        evidence.loadings.push_back(
            {get_measurement_factor(party), observation.shared_error * root_slopes[i]});
    }
    return evidence;
  }

  void add_winner_evidence(const ShareObservation& observation, bool given_shares) {
    const auto shares = table_.slice_district(observation.district, distribution_.shares);
    if (std::ranges::count_if(shares, [](double share) { return share > 0; }) < 2) return;
    // An individual's win says nothing of other individuals.
    if (!given_shares && !table_.is_partisan(table_.offsets[observation.district] + *observation.winner))
      return;
    if (!distribution_.get_definition().system.has_transfers()) {
      if (!given_shares) evidence_.plurality_winners.push_back(&observation);
      return;
    }
    const DistrictCount count = distribution_.count_expected_shares(observation.district);
    const std::size_t opponent = count.winner == *observation.winner ? count.runner_up : count.winner;
    evidence_.pair_winners.push_back(
        make_pair_evidence(observation, {*observation.winner, opponent}, 0.5, given_shares));
  }

  ShareDistribution& distribution_;
  const CandidateTable& table_;
  const CandidateVector& centres_;
  Evidence& evidence_;
  std::optional<std::size_t> first_measurement_factor_;
};

}  // namespace

Evidence build_evidence(ShareDistribution& distribution, const CandidateVector& centres,
                        std::span<const ShareObservation> observations) {
  Evidence evidence;
  EvidenceBuilder builder(distribution, centres, evidence);
  for (const ShareObservation& observation : observations) builder.add_observation(observation);
  return evidence;
}

std::vector<bool> find_observed_factors(const Evidence& evidence, const ShareDistribution& distribution) {
  std::vector<bool> is_observed(distribution.factors.get_factor_count());
  const auto mark_factors = [&](std::span<const SparseEntry> loadings) {
    for (const SparseEntry& loading : loadings) is_observed[loading.index] = true;
  };
  for (const ShareEvidence& shares : evidence.shares) {
    for (const RootEvidence& root : shares.roots) mark_factors(root.loadings);
  }
  for (const PairEvidence& pair : evidence.pairs) mark_factors(pair.loadings);
  for (const PairEvidence& pair : evidence.pair_winners) mark_factors(pair.loadings);
  for (const ShareObservation* observation : evidence.plurality_winners) {
    for (const std::size_t c : distribution.candidates.get_candidate_indices(observation->district))
      mark_factors(distribution.factors.get_loadings(c));
  }
  return is_observed;
}

}  // namespace hustings
