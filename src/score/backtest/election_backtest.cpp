#include "score/backtest/election_backtest.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "model/fit.hpp"
#include "model/parameters_file.hpp"
#include "score/backtest/night.hpp"
#include "score/backtest/true_vote.hpp"
#include "score/distribution_scores.hpp"
#include "simulate/outcomes.hpp"

namespace hustings {
namespace {

/// Builds and scores the forecasts of one election's eve.
class VariantRunner {
 public:
  VariantRunner(const Election& election, const Parameters& parameters, const BacktestOptions& options)
      : snapshot_(election.get_snapshot(election.definition.date - 1)),
        result_(*election.result),
        parameters_(parameters),
        options_(options),
        vote_(model_vote(snapshot_, parameters, options.model)) {}

  [[nodiscard]] DistrictModel build_model(const ModelOptions& variant, const Parameters& parameters) const {
    const bool changes_vote =
        variant.basic || std::ranges::any_of(kVoteComponents, [&](Component component) {
          return variant.has_component(component) != options_.model.has_component(component);
        });
    const VoteDistribution vote = changes_vote ? model_vote(snapshot_, parameters, variant) : vote_;
    return options_.has_true_vote ? model_given_true_vote(snapshot_, vote, parameters, variant, result_)
                                  : model_districts(snapshot_, vote, parameters, variant);
  }

  [[nodiscard]] DistrictModel build_model_without(Component component) const {
    ModelOptions variant = options_.model;
    variant.off.set(static_cast<std::size_t>(component));
    return build_model(variant, parameters_);
  }

  [[nodiscard]] msg::BacktestRow score_variant(msg::VariantKind kind, std::string name,
                                               const DistrictModel& model) const {
    Simulation simulation(model, options_.simulation);
    const Forecast forecast =
        simulation.compute_forecast(options_.simulation.simulations, options_.simulation.threads);
    const DistrictScores scores = score_polled_districts(model, forecast, result_);
    const VoteError error = compute_vote_error(simulation, forecast, result_);
    return {kind,         std::move(name), "",        scores.brier_seats,
            scores.wrong, scores.log_mean, error.raw, error.centred};
  }

  void add_component_rows(std::vector<msg::BacktestRow>& rows) const {
    if (!snapshot_.external_forecasts.empty() && !options_.has_true_vote) {
      ModelOptions blend = options_.model;
      blend.blend = true;
      rows.push_back(score_variant(msg::VariantKind::blend, "blend", build_model(blend, parameters_)));
    }
    for (std::size_t index = 0; index < kComponentCount; ++index) {
      const auto component = static_cast<Component>(index);
      if (!options_.model.has_component(component)) continue;
      rows.push_back(score_variant(msg::VariantKind::ablation, std::string(get_component_name(component)),
                                   build_model_without(component)));
    }
  }

  [[nodiscard]] OverrideScore score_override(EffectOverride choice, const ValuesByName& effects) const {
    Parameters parameters = parameters_;
    for (const auto& [name, value] : effects) parameters.seats.effects[name] = value;
    const DistrictModel model = build_model(options_.model, parameters);
    Simulation simulation(model, options_.simulation);
    const Forecast forecast =
        simulation.compute_forecast(options_.simulation.simulations, options_.simulation.threads);
    return {choice, compute_vote_error(simulation, forecast, result_)};
  }

 private:
  static constexpr std::array kVoteComponents = {Component::house_effects, Component::campaign,
                                                 Component::skew, Component::fundamentals};

