#include "simulate/pin_subspace.hpp"

#include "simulate/lanes.hpp"

namespace hustings {
namespace {

std::vector<double> convert_loadings_to_inputs(const SharedFactors& factors,
                                               std::span<const SparseEntry> loadings) {
  std::vector<double> weights(factors.get_factor_count());
  for (const auto& [factor, loading] : loadings) weights[factor] += loading;
  return factors.convert_to_inputs(weights);
}

/// By input: the weights of the difference between two candidates' shared errors.
std::vector<double> compute_lead_weights(const SharedFactors& factors, std::size_t first,
                                         std::size_t second) {
  SparseVector loadings;
  append_scaled(loadings, factors.get_loadings(first), 1);
  append_scaled(loadings, factors.get_loadings(second), -1);
  return convert_loadings_to_inputs(factors, loadings);
}

/// By input: the weights of each error, other than the lead over the opponent, that can decide a pin.
std::vector<std::vector<double>> list_secondary_errors(const ShareDistribution& distribution,
                                                       const Pin& pin) {
  // Under plurality, a candidate whose root is this far below both of the pair's does not affect the winner.
  constexpr double kIrrelevantRootGap = 0.15;
  const SharedFactors& factors = distribution.factors;
  const auto [own, opponent] = find_pinned_and_opponent_indices(distribution, pin);
  if (!opponent) return {};
  const std::size_t first = distribution.candidates.offsets[pin.district];
  const double pair_root =
      std::sqrt(std::min(distribution.shares[first + own], distribution.shares[first + *opponent]));
  std::vector<std::vector<double>> errors;
  for (const std::size_t c : distribution.candidates.get_candidate_indices(pin.district)) {
    if (distribution.shares[c] == 0) continue;
    if (distribution.get_definition().system.has_transfers()) {
      errors.push_back(convert_loadings_to_inputs(factors, factors.get_loadings(c)));
    } else if (std::sqrt(distribution.shares[c]) > pair_root - kIrrelevantRootGap) {
      errors.push_back(compute_lead_weights(factors, first + own, c));
    }
  }
  return errors;
}

}  // namespace

std::pair<std::size_t, std::optional<std::size_t>> find_pinned_and_opponent_indices(
    const ShareDistribution& distribution, const Pin& pin) {
  const CandidateTable& table = distribution.candidates;
  std::optional<std::size_t> own;
  std::optional<std::size_t> opponent;
  const auto shares = table.slice_district(pin.district, distribution.shares);
  for (const std::size_t c : sort_indices_descending(shares)) {
    auto& role = table.records[table.offsets[pin.district] + c].party == pin.party ? own : opponent;
    if (!role && shares[c] > 0) role = c;
  }
  return {*own, opponent};
}

PinSubspace::PinSubspace(const ShareDistribution& distribution) {
  const SharedFactors& factors = distribution.factors;
  const CandidateTable& table = distribution.candidates;
  for (const InputGroup& group : factors.groups) scale_tables_.emplace_back(group.degrees_of_freedom);
  for (const Pin& pin : distribution.pins) {
    const std::size_t first = table.offsets[pin.district];
    if (const auto [own, opponent] = find_pinned_and_opponent_indices(distribution, pin); opponent)
      add_directions(factors, compute_lead_weights(factors, first + own, first + *opponent));
  }
  leading_coordinate_count_ = get_coordinate_count();
  for (const Pin& pin : distribution.pins) {
    for (const std::vector<double>& weights : list_secondary_errors(distribution, pin))
      add_directions(factors, weights);
  }
  for (const SparseVector& loadings : distribution.preferences.flow_loadings)
    add_directions(factors, convert_loadings_to_inputs(factors, loadings));
  // A two-party vote that is modelled directly depends on every party's national share.
  for (std::size_t input = 0; input < factors.get_input_count(); ++input) {
    if (distribution.preferences.uniform_two_party.empty() ||
        !factors.groups[factors.input_groups[input]].is_national)
      continue;
    std::vector<double> weights(factors.get_input_count());
    weights[input] = 1;
    add_directions(factors, weights);
  }

  projections_.resize(directions_.size());
  for (std::size_t d = 0; d < directions_.size(); ++d) {
    for (std::size_t input = 0; input < factors.get_input_count(); ++input) {
      const double weight = directions_[d].weights[input];
      if (weight == 0) continue;
      const std::size_t normal = scale_tables_.size() + input;
      projections_[d].add_term(normal, -weight);
      corrections_[normal].add_term(d, weight);
    }
  }
  for (const Pin& pin : distribution.pins) {
    for (const std::size_t c : table.get_candidate_indices(pin.district)) {
      const std::vector<double> weights = convert_loadings_to_inputs(factors, factors.get_loadings(c));
      RowCombination& errors = root_errors_[c] = {};
      for (std::size_t d = 0; d < directions_.size(); ++d)
        errors.add_term(scale_tables_.size() + d, compute_dot_product(weights, directions_[d].weights));
    }
  }
}

void PinSubspace::add_directions(const SharedFactors& factors, std::span<const double> input_weights) {
  // An independent error of this standard deviation, a tenth of a point, is too small to learn from a winner.
  constexpr double kNegligibleDeviation = 1e-3;
  extend_directions(factors, input_weights, kNegligibleDeviation, directions_);
}

void PinSubspace::scale_coordinates(Grid<float>& coordinates) const {
  for (std::size_t group = 0; group < scale_tables_.size(); ++group)
    scale_tables_[group].compute_scales(coordinates[group].data(), coordinates[group]);
  for (std::size_t d = 0; d < directions_.size(); ++d) {
    for (std::size_t first = 0; first < kBlockSize; first += kChunkColumns) {
      const float* scales = &coordinates[directions_[d].group][first];
      float* values = &coordinates[scale_tables_.size() + d][first];
      fill_chunk(values, [&](std::size_t v) { return load_vector(scales, v) * load_vector(values, v); });
    }
  }
}

void PinSubspace::compute_shared_errors(std::size_t candidate,
                                        std::span<const float* const> scaled_coordinates,
                                        float* errors) const {
  root_errors_.at(candidate).compute_values(scaled_coordinates, nullptr, errors);
}

std::vector<const float*> PinSubspace::expand_coordinates(const Grid<float>& coordinates,
                                                          std::size_t first_column,
                                                          std::vector<const float*> free_normals,
                                                          Grid<float>& buffer) const {
  // The buffer's first rows are each coordinate less the free normals' own, and the others are the result.
  buffer.reshape(directions_.size() + corrections_.size(), kBlockSize);
  for (std::size_t d = 0; d < directions_.size(); ++d)
    projections_[d].compute_values(free_normals, &coordinates[scale_tables_.size() + d][first_column],
                                   buffer[d].data());
  const std::vector<const float*> differences = get_row_pointers(buffer);
  std::size_t row = directions_.size();
  for (const auto& [normal, correction] : corrections_) {
    float* values = buffer[row++].data();
    correction.compute_values(differences, std::exchange(free_normals[normal], values), values);
  }
  for (std::size_t group = 0; group < scale_tables_.size(); ++group)
    free_normals[group] = &coordinates[group][first_column];
  return free_normals;
}

}  // namespace hustings
