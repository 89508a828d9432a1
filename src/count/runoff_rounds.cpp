#include "count/runoff_rounds.hpp"

#include <algorithm>
#include <bit>
#include <tuple>

namespace hustings {
namespace {

constexpr std::size_t kLaneCount = Floats::size;
static_assert(kLaneCount == 4);
constexpr std::size_t kMinVectorCount = kCountLanes / kLaneCount;
constexpr std::size_t kTileVectorCount = 16;
constexpr std::size_t kPairSize = 2;
/// distribute_to_slots is unrolled for the numbers of slots in this range. The fast case needs the first
/// number to have a round.
constexpr std::size_t kMinUnrolledSlotCount = kPairSize + 2;
constexpr std::size_t kMaxUnrolledSlotCount = 12;

constexpr std::size_t round_up_to_vectors(std::size_t count) {
  return (count + kLaneCount - 1) / kLaneCount * kLaneCount;
}

IndexLanes make_sort_key(Floats votes, IndexLanes label, IndexLanes label_mask) {
  return xsimd::bitwise_andnot(get_float_bits(votes), label_mask) | label;
}

Floats extract_votes(IndexLanes key, IndexLanes label_mask) {
  return xsimd::bitwise_cast<float>(xsimd::bitwise_andnot(key, label_mask));
}

FloatMask is_key_greater(IndexLanes left, IndexLanes right) {
  return xsimd::batch_bool_cast<float>(left > right);
}

using RowStarts = std::array<std::int32_t, kLaneCount>;

/// Each lane's element of its own row. `cells` points into the first row, at the first lane's column.
[[gnu::always_inline]] inline Floats gather_row_cells(const float* cells, const RowStarts& starts) {
  return [&]<std::size_t... kLane>(std::index_sequence<kLane...>) {
    return Floats((cells + kLane)[starts[kLane]]...);
  }(std::make_index_sequence<kLaneCount>());
}

/// kLaneCount consecutive elements of each lane's row, with a vector for each element.
[[gnu::always_inline]] inline std::array<Floats, kLaneCount> transpose_rows(
    const std::array<const float*, kLaneCount>& rows, std::size_t group) {
  std::array<Floats, kLaneCount> vectors;
  for_each_index<kLaneCount>([&](std::size_t lane) { vectors[lane] = load_vector(rows[lane], group); });
  xsimd::transpose(vectors.data(), vectors.data() + kLaneCount);
  return vectors;
}

[[gnu::always_inline]] inline std::array<const float*, kLaneCount> get_lane_rows(const float* cells,
                                                                                 const RowStarts& starts) {
  std::array<const float*, kLaneCount> rows;
  for_each_index<kLaneCount>([&](std::size_t lane) { rows[lane] = cells + starts[lane]; });
  return rows;
}

template <class T>
void grow_buffer(std::vector<T>& buffer, std::size_t size) {
  if (buffer.size() < size) buffer.resize(size);
}

}  // namespace

void RunoffRounds::count_with_protection(const CountRules& rules, const RunoffBatch& batch,
                                         CandidatePair pair, CountBatch& counts, std::span<float> pair_shares,
                                         std::vector<std::size_t>& invalid_columns) {
  plan_slots(rules, batch, pair, true);
  const bool is_fourth_direct = !is_general_ && slot_count_ > kMinUnrolledSlotCount;
  while (advance_tile()) {
    run_rounds(is_fourth_direct ? 4 : 3);
    if (is_fourth_direct) {
      load_exclusions();
      find_third_candidates();
      transfer_fourth_candidates();
    }
    load_exclusions();
    count_last_three(counts, pair_shares);
    find_invalid_columns(invalid_columns);
  }
}

[[gnu::noinline]] void RunoffRounds::find_invalid_columns(std::vector<std::size_t>& columns) const {
  const Keys least_margin = label_mask_ + 1;
  const Exclusions* next = exclusions_.data();
  const std::size_t end_column = first_column_ + vector_count_ * kLaneCount;
  for (std::size_t column = first_column_; column < end_column;
       column += kCountLanes, next += kMinVectorCount) {
    std::uint32_t lanes = 0;
    for_each_index<kMinVectorCount>([&](std::size_t v) {
      lanes |= static_cast<std::uint32_t>((least_margin > next[v].protection_margin).mask())
               << (v * kLaneCount);
    });
    append_set_bits(lanes, column, columns);
  }
}

void RunoffRounds::count_without_protection(const CountRules& rules, const RunoffBatch& batch,
                                            CountBatch& counts) {
  plan_slots(rules, batch, {batch.candidates[0], batch.candidates[1]}, false);
  while (advance_tile()) {
    run_rounds(2);
    store_last_two(counts);
  }
}

bool RunoffRounds::advance_tile() {
  first_column_ += vector_count_ * kLaneCount;
  vector_count_ = std::min(kTileVectorCount, (batch_->votes.get_column_count() - first_column_) / kLaneCount);
  return vector_count_ > 0;
}

void RunoffRounds::store_last_two(CountBatch& counts) const {
  for (std::size_t v = 0; v < vector_count_; ++v) {
    const Keys second = exclusions_[v].key;
    Keys first = second;
    for (std::size_t slot = 0; slot < slot_candidates_.size(); ++slot)
      first = xsimd::max(
          first, make_sort_key(slots_[v * slot_count_ + slot].votes, slot_labels_[slot], label_mask_));
    const FinalPairLanes pair{xsimd::to_float(last_index_ - (first & label_mask_)),
                              xsimd::to_float(last_index_ - (second & label_mask_)),
                              extract_votes(first, label_mask_), extract_votes(second, label_mask_)};
    pair.get_result().store_lanes(first_column_ + v * kLaneCount, counts);
  }
}

void RunoffRounds::plan_slots(const CountRules& rules, const RunoffBatch& batch, CandidatePair pair,
                              bool is_protected) {
  constexpr std::int32_t kHighExponentBits = 0x7000'0000;
  rules_ = &rules;
  batch_ = &batch;
  first_column_ = 0;
  vector_count_ = 0;
  const std::size_t candidate_count = batch.candidates.size();
  const std::size_t last_index = rules.side.size() - 1;
  last_index_ = static_cast<std::int32_t>(last_index);
  label_mask_ = static_cast<std::int32_t>(std::bit_ceil(last_index + 1) - 1);
  protection_bits_ = is_protected ? kHighExponentBits : 0;
  is_general_ = !is_protected || candidate_count > kMaxUnrolledSlotCount;
  const auto make_pair_member = [&](std::size_t c, std::size_t other) {
    return PairMember{static_cast<float>(c), static_cast<float>(rules.side[c]), 1 - rules.exhaustion[c],
                      rules.affinity[other][c], batch.flow_offsets[c].data()};
  };
  pair_ = {make_pair_member(pair.first, pair.second), make_pair_member(pair.second, pair.first)};
  slot_candidates_ = {pair.first, pair.second};
  for (const std::size_t c : batch.candidates) {
    if (c == pair.first || c == pair.second) continue;
    slot_candidates_.push_back(c);
    is_general_ = is_general_ || rules.side[c] != 0;
  }
  const std::size_t padded_count = round_up_to_vectors(candidate_count);
  slot_count_ = candidate_count > kMaxUnrolledSlotCount
                    ? padded_count
                    : candidate_count + (is_general_ ? candidate_count % 2 : 0);
  grow_buffer(slot_labels_, padded_count);
  grow_buffer(slot_sides_, padded_count);
  grow_buffer(weights_, kTileVectorCount * slot_count_);
  const std::size_t row_size = padded_count + kLaneCount;
  affinity_row_size_ = static_cast<std::int32_t>(row_size);
  affinity_tail_start_ = padded_count;
  batch_row_size_ = static_cast<std::int32_t>(batch.votes.get_column_count());
  has_exhaustion_ = std::ranges::max(rules.exhaustion) > 0;
  grow_buffer(exclusions_, kTileVectorCount);
  grow_buffer(slots_, kTileVectorCount * slot_count_);
  grow_buffer(affinity_, (last_index + 1) * row_size);
  for (std::size_t slot = 0; slot < padded_count; ++slot) {
    // A slot of padding has the least label, so that its key stays 0.
    const std::size_t to = slot < candidate_count ? slot_candidates_[slot] : last_index;
    slot_labels_[slot] = static_cast<std::int32_t>(last_index - to);
    slot_sides_[slot] = rules.side[to] + 1;
  }
  const std::span<const std::size_t> candidates = slot_candidates_;
  for (const std::size_t c : candidates) {
    const float* source = rules.affinity[c].data();
    float* row = &affinity_[c * row_size];
    for (std::size_t slot = 0; slot < candidate_count; ++slot) row[slot] = source[candidates[slot]];
    row[padded_count] = rules.affinity[pair.first][c];
    row[padded_count + 1] = rules.affinity[pair.second][c];
    row[padded_count + 2] = static_cast<float>(rules.side[c]);
    row[padded_count + 3] = static_cast<float>(c);
  }
}

void RunoffRounds::run_rounds(std::size_t remaining_count) {
  if (vector_count_ % 4 == 0) {
    load_first_preferences<4>();
  } else {
    load_first_preferences<kMinVectorCount>();
  }
  for (std::size_t count = slot_candidates_.size(); count > remaining_count; --count) {
    load_exclusions();
    distribute_votes();
  }
}

[[gnu::always_inline]] inline void RunoffRounds::Exclusions::update_margin(const SlotLanes* lanes) {
  protection_margin = xsimd::min(
      protection_margin, xsimd::min(get_float_bits(lanes[0].votes), get_float_bits(lanes[1].votes)) - key);
}

[[gnu::always_inline]] inline void RunoffRounds::set_next_key(Exclusions& next, Keys key) const {
  const Keys from = last_index_ - (key & label_mask_);
  next.key = key;
  (from * affinity_row_size_).store_unaligned(next.affinity_starts.data());
  (from * batch_row_size_).store_unaligned(next.batch_starts.data());
}

/// `kVectorCount` vectors of columns at a time.
template <std::size_t kVectorCount>
[[gnu::noinline]] void RunoffRounds::load_first_preferences() {
  const bool has_appeals = batch_->appeals.get_row_count() > 0;
  const std::size_t column_count = batch_->votes.get_column_count();
  const std::size_t first_column = first_column_;
  const std::size_t candidate_count = slot_candidates_.size();
  const std::size_t slot_count = slot_count_;
  const std::size_t* candidates = slot_candidates_.data();
  const Keys* labels = slot_labels_.data();
  const Keys label_mask = label_mask_;
  const float* shares = batch_->votes.get_cells().data();
  const float* appeals = batch_->appeals.get_cells().data();
  std::array<float, kVectorCount * kLaneCount> unit_appeals;
  unit_appeals.fill(1);
  for (std::size_t first = 0; first < vector_count_; first += kVectorCount) {
    std::array<SlotLanes*, kVectorCount> lanes;
    std::array<Keys, kVectorCount> least_keys;
    for_each_index<kVectorCount>([&](std::size_t v) {
      lanes[v] = &slots_[(first + v) * slot_count];
      least_keys[v] = INT32_MAX;
    });
    const auto load_slot = [&](std::size_t slot, bool is_in_pair) __attribute__((always_inline)) {
      const std::size_t start = candidates[slot] * column_count + first_column + first * kLaneCount;
      const float* slot_appeals = has_appeals ? appeals + start : unit_appeals.data();
      const Keys label = is_in_pair ? labels[slot] | protection_bits_ : labels[slot];
      for_each_index<kVectorCount>([&](std::size_t v) __attribute__((always_inline)) {
        const Floats votes = load_vector(shares + start, v);
        const Keys key = make_sort_key(votes, label, label_mask);
        least_keys[v] = xsimd::min(least_keys[v], key);
        lanes[v][slot] = {is_in_pair ? votes : xsimd::bitwise_cast<float>(key), load_vector(slot_appeals, v)};
      });
    };
    for_each_index<kPairSize>([&](std::size_t slot)
                                  __attribute__((always_inline)) { load_slot(slot, true); });
    for (std::size_t slot = kPairSize; slot < candidate_count; ++slot) load_slot(slot, false);
    for (std::size_t slot = candidate_count; slot < slot_count; ++slot)
      for_each_index<kVectorCount>([&](std::size_t v) { lanes[v][slot] = {}; });
    Exclusions* next = &exclusions_[first];
    for_each_index<kVectorCount>([&](std::size_t v) {
      set_next_key(next[v], least_keys[v]);
      next[v].protection_margin = INT32_MAX;
    });
  }
}

[[gnu::noinline]] void RunoffRounds::load_exclusions() {
  const Keys label_mask = label_mask_;
  const Floats one = one_;
  const float* flow_offsets = &batch_->flow_offsets[0][first_column_];
  const std::span<Exclusions> exclusions = std::span(exclusions_).first(vector_count_);
  for (Exclusions& next : exclusions) {
    const Floats offset = gather_row_cells(flow_offsets, next.batch_starts);
    flow_offsets += kLaneCount;
    std::tie(next.by_side.front(), next.by_side.back()) = compute_side_multipliers(offset, one);
    next.votes = extract_votes(next.key, label_mask);
  }
  if (!has_exhaustion_) return;
  const float* exhaustion = rules_->exhaustion.data();
  const Keys last_index = last_index_;
  for (Exclusions& next : exclusions)
    next.votes *= one - gather_lanes(exhaustion, last_index - (next.key & label_mask));
}

/// Also sets each Exclusions::key to the candidate who is then last. With a `kSlotCount` above 0, the loops
/// over slots are unrolled and the weights stay in registers.
template <std::size_t kSlotCount, bool kIsGeneral>
[[gnu::noinline]] void RunoffRounds::distribute_to_slots() {
  const std::size_t slot_count = kSlotCount > 0 ? kSlotCount : slot_count_;
  const auto for_each_group = [&](const auto& function) __attribute__((always_inline)) {
    if constexpr (kSlotCount > 0) {
      for_each_index<round_up_to_vectors(kSlotCount) / kLaneCount>(function);
    } else {
      function(0);
      for (std::size_t group = 1; group < slot_count / kLaneCount; ++group) function(group);
    }
  };
  const auto for_each_slot = [&](std::size_t group, const auto& function) __attribute__((always_inline)) {
    for_each_index<kLaneCount>([&](std::size_t k) __attribute__((always_inline)) {
      if (kSlotCount == 0 || group * kLaneCount + k < kSlotCount) function(group * kLaneCount + k, k);
    });
  };
  Floats* weights = weights_.data();
  const Keys* labels = slot_labels_.data();
  const int* sides = slot_sides_.data();
  const std::array<int, kPairSize> pair_sides = {sides[0], sides[1]};
  const float* affinity = affinity_.data();
  SlotLanes* lanes = slots_.data();
  const auto make_pair_key = [&](std::size_t slot, Floats votes) __attribute__((always_inline)) {
    return make_sort_key(votes, labels[slot], label_mask_) | protection_bits_;
  };
  for (Exclusions& next : std::span(exclusions_).first(vector_count_)) {
    const Keys excluded_key = next.key;
    const auto rows = get_lane_rows(affinity, next.affinity_starts);
    std::array<Floats, 2> totals = {min_total_weight_, -0.0F};
    for_each_group([&](std::size_t group) __attribute__((always_inline)) {
      const auto affinities = transpose_rows(rows, group);
      for_each_slot(group, [&](std::size_t slot, std::size_t k) __attribute__((always_inline)) {
        Floats weight = affinities[k] * lanes[slot].appeal;
        if (slot < kPairSize) {
          weight *= next.by_side[pair_sides[slot]];
          if (kIsGeneral)
            weight =
                mask_floats(is_key_greater(make_pair_key(slot, lanes[slot].votes), excluded_key), weight);
        } else {
          if (kIsGeneral) weight *= next.by_side[sides[slot]];
          weight = mask_floats(is_key_greater(get_float_bits(lanes[slot].votes), excluded_key), weight);
        }
        totals[k % 2] += weights[slot] = weight;
      });
    });
    next.votes /= totals[0] + totals[1];
    lanes += slot_count;
    weights += slot_count;
  }
  lanes = slots_.data();
  weights = weights_.data();
  for (Exclusions& next : std::span(exclusions_).first(vector_count_)) {
    const Keys excluded_key = next.key;
    next.update_margin(lanes);
    const Floats rate = next.votes;
    // The difference from `excluded_key` wraps around for a continuing candidate, most for the last one.
    xsimd::batch<std::uint32_t> greatest_difference = 0;
    const Keys label_mask = label_mask_;
    for_each_group([&](std::size_t group) __attribute__((always_inline)) {
      for_each_slot(group, [&](std::size_t slot, std::size_t) __attribute__((always_inline)) {
        const Floats votes = lanes[slot].votes + rate * weights[slot];
        const Keys key =
            slot < kPairSize ? make_pair_key(slot, votes) : make_sort_key(votes, labels[slot], label_mask);
        lanes[slot].votes = slot < kPairSize ? votes : xsimd::bitwise_cast<float>(key);
        if (kIsGeneral || slot >= kPairSize) {
          greatest_difference =
              xsimd::max(greatest_difference, xsimd::bitwise_cast<std::uint32_t>(excluded_key - key));
        }
      });
    });
    set_next_key(next, excluded_key - xsimd::bitwise_cast<std::int32_t>(greatest_difference));
    lanes += slot_count;
    weights += slot_count;
  }
}

void RunoffRounds::distribute_votes() {
  if (slot_count_ > kMaxUnrolledSlotCount) return distribute_to_slots<0, true>();
  [&]<std::size_t... kIndex>(std::index_sequence<kIndex...>) {
    const auto distribute_if_equal = [&]<std::size_t kSlotCount> {
      if (slot_count_ != kSlotCount) return;
      if constexpr (kSlotCount % 2 == 0) {
        if (is_general_) return distribute_to_slots<kSlotCount, true>();
      }
      distribute_to_slots<kSlotCount, false>();
    };
    (distribute_if_equal.template operator()<kMinUnrolledSlotCount + kIndex>(), ...);
  }(std::make_index_sequence<kMaxUnrolledSlotCount - kMinUnrolledSlotCount + 1>());
}

/// With four candidates left, moves each Exclusions::key on from the fourth to the other unprotected one.
[[gnu::noinline]] void RunoffRounds::find_third_candidates() {
  const std::size_t slot_count = slot_count_;
  const Keys candidate_count = last_index_ + 1;
  const SlotLanes* lanes = slots_.data();
  Exclusions* next = exclusions_.data();
  for (std::size_t count = vector_count_; count > 0; count -= kMinVectorCount) {
    std::array<Keys, kMinVectorCount> keys;
    for_each_index<kMinVectorCount>([&](std::size_t v) { keys[v] = next[v].key; });
    for (std::size_t slot = kPairSize; slot < slot_count; ++slot) {
      for_each_index<kMinVectorCount>([&](std::size_t v) {
        keys[v] = xsimd::max(keys[v], get_float_bits(lanes[v * slot_count + slot].votes));
      });
    }
    for_each_index<kMinVectorCount>([&](std::size_t v) __attribute__((always_inline)) {
      const Keys fourth = last_index_ - (next->key & label_mask_);
      const Keys third = last_index_ - (keys[v] & label_mask_);
      next->update_margin(lanes);
      next->key = keys[v];
      (third * batch_row_size_).store_unaligned(next->batch_starts.data());
      (fourth * candidate_count + third).store_unaligned(next->transfer_cells.data());
      ++next;
      lanes += slot_count;
    });
  }
}

/// The round after find_third_candidates, which has only three recipients.
[[gnu::noinline]] void RunoffRounds::transfer_fourth_candidates() {
  const std::array sides = {slot_sides_[0], slot_sides_[1]};
  const std::size_t slot_count = slot_count_;
  const Keys label_mask = label_mask_;
  const float* affinity = affinity_.data();
  const float* candidate_affinity = rules_->affinity.get_cells().data();
  const bool has_appeals = batch_->appeals.get_row_count() > 0;
  const float* appeals = has_appeals ? &batch_->appeals[0][first_column_] : nullptr;
  SlotLanes* lanes = slots_.data();
  for (Exclusions& next : std::span(exclusions_).first(vector_count_)) {
    auto weights = transpose_rows(get_lane_rows(affinity, next.affinity_starts), 0);
    const auto cells = get_lane_rows(candidate_affinity, next.transfer_cells);
    Floats third_weight(*cells[0], *cells[1], *cells[2], *cells[3]);
    if (has_appeals) {
      third_weight *= gather_row_cells(appeals, next.batch_starts);
      appeals += kLaneCount;
    }
    for_each_index<kPairSize>(
        [&](std::size_t slot) { weights[slot] *= next.by_side[sides[slot]] * lanes[slot].appeal; });
    const Floats rate = next.votes / (weights[0] + weights[1] + (third_weight + min_total_weight_));
    for_each_index<kPairSize>([&](std::size_t slot) { lanes[slot].votes += rate * weights[slot]; });
    const Keys label = next.key & label_mask;
    ((last_index_ - label) * affinity_row_size_).store_unaligned(next.affinity_starts.data());
    next.key = make_sort_key(xsimd::bitwise_cast<float>(next.key) + rate * third_weight, label, label_mask);
    lanes += slot_count;
  }
}

/// The last round if one of the pair is excluded from it, and `third` continues. `lanes` are the slots of the
/// vector that starts at `column`.
[[gnu::always_inline]] inline FinalPairLanes RunoffRounds::split_pair(const Exclusions& third,
                                                                      const SlotLanes* lanes,
                                                                      FloatMask is_first_ahead,
                                                                      std::size_t column) const {
  const auto select_continuing = [&](Floats first, Floats second) __attribute__((always_inline)) {
    return xsimd::select(is_first_ahead, first, second);
  };
  const auto [affinity_from_first, affinity_from_second, third_side, third_index] =
      transpose_rows(get_lane_rows(&affinity_[affinity_tail_start_], third.affinity_starts), 0);
  const auto& [first, second] = pair_;
  const Floats offset =
      select_continuing(load_lanes(second.flow_offsets + column), load_lanes(first.flow_offsets + column));
  const Floats third_appeal = batch_->appeals.get_row_count() > 0
                                  ? gather_row_cells(&batch_->appeals[0][column], third.batch_starts)
                                  : one_;
  const Floats third_weight = select_continuing(affinity_from_second, affinity_from_first) * third_appeal *
                              compute_exp_asinh(third_side * offset, one_);
  const Floats pair_weight = select_continuing(first.affinity_from_other * lanes[0].appeal,
                                               second.affinity_from_other * lanes[1].appeal) *
                             compute_exp_asinh(select_continuing(first.side, second.side) * offset, one_);
  const Floats excluded_votes =
      select_continuing(second.retained * lanes[1].votes, first.retained * lanes[0].votes);
  const Floats total_weight = third_weight + pair_weight + min_total_weight_;
  return {select_continuing(first.index, second.index), third_index,
          select_continuing(lanes[0].votes, lanes[1].votes) * total_weight + excluded_votes * pair_weight,
          extract_votes(third.key, label_mask_) * total_weight + excluded_votes * third_weight};
}

// Final votes are multiplied by the last transfer's total weight, which saves a division.
[[gnu::noinline]] void RunoffRounds::count_last_three(CountBatch& counts,
                                                      std::span<float> pair_shares) const {
  const std::array sides = {slot_sides_[0], slot_sides_[1]};
  const float* affinity = affinity_.data();
  const Keys* labels = slot_labels_.data();
  const std::size_t slot_count = slot_count_;
  const auto make_pair_keys = [&](const SlotLanes* lanes) __attribute__((always_inline)) {
    return std::pair(make_sort_key(lanes[0].votes, labels[0], label_mask_),
                     make_sort_key(lanes[1].votes, labels[1], label_mask_));
  };
  // The vectors in which one of the pair comes third. A branch on that would often be mispredicted.
  std::array<std::uint8_t, kTileVectorCount> split_vectors;
  std::size_t split_count = 0;
  const Exclusions* exclusions = exclusions_.data();
  const SlotLanes* slots = slots_.data();
  const std::size_t first_column = first_column_;
  for (std::size_t v = 0, vector_count = vector_count_; v < vector_count; ++v) {
    const Exclusions& third = exclusions[v];
    const SlotLanes* lanes = slots + v * slot_count;
    const auto [first_key, second_key] = make_pair_keys(lanes);
    split_vectors[split_count] = static_cast<std::uint8_t>(v);
    split_count += xsimd::any(third.key > xsimd::min(first_key, second_key)) ? 1 : 0;
    auto weights = transpose_rows(get_lane_rows(affinity, third.affinity_starts), 0);
    for_each_index<kPairSize>(
        [&](std::size_t slot) { weights[slot] *= third.by_side[sides[slot]] * lanes[slot].appeal; });
    const Floats total_weight = weights[0] + weights[1] + min_total_weight_;
    const FinalPairLanes pair{pair_[0].index, pair_[1].index,
                              lanes[0].votes * total_weight + third.votes * weights[0],
                              lanes[1].votes * total_weight + third.votes * weights[1]};
    const Floats first_share = pair.first_votes / (pair.first_votes + pair.second_votes + min_total_votes_);
    const std::size_t column = first_column + v * kLaneCount;
    const Floats winner = xsimd::select(pair.is_first_ahead(), pair.first, pair.second);
    ResultLanes{winner, pair.first + pair.second - winner, xsimd::max(first_share, one_ - first_share)}
        .store_lanes(column, counts);
    if (!pair_shares.empty()) first_share.store_unaligned(&pair_shares[column]);
  }
  for (const std::size_t v : std::span(split_vectors).first(split_count)) {
    const Exclusions& third = exclusions[v];
    const SlotLanes* lanes = slots + v * slot_count;
    const std::size_t column = first_column + v * kLaneCount;
    const auto [first_key, second_key] = make_pair_keys(lanes);
    split_pair(third, lanes, is_key_greater(first_key, second_key), column)
        .get_result()
        .store_masked(is_key_greater(third.key, xsimd::min(first_key, second_key)), column, counts);
  }
}

}  // namespace hustings
