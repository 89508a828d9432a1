#pragma once

// Small tables of chances for the scoring tests.

#include <algorithm>
#include <random>

#include "score/district_scores.hpp"
#include "stats/summary.hpp"

namespace hustings {

inline Grid<double> make_grid(const std::vector<std::vector<double>>& rows) {
  Grid<double> grid(rows.size(), rows.front().size());
  for (std::size_t row = 0; row < rows.size(); ++row) std::ranges::copy(rows[row], grid[row].begin());
  return grid;
}

/// A negative number stands for no result.
inline Winners make_winners(const std::vector<int>& parties) {
  Winners winners;
  for (const int party : parties)
    winners.push_back(party < 0 ? std::nullopt : std::optional(PartyIndex(party)));
  return winners;
}

/// A mix of safe and open seats.
inline Grid<double> make_random_probabilities(std::size_t seats, std::size_t parties, std::mt19937& random) {
  Grid<double> win(seats, parties);
  std::lognormal_distribution<double> strength(0, 1.5);
  for (double& chance : win.get_cells()) chance = strength(random);
  for (std::size_t seat = 0; seat < seats; ++seat) normalise_sum(win[seat]);
  return win;
}

inline Winners sample_winners(const Grid<double>& win, std::mt19937& random) {
  Winners winners;
  for (std::size_t seat = 0; seat < win.get_row_count(); ++seat)
    winners.emplace_back(std::discrete_distribution<std::size_t>(win[seat].begin(), win[seat].end())(random));
  return winners;
}

}  // namespace hustings
