#include "simulate/list_vote_sampler.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <utility>

#include "base/rows.hpp"
#include "simulate/lanes.hpp"

namespace hustings {
namespace {

/// The whole votes on a simulated list ballot, and the fewest in one district.
constexpr double kSimulatedVoteCount = 1e9;
constexpr double kMinDistrictVoteCount = 1e4;
/// The low bits of a share, which find_winners replaces with a party's index.
constexpr std::int32_t kPartyBitMask = 63;
static_assert(kMaxParties <= kPartyBitMask + 1);

using FractionRow = std::array<float, kBlockSize>;
using VoteCountLanes = xsimd::batch<std::int32_t>;

/// The national shares that a what-if has fixed, if the list ballot's totals are those shares.
std::vector<std::pair<PartyIndex, float>> list_fixed_shares(const ShareDistribution& model,
                                                            const ListSystem& system) {
  // A share is rounded to what a reader can set and raised a little, so that one at a threshold reaches it.
  constexpr double kShareSteps = 1e4;
  constexpr double kUpwardMargin = 1 + 2e-5;
  std::vector<std::pair<PartyIndex, float>> fixed_shares;
  for (std::size_t party = 0; party < system.lists.size(); ++party) {
    if (system.lists[party] != party) return fixed_shares;
  }
  if (model.fixed_groups.empty() || !std::ranges::all_of(system.definition.regions, &Region::polled))
    return fixed_shares;
  const Shares shares = model.candidates.aggregate_shares(model.candidates.polled, model.shares);
  for (const PartyIndex group : model.fixed_groups) {
    const double share = std::round(shares[group] * kShareSteps) / kShareSteps;
    fixed_shares.emplace_back(group, static_cast<float>(share * kUpwardMargin));
  }
  return fixed_shares;
}

}  // namespace

ListVoteSampler::ListVoteSampler(const ElectionDefinition& original, const ListSystem& system,
                                 const Kernel& kernel)
    : system_(system),
      kernel_(kernel),
      table_(kernel.get_model().candidates),
      has_own_lists_(original.system.lists.has_value()),
      row_lists_(system.get_ballot_row_count()) {
  double total = 0;
  for (std::size_t district = 0; district < table_.get_district_count(); ++district)
    total += system.ballot_rows[district] ? table_.expected_votes[district] : 0;
  for (std::size_t district = 0; district < table_.get_district_count(); ++district) {
    vote_counts_.push_back(static_cast<float>(
        std::max(kMinDistrictVoteCount, kSimulatedVoteCount * table_.expected_votes[district] / total)));
    if (district < original.districts.size()) plan_contenders(district);
    if (!system.ballot_rows[district]) continue;
    std::vector<PartyIndex>& lists = row_lists_[*system.ballot_rows[district]];
    for (const PartyIndex party : table_.get_district_parties(district)) {
      if (original.parties[party].kind != PartyKind::other &&
          !std::ranges::contains(lists, system.lists[party]))
        lists.push_back(system.lists[party]);
    }
  }
  for (PartyIndex party; party < original.parties.size(); ++party) {
    if (original.parties[party].kind == PartyKind::other) other_party_ = party;
  }
  if (has_own_lists_) fixed_shares_ = list_fixed_shares(kernel.get_model(), system);
}

void ListVoteSampler::plan_contenders(std::size_t district) {
  std::vector<ListContender>& contenders = contenders_.emplace_back();
  const std::size_t first = table_.offsets[district];
  for (const std::size_t index :
       sort_indices_descending(table_.slice_district(district, kernel_.get_model().shares))) {
    const std::size_t candidate = first + index;
    const PartyIndex party = table_.records[candidate].party;
    if (system_.definition.parties[party].kind == PartyKind::other) continue;
    const auto partner = std::ranges::find(contenders, system_.lists[party], &ListContender::list);
    if (partner == contenders.end() || table_.records[partner->candidate].party == party)
      contenders.push_back({candidate, system_.lists[party]});
    else if (party == partner->list)
      partner->partners.push_back(std::exchange(partner->candidate, candidate));
    else
      partner->partners.push_back(candidate);
  }
  if (contenders.empty()) contenders.push_back({first, table_.records[first].party});
}

VoteBatch ListVoteSampler::make_batch() const {
  return {.lists = {row_lists_.size() * system_.lists.size(), kBlockSize},
          .totals = {row_lists_.size(), kBlockSize},
          .winners = {contenders_.size(), kBlockSize},
          .winner_shares = {system_.has_unseated_winners() ? contenders_.size() : 0, kBlockSize}};
}

// The bits of non-negative floats are in the same order as the values, so one maximum of integers finds both
// a share and the party that is stored in its low bits.
[[gnu::noinline]] void ListVoteSampler::find_winners(std::size_t district, const Grid<float>& shares,
                                                     VoteBatch& votes) const {
  const float* cells = shares.get_cells().data();
  const std::size_t first = table_.offsets[district];
  const IndexLanes party_mask = kPartyBitMask;
  std::uint8_t* winners = votes.winners[district].data();
  for (std::size_t column = 0; column < kBlockSize; column += kChunkColumns) {
    const auto get_chunk = [&](std::size_t candidate) {
      return cells + (candidate - first) * kBlockSize + column;
    };
    std::array<IndexLanes, kAccumulatorCount> keys;
    for_each_accumulator([&](std::size_t v) { keys[v] = 0; });
    for (const ListContender& contender : contenders_[district]) {
      const float* chunk = get_chunk(contender.candidate);
      std::array<float, kChunkColumns> joint_shares;
      for (const std::size_t partner : contender.partners) {
        fill_chunk(joint_shares.data(),
                   [&](std::size_t v) { return load_vector(chunk, v) + load_vector(get_chunk(partner), v); });
        chunk = joint_shares.data();
      }
      const IndexLanes list = static_cast<std::int32_t>(contender.list.value);
      for_each_accumulator([&](std::size_t v) {
        keys[v] = xsimd::max(keys[v],
                             xsimd::bitwise_andnot(get_float_bits(load_vector(chunk, v)), party_mask) | list);
      });
    }
    for_each_index<kAccumulatorCount / 4>([&](std::size_t v) {
      const Bytes low_bytes = pack_low_bytes([&](std::size_t k) { return keys[4 * v + k]; });
      (low_bytes & kPartyBitMask).store_unaligned(winners + column + v * Bytes::size);
    });
    if (votes.winner_shares.get_row_count() == 0) continue;
    float* winner_shares = &votes.winner_shares[district][column];
    fill_chunk(winner_shares, [&](std::size_t v) { return xsimd::bitwise_cast<float>(keys[v]); });
    const FloatChunk totals = sum_chunk_rows(shares, column);
    fill_chunk(winner_shares, [&](std::size_t v) { return load_vector(winner_shares, v) / totals[v]; });
  }
  if (const auto winner = kernel_.get_fixed_winner(district))
    std::fill_n(winners, kBlockSize, static_cast<std::uint8_t>(system_.lists[*winner].value));
}

[[gnu::noinline]] void ListVoteSampler::add_list_votes(std::size_t district, const Grid<float>& shares,
                                                       VoteBatch& votes) const {
  const std::size_t row = *system_.ballot_rows[district];
  const Floats vote_count = vote_counts_[district];
  std::int32_t* totals = votes.totals[row].data();
  for (std::size_t index = 0; index < shares.get_row_count(); ++index) {
    const PartyIndex list = system_.lists[table_.records[table_.offsets[district] + index].party];
    const PartyKind kind = system_.definition.parties[list].kind;
    const float* fractions = shares[index].data();
    std::int32_t* list_votes = votes.lists[row * system_.lists.size() + list].data();
    for (std::size_t i = 0; i < kBlockSize; i += Floats::size) {
      const VoteCountLanes count = xsimd::to_int(vote_count * load_lanes(fractions + i));
      (load_lanes(totals + i) + count).store_unaligned(totals + i);
      if (kind == PartyKind::party)
        (load_lanes(list_votes + i) + count).store_unaligned(list_votes + i);
      else if (kind != PartyKind::other)
        xsimd::max(load_lanes(list_votes + i), count).store_unaligned(list_votes + i);
    }
  }
}

void ListVoteSampler::sum_national_shares(const VoteBatch& votes, Grid<float>& shares) const {
  const std::size_t party_count = system_.lists.size();
  std::array<std::int32_t, kBlockSize> totals{};
  for (std::size_t row = 0; row < row_lists_.size(); ++row) add_row<std::int32_t>(totals, votes.totals[row]);
  std::array<std::int32_t, kBlockSize> unlisted = totals;
  const auto set_shares = [&](std::size_t party, const std::array<std::int32_t, kBlockSize>& counts) {
    float* output = shares[party].data();
    for (std::size_t i = 0; i < kBlockSize; ++i)
      output[i] = static_cast<float>(counts[i]) / static_cast<float>(totals[i]);
  };
  for (PartyIndex party; party < party_count; ++party) {
    std::array<std::int32_t, kBlockSize> counts{};
    for (std::size_t row = 0; row < row_lists_.size(); ++row) {
      if (std::ranges::contains(row_lists_[row], party))
        add_row<std::int32_t>(counts, votes.lists[row * party_count + party]);
    }
    for (std::size_t i = 0; i < kBlockSize; ++i) unlisted[i] -= counts[i];
    set_shares(party, counts);
  }
  if (other_party_) set_shares(*other_party_, unlisted);
}

/// The districts' own errors do not quite cancel, so each fixed group's votes are scaled to its share, and
/// the other groups' to the remainder. A fixed vote is then certain to be on one side of a threshold.
void ListVoteSampler::restore_fixed_shares(Grid<float>& shares, VoteBatch& votes) const {
  constexpr float kMinShareSum = 1e-6F;
  const ElectionDefinition& definition = system_.definition;
  const std::size_t party_count = system_.lists.size();
  Grid<float> group_shares(party_count, kBlockSize);
  for (PartyIndex party; party < party_count; ++party)
    add_row(group_shares[definition.get_polling_group(party)], shares[party]);
  FractionRow free_scales;
  for (std::size_t i = 0; i < kBlockSize; ++i) {
    float sampled = 1;
    float expected = 1;
    for (const auto& [group, share] : fixed_shares_) {
      sampled -= group_shares[group][i];
      expected -= share;
    }
    free_scales[i] = std::max(0.0F, expected) / std::max(sampled, kMinShareSum);
  }
  Grid<float> scales(party_count, kBlockSize);
  for (PartyIndex party; party < party_count; ++party) {
    const PartyIndex group = definition.get_polling_group(party);
    const auto fixed = std::ranges::find(fixed_shares_, group, &std::pair<PartyIndex, float>::first);
    for (std::size_t i = 0; i < kBlockSize; ++i) {
      scales[party][i] = fixed == fixed_shares_.end()
                             ? free_scales[i]
                             : fixed->second / std::max(group_shares[group][i], kMinShareSum);
    }
  }
  const float* unlisted_scales = other_party_ ? scales[*other_party_].data() : free_scales.data();
  for (std::size_t row = 0; row < row_lists_.size(); ++row) {
    std::int32_t* totals = votes.totals[row].data();
    for (std::size_t i = 0; i < kBlockSize; i += Floats::size) {
      VoteCountLanes unlisted = load_lanes(totals + i);
      VoteCountLanes total = 0;
      for (const PartyIndex party : row_lists_[row]) {
        std::int32_t* cell = &votes.lists[row * party_count + party][i];
        unlisted -= load_lanes(cell);
        const VoteCountLanes count =
            xsimd::to_int(xsimd::to_float(load_lanes(cell)) * load_lanes(&scales[party][i]));
        count.store_unaligned(cell);
        total += count;
      }
      (total + xsimd::to_int(xsimd::to_float(unlisted) * load_lanes(unlisted_scales + i)))
          .store_unaligned(totals + i);
    }
  }
  sum_national_shares(votes, shares);
}

void ListVoteSampler::sample_votes(SampledBlock& block, VoteBatch& votes, Grid<float>& shares) const {
  const std::size_t party_count = system_.lists.size();
  std::ranges::fill(votes.totals.get_cells(), 0);
  for (std::size_t row = 0; row < row_lists_.size(); ++row) {
    for (const PartyIndex party : row_lists_[row])
      std::ranges::fill(votes.lists[row * party_count + party], 0);
  }
  for (std::size_t district = 0; district < table_.get_district_count(); ++district) {
    const ShareSampler& sampler = kernel_.get_sampler();
    const Grid<float>& district_shares = system_.ballot_rows[district]
                                             ? sampler.sample_vote_shares(district, block).shares
                                             : sampler.sample_unnormalised_shares(district, block).shares;
    if (district < contenders_.size()) find_winners(district, district_shares, votes);
    if (system_.ballot_rows[district]) add_list_votes(district, district_shares, votes);
  }
  shares.reshape(party_count, kBlockSize);
  if (has_own_lists_) {
    sum_national_shares(votes, shares);
    if (!fixed_shares_.empty()) restore_fixed_shares(shares, votes);
    return;
  }
  // The national vote keeps its usual meaning, which may exclude regions that are not polled.
  std::ranges::fill(shares.get_cells(), 0.0F);
  for (std::size_t party = 0; party < party_count; ++party)
    add_row(shares[system_.lists[party]], block.shared.votes[party]);
}

}  // namespace hustings
