#pragma once

// Scores of the chances given in each seat. With p a seat's chances, and o 1 for its winner and 0 for the
// rest, each is a sum or mean over the seats that have a winner.

#include <optional>
#include <span>
#include <vector>

#include "base/grid.hpp"
#include "election/result.hpp"

namespace hustings {

/// By DistrictIndex. A seat without a winner is left out of every score.
using Winners = std::vector<std::optional<PartyIndex>>;

Winners get_winners(const ElectionResult& result);

/// What one seat costs a forecast. Lower is better, and 0 is perfect.
struct Loss {
  double wrong = 0;  ///< 1 if the favourite lost; (k - 1) / k if one of k joint favourites won
  double brier = 0;  ///< half the sum of (p - o)^2, up to 1
  double log = 0;    ///< -ln p(winner): infinite for a winner given 0, and never floored

  Loss& operator+=(const Loss& other);
  friend Loss operator*(double weight, const Loss& loss);
};

/// One seat's chances, ready to be scored against any winner. It refers to them.
class DistrictLosses {
 public:
  explicit DistrictLosses(std::span<const double> chances);

  [[nodiscard]] double compute_zero_one_loss(PartyIndex winner) const;
  [[nodiscard]] double compute_brier_loss(PartyIndex winner) const;
  [[nodiscard]] double compute_log_loss(PartyIndex winner) const;

 private:
  std::span<const double> chances_;
  double top_ = 0;  ///< a favourite has at least this
  int favourites_ = 0;
  double squares_ = 0;
};

Loss compute_loss(std::span<const double> chances, PartyIndex winner);

/// The first of the parties with the highest value.
PartyIndex find_favourite(std::span<const double> values);

/// A seat's weight, where an empty list means 1 for each.
inline double get_district_weight(std::span<const double> weights, std::size_t seat) {
  return weights.empty() ? 1 : weights[seat];
}

struct DistrictScores {
  int seats = 0;
  double weight = 0;  ///< of those seats together
  double wrong = 0;
  double seat_error = 0;  ///< the sum over parties of the gap between expected and actual seats
  double brier_seats = 0;
  double log_mean = 0;
  std::vector<DistrictIndex> impossible;  ///< where the winner was given exactly 0

  /// 1 is perfect, 0 a coin toss and -3 the worst.
  [[nodiscard]] double compute_normalised_brier() const { return 1 - 4 * brier_seats / weight; }
  /// The mean of 1 + log2 p(winner): 1 is perfect and 0 a coin toss.
  [[nodiscard]] double compute_normalised_log() const;
};

/// `win` is seats by parties. `weights` is empty, or says how many times each seat counts.
DistrictScores score_districts(const Grid<double>& win, const Winners& winners,
                               std::span<const double> weights = {});

/// Each party's expected seats, and the seats it won, over those that have a winner.
struct PartyTotals {
  std::vector<double> expected;
  std::vector<double> actual;

  /// The sum of the gaps between the two, for the given parties or, with none given, for all.
  [[nodiscard]] double compute_error(std::span<const PartyIndex> parties = {}) const;
};

PartyTotals compute_party_totals(const Grid<double>& win, const Winners& winners,
                                 std::span<const double> weights = {});

/// The part of a baseline's loss that a forecast avoids: 1 is perfect, 0 no better, and below 0 worse.
/// Empty where the baseline is perfect or either loss is infinite.
std::optional<double> compute_skill(double loss, double baseline);

}  // namespace hustings
