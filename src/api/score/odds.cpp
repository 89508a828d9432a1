#include <algorithm>

#include "api/score/context.hpp"
#include "api/score/handlers.hpp"
#include "api/score/model_forecast.hpp"
#include "api/score/withheld.hpp"
#include "base/error.hpp"
#include "io/import/single_tables.hpp"
#include "report/scorecard.hpp"
#include "score/scorecard/odds_scorecard.hpp"

namespace hustings {
namespace {

/// Enough for the 90% range of the bets' return.
constexpr int kBetSims = 10'000;

ScoringContext make_odds_context(Session& session, const msg::OddsRequest& request) {
  if (!request.setup.election.empty()) return make_scoring_context(session, request.setup, request.marking);
  if (!request.odds || !request.marking.results)
    throw_input_error("Scoring odds needs an election, or the odds and their results.");
  return make_scoring_context(read_odds_and_result(*request.odds, *request.marking.results, session.warnings),
                              request.setup, request.marking);
}

Odds select_odds(Session& session, const msg::OddsRequest& request, const ScoringContext& context) {
  if (request.odds && context.has_model())
    return read_odds(*request.odds, context.get_definition(), session.warnings);
  for (const Odds& odds : context.get_election().odds) {
    if (request.name.empty() || odds.name == request.name) return odds;
  }
  throw_input_error(context.get_definition().name, " has no betting odds",
                    request.name.empty() ? "" : concat(" called \"", request.name, '"'), '.');
}

/// Empty if the odds' own probabilities select the bets.
std::optional<ScoredForecast> select_betting_forecast(Session& session, const msg::OddsRequest& request,
                                                      const ScoringContext& context) {
  if (!request.bets) return std::nullopt;
  if (request.forecast) {
    ScoredForecast bettor = make_table_forecast(
        read_external_forecast(*request.forecast, context.get_definition(), session.warnings), context);
    if (!bettor.prediction.has_probabilities())
      throw_input_error(request.forecast->name, ": value bets need win probabilities.");
    return bettor;
  }
  if (!context.has_model()) return std::nullopt;
  msg::Setup setup = request.setup;
  setup.sims = std::min(setup.sims, kBetSims);
  return make_model_forecast(session, setup);
}

msg::OddsReply score_odds(Session& session, const msg::OddsRequest& request) {
  const ScoringContext context = make_odds_context(session, request);
  const Odds odds = select_odds(session, request, context);
  if (odds.withheld.empty()) {
    const std::optional<ScoredForecast> bettor = select_betting_forecast(session, request, context);
    return compute_odds_scorecard(context, odds, request, bettor ? &*bettor : nullptr);
  }
  std::optional<msg::OddsReply> stored = read_withheld_odds(odds.withheld, context.get_definition());
  if (!stored || !context.has_default_options || request.forecast || request.shin)
    throw_input_error(odds.name,
                      " states no licence, so only its usual scores are here. Give your own file of odds.");
  return complete_withheld_odds(std::move(*stored), request);
}

}  // namespace

msg::OddsReply answer_odds(Session& session, const msg::OddsRequest& request) {
  if (!(request.phi >= 1)) throw_input_error("Phi must be from 1 to infinity.");
  msg::OddsReply reply = score_odds(session, request);
  add_wording(reply);
  return reply;
}

}  // namespace hustings
