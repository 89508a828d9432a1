#pragma once

#include <memory>

#include "api/session.hpp"
#include "messages/scenario.hpp"
#include "model/build.hpp"
#include "scenario/declarations.hpp"
#include "simulate/simulate.hpp"

namespace hustings {

/// The model that a Setup describes, before its scenario.
struct BaseModel {
  const Election& election;
  ElectionSnapshot known;
  Parameters parameters;
  ModelOptions options;
  VoteDistribution vote;
  DistrictModel model;
  std::vector<std::string> warnings;
  std::vector<std::string> seat_estimate_names;  ///< from list_seat_estimate_inputs
};

/// What applying a scenario found out, beyond the model itself.
struct ScenarioReport {
  std::optional<msg::VoteTransfers> transfers;
  CountProgress progress;
};

struct ListRun;

/// A scenario on a BaseModel, with its simulations so far.
struct ScenarioSimulation {
  std::shared_ptr<const BaseModel> base_model;
  DistrictModel model;
  std::optional<Simulation> simulation;
  Forecast forecast;
  std::vector<std::string> warnings;
  ScenarioReport report;
  std::shared_ptr<ListRun> lists;  ///< set where party lists share seats: it then makes `forecast`
};

/// A forecast, with everything it came from. It is valid while its election stays open.
struct ForecastRun {
  std::shared_ptr<const ScenarioSimulation> scenario_simulation;
  const Election& election;
  const BaseModel& base_model;
  const DistrictModel& model;
  const Simulation& simulation;  ///< runs any of the same draws again
  Forecast forecast;
  SimulationOptions options;
  const ListRun* lists;  ///< null unless party lists share seats; `simulation` then only samples their votes
};

/// The latest few of each, the newest first, so that a slider or a refinement redoes only what it must.
struct RunCache {
  std::vector<std::pair<std::string, std::shared_ptr<BaseModel>>> base_models;
  std::vector<std::pair<std::string, std::shared_ptr<ScenarioSimulation>>> scenario_simulations;
  std::map<std::string, Parameters> fitted_parameters;  ///< by a description of their inputs
};

/// The days between which a forecast can be made, and the default.
Date get_earliest_as_of(const ElectionDefinition& contest);
Date get_default_as_of(const Election& election);

/// What was known on the Setup's day. Rejects a day outside the campaign.
ElectionSnapshot make_setup_snapshot(const Election& election, const msg::Setup& setup);
SimulationOptions make_simulation_options(int simulations, std::uint32_t seed, int threads);

std::shared_ptr<const BaseModel> get_base_model(Session& session, const msg::Setup& setup);
/// Applies `scenario` to a copy of the base model, and prepares its simulations.
std::shared_ptr<ScenarioSimulation> stage_scenario(const std::shared_ptr<const BaseModel>& base_model,
                                                   const msg::Scenario& scenario,
                                                   const SimulationOptions& options);
/// Brings `staged.forecast` to `options.simulations`.
void refine_forecast(ScenarioSimulation& staged, const SimulationOptions& options);
ForecastRun run_forecast(Session& session, const msg::Setup& setup);

}  // namespace hustings
