#include "districts/seat_estimate_pool.hpp"

#include <algorithm>
#include <cmath>

#include "base/grid.hpp"
#include "base/text_folding.hpp"
#include "stats/shares.hpp"
#include "stats/summary.hpp"

namespace hustings {
namespace {

/// An estimate published this many days before the election has twice the variance of one on the day.
/// Assumed.
constexpr double kVarianceDoublingDays = 30;
/// Pooled shares are rounded to a multiple of its inverse, which keeps published files small.
constexpr double kPooledShareSteps = 1000;
/// One is exact if every input has the same cells.
constexpr int kLevelIterationCount = 4;

struct PoolInput {
  const ExternalForecast* estimates = nullptr;
  double precision = 0;
  std::vector<double> levels;  ///< by party: the mean difference of its roots from the pool's
};

std::size_t count_estimated_districts(const ExternalForecast& estimates) {
  return std::ranges::count_if(
      estimates.districts, [](const ExternalDistrictForecast& district) { return !district.shares.empty(); });
}

/// Calls `visit(district, party, root)` for each positive share.
template <class Visit>
void visit_roots(const ExternalForecast& estimates, const Visit& visit) {
  for (std::size_t district = 0; district < estimates.districts.size(); ++district) {
    const std::vector<double>& shares = estimates.districts[district].shares;
    for (std::size_t party = 0; party < shares.size(); ++party) {
      if (shares[party] > 0) visit(district, party, std::sqrt(shares[party]));
    }
  }
}

/// Fits root = pooled root + input's level by alternating means, so that an input which omits some districts
/// does not move the others towards its own national shares.
Grid<WeightedMean> pool_roots(std::vector<PoolInput>& inputs, std::size_t district_count,
                              std::size_t party_count) {
  for (int iteration = 1;; ++iteration) {
    Grid<WeightedMean> roots(district_count, party_count);
    for (const PoolInput& input : inputs) {
      visit_roots(*input.estimates, [&](std::size_t district, std::size_t party, double root) {
        roots[district][party].add_value(root - input.levels[party], input.precision);
      });
    }
    if (iteration == kLevelIterationCount || inputs.size() == 1) return roots;
    for (PoolInput& input : inputs) {
      std::vector<WeightedMean> gaps(party_count);
      visit_roots(*input.estimates, [&](std::size_t district, std::size_t party, double root) {
        gaps[party].add_value(root - roots[district][party].get_mean());
      });
      for (std::size_t party = 0; party < party_count; ++party) input.levels[party] = gaps[party].get_mean(0);
    }
  }
}

std::vector<double> convert_to_rounded_shares(std::span<const WeightedMean> roots) {
  std::vector<double> shares;
  shares.reserve(roots.size());
  for (const WeightedMean& root : roots) shares.push_back(square(std::max(root.get_mean(0), 0.0)));
  if (compute_sum(shares) == 0) return {};
  normalise_sum(shares);
  for (double& share : shares) share = std::round(share * kPooledShareSteps) / kPooledShareSteps;
  return shares;
}

}  // namespace

double compute_age_multiplier(const ElectionDefinition& definition, Date day) {
  return 1 + std::max(definition.date - day, 0) / kVarianceDoublingDays;
}

std::string get_pollster_key(const ExternalForecast& estimates) {
  return fold_text(estimates.seat_estimate->pollster);
}

std::vector<const ExternalForecast*> select_latest_estimates(
    std::span<const ExternalForecast* const> forecasts) {
  std::vector<const ExternalForecast*> latest;
  for (const ExternalForecast* forecast : forecasts) {
    if (!forecast->seat_estimate || forecast->is_pool()) continue;
    const auto earlier =
        std::ranges::find(latest, get_pollster_key(*forecast),
                          [](const ExternalForecast* other) { return get_pollster_key(*other); });
    if (earlier == latest.end()) {
      latest.push_back(forecast);
    } else if (forecast->published >= (*earlier)->published) {
      *earlier = forecast;
    }
  }
  std::erase_if(latest,
                [](const ExternalForecast* estimates) { return count_estimated_districts(*estimates) == 0; });
  return latest;
}

std::optional<ExternalForecast> pool_seat_estimates(const ElectionSnapshot& snapshot,
                                                    const SeatEstimateParameters& parameters) {
  const ElectionDefinition& definition = snapshot.definition;
  const std::vector<double> zero_levels(definition.parties.size());
  const ExternalForecast* stored = nullptr;
  for (const ExternalForecast* forecast : snapshot.external_forecasts) {
    if (forecast->is_pool() && (stored == nullptr || forecast->published >= stored->published))
      stored = forecast;
  }
  std::vector<PoolInput> inputs;
  SeatEstimateSource source;
  if (stored != nullptr) {
    inputs.push_back({stored, stored->seat_estimate->pool_precision, zero_levels});
    source.pooled_names = stored->seat_estimate->pooled_names;
  }
  for (const ExternalForecast* estimates : select_latest_estimates(snapshot.external_forecasts)) {
    if (std::ranges::contains(source.pooled_names, estimates->name)) continue;
    const auto record = parameters.pollster_variances.find(get_pollster_key(*estimates));
    const double variance =
        record == parameters.pollster_variances.end() ? kPriorPollsterVariance : record->second;
    inputs.push_back(
        {estimates, 1 / (variance * compute_age_multiplier(definition, *estimates->published)), zero_levels});
    source.pooled_names.push_back(estimates->name);
  }
  if (inputs.empty()) return std::nullopt;
  if (inputs.size() == 1 && stored != nullptr) return *stored;

  ExternalForecast pool;
  const Grid<WeightedMean> roots = pool_roots(inputs, definition.districts.size(), definition.parties.size());
  for (std::size_t district = 0; district < definition.districts.size(); ++district)
    pool.districts.push_back({.shares = convert_to_rounded_shares(roots[district])});
  const auto district_count = static_cast<double>(count_estimated_districts(pool));
  if (district_count == 0) return std::nullopt;
  for (const PoolInput& input : inputs) {
    source.pool_precision +=
        input.precision * static_cast<double>(count_estimated_districts(*input.estimates)) / district_count;
    pool.published = std::max(pool.published, input.estimates->published);
  }
  pool.name = "Pooled seat estimates " + pool.published->to_iso();
  pool.seat_estimate = std::move(source);
  return pool;
}

}  // namespace hustings
