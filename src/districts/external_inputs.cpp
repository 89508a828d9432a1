#include "districts/external_inputs.hpp"

#include <algorithm>

#include "districts/seat_estimate_pool.hpp"

namespace hustings {

std::vector<const ExternalForecast*> select_blended_forecasts(const ElectionSnapshot& snapshot,
                                                              const ModelOptions& options) {
  std::vector<const ExternalForecast*> forecasts;
  if (!options.blend) return forecasts;
  for (const ExternalForecast* forecast : snapshot.external_forecasts) {
    const auto replaces_forecast = [&](const ExternalForecast* other) {
      return !forecast->source.publisher.empty() && other->source.publisher == forecast->source.publisher &&
             other->published > forecast->published;
    };
    const bool is_used = forecast->seat_estimate && options.has_component(Component::seat_estimates);
    if (!is_used && !forecast->is_pool() && !forecast->districts.empty() &&
        std::ranges::none_of(snapshot.external_forecasts, replaces_forecast))
      forecasts.push_back(forecast);
  }
  return forecasts;
}

std::vector<std::string> list_seat_estimate_inputs(const ElectionSnapshot& snapshot,
                                                   const DistrictParameters& parameters,
                                                   const ModelOptions& options) {
  if (options.basic || !options.has_component(Component::seat_estimates)) return {};
  const std::optional<ExternalForecast> pool = pool_seat_estimates(snapshot, parameters.seat_estimates);
  return pool ? pool->seat_estimate->pooled_names : std::vector<std::string>();
}

std::vector<std::string> list_external_inputs(const ElectionSnapshot& snapshot,
                                              const DistrictParameters& parameters,
                                              const ModelOptions& options) {
  std::vector<std::string> names = list_seat_estimate_inputs(snapshot, parameters, options);
  for (const ExternalForecast* forecast : select_blended_forecasts(snapshot, options))
    names.push_back(forecast->name);
  return names;
}

}  // namespace hustings
