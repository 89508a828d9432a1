#pragma once

#include <vector>

#include "count/final_pair_lanes.hpp"

namespace hustings {

using CandidatePair = std::pair<std::size_t, std::size_t>;

/// A VoteShareBatch at the start of the rounds. Only the rows of `candidates` are read.
struct RunoffBatch {
  std::span<const std::size_t> candidates;
  const Grid<float>& votes;
  const Grid<float>& flow_offsets;
  const Grid<float>& appeals;
};

/// The rounds of an instant runoff, in every column of a batch.
///
/// Non-negative floats order as their bits do. A candidate's key is its votes with the lowest bits replaced
/// by a label, so one minimum finds both the fewest votes and whose they are. Labels run in reverse order of
/// candidate index. Each round's minimum exceeds the previous one, and an excluded candidate's key does not
/// change, so the continuing candidates are those whose keys exceed the last minimum.
class RunoffRounds {
 public:
  /// Counts with `pair` protected from exclusion until three candidates are left, and stores each column's
  /// result except for its two-party vote. The result is invalid in the columns that it appends to
  /// `invalid_columns`, where the protection may have had an effect. `pair_shares`, unless it is empty,
  /// receives the final share of `pair.first` with both protected to the end. Requires three candidates.
  void count_with_protection(const CountRules& rules, const RunoffBatch& batch, CandidatePair pair,
                             CountBatch& counts, std::span<float> pair_shares,
                             std::vector<std::size_t>& invalid_columns);

  /// Stores each column's result except for its two-party vote.
  void count_without_protection(const CountRules& rules, const RunoffBatch& batch, CountBatch& counts);

 private:
  using Keys = IndexLanes;

  /// One candidate in one vector of columns.
  struct SlotLanes {
    Floats votes = 0;  ///< a key, except in the first two slots
    Floats appeal = 0;
  };
  /// One vector of columns: its next exclusion, of a candidate that differs by lane.
  struct Exclusions {
    Keys key = 0;
    /// The least by which the bits of the pair's votes have exceeded an excluded candidate's key.
    Keys protection_margin = 0;
    Floats votes = 0;                        ///< those that do not exhaust
    std::array<Floats, 3> by_side{0, 1, 0};  ///< multipliers of affinities, by CountRules::side plus 1
    std::array<std::int32_t, Keys::size> affinity_starts{};  ///< of the candidate's row in `affinity_`
    std::array<std::int32_t, Keys::size> batch_starts{};     ///< and in the batch's grids
    /// With four candidates left: the index in CountRules::affinity of the transfer from fourth to third.
    std::array<std::int32_t, Keys::size> transfer_cells{};

    /// Updates `protection_margin` for the exclusion of `key`. `lanes` are this vector's slots.
    void update_margin(const SlotLanes* lanes);
  };
  struct PairMember {
    Floats index = 0;
    Floats side = 0;
    Floats retained = 0;  ///< the fraction of its votes that does not exhaust
    Floats affinity_from_other = 0;
    const float* flow_offsets = nullptr;
  };

  void plan_slots(const CountRules& rules, const RunoffBatch& batch, CandidatePair pair, bool is_protected);
  void store_last_two(CountBatch& counts) const;
  void run_rounds(std::size_t remaining_count);
  void set_next_key(Exclusions& next, Keys key) const;
  template <std::size_t kVectorCount>
  void load_first_preferences();
  void load_exclusions();
  void distribute_votes();
  template <std::size_t kSlotCount, bool kIsGeneral>
  void distribute_to_slots();
  void find_third_candidates();
  void transfer_fourth_candidates();
  void find_invalid_columns(std::vector<std::size_t>& columns) const;
  FinalPairLanes split_pair(const Exclusions& third, const SlotLanes* lanes, FloatMask is_first_ahead,
                            std::size_t column) const;
  void count_last_three(CountBatch& counts, std::span<float> pair_shares) const;

  /// Moves on to the next tile, and returns false if there is none.
  bool advance_tile();

  const CountRules* rules_ = nullptr;
  const RunoffBatch* batch_ = nullptr;
  /// The current tile: the columns that are counted together, so that their state stays in the first-level
  /// cache.
  std::size_t first_column_ = 0;
  std::size_t vector_count_ = 0;
  /// The fast case is a protected pair, which needs no keys, beside candidates who have no side.
  bool is_general_ = false;
  bool has_exhaustion_ = false;

  // V8 rebuilds a constant vector at every use, in three instructions, so the hot loops read these instead.
  Keys last_index_ = 0;  ///< of the candidates
  Keys label_mask_ = 0;
  Keys affinity_row_size_ = 0;
  Keys batch_row_size_ = 0;
  Floats one_ = 1;
  Floats min_total_weight_ = kMinTotalWeight;
  Floats min_total_votes_ = 1e-35F;  ///< of votes that are multiplied by a total weight

  std::array<PairMember, 2> pair_;
  std::vector<std::size_t> slot_candidates_;  ///< the pair, and then the others
  std::size_t slot_count_ = 0;                ///< with any padding, whose key is 0
  std::vector<Keys> slot_labels_;
  Keys protection_bits_ = 0;     ///< added to the pair's keys
  std::vector<int> slot_sides_;  ///< indices into Exclusions::by_side
  /// By candidate: its affinity to each slot, padded to whole vectors. A last vector holds the affinities to
  /// it from each of the pair, its side and its index.
  std::vector<float> affinity_;
  std::size_t affinity_tail_start_ = 0;  ///< the index of that last vector in a row

  // These buffers never shrink, because growing again would initialise them.
  std::vector<Exclusions> exclusions_;  ///< by vector of columns
  std::vector<SlotLanes> slots_;        ///< by vector of columns, then slot
  std::vector<Floats> weights_;         ///< as `slots_`
};

}  // namespace hustings
