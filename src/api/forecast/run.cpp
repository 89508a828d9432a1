#include "api/forecast/run.hpp"

#include "api/forecast/list_handlers.hpp"
#include "api/forecast/parameters.hpp"
#include "api/forecast/scenario.hpp"
#include "base/error.hpp"
#include "base/parallel.hpp"
#include "districts/external_inputs.hpp"
#include "json/codec.hpp"
#include "model/list_ballot.hpp"
#include "model/parameters_file.hpp"

namespace hustings {
namespace {

constexpr std::size_t kCacheCapacity = 3;

template <class T, class Make>
std::shared_ptr<T> get_or_create_cached(std::vector<std::pair<std::string, std::shared_ptr<T>>>& cache,
                                        const std::string& key, const Make& make) {
  const auto found =
      std::ranges::find(cache, key, [](const auto& entry) -> const std::string& { return entry.first; });
  std::shared_ptr<T> value = found == cache.end() ? make() : found->second;
  std::erase_if(cache, [&](const auto& entry) { return entry.first == key; });
  cache.emplace(cache.begin(), key, value);
  cache.resize(std::min(cache.size(), kCacheCapacity));
  return value;
}

/// The same for every Setup that differs only in how much work is asked for.
std::string make_cache_key(msg::Setup setup) {
  setup.sims = !setup.scenario.pins.empty() ? setup.sims <= static_cast<int>(kFirstEstimate) : 0;
  setup.threads = 0;
  return json::encode(setup);
}

ModelOptions make_model_options(const msg::Setup& setup) {
  ModelOptions options{.basic = setup.model == msg::ModelName::basic, .blend = setup.blend};
  if (options.basic && (options.blend || !setup.without.empty())) {
    throw_input_error(
        "The basic model has no parts to switch off and blends in no rivals: use the full model for those.");
  }
  for (const std::string& name : setup.without)
    options.off.set(static_cast<std::size_t>(find_component(name)));
  return options;
}

/// A cached model whose definition equals that of `snapshot`, or null.
const DistrictModel* find_model_of_same_definition(const RunCache& cache, const Election& election,
                                                   const ElectionSnapshot& snapshot) {
  for (const auto& [key, base] : cache.base_models) {
    if (&base->election == &election && base->known.changes == snapshot.changes) return &base->model;
  }
  return nullptr;
}

void add_session_warnings(Session& session, const std::vector<std::string>& warnings) {
  for (const std::string& warning : warnings) {
    if (!std::ranges::contains(session.warnings, warning)) session.warnings.push_back(warning);
  }
}

void warn_of_missing_rivals(const ElectionSnapshot& snapshot, std::vector<std::string>& warnings) {
  std::vector<const ExternalForecast*> rivals = snapshot.external_forecasts;
  std::erase_if(rivals, [](const ExternalForecast* rival) { return rival->seat_estimate.has_value(); });
  if (rivals.empty()) {
    warnings.push_back(concat("No rival forecast had been published by ", snapshot.as_of.format_long(),
                              ", so there is nothing to blend."));
  }
  const auto withheld_count =
      std::ranges::count_if(rivals, [](const ExternalForecast* rival) { return !rival->withheld.empty(); });
  if (withheld_count == 0) return;
  warnings.push_back(concat("The blend leaves out ", withheld_count, " of ",
                            format_count(std::ssize(rivals), "rival forecast"),
                            ": where a forecast states no licence, this copy holds only its scores."));
}

}  // namespace

Date get_earliest_as_of(const ElectionDefinition& contest) {
  constexpr int kLongestTerm = 1826;
  const auto last = contest.earlier_results.front().date;
  return std::min(last ? *last + 1 : contest.date - kLongestTerm, contest.date - 1);
}

Date get_default_as_of(const Election& election) {
  const Date eve = election.definition.date - 1;
  if (election.result || election.polls.empty()) return eve;
  Date latest = election.polls.back().end;
  for (const ExternalForecast& forecast : election.external_forecasts) {
    if (forecast.seat_estimate && forecast.published) latest = std::max(latest, *forecast.published);
  }
  return std::clamp(latest, get_earliest_as_of(election.definition), eve);
}

ElectionSnapshot make_setup_snapshot(const Election& election, const msg::Setup& setup) {
  const ElectionDefinition& contest = election.definition;
  if (setup.held_today && setup.election_day)
    throw_input_error("An election cannot be both held today and moved to another day.");
  Date day = setup.election_day.value_or(contest.date);
  const Date as_of = setup.as_of.value_or(std::min(get_default_as_of(election), day - 1));
  if (setup.held_today) day = as_of + 1;
  if (as_of < get_earliest_as_of(contest)) {
    throw_input_error(contest.name, " cannot be forecast as of ", as_of.format_long(),
                      ": the earliest day is ", get_earliest_as_of(contest).format_long(), ".");
  }
  if (as_of > day)
    throw_input_error("A forecast as of ", as_of.format_long(), " would come after the election, on ",
                      day.format_long(), ".");
  ElectionSnapshot known = election.get_snapshot(as_of);
  known.election_day = day;
  if (setup.without_poll) {
    const auto index = static_cast<std::size_t>(*setup.without_poll);
    if (index >= election.polls.size())
      throw_input_error("There is no poll number ", *setup.without_poll, ".");
    std::erase(known.polls, &election.polls[index]);
  }
  return known;
}

SimulationOptions make_simulation_options(int simulations, std::uint32_t seed, int threads) {
  if (simulations < 1 || static_cast<std::size_t>(simulations) > kMaxSimulations) {
    throw_input_error("The number of simulations must be from 1 to ", format_integer(kMaxSimulations),
                      ", not ", format_integer(simulations), ".");
  }
  if (threads < 1) throw_input_error("The number of threads must be at least 1, not ", threads, ".");
  return {static_cast<std::size_t>(simulations), seed,
          std::min(static_cast<std::size_t>(threads), kMaxThreads)};
}

std::shared_ptr<const BaseModel> get_base_model(Session& session, const msg::Setup& setup) {
  const Election& election = session.get_election(setup.election);
  msg::Setup plain = setup;
  plain.scenario = {};
  plain.seed = 0;
  const auto basis = get_or_create_cached(session.get_run_cache().base_models, make_cache_key(plain), [&] {
    check_list_forecast_inputs(election.definition);
    const bool has_two_ballots = election.definition.system.is_mixed_member();
    const ElectionSnapshot snapshot = make_setup_snapshot(election, setup);
    const ElectionSnapshot known = has_two_ballots ? append_list_districts(snapshot) : snapshot;
    const ModelOptions options = make_model_options(setup);
    std::vector<std::string> warnings;
    Parameters parameters = get_election_parameters(session, setup.election, known.as_of, warnings);
    if (options.blend) warn_of_missing_rivals(known, warnings);
    VoteDistribution vote = model_deciding_vote(snapshot, parameters, options);
    DistrictModel model =
        model_districts(known, vote, parameters, options,
                        find_model_of_same_definition(session.get_run_cache(), election, known));
    std::vector<std::string> seat_estimate_names =
        list_seat_estimate_inputs(known, parameters.seats, options);
    return std::make_shared<BaseModel>(election, known, std::move(parameters), options, std::move(vote),
                                       std::move(model), warnings, std::move(seat_estimate_names));
  });
  add_session_warnings(session, basis->warnings);
  return basis;
}

std::shared_ptr<ScenarioSimulation> stage_scenario(const std::shared_ptr<const BaseModel>& base_model,
                                                   const msg::Scenario& scenario,
                                                   const SimulationOptions& options) {
  auto staged = std::make_shared<ScenarioSimulation>(base_model, base_model->model);
  staged->report = apply_scenario(staged->model, *base_model, scenario, options.seed, staged->warnings);
  staged->simulation.emplace(staged->model, options);
  const auto has_items = [](const auto& items) { return items && !items->empty(); };
  if (base_model->election.definition.system.lists || scenario.system || has_items(scenario.joint_lists) ||
      has_items(scenario.seat_pins))
    staged->lists = get_list_handlers().start_run(*staged, scenario);
  return staged;
}

void refine_forecast(ScenarioSimulation& staged, const SimulationOptions& options) {
  if (staged.forecast.simulations == options.simulations) return;
  staged.forecast = {};  // so that it is not reused if the rest throws
  staged.forecast = staged.lists ? get_list_handlers().compute_forecast(*staged.lists, options)
                                 : staged.simulation->compute_forecast(options.simulations, options.threads);
}

ForecastRun run_forecast(Session& session, const msg::Setup& setup) {
  const SimulationOptions options = make_simulation_options(setup.sims, setup.seed, setup.threads);
  const auto base_model = get_base_model(session, setup);
  const auto staged =
      get_or_create_cached(session.get_run_cache().scenario_simulations, make_cache_key(setup),
                           [&] { return stage_scenario(base_model, setup.scenario, options); });
  add_session_warnings(session, staged->warnings);
  refine_forecast(*staged, options);
  return {staged,        base_model->election, *staged->base_model,
          staged->model, *staged->simulation,  staged->forecast,
          options,       staged->lists.get()};
}

}  // namespace hustings
