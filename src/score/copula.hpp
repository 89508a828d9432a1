#pragma once

// Whole elections drawn from a table of chances, such as a rival's or a bookmaker's.

#include "score/simulated_scores.hpp"

namespace hustings {

/// The part of a seat's error that the whole country shares. National polls miss by about 2.5 points and
/// seats stray from the national swing by about 3.5: 2.5^2 / (2.5^2 + 3.5^2) is a third.
inline constexpr double kDefaultDistrictCorrelation = 1.0 / 3;

/// Each party gets one national shock, which moves all its seats together, and yet every seat keeps exactly
/// the chances given. A `correlation` of 0 makes the seats independent. `sizes` are the seats' weights.
/// Needs no more seats, parties or weight than an election may have.
Simulator make_copula_simulator(const Grid<double>& win, std::span<const double> sizes, double correlation,
                                const SimulationOptions& options);

}  // namespace hustings
