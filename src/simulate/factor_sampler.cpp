#include "simulate/factor_sampler.hpp"

#include "simulate/lanes.hpp"

namespace hustings {
namespace {

void fill_plan_rows(const RootPlan& plan, const Grid<float>& inputs, Grid<std::int16_t>& rows) {
  for (std::size_t row = 0; row < plan.factor_rows.size(); ++row) {
    const auto& [factor, steps, limit] = plan.factor_rows[row];
    factor.compute_steps(inputs, steps, limit, rows[row].data());
  }
  for (std::size_t base = 0; base < plan.base_rows.size(); ++base) {
    const std::span<std::int16_t> sum = rows[plan.factor_rows.size() + base];
    for (std::size_t first = 0; first < kHalfBlockSize; first += kAccumulatorCount * Shorts::size) {
      std::array<Shorts, kAccumulatorCount> sums;
      for_each_accumulator([&](std::size_t v) { sums[v] = 0; });
      for (const std::uint32_t row : plan.base_rows[base]) {
        const std::int16_t* term = &rows[row][first];
        for_each_accumulator(
            [&](std::size_t v) { sums[v] = xsimd::sadd(sums[v], load_lanes(term + v * Shorts::size)); });
      }
      std::int16_t* chunk = &sum[first];
      for_each_accumulator([&](std::size_t v) { sums[v].store_unaligned(chunk + v * Shorts::size); });
    }
  }
}

void fill_float_rows(std::span<const InputCombination> combinations, std::size_t first_lane,
                     const SharedBlock& block, Grid<float>& rows) {
  for (std::size_t row = 0; row < combinations.size(); ++row) {
    float* values = &rows[row][first_lane];
    combinations[row].compute_values(block.inputs, values);
    for (std::size_t i = 0; i < kHalfBlockSize && block.is_antithetic; i += Floats::size)
      (-load_lanes(values + i)).store_unaligned(values + kHalfBlockSize + i);
  }
}

}  // namespace

FactorSampler::FactorSampler(const ShareDistribution& distribution)
    : input_groups_(distribution.factors.input_groups),
      national_votes_(distribution),
      party_count_(distribution.candidates.get_party_count()) {
  const SharedFactors& factors = distribution.factors;
  for (const InputGroup& group : factors.groups) scale_tables_.emplace_back(group.degrees_of_freedom);
  if (distribution.get_definition().system.has_transfers()) flow_errors_.resize(party_count_);
  for (std::size_t party = 0; party < distribution.preferences.flow_loadings.size(); ++party) {
    SparseVector weights;
    for (const auto& [factor, loading] : distribution.preferences.flow_loadings[party])
      append_scaled(weights, factors.mixing[factor], loading);
    flow_errors_[party] = InputCombination(weights);
  }
}

SharedBlock FactorSampler::make_block(const RootPlan& plan) const {
  const Grid<std::int16_t> rows(plan.factor_rows.size() + plan.base_rows.size(), kHalfBlockSize);
  return {.rows = {rows, rows},
          .votes = {party_count_, kBlockSize},
          .flow_errors = {flow_errors_.size(), kBlockSize},
          .scales = {scale_tables_.size(), kHalfBlockSize},
          .inputs = {input_groups_.size(), kHalfBlockSize},
          .national_errors = {national_votes_.get_root_errors().size(), kBlockSize}};
}

void FactorSampler::scale_inputs(std::span<const float* const> normals, std::size_t first_lane,
                                 SharedBlock& block) const {
  for (std::size_t group = 0; group < scale_tables_.size(); ++group)
    scale_tables_[group].compute_scales(normals[group] + first_lane, block.scales[group]);
  for (std::size_t input = 0; input < input_groups_.size(); ++input) {
    for (std::size_t first = 0; first < kHalfBlockSize; first += kChunkColumns) {
      const float* draws = normals[scale_tables_.size() + input] + first_lane + first;
      const float* scales = &block.scales[input_groups_[input]][first];
      fill_chunk(&block.inputs[input][first],
                 [&](std::size_t v) { return load_vector(draws, v) * load_vector(scales, v); });
    }
  }
}

void FactorSampler::draw_block(const RootPlan& plan, std::span<const float* const> normals,
                               SharedBlock& block) const {
  for (std::size_t half = 0; half < (block.is_antithetic ? 1U : 2U); ++half) {
    const std::size_t first_lane = half * kHalfBlockSize;
    scale_inputs(normals, first_lane, block);
    fill_plan_rows(plan, block.inputs, block.rows[half]);
    fill_float_rows(national_votes_.get_root_errors(), first_lane, block, block.national_errors);
    fill_float_rows(flow_errors_, first_lane, block, block.flow_errors);
  }
  national_votes_.compute_votes(block.national_errors, block.votes);
}

}  // namespace hustings
