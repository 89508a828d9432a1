#pragma once

// Chamber-level summaries of a forecast.

#include <optional>
#include <span>
#include <vector>

#include "election/election.hpp"
#include "simulate/forecast.hpp"

namespace hustings {

/// The mean of a distribution over 0, 1, 2... seats.
double compute_mean_seats(std::span<const double> probabilities);

/// Indices into Forecast::party_groups, by descending probability of most seats and then by mean seats.
std::vector<std::size_t> rank_party_groups(const Forecast& forecast);

/// The probability that no party group has a majority.
double compute_hung_probability(const Forecast& forecast);

/// The probability that two or more party groups tie for most seats.
double compute_tie_probability(const Forecast& forecast);

/// The seats that `parties` need for a majority of the members who are expected to vote, plus their own
/// Deputy Speakers.
int compute_working_majority(const ElectionDefinition& definition, const Forecast& forecast,
                             std::span<const PartyIndex> parties);

/// The district at which the running seat count reaches `majority`, in descending order of `two_party`.
/// Districts without a value are skipped; the last one is the pivot if the count falls short.
std::optional<std::size_t> find_pendulum_pivot(std::span<const std::optional<double>> two_party,
                                               std::span<const District> districts, int majority);

/// The vote at which the majority probability first reaches 0.5, by linear interpolation. `votes` ascend.
/// Empty if the crossing lies outside them.
std::optional<double> interpolate_majority_vote(std::span<const double> votes,
                                                std::span<const double> majority_probabilities);

}  // namespace hustings
