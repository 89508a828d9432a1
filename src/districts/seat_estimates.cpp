#include "districts/seat_estimates.hpp"

#include <algorithm>
#include <cmath>

#include "districts/seat_estimate_pool.hpp"
#include "districts/swing.hpp"

namespace hustings {
namespace {

/// This many days before the election, half of a district's error is assumed to be movement still to come,
/// which no estimate removes.
constexpr double kLocalDriftDays = 365;

DistrictList select_estimated_districts(DistrictList districts, const ExternalForecast& estimates) {
  std::erase_if(districts,
                [&](DistrictIndex district) { return estimates.districts[district].shares.empty(); });
  return districts;
}

/// Candidates of one party divide its estimate in proportion to `shares`. Pollsters report individuals and
/// small parties together, so candidates without an estimate of their own divide the remainder likewise.
void assign_district_estimates(const CandidateTable& table, DistrictIndex district,
                               std::span<const double> party_shares, CandidateVector& shares) {
  const auto has_estimate = [&](std::size_t candidate) {
    return table.is_partisan(candidate) && party_shares[table.records[candidate].party] > 0;
  };
  std::vector<double> party_totals(party_shares.size());
  double other_total = 0;
  for (const std::size_t candidate : table.get_candidate_indices(district))
    (has_estimate(candidate) ? party_totals[table.records[candidate].party] : other_total) +=
        shares[candidate];
  double remainder = 1;
  for (std::size_t party = 0; party < party_shares.size(); ++party)
    remainder -= party_totals[party] > 0 ? party_shares[party] : 0;
  for (const std::size_t candidate : table.get_candidate_indices(district)) {
    if (shares[candidate] == 0) continue;
    const PartyIndex party = table.records[candidate].party;
    const double multiplier =
        has_estimate(candidate) ? party_shares[party] / party_totals[party] : remainder / other_total;
    shares[candidate] = std::max(shares[candidate] * multiplier, kMinShare);
  }
  normalise_sum(table.slice_district(district, shares));
}

/// The polled districts together, and then each region that national polls leave out.
std::vector<DistrictList> list_national_areas(const CandidateTable& table) {
  std::vector<DistrictList> areas = {table.polled};
  for (RegionIndex region; region < table.regions.size(); ++region) {
    if (!table.definition->regions[region].polled) areas.push_back(table.regions[region]);
  }
  return areas;
}

}  // namespace

CandidateVector recentre_estimates(const CandidateTable& table, const CandidateVector& shares,
                                   const ExternalForecast& estimates, std::span<const DistrictList> areas) {
  CandidateVector recentred = shares;
  for (const DistrictList& area : areas) {
    const DistrictList districts = select_estimated_districts(area, estimates);
    if (districts.empty()) continue;
    for (const DistrictIndex district : districts)
      assign_district_estimates(table, district, estimates.districts[district].shares, recentred);
    apply_swing(table, districts, table.aggregate_shares(districts, shares), SwingForm::root, recentred);
  }
  return recentred;
}

void apply_seat_estimates(ModelBuildState& state) {
  const SeatEstimateParameters& parameters = state.parameters.seat_estimates;
  const std::optional<ExternalForecast> pool = pool_seat_estimates(state.snapshot, parameters);
  if (!pool || pool->districts.empty()) return;
  DistrictModel& model = state.model;
  const CandidateTable& table = model.candidates;

  // Apart from their common part, the model's and the pool's errors are independent.
  const double age_multiplier = compute_age_multiplier(model.get_definition(), state.snapshot.as_of);
  const double pool_variance =
      kSharedEstimateVariance + 1 / (pool->seat_estimate->pool_precision * age_multiplier);
  const double model_variance = 1 - parameters.common_variance;
  const double weight = model_variance / (model_variance + pool_variance);
  const double days_to_go = std::max(state.snapshot.election_day - state.snapshot.as_of, 0);
  const double error_multiplier = std::sqrt(1 - weight * model_variance / (1 + days_to_go / kLocalDriftDays));

  const std::vector<DistrictList> areas = list_national_areas(table);
  const CandidateVector before = model.shares;
  CandidateVector shifts = recentre_estimates(table, before, *pool, areas);
  for (std::size_t candidate = 0; candidate < shifts.size(); ++candidate)
    shifts[candidate] = weight * (std::sqrt(shifts[candidate]) - std::sqrt(before[candidate]));
  shift_roots(table, shifts, model.shares);

  const auto home_regions = find_home_regions(model.get_definition());
  for (const DistrictList& area : areas) {
    const DistrictList districts = select_estimated_districts(area, *pool);
    if (districts.empty()) continue;
    rake_shares(table, districts, table.aggregate_shares(districts, before), model.shares);
    for (const DistrictIndex district : districts) {
      for (const std::size_t candidate : table.get_candidate_indices(district)) {
        model.deviations[candidate] *= error_multiplier;
        // The local factors of a party of one region carry its national error, which the pool does not
        // reduce.
        if (!home_regions[table.records[candidate].group])
          model.factors.scale_loadings(candidate, error_multiplier);
      }
    }
  }
  for (std::size_t area = 0; area < table.areas.size(); ++area)
    state.regional.areas[area] = table.aggregate_shares(table.areas[area], model.shares);
}

}  // namespace hustings
