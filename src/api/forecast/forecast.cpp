#include "report/forecast.hpp"
#include "api/forecast/conversions.hpp"
#include "api/forecast/handlers.hpp"
#include "api/forecast/list_handlers.hpp"
#include "api/forecast/scenario.hpp"
#include "base/error.hpp"
#include "election/sitting_members.hpp"
#include "messages/map_shading.hpp"
#include "report/parameters.hpp"
#include "report/support_cuts.hpp"
#include "report/words.hpp"
#include "score/district_scores.hpp"
#include "simulate/outcomes.hpp"

namespace hustings {
namespace {

constexpr double kNotableDeadlockProbability = 0.05;

/// The favourite's majority at one end, the runner-up's at the other, and everything hung between.
std::vector<msg::Outcome> list_outcomes(const ElectionDefinition& definition, const Forecast& forecast) {
  std::vector<msg::Outcome> outcomes;
  const auto add_outcome = [&](std::size_t index, bool majority) {
    const PartyGroupForecast& group = forecast.party_groups[index];
    const auto kind = majority ? msg::OutcomeKind::majority : msg::OutcomeKind::hung;
    outcomes.push_back({format_outcome_label(definition, kind, get_party_group(definition, group)),
                        definition.parties[group.parties.front()].id, majority,
                        majority ? group.majority : group.outright_most - group.majority, kind});
  };
  const auto order = rank_party_groups(forecast);
  add_outcome(order[0], true);
  add_outcome(order[0], false);
  outcomes.push_back({.label = format_outcome_label(definition, msg::OutcomeKind::tie, {}),
                      .chance = compute_tie_probability(forecast)});
  for (std::size_t i = order.size(); i-- > 1;) {
    add_outcome(order[i], false);
    add_outcome(order[i], true);
  }
  std::erase_if(outcomes, [](const msg::Outcome& outcome) { return outcome.chance < 1e-9; });
  return outcomes;
}

ForecastInputs describe_forecast_inputs(const ForecastRun& run, std::optional<Date> latest_poll,
                                        std::optional<Date> today) {
  const ElectionSnapshot& snapshot = run.base_model.known;
  const bool is_current = !run.election.result && snapshot.as_of == get_default_as_of(run.election);
  return {.simulation_count = static_cast<long long>(run.forecast.simulations),
          .poll_count =
              std::ssize(run.base_model.vote.series.observations) + run.base_model.vote.implying_poll_count,
          .latest_poll = latest_poll,
          .as_of = snapshot.as_of,
          .today = is_current ? today : std::nullopt,
          .election_day = snapshot.election_day,
          .is_date_assumed = snapshot.definition.date_assumed,
          .seat_estimate_names = run.base_model.seat_estimate_names};
}

std::optional<msg::Condition> describe_condition(const ForecastRun& run, const msg::Scenario& scenario) {
  const auto& evidence = run.forecast.conditioning;
  const CountProgress& progress = run.scenario_simulation->report.progress;
  const auto has_value = [](const auto& district) { return district.has_value(); };
  if (!evidence && std::ranges::none_of(progress, has_value)) return std::nullopt;
  // The list ballots of a mixed-member system follow its districts, and are not counted.
  const std::size_t district_count = run.election.definition.districts.size();
  const auto reported =
      static_cast<int>(std::ranges::count_if(std::span(progress).first(district_count), has_value));
  const auto declared =
      static_cast<int>(std::ranges::count_if(std::span(run.model.declared).first(district_count), has_value));
  msg::Condition condition{.effective_sample = static_cast<double>(run.forecast.simulations),
                           .declared = declared,
                           .counting = reported - declared};
  if (evidence) {
    condition.chance = evidence->probability;
    condition.effective_sample = evidence->effective_sample;
  }
  const std::size_t pin_count = run.model.pins.size() + (scenario.seat_pins ? scenario.seat_pins->size() : 0);
  condition.summary = format_condition_summary(condition, district_count, pin_count);
  return condition;
}

bool has_two_party_vote(const ForecastRun& run, DistrictIndex seat) {
  return !run.forecast.two_party.empty() && run.simulation.get_kernel().get_count_rules(seat).leaders;
}

msg::SeatForecast describe_district_forecast(const ForecastRun& run, DistrictIndex seat) {
  const ElectionDefinition& definition = run.election.definition;
  const Kernel& kernel = run.simulation.get_kernel();
  msg::SeatForecast reply{.id = definition.districts[seat].id,
                          .name = definition.districts[seat].name,
                          .settled = kernel.get_fixed_winner(seat).has_value(),
                          .count = describe_count(run, seat)};
  for (const std::size_t e : run.model.candidates.get_candidate_indices(seat)) {
    const PartyIndex party = run.model.candidates.records[e].party;
    if (run.model.shares[e] > 0) reply.win[definition.parties[party].id] = run.forecast.win[seat][party];
  }
  if (const auto winner = kernel.get_fixed_winner(seat)) reply.win[definition.parties[*winner].id] = 1;
  const PartyIndex favourite = find_favourite(run.forecast.win[seat]);
  reply.favourite = definition.parties[favourite].id;
  reply.shade = msg::compute_map_shade(run.forecast.win[seat][favourite]);
  if (const auto holder = find_holder(run.base_model.known, seat))
    reply.holder = definition.parties[*holder].id;
  if (has_two_party_vote(run, seat)) {
    reply.two_party = to_range(run.forecast.two_party[seat]);
    reply.two_party_win = run.forecast.two_party_win[seat];
  }
  return reply;
}

}  // namespace

msg::ForecastReply answer_forecast(Session& session, const msg::ForecastRequest& request) {
  const ForecastRun run = run_forecast(session, request.setup);
  const ElectionDefinition& definition = run.election.definition;
  const DistrictModel& model = run.model;
  const bool is_declared =
      std::ranges::all_of(model.declared, [](const auto& winner) { return winner.has_value(); });
  const ForecastTense tense = is_declared                ? ForecastTense::declared
                              : run.election.result      ? ForecastTense::hindcast
                              : request.setup.held_today ? ForecastTense::held_now
                                                         : ForecastTense::upcoming;
  msg::ForecastReply reply{.election = definition.id,
                           .as_of = run.base_model.known.as_of,
                           .election_day = run.base_model.known.election_day,
                           .sims = static_cast<int>(run.forecast.simulations),
                           .headline = format_forecast_headline(definition, run.forecast, tense),
                           .standfirst = format_standfirst(definition, run.forecast, tense),
                           .outcomes = list_outcomes(definition, run.forecast),
                           .hung = compute_hung_probability(run.forecast),
                           .condition = describe_condition(run, request.setup.scenario),
                           .hindcast = run.election.result.has_value(),
                           .transfers = run.scenario_simulation->report.transfers};
  if (!definition.deadlock_rule.empty() && reply.hung >= kNotableDeadlockProbability)
    reply.standfirst += ' ' + get_word(definition, "election", "deadlock_rule", definition.deadlock_rule);
  for (const PollObservation& observation : run.base_model.vote.series.observations)
    reply.latest_poll = std::max(reply.latest_poll.value_or(Date{}), observation.poll->end);
  if (run.base_model.vote.implying_poll_count > 0 && run.base_model.vote.current)
    reply.latest_poll = run.base_model.vote.current->day;
  ForecastInputs inputs = describe_forecast_inputs(run, reply.latest_poll, request.today);
  inputs.is_held_now = tense == ForecastTense::held_now;
  reply.basis = format_forecast_inputs(inputs);
  reply.basis += describe_support_cuts(definition, run.base_model.vote);
  reply.basis += describe_assumed_flows(definition, run.base_model.parameters);
  if (run.base_model.parameters.source != ParameterSource::election)
    reply.basis += concat(' ', describe_parameter_source(run.base_model.parameters));
  for (PartyIndex party; party < definition.parties.size(); ++party) {
    reply.parties.push_back(describe_party_group(definition.parties[party].id, run.forecast.parties[party]));
    const bool flows = !model.preferences.to_first_bloc.empty() && !definition.is_in_two_party_bloc(party) &&
                       reply.parties.back().vote.mean > 0;
    if (flows) reply.flows[definition.parties[party].id] = model.preferences.to_first_bloc[party];
  }
  for (std::size_t bloc = 0; bloc < definition.blocs.size(); ++bloc)
    reply.blocs.push_back(describe_party_group(definition.blocs[bloc].id, run.forecast.party_groups[bloc]));
  if (!run.forecast.two_party.empty()) reply.two_party = to_range(run.forecast.two_party.back());
  for (RegionIndex region; region < definition.regions.size(); ++region) {
    const Shares shares = model.candidates.aggregate_shares(model.candidates.regions[region], model.shares);
    for (PartyIndex party; party < shares.size(); ++party) {
      if (shares[party] > 0)
        reply.regions[definition.regions[region].id][definition.parties[party].id] = shares[party];
    }
  }
  std::vector<std::optional<double>> two_party_means;
  for (DistrictIndex seat; seat < definition.districts.size(); ++seat) {
    if (request.seats) reply.seats.push_back(describe_district_forecast(run, seat));
    two_party_means.push_back(has_two_party_vote(run, seat)
                                  ? std::optional(run.forecast.two_party[seat].compute_mean())
                                  : std::nullopt);
  }
  reply.pivot_seat = find_pendulum_pivot(two_party_means, definition.districts, definition.get_majority());
  if (run.lists != nullptr) get_list_handlers().describe_forecast(run, tense, reply);
  return reply;
}

msg::HistoryReply answer_history(Session& session, const msg::HistoryRequest& request) {
  constexpr std::size_t kMaxDayCount = 2000;
  constexpr double kMinSeatShare = 0.02;  // of the seats
  if (request.days.size() > kMaxDayCount)
    throw_input_error("A history can have at most ", format_integer(kMaxDayCount), " days.");
  // The day that is on screen stays in the cache while these pass through it.
  const RunCache before = session.get_run_cache();
  msg::HistoryReply reply;
  for (const Date day : request.days) {
    msg::Setup setup = request.setup;
    setup.as_of = day;
    const ForecastRun run = run_forecast(session, setup);
    const ElectionDefinition& definition = run.election.definition;
    msg::HistoryPoint point{.as_of = day, .hung = compute_hung_probability(run.forecast)};
    for (const PartyGroupForecast& group : run.forecast.party_groups) {
      const double seats = to_seat_range(group.totals).mean;
      if (seats < kMinSeatShare * definition.get_seat_count()) continue;
      point.majority[get_party_group(definition, group).id] = group.majority;
      point.most_seats[get_party_group(definition, group).id] = group.most_seats;
      point.seats[get_party_group(definition, group).id] = seats;
    }
    reply.points.push_back(std::move(point));
  }
  session.get_run_cache() = before;
  session.warnings.clear();
  return reply;
}

}  // namespace hustings
