#include "score/lists/chamber_scores.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/rows.hpp"
#include "base/sort_indices.hpp"
#include "score/sample.hpp"
#include "stats/summary.hpp"

namespace hustings {
namespace {

constexpr std::size_t kPairedPartyCount = 4;

std::optional<double> find_chamber_mean(const WeightedMean& mean) {
  return mean.weight > 0 ? std::optional(mean.get_mean()) : std::nullopt;
}

/// Each party that polls report and that had votes, with the parties polled within it.
std::vector<PartySet> list_polled_party_sets(const ElectionDefinition& definition,
                                             std::span<const double> votes) {
  PartialShares polled(definition.parties.size());
  for (PartyIndex party; party < polled.size(); ++party) {
    if (definition.get_polling_group(party) == party && votes[party] > 0) polled[party] = 0;
  }
  return list_named_party_sets(definition, polled);
}

double compute_sample_crps(std::span<const float> sample, double actual) {
  const std::vector<float> thinned = thin_sample(sample);
  std::vector<double> sorted(thinned.begin(), thinned.end());
  std::ranges::sort(sorted);
  return compute_sorted_crps(sorted, actual);
}

/// Empty unless `expected` accounts for every party that won a seat.
std::optional<double> compute_misallocated_seats(const ElectionDefinition& definition,
                                                 const PartialShares& expected, const ListOutcome& outcome) {
  double error = 0;
  double unnamed_seats = std::accumulate(outcome.seats.begin(), outcome.seats.end(), 0.0);
  for (const PartySet& parties : list_named_party_sets(definition, expected)) {
    const double actual = sum_party_values(parties, outcome.seats);
    error += std::abs(sum_party_values(parties, expected) - actual);
    unnamed_seats -= actual;
  }
  return unnamed_seats > 0 ? std::nullopt : std::optional(error / 2);
}

std::vector<Bloc> list_scored_coalitions(const ElectionDefinition& definition) {
  if (!definition.coalitions.empty()) return definition.coalitions;
  const std::vector<double> last = definition.compute_national_shares(definition.earlier_results.front());
  const std::vector<PartySet> sets = list_polled_party_sets(definition, last);
  std::vector<double> shares;
  shares.reserve(sets.size());
  for (const PartySet& parties : sets) shares.push_back(sum_party_values(parties, last));
  std::vector<std::size_t> order = sort_indices_descending(shares);
  order.resize(std::min(order.size(), kPairedPartyCount));
  std::vector<Bloc> coalitions;
  for (std::size_t second = 1; second < order.size(); ++second) {
    for (std::size_t first = 0; first < second; ++first) {
      Bloc pair{.parties = sets[order[first]]};
      pair.parties.append_range(sets[order[second]]);
      for (const PartyIndex party : pair.parties)
        pair.id += (pair.id.empty() ? "" : "+") + definition.parties[party].id;
      coalitions.push_back(std::move(pair));
    }
  }
  return coalitions;
}

std::optional<msg::EventScores> summarise_events(std::vector<msg::EventScore> events) {
  if (events.empty()) return std::nullopt;
  msg::EventScores scores;
  std::vector<double> chances;
  for (msg::EventScore& event : events) {
    event.brier = square(event.chance - (event.happened ? 1 : 0));
    scores.brier += event.brier / static_cast<double>(events.size());
    chances.push_back(event.chance);
  }
  for (const std::size_t index : sort_indices_descending(chances)) scores.events.push_back(events[index]);
  return scores;
}

}  // namespace

ListOutcome make_list_outcome(const ElectionDefinition& definition, const ElectionResult& result) {
  ListOutcome outcome{.allocation = allocate_result(definition, result),
                      .votes = definition.compute_national_shares(result)};
  outcome.seats.assign(outcome.allocation.seats.begin(), outcome.allocation.seats.end());
  return outcome;
}

std::vector<PartySet> list_named_party_sets(const ElectionDefinition& definition,
                                            const PartialShares& values) {
  std::vector<PartySet> sets;
  for (PartyIndex party; party < values.size(); ++party) {
    if (!values[party] || definition.parties[party].kind == PartyKind::other) continue;
    PartySet& parties = sets.emplace_back(1, party);
    for (PartyIndex junior; junior < values.size(); ++junior) {
      if (!values[junior] && definition.get_polling_group(junior) == party) parties.push_back(junior);
    }
  }
  return sets;
}

double sum_party_values(const PartySet& parties, std::span<const double> values) {
  double sum = 0;
  for (const PartyIndex party : parties) sum += values[party];
  return sum;
}

double sum_party_values(const PartySet& parties, const PartialShares& values) {
  double sum = 0;
  for (const PartyIndex party : parties) sum += values[party].value_or(0);
  return sum;
}

std::vector<float> sum_party_rows(const PartySet& parties, const Grid<float>& sample) {
  std::vector<float> sums(sample.get_column_count());
  for (const PartyIndex party : parties) add_row(std::span(sums), sample[party]);
  return sums;
}

std::optional<msg::EventScores> score_thresholds(const ElectionDefinition& definition,
                                                 const ChamberSample& sample, const ListOutcome& outcome) {
  std::vector<msg::EventScore> events;
  for (PartyIndex index; index < definition.parties.size(); ++index) {
    const Party& party = definition.parties[index];
    if (party.kind != PartyKind::party ||
        party.threshold.value_or(definition.system.lists->national_threshold) == 0)
      continue;
    const std::span<const float> qualified = sample.qualified[index];
    events.push_back({.id = party.id,
                      .chance = std::accumulate(qualified.begin(), qualified.end(), 0.0) /
                                static_cast<double>(qualified.size()),
                      .happened = outcome.allocation.qualified[index]});
  }
  return summarise_events(std::move(events));
}

std::optional<msg::EventScores> score_coalitions(const ElectionDefinition& definition,
                                                 const ChamberSample& sample, const ListOutcome& outcome) {
  PartySet all_parties;
  for (PartyIndex party; party < definition.parties.size(); ++party) all_parties.push_back(party);
  const std::vector<float> chamber_sizes = sum_party_rows(all_parties, sample.seats);
  const auto is_majority = [](double seats, double chamber_size) {
    return seats >= compute_majority(static_cast<int>(chamber_size));
  };
  std::vector<msg::EventScore> events;
  for (const Bloc& coalition : list_scored_coalitions(definition)) {
    const std::vector<float> seats = sum_party_rows(coalition.parties, sample.seats);
    double majority_count = 0;
    for (std::size_t index = 0; index < seats.size(); ++index)
      majority_count += is_majority(seats[index], chamber_sizes[index]) ? 1 : 0;
    events.push_back({.id = coalition.id,
                      .chance = majority_count / static_cast<double>(seats.size()),
                      .happened = is_majority(sum_party_values(coalition.parties, outcome.seats),
                                              sum_party_values(all_parties, outcome.seats))});
  }
  return summarise_events(std::move(events));
}

std::optional<msg::ChamberScores> score_chamber(const ElectionDefinition& definition,
                                                const ListPrediction& forecast, const ListOutcome& outcome) {
  const PartialShares& totals = forecast.prediction.totals;
  const std::optional<ChamberSample>& sample = forecast.sample;
  WeightedMean party_error;
  WeightedMean seat_crps;
  WeightedMean vote_error;
  WeightedMean vote_crps;
  for (const PartySet& parties : list_polled_party_sets(definition, outcome.votes)) {
    const double seats = sum_party_values(parties, outcome.seats);
    const double vote = sum_party_values(parties, outcome.votes);
    if (!forecast.votes.empty() && forecast.votes[parties.front()])
      vote_error.add_value(std::abs(sum_party_values(parties, forecast.votes) - vote));
    if (sample) {
      const std::vector<float> simulated_seats = sum_party_rows(parties, sample->seats);
      party_error.add_value(std::abs(summarise_quantiles(simulated_seats).p50 - seats));
      seat_crps.add_value(compute_sample_crps(simulated_seats, seats));
      vote_crps.add_value(compute_sample_crps(sum_party_rows(parties, sample->votes), vote));
    } else if (!totals.empty() && totals[parties.front()]) {
      party_error.add_value(std::abs(sum_party_values(parties, totals) - seats));
    }
  }
  const double party_count = std::max(party_error.weight, vote_error.weight);
  if (party_count == 0) return std::nullopt;
  msg::ChamberScores scores{.name = forecast.prediction.name,
                            .parties = static_cast<int>(party_count),
                            .misallocated = compute_misallocated_seats(definition, totals, outcome),
                            .party_error = find_chamber_mean(party_error),
                            .seat_crps = find_chamber_mean(seat_crps),
                            .vote_error = find_chamber_mean(vote_error),
                            .vote_crps = find_chamber_mean(vote_crps)};
  if (!sample) return scores;
  if (const auto thresholds = score_thresholds(definition, *sample, outcome))
    scores.threshold_brier = thresholds->brier;
  if (const auto coalitions = score_coalitions(definition, *sample, outcome))
    scores.coalition_brier = coalitions->brier;
  return scores;
}

}  // namespace hustings
