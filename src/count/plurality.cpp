#include "count/plurality.hpp"

#include "count/final_pair_lanes.hpp"
#include "stats/summary.hpp"

namespace hustings {

DistrictCount count_district_by(Plurality, const CountRules& rules, std::span<const double> shares,
                                std::span<const double>) {
  const std::vector<std::size_t> order = sort_indices_descending(shares);
  WeightedMean two_party;
  for (std::size_t c = 0; c < shares.size() && rules.leaders; ++c) {
    if (rules.side[c] != 0) two_party.add_value(rules.side[c] > 0 ? 1 : 0, shares[c]);
  }
  return {order[0], order[order.size() > 1 ? 1 : 0], shares[order[0]], two_party.get_mean()};
}

void count_batch_by(Plurality, const CountRules& rules, const VoteShareBatch& batch, CountBatch& counts) {
  for (std::size_t column = 0; column < batch.shares.get_column_count(); column += Floats::size) {
    const FinalPairLanes pair = find_top_two(batch, column);
    ResultLanes{pair.first, pair.second, pair.first_votes}.store_lanes(column, counts);
    Floats first_bloc = 0;
    Floats both_blocs = 1e-12F;
    for (std::size_t c = 0; c < batch.shares.get_row_count() && rules.leaders; ++c) {
      if (rules.side[c] > 0) first_bloc += Floats::load_unaligned(&batch.shares[c][column]);
      if (rules.side[c] != 0) both_blocs += Floats::load_unaligned(&batch.shares[c][column]);
    }
    (first_bloc / both_blocs).store_unaligned(&counts.two_party[column]);
  }
}

}  // namespace hustings
