// Fits flows by iterative scaling on every recorded transfer or, without any, to the final pairs.

#include <algorithm>
#include <cmath>

#include "count/flows.hpp"
#include "stats/optimise.hpp"
#include "stats/regression.hpp"
#include "stats/summary.hpp"

namespace hustings {
namespace {

constexpr double kFlowHalfLife = 3 * kDaysPerYear;
constexpr double kPriorParcels = 0.02;  // an affinity's prior, as a share of one district's vote
constexpr int kScalingIterations = 25;

struct TransferRecipient {
  std::size_t pair = 0;
  double primary = 0;
  double part = 0;
};

struct ObservedTransfer {
  double weight = 0;
  std::vector<TransferRecipient> receivers;
};

struct TransferObservations {
  std::map<std::pair<std::string, std::string>, std::size_t> pairs;
  std::vector<double> priors;  ///< by pair
  std::vector<ObservedTransfer> parcels;
  std::map<std::string, WeightedMean> exhaustion;
};

double find_primary_share(const DistrictResult& result, const CandidateVotes& receiver) {
  double most = 0;
  for (const CandidateVotes& entry : result.votes) {
    if (entry.party == receiver.party && (receiver.name.empty() || entry.name == receiver.name))
      most = std::max(most, entry.votes);
  }
  return std::max(most / result.compute_total_votes(), 0.01);
}

void collect_transfers(const ElectionDefinition& definition, const ElectionResult& counts, double weight,
                       TransferObservations& observations) {
  const FlowModel prior(definition, {}, InstantRunoff{});
  for (const DistrictResult& result : counts.districts) {
    for (const Transfer& transfer : result.transfers) {
      double moved = 0;
      for (const CandidateVotes& to : transfer.to) moved += to.votes;
      if (moved <= 0 || result.compute_total_votes() <= 0) continue;
      const std::string& from = definition.parties[transfer.from].id;
      if (definition.system.has_exhaustion()) {
        observations.exhaustion[from].add_value(transfer.exhausted / (moved + transfer.exhausted), weight);
      }
      ObservedTransfer& parcel =
          observations.parcels.emplace_back(weight * moved / result.compute_total_votes());
      for (const CandidateVotes& to : transfer.to) {
        const auto [index, added] = observations.pairs.emplace(
            std::pair(from, definition.parties[to.party].id), observations.pairs.size());
        if (added) observations.priors.push_back(prior.get_affinity(transfer.from, to.party));
        parcel.receivers.push_back({index->second, find_primary_share(result, to), to.votes / moved});
      }
    }
  }
}

/// Refits the affinities for a popularity, and returns the negative log likelihood.
double fit_affinities(const TransferObservations& observations, double popularity,
                      std::vector<double>& affinities) {
  affinities = observations.priors;
  double loss = 0;
  std::vector<double> weights;
  for (int step = 0; step < kScalingIterations; ++step) {
    std::vector<double> seen(affinities.size(), kPriorParcels);
    std::vector<double> expected(affinities.size());
    for (std::size_t pair = 0; pair < expected.size(); ++pair) {
      expected[pair] = 2 * kPriorParcels * affinities[pair] / (affinities[pair] + observations.priors[pair]);
    }
    loss = 0;
    for (const ObservedTransfer& parcel : observations.parcels) {
      weights.clear();
      for (const TransferRecipient& to : parcel.receivers)
        weights.push_back(affinities[to.pair] * std::pow(to.primary, popularity));
      normalise_sum(weights);
      for (std::size_t i = 0; i < weights.size(); ++i) {
        const TransferRecipient& to = parcel.receivers[i];
        seen[to.pair] += parcel.weight * to.part;
        expected[to.pair] += parcel.weight * weights[i];
        loss -= parcel.weight * to.part * std::log(weights[i]);
      }
    }
    for (std::size_t pair = 0; pair < affinities.size(); ++pair)
      affinities[pair] *= seen[pair] / expected[pair];
  }
  return loss;
}

void fit_flow_parameters(const TransferObservations& observations, FlowParameters& parameters) {
  std::vector<double> affinities;
  constexpr int kSearchSteps = 6;
  parameters.popularity = minimise_by_golden_section(
      [&](double power) { return fit_affinities(observations, power, affinities); }, 0, 0.8, kSearchSteps);
  fit_affinities(observations, parameters.popularity, affinities);
  for (const auto& [pair, index] : observations.pairs)
    parameters.affinity[pair.first][pair.second] = std::log(affinities[index]);
  for (const auto& [party, part] : observations.exhaustion)
    parameters.exhaustion[party] = part.get_shrunk_mean(parameters.usual_exhaustion, 1);
}

/// A district's flow offset is carried over from last time, so its error is the change in it.
void fit_flow_errors(std::span<const Election* const> elections, FlowParameters& parameters) {
  constexpr double kPriorElections = 2;
  constexpr double kPriorSeats = 20;
  WeightedMean common;
  WeightedMean local;
  for (const Election* election : elections) {
    const FlowModel flows(election->definition, parameters, InstantRunoff{});
    std::vector<double> changes;
    for (DistrictIndex district; district < election->definition.districts.size(); ++district) {
      if (election->definition.districts[district].continuity < 1) continue;
      const auto before =
          flows.estimate_flow_offset(election->definition.earlier_results[0].districts[district]);
      const auto after = flows.estimate_flow_offset(election->result->districts[district]);
      if (before && after) changes.push_back(std::clamp(*after - *before, -1.0, 1.0));
    }
    if (changes.empty()) continue;
    const double mean = compute_mean(changes);
    common.add_value(square(mean));
    for (const double change : changes) local.add_value(square(change - mean));
  }
  parameters.common_error =
      std::sqrt(common.get_shrunk_mean(square(parameters.common_error), kPriorElections));
  parameters.seat_error = std::sqrt(local.get_shrunk_mean(square(parameters.seat_error), kPriorSeats));
}

/// One unknown of fit_final_pair_flows: the log of a multiplier of the flow from a party to another, or
/// without `to` the log odds of its flow between the two blocs.
struct FlowTerm {
  PartyIndex from;
  std::optional<PartyIndex> to;
  bool operator==(const FlowTerm&) const = default;
};

/// The first candidate's share of a pair, after preferences.
struct PairObservation {
  const DistrictResult* result = nullptr;
  std::pair<std::size_t, std::size_t> pair;
  double share = 0;
};

void add_flow_term(const ElectionDefinition& definition, const FlowTerm& term, double value,
                   FlowParameters& parameters) {
  auto& affinities = parameters.affinity[definition.parties[term.from].id];
  if (term.to) {
    affinities[definition.parties[*term.to].id] += value;
    return;
  }
  for (const std::size_t bloc : {0, 1}) {
    for (const PartyIndex to : definition.blocs[bloc].parties)
      affinities[definition.parties[to].id] += (bloc == 0 ? 0.5 : -0.5) * value;
  }
}

/// The last result's two-party votes, and its final pairs other than the blocs' leaders.
std::vector<PairObservation> list_pair_observations(const ElectionDefinition& definition,
                                                    const FlowModel& flows) {
  std::vector<PairObservation> observations;
  for (const DistrictResult& result : definition.earlier_results.front().districts) {
    if (result.votes.size() < 3) continue;
    const auto leaders = flows.make_count_rules(result).leaders;
    if (result.two_party && leaders) observations.push_back({&result, *leaders, *result.two_party});
    if (result.final_pair.size() != 2) continue;
    const auto& [first, second] = std::tie(result.final_pair[0], result.final_pair[1]);
    const CandidateVotes* first_entry = result.find_strongest_candidate(first.party);
    const CandidateVotes* second_entry = result.find_strongest_candidate(second.party);
    if (first_entry == nullptr || second_entry == nullptr || first_entry == second_entry ||
        !(first.votes + second.votes > 0))
      continue;
    const std::pair<std::size_t, std::size_t> pair(first_entry - result.votes.data(),
                                                   second_entry - result.votes.data());
    if (leaders != pair && leaders != std::pair(pair.second, pair.first))
      observations.push_back({&result, pair, first.votes / (first.votes + second.votes)});
  }
  return observations;
}

/// Each minor party's lean between the blocs, and the largest flows to finalists from outside them.
std::vector<FlowTerm> list_flow_terms(const ElectionDefinition& definition,
                                      std::span<const PairObservation> observations) {
  constexpr std::size_t kMaxPairTermCount = 48;
  const std::size_t party_count = definition.parties.size();
  const auto is_minor = [&](PartyIndex party) {
    return definition.blocs.size() < 2 || !definition.is_in_two_party_bloc(party);
  };
  std::vector<FlowTerm> terms;
  for (PartyIndex party; party < party_count && definition.blocs.size() >= 2; ++party) {
    if (is_minor(party)) terms.push_back({party});
  }
  std::vector<double> transferred_shares(party_count * party_count);  // from by to
  for (const auto& [result, pair, share] : observations) {
    const std::vector<CandidateVotes>& votes = result->votes;
    for (const std::size_t to : {pair.first, pair.second}) {
      for (std::size_t from = 0; from < votes.size() && is_minor(votes[to].party); ++from) {
        if (from != pair.first && from != pair.second)
          transferred_shares[votes[from].party * party_count + votes[to].party] +=
              votes[from].votes / result->compute_total_votes();
      }
    }
  }
  std::vector<std::size_t> order = sort_indices_descending(transferred_shares);
  order.resize(std::min(order.size(), kMaxPairTermCount));
  for (const std::size_t cell : order) {
    if (transferred_shares[cell] > 0)
      terms.push_back({PartyIndex(cell / party_count), PartyIndex(cell % party_count)});
  }
  return terms;
}

/// Fits affinities to the last result's two-party votes and final pairs, by Gauss-Newton steps.
void fit_final_pair_flows(const ElectionDefinition& definition, FlowParameters& parameters) {
  constexpr int kStepCount = 3;
  constexpr double kLogOddsStep = 0.05;
  // What a flow offset of `seat_error` does to a fifth of the vote.
  constexpr double kPairDeviation = 0.012;
  const std::vector<PairObservation> observations =
      list_pair_observations(definition, FlowModel(definition, parameters, InstantRunoff{}));
  const std::vector<FlowTerm> terms = list_flow_terms(definition, observations);
  if (observations.empty() || terms.empty()) return;
  std::vector<double> values(terms.size());
  for (int step = 0; step < kStepCount; ++step) {
    const FlowModel current(definition, parameters, InstantRunoff{});
    std::vector<FlowModel> stepped;
    Regression regression(terms.size());
    for (std::size_t k = 0; k < terms.size(); ++k) {
      FlowParameters changed = parameters;
      add_flow_term(definition, terms[k], kLogOddsStep, changed);
      stepped.emplace_back(definition, changed, InstantRunoff{});
      regression.set_prior(k, 0, kPriorFlowDeviation);
    }
    for (const auto& [result, pair, share] : observations) {
      const double counted = current.count_pair(*result, pair);
      std::vector<double> slopes(terms.size());
      for (std::size_t k = 0; k < slopes.size(); ++k) {
        if (std::ranges::contains(result->votes, terms[k].from, &CandidateVotes::party))
          slopes[k] = (stepped[k].count_pair(*result, pair) - counted) / kLogOddsStep;
      }
      regression.add_observation(slopes, share - counted + compute_dot_product(slopes, values),
                                 1 / square(kPairDeviation));
    }
    const std::vector<double> next_values = regression.compute_coefficients();
    for (std::size_t k = 0; k < terms.size(); ++k)
      add_flow_term(definition, terms[k], next_values[k] - values[k], parameters);
    values = next_values;
  }
}

}  // namespace

FlowParameters fit_flows(std::span<const Election* const> elections) {
  std::vector<const Election*> counted;
  Date latest;
  for (const Election* election : elections) {
    if (!election->definition.system.has_transfers() || !election->result) continue;
    counted.push_back(election);
    latest = std::max(latest, election->definition.date);
  }
  TransferObservations observations;
  for (const Election* election : counted)
    collect_transfers(election->definition, *election->result,
                      std::exp2((election->definition.date - latest) / kFlowHalfLife), observations);
  FlowParameters parameters;
  if (observations.parcels.empty()) return parameters;

  fit_flow_parameters(observations, parameters);
  fit_flow_errors(counted, parameters);
  return parameters;
}

FlowParameters estimate_fallback_flows(const ElectionDefinition& definition, FlowParameters borrowed) {
  constexpr std::ptrdiff_t kSameParties = 3;  // so many ids in common are no coincidence
  const auto is_known = [&](const Party& party) {
    return party.kind == PartyKind::party && borrowed.affinity.contains(party.id);
  };
  if (!definition.system.has_transfers() ||
      std::ranges::count_if(definition.parties, is_known) < kSameParties)
    borrowed.affinity.clear();
  TransferObservations observations;
  collect_transfers(definition, definition.earlier_results.front(), 1, observations);
  if (observations.parcels.empty()) {
    if (borrowed.affinity.empty() && definition.system.has_transfers())
      fit_final_pair_flows(definition, borrowed);
    return borrowed;
  }
  borrowed.affinity.clear();
  fit_flow_parameters(observations, borrowed);
  return borrowed;
}

}  // namespace hustings
