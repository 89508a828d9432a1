#include "api/forecast/conversions.hpp"
#include "api/forecast/declared_seats.hpp"
#include "api/forecast/handlers.hpp"
#include "api/forecast/list_run.hpp"
#include "api/forecast/party_groups.hpp"
#include "api/forecast/scenario.hpp"
#include "base/error.hpp"
#include "report/night.hpp"
#include "report/words.hpp"
#include "scenario/seats_votes_curve.hpp"
#include "simulate/outcomes.hpp"
#include "simulate/replay.hpp"

namespace hustings {
namespace {

constexpr std::size_t kPathSimulations = 2048;

std::vector<msg::CurvePoint> describe_seats_votes_curve(const ForecastRun& run, const Bloc& side) {
  std::vector<msg::CurvePoint> curve;
  for (const PartyGroupForecast& point : compute_seats_votes_curve(run.model, side.parties, run.options))
    curve.push_back({point.vote.compute_mean(), to_seat_range(point.totals), point.majority});
  return curve;
}

}  // namespace

msg::PathReply answer_path(Session& session, const msg::PathRequest& request) {
  const ForecastRun run = run_forecast(session, request.setup);
  const ElectionDefinition& definition = run.election.definition;
  if (run.lists != nullptr)
    throw_input_error("Party lists share the seats of ", definition.name,
                      ", so no path of districts leads to a majority.");
  const Bloc side = request.parties.empty() ? find_party_group(definition, request.party)
                                            : make_coalition(definition, request.parties);
  const MajorityPath path = compute_majority_path(
      run.simulation, side.parties, std::min(kPathSimulations, run.options.simulations), run.options.threads);
  const int majority = definition.get_majority();
  msg::PathReply reply{.party = side.id, .curve = describe_seats_votes_curve(run, side)};
  std::vector<double> votes;
  std::vector<double> majorities;
  for (const msg::CurvePoint& point : reply.curve) {
    votes.push_back(point.vote);
    majorities.push_back(point.majority);
  }
  reply.majority_vote = interpolate_majority_vote(votes, majorities);
  int total = 0;
  for (const std::size_t seat : sort_indices_descending(path.lead)) {
    double win = 0;
    for (const PartyIndex party : side.parties) win += run.forecast.win[seat][party];
    const auto is_on_side = [&](PartyIndex party) { return std::ranges::contains(side.parties, party); };
    if (std::ranges::none_of(run.model.candidates.get_district_parties(seat), is_on_side)) continue;
    const int before = std::exchange(total, total + definition.districts[seat].seat_count);
    reply.seats.push_back({static_cast<int>(seat), win, path.lead[seat], total, path.tipping[seat]});
    if (before < majority && total >= majority)
      reply.finding = format_path_finding(definition, side, DistrictIndex(seat), path.lead[seat]);
  }
  if (total < majority) {
    reply.finding = format_no_path_finding(definition, side, total);
    for (msg::PathSeat& seat : reply.seats) seat.tipping = 0;
  }
  return reply;
}

msg::CoalitionReply answer_coalition(Session& session, const msg::CoalitionRequest& request) {
  const ForecastRun run = run_forecast(session, request.setup);
  const ElectionDefinition& definition = run.election.definition;
  const Bloc coalition = make_coalition(definition, request.parties);
  const PartyGroupForecast together =
      run.lists != nullptr ? run.lists->simulation.tally_party_group(run.options, coalition.parties)
                           : run.simulation.tally_party_group(run.options, coalition.parties);
  return {describe_party_group(coalition.id, together),
          static_cast<double>(compute_working_majority(definition, run.forecast, coalition.parties)),
          format_coalition_finding(definition, coalition, together.working_majority)};
}

msg::NightReply answer_night(Session& session, const msg::NightRequest& request) {
  const Election& election = session.get_election(request.setup.election);
  const std::vector<DistrictIndex> order = get_replay_order(election);
  if (request.declared.size() > order.size() + 1)
    throw_input_error("A night has only ", format_count(std::ssize(order), "declaration"), ".");
  const SimulationOptions options =
      make_simulation_options(request.setup.sims, request.setup.seed, request.setup.threads);
  const auto base = get_base_model(session, request.setup);
  msg::NightReply reply;
  for (const int declared : request.declared) {
    msg::Scenario scenario = request.setup.scenario;
    scenario.replay = declared;
    const auto staged = stage_scenario(base, scenario, options);
    refine_forecast(*staged, options);
    const Forecast& forecast = staged->forecast;
    msg::NightPoint point{declared,
                          *election.result->districts[order[std::max(declared, 1) - 1]].declared_at};
    for (PartyIndex party; party < forecast.totals.get_row_count(); ++party)
      point.seats[election.definition.parties[party].id] = to_seat_range(forecast.totals[party]);
    reply.points.push_back(std::move(point));
  }
  return reply;
}

}  // namespace hustings
