#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "election/district.hpp"
#include "stats/random.hpp"

namespace hustings {

/// Whole votes. A total is at most kMaxVoteCount, so that cross-multiplied quotients fit in 64 bits.
using VoteCount = std::int64_t;
inline constexpr VoteCount kMaxVoteCount = 100'000'000'000;

/// Where seats are being shared. With no member set, it is the nation.
struct TieScope {
  std::optional<DistrictIndex> district;
  std::optional<RegionIndex> region;
  bool is_between_parties = true;  ///< otherwise between regions or districts
};

struct Tie {
  TieScope scope;
  std::vector<std::size_t> indices;  ///< of the tied contenders, ascending
};

/// Breaks ties by a seeded draw, and records them.
struct Lot {
  RandomStream stream;
  TieScope scope;  ///< recorded with the next tie
  std::vector<Tie> ties;

  /// Returns `winner_count` of `tied_indices`. Requires 0 < `winner_count` < `tied_indices.size()`.
  std::vector<std::size_t> draw_winners(std::vector<std::size_t> tied_indices, std::size_t winner_count) {
    ties.push_back({scope, tied_indices});
    stream.shuffle_items(std::span(tied_indices));
    tied_indices.resize(winner_count);
    return tied_indices;
  }
};

}  // namespace hustings
