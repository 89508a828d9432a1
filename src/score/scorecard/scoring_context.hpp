#pragma once

// The result and the rules that forecasts are scored against, and a forecast to be scored.

#include <memory>

#include "messages/score.hpp"
#include "score/sample.hpp"
#include "score/simulated_scores.hpp"
#include "simulate/simulate.hpp"

namespace hustings {

struct ScoringRules {
  std::vector<PartyIndex> parties;  ///< those in the seat error and the calibration; empty for all
  bool weighted = false;            ///< each district counts as many times as its seat count
  double correlation = 0;           ///< between districts, when a table's probabilities are simulated
  SimulationOptions simulation;
};

/// An election's result, if it has one yet, and the rules of scoring.
class ScoringContext {
 public:
  /// `election` must outlive it. A `result` replaces the election's own.
  ScoringContext(const Election& election, std::optional<ElectionResult> result, const ScoringRules& rules);
  /// For an election that was made from a forecast and its results.
  ScoringContext(Election tables, const ScoringRules& rules);

  [[nodiscard]] const Election& get_election() const { return *election_; }
  [[nodiscard]] const ElectionDefinition& get_definition() const { return election_->definition; }
  /// Empty until some seat has a winner.
  [[nodiscard]] const ElectionResult* get_result() const { return result_; }
  /// Whether it is a whole election, which the model can forecast.
  [[nodiscard]] bool has_model() const { return !tables_; }

  /// The scores of `prediction` in the seats and groups of `terms`; none if no seat there has a winner.
  [[nodiscard]] std::optional<msg::Scores> score_prediction(const Prediction& prediction,
                                                            const Coverage& terms) const;
  [[nodiscard]] std::optional<msg::Scores> score_prediction(const Prediction& prediction) const {
    return score_prediction(prediction, prediction.coverage);
  }
  /// The scores of each seat's chance that the first bloc leads the two-party vote.
  [[nodiscard]] std::optional<msg::Scores> score_two_party(std::span<const double> chances) const;
  /// The seats whose winner `prediction` gave no chance, each as "Seat (Party)".
  [[nodiscard]] std::vector<std::string> list_impossible_districts(const Prediction& prediction) const;
  /// Each party's expected and actual total in the seats and groups of `terms`, even before the result.
  [[nodiscard]] PartyTotals compute_totals(const Prediction& prediction, const Coverage& terms) const;
  /// Elections drawn from the prediction's chances; none if it is too large to simulate.
  [[nodiscard]] std::optional<Simulator> make_simulator(const Prediction& prediction,
                                                        double seat_correlation) const;

  Winners winners;
  std::vector<double> seat_counts;  ///< each seat's weight, in which totals are always counted
  std::vector<double> weights;      ///< the same if seats' scores are weighted; otherwise empty
  std::vector<PartyIndex> parties;  ///< those in the seat error and the calibration; empty for all
  double correlation = 0;
  bool has_default_options = true;  ///< the election's own result, scored in the default way

 private:
  void apply_rules(const ScoringRules& rules);

  std::unique_ptr<Election> tables_;
  std::unique_ptr<ElectionResult> given_result_;
  const Election* election_;
  const ElectionResult* result_ = nullptr;
  SimulationOptions options_;
};

/// A forecast to be scored, with whatever it has beyond its chances.
struct ScoredForecast {
  Prediction prediction;
  std::optional<Simulator> simulator;
  bool is_model = false;
  std::optional<Date> as_of;
  std::vector<double> two_party_win;
  Grid<double> shares;            ///< seats by parties, then the two-party vote; NaN where none is given
  Grid<double> deviations;        ///< of those shares; empty where not known
  double degrees_of_freedom = 0;  ///< of the t that their errors follow
};

ScoredForecast make_table_forecast(const ExternalForecast& rival, const ScoringContext& context);
/// Sets the shares and deviations of `subject` from the model's simulations.
void add_district_votes(ScoredForecast& subject, const Simulation& simulation, const Forecast& forecast);

msg::Range to_range(const QuantileSummary& spread);

}  // namespace hustings
