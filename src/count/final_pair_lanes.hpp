#pragma once

#include "count/count.hpp"
#include "count/lanes.hpp"

namespace hustings {

static_assert(kCountLanes % Floats::size == 0);

/// One vector of columns of a CountBatch.
struct ResultLanes {
  Floats winner;
  Floats runner_up;
  Floats winning_share;

  [[gnu::always_inline]] void store_lanes(std::size_t column, CountBatch& counts) const {
    winner.store_unaligned(&counts.winner[column]);
    runner_up.store_unaligned(&counts.runner_up[column]);
    winning_share.store_unaligned(&counts.winning_share[column]);
  }
  /// Leaves the lanes outside `mask` unchanged.
  [[gnu::always_inline]] void store_masked(FloatMask mask, std::size_t column, CountBatch& counts) const {
    ResultLanes{xsimd::select(mask, winner, load_lanes(&counts.winner[column])),
                xsimd::select(mask, runner_up, load_lanes(&counts.runner_up[column])),
                xsimd::select(mask, winning_share, load_lanes(&counts.winning_share[column]))}
        .store_lanes(column, counts);
  }
};

struct FinalPairLanes {
  Floats first = 0;  ///< candidate indices
  Floats second = 0;
  Floats first_votes = -1;
  Floats second_votes = -1;

  [[nodiscard, gnu::always_inline]] FloatMask is_first_ahead() const {
    return first_votes > second_votes || (first_votes == second_votes && first < second);
  }
  /// The result of a count that ended with this pair, whose members may be in either order.
  [[nodiscard, gnu::always_inline]] ResultLanes get_result() const {
    const Floats winner = xsimd::select(is_first_ahead(), first, second);
    return {winner, first + second - winner,
            xsimd::max(first_votes, second_votes) / (first_votes + second_votes)};
  }
};

/// The two candidates with the most first preferences, in the lanes that start at `column`.
inline FinalPairLanes find_top_two(const VoteShareBatch& batch, std::size_t column) {
  FinalPairLanes pair;
  Floats index = 0;
  for (std::size_t c = 0; c < batch.shares.get_row_count(); ++c, index += 1) {
    const Floats votes = Floats::load_unaligned(&batch.shares[c][column]);
    const FloatMask leads = votes > pair.first_votes;
    pair.second =
        xsimd::select(leads, pair.first, xsimd::select(votes > pair.second_votes, index, pair.second));
    pair.first = xsimd::select(leads, index, pair.first);
    pair.second_votes = xsimd::max(pair.second_votes, xsimd::min(votes, pair.first_votes));
    pair.first_votes = xsimd::max(votes, pair.first_votes);
  }
  return pair;
}

}  // namespace hustings
