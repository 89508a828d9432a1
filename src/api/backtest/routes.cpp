#include <algorithm>
#include <array>

#include "api/forecast/parameters.hpp"
#include "api/forecast/run.hpp"
#include "api/route.hpp"
#include "base/error.hpp"
#include "model/fit_national.hpp"
#include "model/parameters_file.hpp"
#include "report/backtest.hpp"
#include "score/backtest/list_backtest.hpp"

namespace hustings {
namespace {

constexpr int kMaxNightOrders = 1000;

/// The fit is cached, since it is the same for every election of one country.
Parameters get_other_country_parameters(Session& session, const msg::BacktestRequest& request,
                                        const ElectionDefinition& definition, std::size_t threads) {
  std::vector<const Election*> elections;
  std::string key = concat(get_country(definition), request.true_vote ? "\ntrue vote" : "\npolls");
  for (const std::string& name : request.training) {
    elections.push_back(&session.get_election(name));
    key += '\n' + name;
  }
  auto& cache = session.get_run_cache().fitted_parameters;
  if (!cache.contains(key))
    cache.emplace(key, fit_other_countries(definition, elections, !request.true_vote, threads));
  Parameters parameters = cache.at(key);
  parameters.flows = estimate_fallback_flows(definition, parameters.flows);
  if (!request.true_vote) adjust_to_history(definition, definition.date - 1, parameters);
  return parameters;
}

msg::BacktestReply answer_backtest(Session& session, const msg::BacktestRequest& request) {
  const Election& election = session.get_election(request.election);
  const ElectionDefinition& definition = election.definition;
  if (!election.result) throw_input_error(definition.name, " has no result to test against.");
  const bool leaves_country_out = !request.training.empty();
  const bool is_polled = std::ranges::any_of(
      election.polls, [&](const Poll& poll) { return definition.is_national_poll(poll); });
  BacktestOptions options{.simulation = make_simulation_options(request.sims, request.seed, request.threads),
                          .has_true_vote = request.true_vote || (leaves_country_out && !is_polled),
                          .has_components = request.components,
                          .night_order_count = request.night_orders};
  if (request.night_orders < 0 || request.night_orders > kMaxNightOrders)
    throw_input_error("The number of orders of declaration must be from 0 to ", kMaxNightOrders, ", not ",
                      request.night_orders, '.');
  for (const std::string& name : request.without)
    options.model.off.set(static_cast<std::size_t>(find_component(name)));
  // These modes test the seat model alone.
  if (request.true_vote || leaves_country_out)
    options.model.off.set(static_cast<std::size_t>(Component::seat_estimates));
  const Parameters parameters =
      leaves_country_out
          ? get_other_country_parameters(session, request, definition, options.simulation.threads)
          : get_election_parameters(session, request.election, definition.date - 1, session.warnings);
  msg::BacktestReply reply =
      describe_backtest(definition.system.lists ? run_list_backtest(election, parameters, options)
                                                : run_backtest(election, parameters, options),
                        definition);
  reply.leave_country_out = leaves_country_out;
  return reply;
}

msg::BacktestSummary answer_backtest_summary(Session& session, const msg::BacktestSummaryRequest& request) {
  msg::BacktestSummary summary{.elections = request.elections,
                               .pooled = pool_backtests(request.elections, "")};
  for (const msg::BacktestReply& election : request.elections) {
    if (!std::ranges::contains(summary.countries, election.country, &msg::PooledBacktest::country))
      summary.countries.push_back(pool_backtests(request.elections, election.country));
  }
  summary.checks = make_summary_tables(summary, pool_rates(request.elections));
  const std::size_t threads = make_simulation_options(1, 0, request.threads).threads;
  std::vector<const Election*> histories;
  histories.reserve(request.histories.size());
  for (const std::string& key : request.histories) histories.push_back(&session.get_election(key));
  const std::vector<NationalBacktest> national =
      backtest_national_vote(collect_past_series(histories), threads);
  for (const NationalBacktest& backtest : national) {
    // The first is of all countries, which repeats the second if there is only one.
    const bool is_shown =
        backtest.country.empty()
            ? national.size() > 2
            : request.elections.empty() ||
                  std::ranges::contains(summary.countries, backtest.country, &msg::PooledBacktest::country);
    if (is_shown) summary.checks.append_range(make_national_tables(backtest));
  }
  for (msg::BacktestReply& election : summary.elections) {
    for (msg::RateCheck& rate : election.rates) rate.simulated_hits.clear();
  }
  return summary;
}

std::string report_backtests(const Session&, const msg::BacktestSummaryRequest&,
                             const msg::BacktestSummary& reply) {
  return format_backtest_summary(reply);
}

}  // namespace

std::span<const Route> get_backtest_routes() {
  static constexpr std::array kRoutes = {
      make_route<msg::BacktestRequest, answer_backtest>(),
      make_route<msg::BacktestSummaryRequest, answer_backtest_summary, report_backtests>(),
  };
  return kRoutes;
}

}  // namespace hustings
