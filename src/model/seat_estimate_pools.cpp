#include "model/seat_estimate_pools.hpp"

#include <algorithm>
#include <set>

#include "districts/seat_estimate_pool.hpp"
#include "model/parameters_file.hpp"

namespace hustings {

void add_seat_estimate_pools(Election& election) {
  std::set<Date> days;
  for (const ExternalForecast& forecast : election.external_forecasts) {
    if (forecast.seat_estimate && forecast.published <= election.definition.date && forecast.published)
      days.insert(*forecast.published);
  }
  // Every pool is computed before any is added, so that none is built on another's rounded shares.
  std::vector<ExternalForecast> pools;
  for (const Date day : days) {
    std::vector<std::string> warnings;
    const Parameters parameters = select_parameters(election, day, warnings);
    if (auto pool = pool_seat_estimates(election.get_snapshot(day), parameters.seats.seat_estimates))
      pools.push_back(std::move(*pool));
  }
  std::erase_if(election.external_forecasts,
                [](const ExternalForecast& forecast) { return forecast.is_pool(); });
  for (ExternalForecast& pool : pools) {
    if (!std::ranges::contains(election.external_forecasts, pool.name, &ExternalForecast::name))
      election.external_forecasts.push_back(std::move(pool));
  }
}

}  // namespace hustings
