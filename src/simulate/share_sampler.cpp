#include "simulate/share_sampler.hpp"

#include "simulate/root_lanes.hpp"

namespace hustings {
namespace {

constexpr auto kRootStepSize = static_cast<float>(1 / kRootSteps);

/// Sets `values` to `convert(root)`, for each of one candidate's kBlockSize roots, in root steps.
template <class Convert>
[[gnu::always_inline]] inline void convert_sampled_roots(const ShareSampler& sampler,
                                                         const CandidatePlan& plan, const SampledBlock& block,
                                                         float* values, const Convert& convert) {
  std::array<std::int16_t, kBlockSize> steps;
  sample_root_steps(sampler.get_pools(), sampler.get_plan().terms, plan, block, steps);
  for (std::size_t first = 0; first < kBlockSize; first += kChunkColumns) {
    const std::int16_t* chunk = &steps[first];
    fill_chunk(values + first,
               [&](std::size_t v) { return convert(load_as_floats(chunk + v * Floats::size)); });
  }
}

Floats convert_root_to_share(Floats root) {
  constexpr float kMinRoot = 1e-3F;
  const Floats positive = xsimd::max(root, Floats(kMinRoot));
  return positive * positive;
}

}  // namespace

void sample_root_steps(const DrawPools& pools, std::span<const RootTerm> all_terms, const CandidatePlan& plan,
                       const SampledBlock& block, std::array<std::int16_t, kBlockSize>& steps) {
  const Shorts centre = plan.centre;
  for (std::size_t half = 0; half < (block.shared.is_antithetic ? 1U : 2U); ++half) {
    std::int16_t* half_steps = &steps[half * kHalfBlockSize];
    for_each_error_vector(pools, all_terms, plan, block, half, [&](std::size_t lane, Shorts errors) {
      xsimd::ssub(centre, errors)
          .store_unaligned(&steps[kHalfBlockSize + lane]);  // a second half overwrites it
      xsimd::sadd(centre, errors).store_unaligned(half_steps + lane);
    });
  }
}

ShareSampler::ShareSampler(const ShareDistribution& distribution, const RootMoments& moments,
                           std::uint64_t seed)
    : distribution_(distribution),
      pools_(seed, distribution.degrees_of_freedom),
      plan_(make_root_plan(distribution, moments, seed)),
      factors_(distribution),
      pins_by_district_(group_pins_by_parent(distribution)) {
  for (PartyIndex party; party < distribution.candidates.get_party_count(); ++party)
    is_in_bloc_.push_back(distribution.get_definition().is_in_two_party_bloc(party));
}

std::vector<const float*> ShareSampler::get_normals(std::uint64_t key) const {
  std::vector<const float*> normals(factors_.get_normal_count());
  const std::uint64_t stream = make_stream_key(key, Stream::shared);
  for (std::size_t i = 0; i < normals.size(); ++i)
    normals[i] = pools_.get_normals(mix_splitmix64(stream + i));
  return normals;
}

void ShareSampler::begin_block(std::uint64_t key, SampledBlock& block) const {
  block.key = key;
  block.shared.is_antithetic = true;
  factors_.draw_block(plan_, get_normals(key), block.shared);
}

void ShareSampler::begin_block(std::uint64_t key, std::span<const float* const> normals,
                               SampledBlock& block) const {
  block.key = key;
  block.shared.is_antithetic = false;
  factors_.draw_block(plan_, normals, block.shared);
}

void normalise_columns(Grid<float>& shares) {
  const std::span<float> cells = shares.get_cells();
  for (std::size_t first = 0; first < kBlockSize; first += kChunkColumns) {
    FloatChunk scales = sum_chunk_rows(shares, first);
    for_each_accumulator([&](std::size_t v) { scales[v] = 1 / scales[v]; });
    for (std::size_t cell = first; cell < cells.size(); cell += kBlockSize) {
      float* chunk = &cells[cell];
      fill_chunk(chunk, [&](std::size_t v) { return scales[v] * load_vector(chunk, v); });
    }
  }
}

void convert_roots_to_shares(std::span<float> values) {
  for (std::size_t i = 0; i < values.size(); i += Floats::size)
    convert_root_to_share(load_lanes(&values[i])).store_unaligned(&values[i]);
}

VoteShareBatch& ShareSampler::get_batch(std::size_t district, SampledBlock& block) const {
  const std::size_t candidate_count = distribution_.candidates.get_candidate_indices(district).size();
  if (block.share_batches.size() <= candidate_count) block.share_batches.resize(candidate_count + 1);
  VoteShareBatch& batch = block.share_batches[candidate_count];
  batch.shares.reshape(candidate_count, kBlockSize);
  return batch;
}

void ShareSampler::sample_first_preferences(std::size_t district, SampledBlock& block) const {
  const bool is_exact = distribution_.has_exact_shares(district);
  const auto& parents = distribution_.candidates.children;
  if (const auto parent = parents.find(district); parent != parents.end() && !is_exact)
    return sum_child_shares(district, parent->second, block);
  Grid<float>& shares = get_batch(district, block).shares;
  for (std::size_t i = 0; i < shares.get_row_count(); ++i) {
    const std::size_t c = distribution_.candidates.offsets[district] + i;
    if (is_exact || distribution_.shares[c] == 0) {
      std::ranges::fill(shares[i], static_cast<float>(distribution_.shares[c]));
    } else {
      convert_sampled_roots(*this, plan_.candidates[c], block, shares[i].data(),
                            [](Floats steps) { return convert_root_to_share(kRootStepSize * steps); });
    }
  }
}

void ShareSampler::sample_flows(std::size_t district, const SampledBlock& block,
                                VoteShareBatch& batch) const {
  const Preferences& preferences = distribution_.preferences;
  const auto report = preferences.reported.find(district);
  const bool has_reported = report != preferences.reported.end();
  const auto error_scale = static_cast<float>(has_reported ? report->second.error_scale : 1);
  const auto district_deviation =
      static_cast<float>(preferences.uniform_two_party.empty() ? preferences.errors.seat_error : 0);
  const float* district_draws = pools_.get_normals(make_stream_key(block.key, Stream::flow, district));
  const std::uint64_t appeal_key = make_stream_key(block.key, Stream::appeal, district);
  batch.flow_offsets.reshape(batch.shares.get_row_count(), kBlockSize);
  batch.appeals.reshape(has_reported ? batch.shares.get_row_count() : 0, kBlockSize);
  std::array<float, kBlockSize> district_errors;
  for (std::size_t first = 0; first < kBlockSize; first += kChunkColumns) {
    fill_chunk(&district_errors[first], [&](std::size_t v) {
      return error_scale * district_deviation * load_vector(district_draws + first, v);
    });
  }
  for (std::size_t c = 0; c < batch.shares.get_row_count(); ++c) {
    const PartyIndex party =
        distribution_.candidates.records[distribution_.candidates.offsets[district] + c].party;
    const auto mean =
        static_cast<float>(preferences.party_flow_offsets[party] +
                           (is_in_bloc_[party] ? 0 : preferences.district_flow_offsets[district]));
    const float* party_errors = block.shared.flow_errors[party].data();
    float* offsets = batch.flow_offsets[c].data();
    for (std::size_t first = 0; first < kBlockSize; first += kChunkColumns) {
      const float* shared = party_errors + first;
      const float* local = &district_errors[first];
      fill_chunk(offsets + first, [&](std::size_t v) {
        return (mean + load_vector(local, v)) + error_scale * load_vector(shared, v);
      });
    }
    if (!has_reported) continue;
    float* appeals = batch.appeals[c].data();
    if (is_in_bloc_[party]) {
      for (std::size_t first = 0; first < kBlockSize; first += kChunkColumns)
        fill_chunk(appeals + first, [](std::size_t) { return 1.0F; });
      continue;
    }
    const float* appeal_draws = pools_.get_normals(mix_splitmix64(appeal_key ^ c));
    const auto appeal_deviation = static_cast<float>(error_scale * preferences.errors.appeal_error);
    // The two multipliers are an antithetic pair.
    for (std::size_t first = 0; first < kHalfBlockSize; first += kChunkColumns) {
      const float* draws = appeal_draws + first;
      float* chunk = appeals + first;
      fill_chunk(chunk, [&](std::size_t v) {
        const auto [mirrored, appeal] = compute_side_multipliers(appeal_deviation * load_vector(draws, v), 1);
        mirrored.store_unaligned(chunk + kHalfBlockSize + v * Floats::size);
        return appeal;
      });
    }
  }
}

/// The mean, plus the national swing that the parties' votes imply, plus the district's residual.
void ShareSampler::sample_two_party(std::size_t district, const SampledBlock& block,
                                    std::vector<double>& two_party) const {
  const Preferences& preferences = distribution_.preferences;
  const float* draws = pools_.get_normals(make_stream_key(block.key, Stream::flow, district));
  two_party.resize(kBlockSize);
  for (std::size_t i = 0; i < kBlockSize; ++i)
    two_party[i] = preferences.uniform_two_party[district] + preferences.errors.seat_error * draws[i];
  for (PartyIndex party; party < preferences.to_first_bloc.size(); ++party) {
    for (std::size_t i = 0; i < kBlockSize; ++i)
      two_party[i] +=
          preferences.to_first_bloc[party] * (block.shared.votes[party][i] - factors_.get_mean_vote(party));
  }
}

VoteShareBatch& ShareSampler::sample_unnormalised_shares(std::size_t district, SampledBlock& block) const {
  if (pins_by_district_[district].empty()) {
    sample_first_preferences(district, block);
  } else {
    sample_given_pins(district, block);
  }
  VoteShareBatch& batch = get_batch(district, block);
  if (block.shared.flow_errors.get_row_count() > 0) sample_flows(district, block, batch);
  batch.two_party.clear();
  if (!distribution_.preferences.uniform_two_party.empty())
    sample_two_party(district, block, batch.two_party);
  if (const auto report = distribution_.preferences.reported.find(district);
      report != distribution_.preferences.reported.end() && report->second.two_party)
    batch.two_party.assign(kBlockSize, *report->second.two_party);
  return batch;
}

VoteShareBatch& ShareSampler::sample_vote_shares(std::size_t district, SampledBlock& block) const {
  VoteShareBatch& batch = sample_unnormalised_shares(district, block);
  normalise_columns(batch.shares);
  return batch;
}

}  // namespace hustings
