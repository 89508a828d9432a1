#pragma once

// Betting odds as chances.

#include "score/prediction.hpp"

namespace hustings {

/// Chances proportional to (1 / decimal)^phi. At 1 it only removes the bookmaker's margin; above 1 it takes
/// more of that from the long shots; at infinity the favourites share the seat. A party's runners add up.
Prediction make_power_prediction(const Odds& odds, const ElectionDefinition& contest, double phi);

/// Shin's method (1993), which finds in each seat the share z of bets by insiders that would explain the
/// margin. A seat with no margin is only rescaled.
Prediction make_shin_prediction(const Odds& odds, const ElectionDefinition& contest);

/// Rewrites `prediction`, which came from these odds, at another phi.
void set_phi(Prediction& prediction, const Odds& odds, double phi);

/// The mean, over the priced seats, of the implied chances' excess over 1.
double compute_overround(const Odds& odds);

/// The values of phi that are charted and searched: from 1, ever more sparsely, to infinity.
std::vector<double> make_phi_grid();

/// The phi, from 1 to infinity, that minimises each loss. Winners who had no price cost the same at every
/// phi, and are passed over.
struct BestPhi {
  double log = 1;
  double brier = 1;
  double slope = 1;  ///< of make_phi_grid(), the one whose calibration line is nearest the diagonal in slope
};

BestPhi fit_phi(const Odds& odds, const ElectionDefinition& contest, const Winners& winners);

struct ValueBet {
  DistrictIndex seat;
  PartyIndex party;
  double decimal = 0;  ///< a stake on a party with several runners is spread to pay the same on each
  double chance = 0;

  [[nodiscard]] double get_edge() const { return chance * decimal - 1; }
};

/// The prices whose expected profit under `forecast` is above `least_edge`, in the groups of `terms`.
std::vector<ValueBet> find_value_bets(const Odds& odds, const Grid<double>& forecast, const Coverage& terms,
                                      double least_edge);

/// Seats by winners: what a unit on each bet would make there, as a part of all that is staked.
Grid<double> compute_bet_profits(std::span<const ValueBet> bets, const Coverage& terms, std::size_t parties);

}  // namespace hustings
