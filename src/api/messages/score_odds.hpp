#pragma once

// Betting odds as a forecast, with chances proportional to (1 / odds)^phi.

#include "messages/score.hpp"

namespace hustings::msg {

/// The odds read at one value of phi.
struct PhiPoint {
  double phi = 1;        ///< infinite for favourites that always win
  PartyValues expected;  ///< seats
  std::optional<Scores> scores;
  std::optional<CalibrationSummary> calibration;
  HUSTINGS_FIELDS(phi, expected, scores, calibration)
};

/// One party's seats, simulated from the odds alone.
struct OddsRange {
  std::string party;
  std::string name;
  Range independent;
  Range correlated;
  std::optional<double> actual;
  HUSTINGS_FIELDS(party, name, independent, correlated, actual)
};

struct Bet {
  std::string seat;  ///< its name
  std::string party;
  double odds = 0;
  double chance = 0;
  double edge = 0;  ///< the profit expected on a unit stake
  std::optional<bool> won;
  HUSTINGS_FIELDS(seat, party, odds, chance, edge, won)
};

/// A unit staked at every price that a forecast thinks too long. Returns are profit for each unit staked.
struct BetSummary {
  std::string finding;
  std::string forecast;  ///< whose chances chose them
  int count = 0;
  int won = 0;
  double expected = 0;
  std::optional<Range> range;  ///< of the return, if the forecast is right
  std::optional<double> actual;
  std::vector<Bet> bets;  ///< the greatest edge first; none where the odds are withheld
  HUSTINGS_FIELDS(finding, forecast, count, won, expected, range, actual, bets)
};

enum class PhiFit { log, brier, slope };
constexpr std::string_view enum_names(PhiFit) { return "log, brier, slope"; }

struct OddsReply {
  std::string name;
  std::string finding;
  int priced = 0;                      ///< seats
  double overround = 0;                ///< how far a seat's implied chances add to more than 1, on average
  bool withheld = false;               ///< only `curve` follows phi, since the prices are not here
  bool shin = false;                   ///< the chances are by Shin's method, and `phi` is unused
  double phi = 1;                      ///< infinite for favourites that always win
  std::optional<double> best_phi;      ///< infinite if no favourite lost
  std::map<std::string, double> fits;  ///< the best phi by each PhiFit; may be infinite
  std::optional<Scores> scores;
  std::optional<Scores> shin_scores;
  std::vector<std::string> impossible_seats;
  std::optional<CalibrationSummary> calibration;
  std::vector<PhiPoint> curve;  ///< rising from 1 to infinity
  double correlation = 0;
  std::string ranges_finding;
  std::vector<OddsRange> ranges;  ///< the largest party first
  std::optional<BetSummary> bets;
  int held_independent = 0;  ///< the actual totals that lie within their independent 90% range
  int held_correlated = 0;
  HUSTINGS_FIELDS(name, finding, priced, overround, withheld, shin, phi, best_phi, fits, scores, shin_scores,
                  impossible_seats, calibration, curve, correlation, ranges_finding, ranges, bets,
                  held_independent, held_correlated)
};

/// Scores `odds` if it is given, or else the election's odds called `name`, or else its first. Without an
/// election, `odds` and `marking.results` are read against each other.
struct OddsRequest {
  static constexpr std::string_view kOp = "odds";
  using Reply = OddsReply;
  Setup setup;
  std::string name;
  std::optional<UserFile> odds;
  double phi = 1;         ///< may be infinite
  bool use_best = false;  ///< take the fitted phi instead
  bool shin = false;
  PhiFit fit = PhiFit::log;
  /// Chooses the value bets. Without it the election's model does, or else the odds' own chances.
  std::optional<UserFile> forecast;
  bool bets = true;  ///< whether to look for them at all
  double edge = 0;   ///< a bet must be expected to return more than this
  ScoringOptions marking;
  HUSTINGS_FIELDS(setup, name, odds, phi, use_best, shin, fit, forecast, bets, edge, marking)
};

}  // namespace hustings::msg
