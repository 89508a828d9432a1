#include "scenario/surprise_factors.hpp"

#include "districts/errors.hpp"

namespace hustings {
namespace {

/// An observed root less the expected one.
struct RootSurprise {
  std::size_t candidate = 0;
  double change = 0;
  const ShareObservation* observation = nullptr;
};

/// By party: the surprises of its candidates.
std::vector<std::vector<RootSurprise>> list_surprises(const DistrictModel& model,
                                                      std::span<const ShareObservation> observations) {
  const CandidateTable& table = model.candidates;
  std::vector<std::vector<RootSurprise>> surprises(table.get_party_count());
  for (const ShareObservation& observation : observations) {
    const std::size_t first = table.offsets[observation.district];
    double observed_total = 0;
    double expected_total = 0;
    for (std::size_t i = 0; i < observation.shares.size(); ++i) {
      observed_total += observation.shares[i].value_or(0);
      expected_total += observation.shares[i] ? model.shares[first + i] : 0;
    }
    for (std::size_t i = 0; i < observation.shares.size() && observed_total > 0; ++i) {
      if (!observation.shares[i] || !table.is_partisan(first + i)) continue;
      const double share = *observation.shares[i] * expected_total / observed_total;
      surprises[table.records[first + i].party].push_back(
          {first + i, std::sqrt(share) - std::sqrt(model.shares[first + i]), &observation});
    }
  }
  return surprises;
}

/// The median, or of two middle ones that which is nearer to no change. `surprises` must not be empty.
RootSurprise find_median_surprise(std::vector<RootSurprise> surprises) {
  std::ranges::sort(surprises, {}, &RootSurprise::change);
  const RootSurprise& lower = surprises[(surprises.size() - 1) / 2];
  const RootSurprise& upper = surprises[surprises.size() / 2];
  return std::abs(lower.change) < std::abs(upper.change) ? lower : upper;
}

/// A party's surprise in one region.
struct RegionalSurprise {
  PartyIndex party;
  double excess_variance = 0;  ///< the part of its square that the model's errors cannot explain
  double observation_count = 0;
};

/// `surprises` are one party's in every region.
RegionalSurprise measure_regional_surprise(const DistrictModel& model,
                                           std::span<const RootSurprise> surprises, RegionIndex region) {
  constexpr double kMaxStandardSurprise = 3;
  constexpr double kMinChange = 0.06;  // any model's errors explain less
  std::vector<RootSurprise> inside;
  std::vector<RootSurprise> outside;
  for (const RootSurprise& surprise : surprises)
    (model.candidates.get_region(surprise.candidate) == region ? inside : outside).push_back(surprise);
  if (inside.size() < 2) return {};
  const auto count = static_cast<double>(inside.size());
  const auto [candidate, change, observation] = find_median_surprise(std::move(inside));
  if (std::abs(change) < kMinChange) return {};
  const double elsewhere = outside.empty() ? 0 : find_median_surprise(std::move(outside)).change;
  const std::vector<double> inputs = [&] {
    std::vector<double> weights(model.factors.get_factor_count());
    for (const auto& [factor, loading] : model.factors.get_loadings(candidate)) weights[factor] += loading;
    return model.factors.convert_to_inputs(weights);
  }();
  const double variance = compute_dot_product(inputs, inputs) + square(observation->shared_error) +
                          (square(model.deviations[candidate]) + observation->variance) / count;
  return {model.candidates.records[candidate].party,
          std::min(square(change), square(change - elsewhere)) - square(kMaxStandardSurprise) * variance,
          count};
}

/// National polls have measured the whole, so a surprise is less likely to be general in a larger region.
void widen_regional_errors(DistrictModel& model, RegionIndex region, const RegionalSurprise& surprise) {
  const CandidateTable& table = model.candidates;
  const double outside_fraction =
      1 - static_cast<double>(table.regions[region].size()) / static_cast<double>(table.get_district_count());
  SharedFactors& factors = model.factors;
  const std::size_t factor = factors.add_factor(std::sqrt(outside_fraction * surprise.excess_variance),
                                                factors.add_input_group(model.degrees_of_freedom));
  for (const DistrictIndex district : table.regions[region]) {
    for (const std::size_t c : table.get_candidate_indices(district)) {
      if (table.records[c].party != surprise.party || model.shares[c] == 0) continue;
      factors.add_loading(c, factor, 1);
      const double added_variance =
          (1 - outside_fraction / 2) * surprise.excess_variance / surprise.observation_count;
      model.deviations[c] =
          std::min(std::sqrt(square(model.deviations[c]) + added_variance), kMaxErrorDeviation);
    }
  }
}

}  // namespace

void add_surprise_factors(DistrictModel& model, std::span<const ShareObservation> observations) {
  const std::vector<std::vector<RootSurprise>> surprises = list_surprises(model, observations);
  for (RegionIndex region; region < model.candidates.regions.size(); ++region) {
    // One party's gain is the others' loss, so only the largest surprise is taken.
    RegionalSurprise largest;
    for (const std::vector<RootSurprise>& by_party : surprises) {
      const RegionalSurprise surprise = measure_regional_surprise(model, by_party, region);
      if (surprise.excess_variance > largest.excess_variance) largest = surprise;
    }
    if (largest.excess_variance > 0) widen_regional_errors(model, region, largest);
  }
}

}  // namespace hustings
