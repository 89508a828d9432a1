#include "count/minor_transfers.hpp"

#include <algorithm>

#include "count/lanes.hpp"
#include "stats/summary.hpp"

namespace hustings {
namespace {

/// The fraction of the votes of `from` that reaches each recipient, directly or through one other minor
/// candidate. The remainder exhausts.
std::vector<double> compute_flows(const CountRules& rules, std::span<const double> shares,
                                  std::span<const std::size_t> minors,
                                  std::span<const std::size_t> recipients, std::size_t from) {
  std::vector<double> flows(recipients.size());
  double total_weight = kMinTotalWeight;
  for (const std::size_t via : minors) {
    double direct_weight = kMinTotalWeight;
    for (const std::size_t to : recipients) direct_weight += rules.affinity[via][to];
    // The probability that `via` is excluded later: logistic in the log of the ratio of their shares.
    const double outlasts =
        square(shares[via]) / (square(shares[via]) + square(shares[from]) + kMinTotalWeight);
    const double weight = via == from ? direct_weight : outlasts * rules.affinity[from][via];
    const double retained = via == from ? 1 : 1 - rules.exhaustion[via];
    total_weight += weight;
    for (std::size_t r = 0; r < recipients.size(); ++r)
      flows[r] += retained * weight * rules.affinity[via][recipients[r]] / direct_weight;
  }
  for (double& flow : flows) flow *= (1 - rules.exhaustion[from]) / total_weight;
  return flows;
}

/// Never shrinks `grid`, because growing it again would initialise the new rows.
void reserve_rows(Grid<float>& grid, std::size_t row_count, std::size_t column_count) {
  grid.reshape(std::max(grid.get_row_count(), row_count), column_count);
}

}  // namespace

MinorTransfers plan_minor_transfers(const CountRules& rules, std::span<const PartyIndex> parties,
                                    std::span<const double> expected_shares,
                                    std::span<const std::size_t> minors) {
  MinorTransfers transfers;
  for (const int side : {-1, 0, 1}) {
    for (std::size_t c = 0; c < parties.size(); ++c) {
      if (rules.side[c] != side || std::ranges::contains(minors, c)) continue;
      transfers.recipients.push_back(c);
      ++transfers.recipient_counts[side + 1];
    }
  }
  transfers.strongest =
      static_cast<std::size_t>(std::ranges::max_element(expected_shares) - expected_shares.begin());
  transfers.largest_minor = std::ranges::max(minors, {}, [&](std::size_t c) { return expected_shares[c]; });
  for (const std::size_t c : minors) {
    auto source = std::ranges::find(transfers.sources, parties[c],
                                    [&](const auto& other) { return parties[other.candidates.front()]; });
    if (source == transfers.sources.end()) source = transfers.sources.emplace(source);
    source->candidates.push_back(c);
  }
  for (MinorTransfers::Source& source : transfers.sources) {
    source.affinities.resize(transfers.recipients.size());
    for (const std::size_t c : source.candidates) {
      const std::vector<double> flows =
          compute_flows(rules, expected_shares, minors, transfers.recipients, c);
      for (std::size_t r = 0; r < flows.size(); ++r)
        source.affinities[r] += static_cast<float>(flows[r]) / static_cast<float>(source.candidates.size());
    }
    source.retained = std::ranges::fold_left(source.affinities, 0.0F, std::plus());
  }
  return transfers;
}

const Grid<float>& MinorTransferCount::transfer_votes(const CountRules& rules, const VoteShareBatch& batch,
                                                      std::vector<std::size_t>& invalid_columns) {
  const MinorTransfers& transfers = *rules.minor_transfers;
  const std::size_t column_count = batch.shares.get_column_count();
  reserve_rows(appeals_, transfers.recipients.size(), column_count);
  for (Grid<float>& rates : rates_) reserve_rows(rates, transfers.sources.size(), column_count);
  reserve_rows(votes_, batch.shares.get_row_count(), column_count);
  compute_appeals(transfers, batch);
  for (std::size_t s = 0; s < transfers.sources.size(); ++s)
    compute_rates(transfers, s, batch, invalid_columns);
  add_transfers(rules, batch);
  return votes_;
}

[[gnu::noinline]] void MinorTransferCount::compute_appeals(const MinorTransfers& transfers,
                                                           const VoteShareBatch& batch) {
  const std::size_t column_count = batch.shares.get_column_count();
  const bool has_appeals = batch.appeals.get_row_count() > 0;
  std::array<float, kChunkColumns> unit_appeals;
  unit_appeals.fill(1);
  for (std::size_t first = 0; first < column_count; first += kChunkColumns) {
    FloatChunk minor_shares;
    const float* minor_row = &batch.shares[transfers.largest_minor][first];
    for_each_accumulator([&](std::size_t v) { minor_shares[v] = load_vector(minor_row, v); });
    float* masked_appeals = &appeals_[0][first];
    for (const std::size_t c : transfers.recipients) {
      const float* shares = &batch.shares[c][first];
      const float* appeals = has_appeals ? &batch.appeals[c][first] : unit_appeals.data();
      fill_chunk(masked_appeals, [&](std::size_t v) {
        return mask_floats(load_vector(shares, v) >= minor_shares[v], load_vector(appeals, v));
      });
      masked_appeals += column_count;
    }
  }
}

[[gnu::noinline]] void MinorTransferCount::compute_rates(const MinorTransfers& transfers,
                                                         std::size_t source_index,
                                                         const VoteShareBatch& batch,
                                                         std::vector<std::size_t>& invalid_columns) {
  constexpr std::size_t kVectorCount = 4;
  using Sums = std::array<Floats, kVectorCount>;
  const MinorTransfers::Source& source = transfers.sources[source_index];
  const std::size_t column_count = batch.shares.get_column_count();
  const float* shares = batch.shares.get_cells().data();
  const float* all_appeals = appeals_.get_cells().data();
  const float* offsets = batch.flow_offsets[source.candidates.front()].data();
  const float* strongest_shares = batch.shares[transfers.strongest].data();
  std::array<float*, 3> rates;
  for_each_index<3>([&](std::size_t side) { rates[side] = rates_[side][source_index].data(); });
  for (std::size_t first = 0; first < column_count; first += kVectorCount * Floats::size) {
    const float* affinity = source.affinities.data();
    const float* appeals = all_appeals + first;
    const auto sum_weights = [&](std::size_t side) __attribute__((always_inline)) {
      Sums sums;
      for_each_index<kVectorCount>([&](std::size_t v) { sums[v] = min_total_weight_; });
      for (std::size_t count = transfers.recipient_counts[side]; count > 0;
           --count, appeals += column_count) {
        const Floats weight = *affinity++;
        for_each_index<kVectorCount>([&](std::size_t v) { sums[v] += weight * load_vector(appeals, v); });
      }
      return sums;
    };
    const std::array weights = {sum_weights(0), sum_weights(1), sum_weights(2)};
    Sums votes;
    for_each_index<kVectorCount>([&](std::size_t v) { votes[v] = 0; });
    for (const std::size_t c : source.candidates) {
      const float* row = shares + c * column_count + first;
      for_each_index<kVectorCount>([&](std::size_t v) { votes[v] += load_vector(row, v); });
    }
    const Floats retained = source.retained;
    std::uint32_t invalid_lanes = 0;
    for_each_index<kVectorCount>([&](std::size_t v) __attribute__((always_inline)) {
      const auto [second_side, first_side] = compute_side_multipliers(load_vector(offsets + first, v), one_);
      const Floats rate =
          retained * votes[v] / (second_side * weights[0][v] + weights[1][v] + first_side * weights[2][v]);
      const std::array side_rates = {rate * second_side, rate, rate * first_side};
      for_each_index<3>([&](std::size_t side) {
        side_rates[side].store_unaligned(rates[side] + first + v * Floats::size);
      });
      const FloatMask can_contend =
          votes[v] > contending_fraction_ * load_vector(strongest_shares + first, v);
      invalid_lanes |= static_cast<std::uint32_t>(can_contend.mask()) << (v * Floats::size);
    });
    append_set_bits(invalid_lanes, first, invalid_columns);
  }
}

[[gnu::noinline]] void MinorTransferCount::add_transfers(const CountRules& rules,
                                                         const VoteShareBatch& batch) {
  const MinorTransfers& transfers = *rules.minor_transfers;
  const std::size_t column_count = batch.shares.get_column_count();
  const std::span<const MinorTransfers::Source> sources = transfers.sources;
  for (std::size_t r = 0; r < transfers.recipients.size(); ++r) {
    const std::size_t c = transfers.recipients[r];
    const float* side_rates = rates_[rules.side[c] + 1].get_cells().data();
    const float* shares = batch.shares[c].data();
    const float* appeals = appeals_[r].data();
    float* votes = votes_[c].data();
    for (std::size_t first = 0; first < column_count; first += kChunkColumns) {
      FloatChunk sums;
      for_each_accumulator([&](std::size_t v) { sums[v] = 0; });
      const float* rates = side_rates + first;
      for (const MinorTransfers::Source& source : sources) {
        const Floats affinity = source.affinities[r];
        for_each_accumulator([&](std::size_t v) { sums[v] += affinity * load_vector(rates, v); });
        rates += column_count;
      }
      fill_chunk(votes + first, [&](std::size_t v) {
        return load_vector(shares + first, v) + sums[v] * load_vector(appeals + first, v);
      });
    }
  }
}

}  // namespace hustings
