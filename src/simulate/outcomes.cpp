#include "simulate/outcomes.hpp"

#include <algorithm>
#include <cmath>

#include "base/sort_indices.hpp"

namespace hustings {

double compute_mean_seats(std::span<const double> probabilities) {
  double mean = 0;
  for (std::size_t total = 0; total < probabilities.size(); ++total)
    mean += static_cast<double>(total) * probabilities[total];
  return mean;
}

std::vector<std::size_t> rank_party_groups(const Forecast& forecast) {
  std::vector<double> keys;
  keys.reserve(forecast.party_groups.size());
  for (const PartyGroupForecast& group : forecast.party_groups)
    keys.push_back(group.most_seats + 1e-4 * compute_mean_seats(group.totals));
  return sort_indices_descending(keys);
}

double compute_hung_probability(const Forecast& forecast) {
  double probability = 1;
  for (const PartyGroupForecast& group : forecast.party_groups) probability -= group.majority;
  return std::max(0.0, probability);
}

double compute_tie_probability(const Forecast& forecast) {
  double probability = 1;
  for (const PartyGroupForecast& group : forecast.party_groups) probability -= group.outright_most;
  return probability;
}

int compute_working_majority(const ElectionDefinition& definition, const Forecast& forecast,
                             std::span<const PartyIndex> parties) {
  double voting_members = 0;
  double own_deputies = 0;
  for (PartyIndex party; party < definition.parties.size(); ++party) {
    if (!definition.parties[party].is_voting_in_chamber()) continue;
    const double seats = compute_mean_seats(forecast.totals[party]);
    const double deputies = std::min<double>(seats, definition.parties[party].deputy_speakers);
    voting_members += seats - deputies;
    own_deputies += std::ranges::contains(parties, party) ? deputies : 0;
  }
  return compute_majority(static_cast<int>(std::lround(voting_members))) +
         static_cast<int>(std::lround(own_deputies));
}

std::optional<std::size_t> find_pendulum_pivot(std::span<const std::optional<double>> two_party,
                                               std::span<const District> districts, int majority) {
  std::vector<double> keys;
  keys.reserve(two_party.size());
  for (const std::optional<double>& share : two_party) keys.push_back(share.value_or(-1));
  std::optional<std::size_t> pivot;
  int seat_count = 0;
  for (const std::size_t district : sort_indices_descending(keys)) {
    if (!two_party[district] || seat_count >= majority) break;
    pivot = district;
    seat_count += districts[district].seat_count;
  }
  return pivot;
}

std::optional<double> interpolate_majority_vote(std::span<const double> votes,
                                                std::span<const double> majority_probabilities) {
  const auto above = static_cast<std::size_t>(
      std::ranges::find_if(majority_probabilities, [](double probability) { return probability >= 0.5; }) -
      majority_probabilities.begin());
  if (above == 0 || above == votes.size()) return std::nullopt;
  const double low = majority_probabilities[above - 1];
  return std::lerp(votes[above - 1], votes[above], (0.5 - low) / (majority_probabilities[above] - low));
}

}  // namespace hustings
