// add_local_errors and add_national_errors.

#include "districts/factor_design.hpp"
#include "districts/stages.hpp"
#include "shares/aggregates.hpp"
#include "stats/distributions.hpp"

namespace hustings {
namespace {

/// Of the scale that the shared factors have in common. It matches the variation of that scale between
/// elections.
constexpr double kSharedDegreesOfFreedom = 6;

/// The standard deviation of a region factor once the region's polls are allowed for. `prior` is that of a
/// mainland region without polls.
double compute_region_deviation(const ModelBuildState& state, std::size_t candidate,
                                std::span<const std::optional<RegionIndex>> home_regions, double prior) {
  const CandidateTable& table = state.model.candidates;
  const CandidateRecord& record = table.records[candidate];
  const RegionIndex index = table.get_region(candidate);
  const Region& region = table.definition->regions[index];
  const double deviation = state.regional.deviation[index][record.group];
  if (region.apart || !region.polled || home_regions[record.group]) return deviation;
  // National polls of "others" say nothing of one region's own party, so it varies as in a region apart.
  const bool is_unmeasured =
      home_regions[record.party] && table.definition->parties[record.group].kind == PartyKind::other;
  return (is_unmeasured ? std::max(prior, state.parameters.apart) : prior) * deviation /
         state.regional.mainland_deviation;
}

/// A new independent or local party usually takes a few points and occasionally wins, which no one scale
/// fits. Only the tail affects who wins, so this is the standard deviation that gives kBreakthroughShare its
/// observed frequency. `tail_quantile` is the unit-variance residual's quantile at that frequency.
double compute_breakthrough_deviation(double share, double tail_quantile) {
  constexpr double kMaxDeviationPerRoot = 1.5;  // beyond it, the mean of the squared root exceeds `share`
  const double root = std::sqrt(share);
  // The rivals' squared roots still add up to about 1, and the root's centre is about half of `root`.
  const double distance = std::sqrt(kBreakthroughShare / (1 - kBreakthroughShare)) - root / 2;
  return std::min({distance / tail_quantile, kMaxDeviationPerRoot * root, kMaxErrorDeviation});
}

CandidateVector compute_residual_deviations(std::span<const CandidateFeatures> features,
                                            std::span<const double> coefficients,
                                            const DistrictParameters& parameters) {
  const double degrees_of_freedom = parameters.degrees_of_freedom;
  const double tail_quantile = compute_t_quantile(1 - parameters.newcomers.breakthrough, degrees_of_freedom) *
                               std::sqrt(1 - 2 / degrees_of_freedom);
  CandidateVector deviations;
  deviations.reserve(features.size());
  for (const CandidateFeatures& own : features) {
    const bool has_tail = own.is_new_independent || own.is_of_new_local_party;
    deviations.push_back(std::max(compute_error_deviation(ErrorKind::residual, own, coefficients),
                                  has_tail ? compute_breakthrough_deviation(own.share, tail_quantile) : 0));
  }
  return deviations;
}

/// By candidate: its loadings on `designs`, with one for the national error and one for a what-if that fixes
/// it.
std::vector<std::uint32_t> count_loadings(std::span<const FactorDesign> designs,
                                          std::size_t candidate_count) {
  std::vector<std::uint32_t> counts(candidate_count, 2);
  for (const FactorDesign& design : designs) {
    if (design.is_negligible || !design.parts.empty()) continue;
    for (const CandidateLoading& loading : design.loadings) ++counts[loading.candidate];
  }
  return counts;
}

/// Polls of a group say nothing of how its parties divide it. This adds a factor for each party that mostly
/// opposes the one within which it is polled, which trades votes between the two.
void add_group_split_factors(DistrictModel& model) {
  constexpr double kSplitDeviation = 0.05;  // a judgement: in roots, about that of a vote without polls
  const CandidateTable& table = model.candidates;
  std::map<PartyIndex, SparseVector> loadings;
  std::vector<std::size_t> candidate_counts(table.get_party_count());
  for (std::uint32_t c = 0; c < table.records.size(); ++c) {
    const CandidateRecord& record = table.records[c];
    if (record.group == record.party || !table.is_partisan(c) || model.shares[c] == 0) continue;
    ++candidate_counts[record.party];
    for (const std::size_t senior : table.get_candidate_indices(record.district)) {
      if (table.records[senior].party != record.group || !table.is_partisan(senior)) continue;
      // A rotation of the two roots, which keeps the sum of their squares.
      const double norm = std::sqrt(model.shares[c] + model.shares[senior]);
      loadings[record.party].push_back({c, std::sqrt(model.shares[senior]) / norm});
      loadings[record.party].push_back(
          {static_cast<std::uint32_t>(senior), -std::sqrt(model.shares[c]) / norm});
    }
  }
  for (const auto& [party, entries] : loadings) {
    if (entries.size() <= candidate_counts[party]) continue;
    SharedFactors& factors = model.factors;
    const std::size_t factor =
        factors.add_factor(kSplitDeviation, factors.add_input_group(kSharedDegreesOfFreedom));
    for (const auto& [c, weight] : entries) factors.add_loading(c, factor, weight);
  }
}

}  // namespace

void add_local_errors(ModelBuildState& state) {
  DistrictModel& model = state.model;
  SharedFactors& factors = model.factors;
  const std::vector<CandidateFeatures> features = compute_features(state.get_feature_inputs());
  const std::vector<double> coefficients = get_coefficients(get_error_terms(), state.parameters.errors);
  model.degrees_of_freedom = state.parameters.degrees_of_freedom;
  model.deviations = compute_residual_deviations(features, coefficients, state.parameters);

  const auto home_regions = find_home_regions(model.get_definition());
  const std::size_t group = factors.add_input_group(kSharedDegreesOfFreedom);
  // The fit estimates a factor's Student-t scale, and inputs have a variance of 1.
  const double deviation_per_scale = std::sqrt(kSharedDegreesOfFreedom / (kSharedDegreesOfFreedom - 2));
  const std::vector<FactorDesign> designs = design_factors(model.candidates, model.similarity, features);
  factors.loadings.reserve_items(count_loadings(designs, model.shares.size()));
  std::vector<std::optional<std::size_t>> factor_indices(designs.size());
  const auto add_to_residuals = [&](const FactorDesign& design, double deviation) {
    for (const auto& [c, weight] : design.loadings)
      model.deviations[c] =
          std::min(std::sqrt(square(model.deviations[c]) + square(weight * deviation)), kMaxErrorDeviation);
  };
  for (std::size_t index = 0; index < designs.size(); ++index) {
    const FactorDesign& design = designs[index];
    double deviation = deviation_per_scale * compute_error_deviation(design.values, coefficients);
    if (design.kind == ErrorKind::region)
      deviation = compute_region_deviation(state, design.loadings.front().candidate, home_regions, deviation);
    if (design.is_negligible || !state.options.has_component(Component::correlation)) {
      add_to_residuals(design, deviation);
    } else if (design.parts.empty()) {
      const std::size_t factor = factor_indices[index].emplace(factors.add_factor(deviation, group));
      for (const auto& [c, weight] : design.loadings) factors.add_loading(c, factor, weight);
    } else {
      const auto input = static_cast<std::uint32_t>(factors.add_input(group));
      for (const std::size_t part : design.parts) {
        if (const auto factor = factor_indices[part]) {
          factors.mixing[*factor].push_back({input, deviation});
        } else {
          add_to_residuals(designs[part], deviation);
        }
      }
    }
  }
}

void add_national_errors(ModelBuildState& state) {
  if (!state.options.basic) add_group_split_factors(state.model);
  const auto home_regions = find_home_regions(state.model.get_definition());
  std::vector<PartyIndex> groups;
  std::vector<PartyIndex> regional_groups;  // their regional factors carry their national error
  for (const PolledParty& polled : state.vote.series.parties) {
    groups.push_back(polled.party);
    if (home_regions[polled.party] && !state.options.basic) regional_groups.push_back(polled.party);
  }
  add_national_factors(state.model, groups, state.vote.national.covariance,
                       state.vote.national.degrees_of_freedom, {}, regional_groups);
}

}  // namespace hustings
