#include "count/lists/unseating_batch.hpp"

#include "count/lanes.hpp"

namespace hustings {
namespace {

using KeyLanes = xsimd::batch<std::uint32_t>;
/// Simulations are taken Bytes::size at a time, in this many vectors of keys.
constexpr std::size_t kKeyVectorCount = Bytes::size / KeyLanes::size;
using KeyGroup = std::array<KeyLanes, kKeyVectorCount>;

[[gnu::always_inline]] inline KeyGroup load_key_group(const std::uint32_t* keys) {
  KeyGroup group;
  for_each_index<kKeyVectorCount>([&](std::size_t v) { group[v] = load_lanes(keys + v * KeyLanes::size); });
  return group;
}

/// Repeats each of `bytes` four times.
[[gnu::always_inline]] inline KeyGroup widen_byte_mask(Bytes bytes) {
  const auto low = xsimd::bitwise_cast<std::uint16_t>(xsimd::zip_lo(bytes, bytes));
  const auto high = xsimd::bitwise_cast<std::uint16_t>(xsimd::zip_hi(bytes, bytes));
  return {xsimd::bitwise_cast<std::uint32_t>(xsimd::zip_lo(low, low)),
          xsimd::bitwise_cast<std::uint32_t>(xsimd::zip_hi(low, low)),
          xsimd::bitwise_cast<std::uint32_t>(xsimd::zip_lo(high, high)),
          xsimd::bitwise_cast<std::uint32_t>(xsimd::zip_hi(high, high))};
}

/// In each lane, the key whose rank from the lowest is its element of `ranks`, or 0 for a rank of 0. `keys`
/// has Bytes::size keys for each district, and those of one lane are distinct and positive.
[[gnu::always_inline]] inline KeyLanes find_ranked_key(const std::uint32_t* keys, std::size_t district_count,
                                                       KeyLanes ranks) {
  KeyLanes cutoff = 0U;
  for (KeyLanes rank = 0U; xsimd::any(ranks > rank); rank += 1U) {
    // The difference wraps around for a key that the cutoff has already reached.
    const KeyLanes first = cutoff + 1U;
    KeyLanes gap = UINT32_MAX;
#pragma GCC unroll 4
    for (std::size_t index = 0; index < district_count; ++index)
      gap = xsimd::min(gap, load_lanes(keys + index * Bytes::size) - first);
    cutoff = xsimd::select(ranks > rank, first + gap, cutoff);
  }
  return cutoff;
}

}  // namespace

[[gnu::noinline]] void unseat_surplus_winners_batch(const VoteBatch& votes,
                                                    std::span<const std::size_t> districts, PartyIndex party,
                                                    std::span<const std::uint32_t> surplus_counts,
                                                    Grid<std::uint32_t>& keys, Grid<std::uint8_t>& unseated) {
  // The bits of a share are in the same order as its value. The lowest are replaced by the district's
  // position plus 1, so that keys are distinct, and the key of a district that the party lost has all bits.
  const auto position_mask = static_cast<std::uint32_t>(std::bit_ceil(districts.size() + 1) - 1);
  const Bytes party_lanes = static_cast<std::uint8_t>(party.value);
  const std::size_t stride = surplus_counts.size();
  const std::uint8_t* winners = votes.winners.get_cells().data();
  const float* winner_shares = votes.winner_shares.get_cells().data();
  keys.reshape(districts.size(), Bytes::size);
  std::vector<std::size_t> won_offsets(districts.size());
  for (std::size_t first = 0; first < stride; first += Bytes::size) {
    const KeyGroup surplus = load_key_group(&surplus_counts[first]);
    if (xsimd::all((surplus[0] | surplus[1] | surplus[2] | surplus[3]) == 0U)) continue;
    std::uint32_t* const cells = keys.get_cells().data();
    std::size_t won_count = 0;
    for (std::uint32_t position = 0; position < districts.size(); ++position) {
      const std::size_t offset = districts[position] * stride + first;
      const auto is_won = load_lanes(winners + offset) == party_lanes;
      if (xsimd::none(is_won)) continue;
      const KeyGroup lost_bits = widen_byte_mask(~xsimd::bitwise_cast<std::uint8_t>(is_won));
      std::uint32_t* row = cells + won_count * Bytes::size;
      for_each_index<kKeyVectorCount>([&](std::size_t v) {
        const auto bits = xsimd::bitwise_cast<std::uint32_t>(load_vector(winner_shares + offset, v));
        ((bits & ~position_mask) | (position + 1) | lost_bits[v]).store_unaligned(row + v * KeyLanes::size);
      });
      won_offsets[won_count++] = offset;
    }
    KeyGroup cutoffs;
    for_each_index<kKeyVectorCount>([&](std::size_t v) __attribute__((always_inline)) {
      cutoffs[v] = find_ranked_key(cells + v * KeyLanes::size, won_count, surplus[v]);
    });
    for (std::size_t index = 0; index < won_count; ++index) {
      KeyGroup masks = load_key_group(cells + index * Bytes::size);
      for_each_index<kKeyVectorCount>([&](std::size_t v) {
        masks[v] = xsimd::bitwise_cast<std::uint32_t>(xsimd::min(masks[v], cutoffs[v]) == masks[v]);
      });
      const Bytes is_unseated = pack_low_bytes([&](std::size_t v) { return masks[v]; });
      std::uint8_t* marks = unseated.get_cells().data() + won_offsets[index];
      (load_lanes(marks) | (is_unseated & 1)).store_unaligned(marks);
    }
  }
}

}  // namespace hustings
