#pragma once

// Which of other people's figures a forecast uses.

#include "districts/parameters.hpp"
#include "election/election.hpp"

namespace hustings {

/// The forecasts that `options.blend` averages in: each publisher's latest, without those whose figures are
/// withheld and without seat estimates that the model has already used.
std::vector<const ExternalForecast*> select_blended_forecasts(const ElectionSnapshot& snapshot,
                                                              const ModelOptions& options);

/// The names of the seat estimates that a forecast under `options` uses.
std::vector<std::string> list_seat_estimate_inputs(const ElectionSnapshot& snapshot,
                                                   const DistrictParameters& parameters,
                                                   const ModelOptions& options);

/// The names of the seat estimates and blended forecasts that a forecast under `options` uses.
std::vector<std::string> list_external_inputs(const ElectionSnapshot& snapshot,
                                              const DistrictParameters& parameters,
                                              const ModelOptions& options);

}  // namespace hustings
