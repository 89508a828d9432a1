#include "count/contingent_vote.hpp"

#include "count/final_pair_lanes.hpp"
#include "count/transfers.hpp"

namespace hustings {
namespace {

/// Adds every other candidate's votes to `pair`, in the lanes that start at `column`.
void transfer_all_to_pair(const CountRules& rules, const VoteShareBatch& batch, std::size_t column,
                          FinalPairLanes& pair) {
  const std::array recipients = {xsimd::to_int(pair.first), xsimd::to_int(pair.second)};
  std::array<Floats, 2> sides;
  std::array<Floats, 2> appeals = {1, 1};
  for_each_index<2>([&](std::size_t k) {
    sides[k] = xsimd::to_float(gather_lanes(rules.side.data(), recipients[k]));
    for (std::size_t c = 0; c < batch.appeals.get_row_count(); ++c) {
      appeals[k] = xsimd::select((k == 0 ? pair.first : pair.second) == static_cast<float>(c),
                                 load_lanes(&batch.appeals[c][column]), appeals[k]);
    }
  });
  for (std::size_t c = 0; c < batch.shares.get_row_count(); ++c) {
    const FloatMask is_excluded = pair.first != static_cast<float>(c) && pair.second != static_cast<float>(c);
    if (xsimd::none(is_excluded)) continue;
    const Floats offset = load_lanes(&batch.flow_offsets[c][column]);
    std::array<Floats, 2> weights;
    for_each_index<2>([&](std::size_t k) {
      weights[k] = gather_lanes(rules.affinity[c].data(), recipients[k]) * appeals[k] *
                   compute_exp_asinh(sides[k] * offset);
    });
    const Floats rate = mask_floats(is_excluded, load_lanes(&batch.shares[c][column])) *
                        (1 - rules.exhaustion[c]) / (weights[0] + weights[1] + kMinTotalWeight);
    pair.first_votes += rate * weights[0];
    pair.second_votes += rate * weights[1];
  }
}

}  // namespace

DistrictCount count_district_by(ContingentVote, const CountRules& rules, std::span<const double> shares,
                                std::span<const double> flow_offsets) {
  return count_with_transfers(Exclusion::all_at_once, rules, shares, flow_offsets);
}

void count_batch_by(ContingentVote, const CountRules& rules, const VoteShareBatch& batch,
                    CountBatch& counts) {
  for (std::size_t column = 0; column < batch.shares.get_column_count(); column += Floats::size) {
    FinalPairLanes pair = find_top_two(batch, column);
    transfer_all_to_pair(rules, batch, column, pair);
    pair.get_result().store_lanes(column, counts);
    if (!rules.leaders) continue;
    const auto [first, second] = *rules.leaders;
    FinalPairLanes leaders{static_cast<float>(first), static_cast<float>(second),
                           load_lanes(&batch.shares[first][column]),
                           load_lanes(&batch.shares[second][column])};
    const FloatMask is_in_order = pair.first == leaders.first;
    if (xsimd::all((is_in_order || pair.first == leaders.second) &&
                   pair.first + pair.second == leaders.first + leaders.second)) {
      leaders.first_votes = xsimd::select(is_in_order, pair.first_votes, pair.second_votes);
      leaders.second_votes = xsimd::select(is_in_order, pair.second_votes, pair.first_votes);
    } else {
      transfer_all_to_pair(rules, batch, column, leaders);
    }
    (leaders.first_votes / (leaders.first_votes + leaders.second_votes + 1e-12F))
        .store_unaligned(&counts.two_party[column]);
  }
}

}  // namespace hustings