  ElectionSnapshot snapshot_;
  const ElectionResult& result_;
  const Parameters& parameters_;
  const BacktestOptions& options_;
  VoteDistribution vote_;
};

void add_component_checks(ElectionBacktest& backtest, const VariantRunner& runner, const DistrictModel& model,
                          const ElectionResult& result) {
  const auto score_swing = [&](EffectOverride choice, double uniform, double transition) {
    return runner.score_override(
        choice, {{"uniform", uniform}, {"transition", transition}, {"proportional", 0}, {"surge", 0}});
  };
  const auto score_lean = [&](EffectOverride choice, double earlier_weight) {
    return runner.score_override(choice, {{"lean", earlier_weight}, {"realignment", 0}});
  };
  const msg::BacktestRow& full = backtest.scores.rows.front();
  const OverrideScore fitted{EffectOverride::as_fitted, {full.vote_error, full.centred_error}};
  backtest.swing_forms = {fitted, score_swing(EffectOverride::uniform_swing, 1, 0),
                          score_swing(EffectOverride::root_swing, 0, 0),
                          score_swing(EffectOverride::transition_swing, 0, 1)};
  if (model.get_definition().earlier_results.size() > 1) {
    backtest.lean_weights = {fitted, score_lean(EffectOverride::last_election_only, 0),
                             score_lean(EffectOverride::lean_3_to_1, 0.25),
                             score_lean(EffectOverride::lean_2_to_1, 1.0 / 3),
                             score_lean(EffectOverride::lean_1_to_1, 0.5)};
  }
  backtest.candidate_effects =
      compare_candidate_effects(model, runner.build_model_without(Component::candidates), result);
  backtest.correlations = compare_error_correlations(model, result);
}

/// By party; empty if a district has no winner.
std::vector<double> count_won_seats(const ElectionDefinition& definition, const ElectionResult& result) {
  std::vector<double> seats(definition.parties.size());
  for (DistrictIndex district; district < definition.districts.size(); ++district) {
    const std::optional<PartyIndex> winner = result.districts[district].winner;
    if (!winner) return {};
    seats[*winner] += definition.districts[district].seat_count;
  }
  return seats;
}

}  // namespace

std::vector<msg::TotalCheck> check_seat_totals(const ElectionDefinition& definition, const Forecast& forecast,
                                               const std::vector<double>& actual) {
  std::vector<msg::TotalCheck> totals;
  for (const std::size_t party : sort_indices_descending(actual)) {
    const Party& it = definition.parties[party];
    const std::vector<double>& probabilities = forecast.parties[party].totals;
    const auto low = static_cast<double>(find_weighted_quantile_index(probabilities, 0.05));
    const auto high = static_cast<double>(find_weighted_quantile_index(probabilities, 0.95));
    // A total that was never in doubt would only inflate the coverage.
    if (it.kind != PartyKind::party || (low == actual[party] && high == actual[party])) continue;
    totals.push_back({it.id, it.name, low, compute_mean_seats(probabilities), high, actual[party],
                      actual[party] >= low && actual[party] <= high,
                      compute_interval_score(low, high, 0.9, actual[party])});
  }
  return totals;
}

ElectionBacktest run_backtest(const Election& election, const Parameters& parameters,
                              const BacktestOptions& options) {
  const ElectionDefinition& definition = election.definition;
  const ElectionResult& result = *election.result;
  const VariantRunner runner(election, parameters, options);
  const DistrictModel model = runner.build_model(options.model, parameters);
  ElectionBacktest backtest{.scores = {.id = definition.id,
                                       .name = definition.name,
                                       .family = definition.family,
                                       .country = get_country(definition),
                                       .true_vote = options.has_true_vote,
                                       .seats = static_cast<int>(model.candidates.polled.size())}};
  msg::BacktestReply& scores = backtest.scores;
  scores.rows = {runner.score_variant(msg::VariantKind::full, "full", model),
                 runner.score_variant(msg::VariantKind::basic, "basic",
                                      runner.build_model({.basic = true}, parameters))};
  if (options.has_components) {
    runner.add_component_rows(scores.rows);
    if (compute_sum(model.candidates.match_result_shares(result)) > 0)
      add_component_checks(backtest, runner, model, result);
  }

  if (options.night_order_count > 0)
    scores.night = backtest_night(model, result, options.night_order_count, options.simulation);

  // Each election has its own seed, so that pooled simulations are independent.
  Simulation simulation(model,
                        {.seed = options.simulation.seed + static_cast<std::uint32_t>(definition.date.days)});
  const Forecast forecast =
      simulation.compute_forecast(options.simulation.simulations, options.simulation.threads);
  scores.totals = check_seat_totals(definition, forecast, count_won_seats(definition, result));
  if (options.has_components && definition.system.has_transfers())
    backtest.final_pairs = compare_final_pairs(simulation, result);
  const auto add_rate = [&](msg::RateKind kind, HitRate rate) {
    scores.rates.push_back({kind, rate.cases, rate.hits, std::move(rate.simulated)});
  };
  add_rate(msg::RateKind::likely_favourites,
           compute_favourite_hit_rate(simulation, forecast, result, 0.6, 0.8));
  add_rate(msg::RateKind::safe_favourites,
           compute_favourite_hit_rate(simulation, forecast, result, 0.8, 0.95));
  add_rate(msg::RateKind::seat_votes, compute_vote_coverage_rate(simulation, result));
  return backtest;
}

Parameters fit_other_countries(const ElectionDefinition& target, std::span<const Election* const> elections,
                               bool fits_vote, std::size_t threads) {
  const std::string country = get_country(target);
  std::vector<const Election*> others(elections.begin(), elections.end());
  std::erase_if(others,
                [&](const Election* election) { return get_country(election->definition) == country; });
  const auto has_no_result = [](const Election* election) { return !election->result; };
  if (std::ranges::all_of(others, has_no_result))
    throw_input_error("Leaving out the country of ", target.id, " (\"", country,
                      "\") leaves no election to fit on.");
  if (fits_vote) return fit_parameters(nullptr, others, threads);
  std::erase_if(others, has_no_result);
  Parameters parameters;
  parameters.flows = fit_flows(others);
  parameters.seats = fit_district_parameters(others, parameters, threads);
  return parameters;
}

}  // namespace hustings
