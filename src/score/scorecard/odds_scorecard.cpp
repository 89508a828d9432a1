#include "score/scorecard/odds_scorecard.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/error.hpp"
#include "score/odds.hpp"
#include "score/scorecard/sections.hpp"
#include "stats/summary.hpp"

namespace hustings {
namespace {

/// The keys of OddsReply::fits, by PhiFit.
constexpr std::array<std::string_view, 3> kFitNames = {"log", "brier", "slope"};

void count_held_totals(msg::OddsReply& reply) {
  for (const msg::OddsRange& range : reply.ranges) {
    const auto holds_actual = [&](const msg::Range& ends) {
      return range.actual >= ends.p05 && range.actual <= ends.p95;
    };
    reply.held_independent += holds_actual(range.independent) ? 1 : 0;
    reply.held_correlated += holds_actual(range.correlated) ? 1 : 0;
  }
}

msg::PhiPoint score_phi_point(const ScoringContext& context, const Prediction& prediction, double phi) {
  msg::PhiPoint point{.phi = phi, .scores = context.score_prediction(prediction)};
  const std::vector<double> expected = context.compute_totals(prediction, prediction.coverage).expected;
  for (std::size_t party = 0; party < expected.size(); ++party) {
    if (expected[party] > 0) point.expected[context.get_definition().parties[party].id] = expected[party];
  }
  if (point.scores)
    point.calibration = describe_calibration(
        make_calibration_cases(prediction.win, prediction.coverage.apply_grouping(context.winners)));
  return point;
}

void add_ranges(msg::OddsReply& reply, const ScoringContext& context, const Prediction& prediction) {
  const std::optional<Simulator> independent = context.make_simulator(prediction, 0);
  if (!independent) return;
  const SimulatedScores uncorrelated = score_simulations(*independent, prediction, {}, context.seat_counts);
  const SimulatedScores correlated = score_simulations(
      *context.make_simulator(prediction, context.correlation), prediction, {}, context.seat_counts);
  const PartyTotals totals = context.compute_totals(prediction, prediction.coverage);
  for (const std::size_t p : sort_indices_descending(totals.expected)) {
    const Party& party = context.get_definition().parties[p];
    msg::OddsRange range{party.id, party.name, to_range(summarise_quantiles(uncorrelated.totals[p])),
                         to_range(summarise_quantiles(correlated.totals[p]))};
    if (context.get_result()) range.actual = totals.actual[p];
    if (range.correlated.p95 <= 1 && range.actual.value_or(0) <= 1) continue;  // a single candidate
    reply.ranges.push_back(range);
  }
  count_held_totals(reply);
}

msg::BetSummary describe_bets(const ScoringContext& context, const Odds& odds, const Coverage& priced,
                              const ScoredForecast& bettor, double minimum_edge) {
  const ElectionDefinition& definition = context.get_definition();
  const Coverage terms = intersect_coverage(priced, bettor.prediction.coverage);
  const std::vector<ValueBet> chosen = find_value_bets(odds, bettor.prediction.win, terms, minimum_edge);
  const Winners winners = terms.apply_grouping(context.winners);
  msg::BetSummary bets{.forecast = bettor.prediction.name, .count = static_cast<int>(chosen.size())};
  std::vector<double> edges;
  edges.reserve(chosen.size());
  for (const ValueBet& bet : chosen) edges.push_back(bet.get_edge());
  bets.expected = compute_mean(edges);
  double returned = 0;
  for (const std::size_t index : sort_indices_descending(edges)) {
    const ValueBet& bet = chosen[index];
    const std::optional<bool> won =
        context.get_result() ? std::optional(winners[bet.seat] == bet.party) : std::nullopt;
    bets.won += won == true ? 1 : 0;
    returned += won == true ? bet.decimal : 0;
    if (bets.bets.size() < kMaxDistricts)
      bets.bets.push_back({definition.districts[bet.seat].name, definition.parties[bet.party].id, bet.decimal,
                           bet.chance, bet.get_edge(), won});
  }
  if (!chosen.empty() && context.get_result()) bets.actual = returned / chosen.size() - 1;
  if (!chosen.empty() && bettor.simulator) {
    const CostTable profits = compute_bet_profits(chosen, terms, definition.parties.size());
    bets.range = to_range(summarise_quantiles(
        score_simulations(*bettor.simulator, bettor.prediction, {&profits, 1}, context.seat_counts).sums[0]));
  }
  return bets;
}

}  // namespace

msg::OddsReply complete_withheld_odds(msg::OddsReply reply, const msg::OddsRequest& request) {
  if (reply.fits.size() == kFitNames.size())
    reply.best_phi = reply.fits[std::string(kFitNames[static_cast<int>(request.fit)])];
  const double phi = request.use_best ? reply.best_phi.value_or(1) : request.phi;
  const msg::PhiPoint& nearest = *std::ranges::min_element(
      reply.curve, {}, [phi](const msg::PhiPoint& point) { return std::abs(1 / point.phi - 1 / phi); });
  reply.phi = nearest.phi;
  reply.scores = nearest.scores;
  reply.calibration = nearest.calibration;
  count_held_totals(reply);
  return reply;
}

msg::OddsReply compute_odds_scorecard(const ScoringContext& context, const Odds& odds,
                                      const msg::OddsRequest& request, const ScoredForecast* bettor) {
  const ElectionDefinition& definition = context.get_definition();
  Prediction prediction = make_power_prediction(odds, definition, 1);
  prediction.coverage = restrict_to_decided(std::move(prediction.coverage), context.winners);
  if (prediction.coverage.count_districts() == 0)
    throw_input_error(odds.name, " prices none of the seats that have a result.");
  msg::OddsReply reply{.name = odds.name,
                       .priced = prediction.coverage.count_districts(),
                       .overround = compute_overround(odds),
                       .shin = request.shin,
                       .phi = request.phi,
                       .correlation = context.correlation};
  for (const double phi : make_phi_grid()) {
    set_phi(prediction, odds, phi);
    reply.curve.push_back(score_phi_point(context, prediction, phi));
  }
  Prediction shin = make_shin_prediction(odds, definition);
  if (context.get_result()) {
    const BestPhi best = fit_phi(odds, definition, context.winners);
    const std::array fits = {best.log, best.brier, best.slope};
    for (std::size_t fit = 0; fit < fits.size(); ++fit) reply.fits[std::string(kFitNames[fit])] = fits[fit];
    reply.best_phi = fits[static_cast<int>(request.fit)];
    reply.shin_scores = context.score_prediction(shin);
  }
  if (request.use_best) {
    if (!reply.best_phi) throw_input_error("Phi cannot be fitted before there is a result.");
    reply.phi = *reply.best_phi;
  }

  set_phi(prediction, odds, reply.phi);
  if (request.shin) prediction.win = std::move(shin.win);
  msg::PhiPoint point = score_phi_point(context, prediction, reply.phi);
  reply.scores = point.scores;
  reply.calibration = std::move(point.calibration);
  reply.impossible_seats = context.list_impossible_districts(prediction);
  add_ranges(reply, context, prediction);
  if (!request.bets) return reply;
  ScoredForecast own;
  if (bettor == nullptr) {
    own = {.prediction = prediction, .simulator = context.make_simulator(prediction, context.correlation)};
    own.prediction.name.clear();
  }
  reply.bets =
      describe_bets(context, odds, prediction.coverage, bettor == nullptr ? own : *bettor, request.edge);
  return reply;
}

}  // namespace hustings
