#include "score/backtest/list_backtest.hpp"

#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "model/list_ballot.hpp"
#include "model/parameters_file.hpp"
#include "score/backtest/true_vote.hpp"
#include "score/lists/chamber_scores.hpp"
#include "score/lists/district_seat_scores.hpp"
#include "simulate/list_simulation.hpp"

namespace hustings {
namespace {

/// Days before the election, besides its eve.
constexpr std::array kListHorizons = {7, 30};

struct ListVariantScores {
  msg::BacktestRow row;
  msg::ListCheck check;
  std::vector<msg::TotalCheck> totals;
};

class ListVariantRunner {
 public:
  ListVariantRunner(const Election& election, const Parameters& parameters, const BacktestOptions& options)
      : election_(election),
        definition_(election.definition),
        parameters_(parameters),
        options_(options),
        system_(make_list_system(definition_)),
        outcome_(make_list_outcome(definition_, *election.result)) {}

  [[nodiscard]] ListVariantScores score_variant(const ModelOptions& variant, int days) const {
    const ElectionSnapshot snapshot = election_.get_snapshot(definition_.date - days);
    const bool has_two_ballots = definition_.system.is_mixed_member();
    const ElectionSnapshot modelled = has_two_ballots ? append_list_districts(snapshot) : snapshot;
    const VoteDistribution vote = model_deciding_vote(snapshot, parameters_, variant);
    const DistrictModel model = options_.has_true_vote
                                    ? model_given_true_vote(modelled, vote, parameters_, variant,
                                                            append_list_results(*election_.result))
                                    : model_districts(modelled, vote, parameters_, variant);
    const SimulationOptions& settings = options_.simulation;
    const Simulation simulation(model, settings);
    ListSimulation counted(definition_, system_, simulation);
    const ListElectionForecast forecast = counted.compute_forecast(settings.simulations, settings.threads);
    const ListPrediction prediction = make_list_prediction(
        "", definition_, forecast.lists, settings.simulations,
        [&](const ListBlockObserver& observer) { counted.observe_blocks(settings, observer); });

    ListVariantScores scores{.totals = check_seat_totals(definition_, forecast.forecast, outcome_.seats)};
    scores.check = {
        .days = days,
        .chamber = score_chamber(definition_, prediction, outcome_).value_or(msg::ChamberScores{}),
        .totals = static_cast<int>(scores.totals.size()),
        .totals_held = static_cast<int>(std::ranges::count_if(scores.totals, &msg::TotalCheck::in_90))};
    add_district_scores(forecast.forecast, prediction, scores);
    if (days > 1) return scores;
    ElectionResult result = *election_.result;
    result.districts.resize(model.candidates.get_district_count());  // the list ballots are left out
    const VoteError error = compute_vote_error(simulation, forecast.forecast, result);
    scores.row.vote_error = error.raw;
    scores.row.centred_error = error.centred;
    return scores;
  }

 private:
  void add_district_scores(const Forecast& forecast, const ListPrediction& prediction,
                           ListVariantScores& scores) const {
    if (prediction.has_district_seats()) {
      const msg::Scores sums = sum_district_scores(
          score_district_seats(definition_, prediction.district_seats, prediction.prediction.coverage,
                               outcome_.allocation.district_seats),
          true, {});
      scores.row = {.brier_seats = *sums.brier_seats, .wrong = *sums.wrong};
      scores.check.seats = sums.seats;
    } else {
      const DistrictScores sums = score_districts(forecast.win, get_winners(*election_.result));
      scores.row = {.brier_seats = sums.brier_seats, .wrong = sums.wrong, .log_mean = sums.log_mean};
      scores.check.seats = sums.seats;
    }
    scores.check.wrong = scores.row.wrong;
  }

  const Election& election_;
  const ElectionDefinition& definition_;
  const Parameters& parameters_;
  const BacktestOptions& options_;
  ListSystem system_;
  ListOutcome outcome_;
};

}  // namespace

ElectionBacktest run_list_backtest(const Election& election, const Parameters& parameters,
                                   const BacktestOptions& options) {
  const ElectionDefinition& definition = election.definition;
  check_list_forecast_inputs(definition);
  if (definition.system.is_mixed_member() && election.result->list_votes.empty())
    throw_input_error("The result of ", definition.name,
                      " has no table of kind \"list_votes\" to test against.");
  const ListVariantRunner runner(election, parameters, options);
  const ListVariantScores full = runner.score_variant(options.model, 1);
  msg::BacktestReply reply{.id = definition.id,
                           .name = definition.name,
                           .family = definition.family,
                           .country = get_country(definition),
                           .true_vote = options.has_true_vote,
                           .seats = full.check.seats,
                           .totals = full.totals,
                           .lists = {full.check}};
  const auto add_row = [&](msg::VariantKind kind, std::string_view name, msg::BacktestRow row) {
    row.kind = kind;
    row.model = name;
    reply.rows.push_back(std::move(row));
  };
  add_row(msg::VariantKind::full, "full", full.row);
  add_row(msg::VariantKind::basic, "basic", runner.score_variant({.basic = true}, 1).row);
  const bool has_seat_estimates = std::ranges::any_of(
      election.external_forecasts,
      [](const ExternalForecast& forecast) { return forecast.seat_estimate.has_value(); });
  if (options.has_components && has_seat_estimates &&
      options.model.has_component(Component::seat_estimates)) {
    ModelOptions variant = options.model;
    variant.off.set(static_cast<std::size_t>(Component::seat_estimates));
    add_row(msg::VariantKind::ablation, get_component_name(Component::seat_estimates),
            runner.score_variant(variant, 1).row);
  }
  for (const int days : kListHorizons) {
    const Date as_of = definition.date - days;
    const bool is_polled = !election.polls.empty() && election.polls.front().end <= as_of;
    const bool has_later_fit =
        parameters.fitted_through >= as_of && parameters.fitted_through < definition.date;
    if (is_polled && !options.has_true_vote && !has_later_fit)
      reply.lists.push_back(runner.score_variant(options.model, days).check);
  }
  return {.scores = std::move(reply)};
}

}  // namespace hustings
