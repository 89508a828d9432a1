#include "report/polls.hpp"

#include <algorithm>

#include "api/forecast/conversions.hpp"
#include "api/forecast/handlers.hpp"
#include "api/forecast/list_run.hpp"
#include "api/forecast/run.hpp"
#include "base/error.hpp"
#include "io/table/name_index.hpp"
#include "report/words.hpp"
#include "simulate/national_votes.hpp"
#include "vote/charts.hpp"

namespace hustings {
namespace {

msg::PollPoint make_poll_point(const BaseModel& base_model, const PollObservation& observation,
                               std::span<const double> expected, double weight) {
  const Poll& poll = *observation.poll;
  msg::PollPoint point{.index = static_cast<int>(&poll - base_model.election.polls.data()),
                       .pollster = poll.pollster,
                       .start = poll.start,
                       .end = poll.end,
                       .sample = poll.sample,
                       .two_party = poll.two_party,
                       .weight = weight};
  const PartialShares shares = rescale_to_all_voters(observation, expected);
  for (std::size_t k = 0; k < shares.size(); ++k) {
    if (shares[k]) point.shares[base_model.vote.series.parties[k].id] = *shares[k];
  }
  return point;
}

std::vector<msg::ShareBand> convert_bands(const NationalPollSeries& series, const ShareBands& bands) {
  std::vector<msg::ShareBand> converted;
  for (std::size_t k = 0; k < series.parties.size(); ++k) {
    const auto& [low, mean, high] = bands.parties[k];
    converted.push_back({series.parties[k].id, low, mean, high});
  }
  return converted;
}

void add_trend(const NationalPollSeries& series, const Trend& trend, msg::PollsReply& reply) {
  const ShareBands bands = compute_trend_bands(trend);
  reply.days = bands.days;
  reply.trend = convert_bands(series, bands);
  for (const HouseEffectEstimate& house : trend.houses) {
    msg::HouseEffect& effect = reply.houses.emplace_back(house.pollster, house.polls);
    const std::vector<double> offsets = compute_house_offsets(trend, house);
    for (std::size_t k = 0; k < offsets.size(); ++k) effect.effect[series.parties[k].id] = offsets[k];
  }
  std::ranges::stable_sort(reply.houses, std::greater(), &msg::HouseEffect::polls);
}

void add_curves(const NationalPollSeries& series, const CampaignCurves& curves, msg::PollsReply& reply) {
  reply.days_to_go = curves.horizons;
  for (std::size_t k = 0; k < series.parties.size(); ++k) {
    reply.curves.push_back({series.parties[k].id,
                            {curves.weights[k].begin(), curves.weights[k].end()},
                            {curves.bumps[k].begin(), curves.bumps[k].end()}});
  }
}

void add_joint_parties(const ElectionDefinition& definition, const NationalPollSeries& series,
                       msg::PollsReply& reply) {
  for (const PolledParty& party : series.parties) {
    const Bloc bloc = make_polled_bloc(definition, party.party);
    if (bloc.parties.size() == 1) continue;
    const Noun noun = get_noun(definition, bloc);
    msg::JointParties& joint =
        reply.joint[party.id] = {get_local_name(definition, bloc), noun.text, noun.forms};
    for (const PartyIndex member : bloc.parties) joint.parties.push_back(definition.parties[member].id);
  }
}

/// Under party lists the national vote is summed from the districts, so it needs the whole forecast.
std::vector<FractionHistogram> tally_list_votes(const ForecastRun& run, const PartyGroups& groups) {
  std::vector<FractionHistogram> votes;
  for (const std::vector<PartyIndex>& parties : groups) {
    const auto bloc = std::ranges::find_if(run.forecast.party_groups, [&](const PartyGroupForecast& group) {
      return std::ranges::is_permutation(group.parties, parties);
    });
    if (parties.size() == 1)
      votes.push_back(run.forecast.parties[parties.front()].vote);
    else if (bloc != run.forecast.party_groups.end())
      votes.push_back(bloc->vote);
    else
      votes.push_back(run.lists->simulation.tally_party_group(run.options, parties).vote);
  }
  return votes;
}

/// Returns the forecast's vote for each polled party, with the parties polled within it, and without the
/// scenario.
std::vector<ShareInterval> list_forecast_votes(Session& session, msg::Setup setup) {
  setup.scenario = {};
  const auto base_model = get_base_model(session, setup);
  const ElectionDefinition& definition = base_model->election.definition;
  const SimulationOptions options = make_simulation_options(setup.sims, setup.seed, setup.threads);
  PartyGroups groups;
  for (const PolledParty& party : base_model->vote.series.parties)
    groups.push_back(make_polled_bloc(definition, party.party).parties);
  std::vector<ShareInterval> votes;
  for (const FractionHistogram& histogram :
       definition.system.lists ? tally_list_votes(run_forecast(session, setup), groups)
                               : simulate_national_votes(base_model->model, options, groups)) {
    const msg::Range range = to_range(histogram);
    votes.push_back({range.p05, range.mean, range.p95});
  }
  return votes;
}

/// The fan ends at the forecast. For an election that has not been called, it starts at the forecast for one
/// held now.
void add_fan(Session& session, const msg::Setup& setup, const BaseModel& base_model,
             const std::optional<CurrentVoteEstimate>& current, msg::PollsReply& reply) {
  const NationalPollSeries& series = base_model.vote.series;
  ShareBands fan = compute_fan(series, current, base_model.parameters.vote, reply.as_of);
  std::vector<ShareInterval> first_votes;
  if (base_model.election.definition.date_assumed && !setup.held_today && !setup.election_day) {
    msg::Setup held_now = setup;
    held_now.held_today = true;
    first_votes = list_forecast_votes(session, held_now);
  }
  const auto last_votes = list_forecast_votes(session, setup);
  for (std::size_t k = 0; k < last_votes.size(); ++k)
    anchor_fan(fan, k, first_votes.empty() ? std::nullopt : std::optional(first_votes[k]), last_votes[k]);
  reply.fan_days = fan.days;
  reply.fan = convert_bands(series, fan);
}

}  // namespace

msg::PollsReply answer_polls(Session& session, const msg::PollsRequest& request) {
  const auto base_model = get_base_model(session, request.setup);
  const ElectionDefinition& definition = base_model->election.definition;
  const NationalPollSeries& series = base_model->vote.series;
  const VoteParameters& parameters = base_model->parameters.vote;
  const Trend trend = smooth_polls(series, parameters.trend, true);
  const auto current = estimate_current_vote(series, trend, parameters.trend);
  msg::PollsReply reply{base_model->known.as_of, base_model->known.election_day,
                        format_polls_finding(definition, series, current)};
  for (std::size_t i = 0; i < series.observations.size(); ++i) {
    const PollObservation& observation = series.observations[i];
    reply.polls.push_back(
        make_poll_point(*base_model, observation, trend.get_shares_at(observation.day), trend.weights[i]));
  }
  std::ranges::sort(reply.polls, {}, &msg::PollPoint::index);
  if (current) {
    add_trend(series, trend, reply);
    reply.herding = current->herding;
  }
  add_joint_parties(definition, series, reply);
  add_fan(session, request.setup, *base_model, current, reply);
  add_curves(series,
             compute_campaign_curves(series, current ? current->shares : series.last, parameters.campaign,
                                     reply.as_of),
             reply);
  reply.fundamentals_weight = base_model->vote.national.fundamentals_weight;
  const Shares fundamentals = project_fundamentals(series, parameters.fundamentals);
  for (std::size_t k = 0; k < fundamentals.size(); ++k)
    reply.fundamentals[series.parties[k].id] = fundamentals[k];
  return reply;
}

msg::PollReply answer_poll(Session& session, const msg::PollRequest& request) {
  msg::Setup setup = request.setup;
  setup.without_poll.reset();
  setup.model = msg::ModelName::full;
  const auto base_model = get_base_model(session, setup);
  const ElectionDefinition& definition = base_model->election.definition;
  const NationalPollSeries& series = base_model->vote.series;
  const auto observation = std::ranges::find(
      series.observations, request.index,
      [&](const PollObservation& each) { return each.poll - base_model->election.polls.data(); });
  if (observation == series.observations.end())
    throw_input_error("There is no national poll number ", request.index, " by ",
                      base_model->known.as_of.format_long(), ".");
  std::optional<std::size_t> party_index;
  if (!request.party.empty()) {
    party_index =
        std::ranges::find(series.parties, find_party(definition, request.party), &PolledParty::party) -
        series.parties.begin();
    if (party_index == series.parties.size())
      throw_input_error("National polls do not report ", request.party, ".");
  }
  const auto surprise = compute_poll_surprise(series, *observation, base_model->parameters.vote, party_index);
  if (!surprise)
    throw_input_error("That poll gives no share for ", party_index ? request.party : "any party", ".");

  const PolledParty& party = series.parties[surprise->party_index];
  const Trend& trend = base_model->vote.trend;
  SurpriseDensities densities = compute_surprise_densities(*surprise);
  return {.poll = make_poll_point(*base_model, *observation, trend.get_shares_at(observation->day),
                                  trend.weights[observation - series.observations.begin()]),
          .party = party.id,
          .finding = format_surprise_finding(
              observation->poll->pollster, get_noun(definition, make_polled_bloc(definition, party.party)),
              *surprise, party_index.has_value() || series.parties.size() == 2),
          .steps = describe_surprise_steps(*surprise),
          .shares = std::move(densities.shares),
          .prior = std::move(densities.prior),
          .likelihood = std::move(densities.likelihood),
          .posterior = std::move(densities.posterior)};
}

}  // namespace hustings
