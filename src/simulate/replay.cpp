#include "simulate/replay.hpp"

#include <bit>
#include <map>
#include <numeric>

#include "base/parallel.hpp"
#include "count/lanes.hpp"

namespace hustings {
namespace {

constexpr float kAbsentLead = -2;

/// A side's lead in each simulation of the district that was last counted. Under preferences it is the lead
/// between the last two, and for a side that is not among them it is less than any such lead.
void compute_leads(const Kernel& kernel, std::size_t district, std::span<const PartyIndex> side,
                   const VoteShareBatch& batch, const CountBatch& counts, std::span<float> leads) {
  std::vector<bool> ours;
  for (const PartyIndex party : kernel.get_model().candidates.get_district_parties(district))
    ours.push_back(std::ranges::contains(side, party));
  std::array<float, kBlockSize> own;
  std::array<float, kBlockSize> theirs{};
  own.fill(kAbsentLead);
  for (std::size_t c = 0; c < ours.size(); ++c) {
    float* best = (ours[c] ? own : theirs).data();
    const float* shares = batch.shares[c].data();
    for (std::size_t i = 0; i < kBlockSize; i += Floats::size)
      xsimd::max(load_lanes(best + i), load_lanes(shares + i)).store_unaligned(best + i);
  }
  for (std::size_t i = 0; i < kBlockSize; ++i) leads[i] = own[i] - theirs[i];
  if (!kernel.get_count_rules(district).has_transfers()) return;
  for (std::size_t i = 0; i < kBlockSize; ++i) {
    const bool won = ours[static_cast<int>(counts.winner[i])];
    const bool second = ours[static_cast<int>(counts.runner_up[i])];
    const float margin = 2 * counts.winning_share[i] - 1;
    leads[i] = won ? (second ? 1 : margin) : (second ? -margin : std::min(leads[i], -margin));
  }
}

/// Each district's key in each simulation of a block orders it by a side's lead, and then by its index.
class LeadKeys {
 public:
  explicit LeadKeys(std::span<const District> districts)
      : districts_(districts),
        index_bit_count_(static_cast<int>(std::bit_width(districts.size()))),
        keys_(districts.size(), kBlockSize) {}

  void set_leads(std::size_t district, std::span<const float> leads) {
    // Leads are from kAbsentLead - 1 to 1, so eight units hold them with a margin.
    const auto steps = static_cast<float>(1 << (28 - index_bit_count_));
    const auto label = static_cast<std::int32_t>(districts_.size() - 1 - district);
    std::int32_t* keys = keys_[district].data();
    for (std::size_t i = 0; i < kBlockSize; ++i)
      keys[i] = (static_cast<std::int32_t>((leads[i] + 4) * steps) << index_bit_count_) | label;
  }

  /// Adds 1 to `counts` for the district that reaches `majority` in each simulation. Its key is the greatest
  /// that the keys of a majority reach, and is found one bit at a time.
  void count_tipping_points(int majority, std::span<std::uint32_t> counts) const {
    using Integers = xsimd::batch<std::int32_t>;
    constexpr std::size_t kVectorCount = 4;
    std::vector<std::int32_t> seat_counts;
    seat_counts.reserve(districts_.size());
    for (const District& district : districts_) seat_counts.push_back(district.seat_count);
    for (std::size_t first = 0; first < kBlockSize; first += kVectorCount * Integers::size) {
      std::array<Integers, kVectorCount> found;
      found.fill(0);
      for (std::int32_t bit = 1 << 30; bit > 0; bit >>= 1) {
        std::array<Integers, kVectorCount> limits;
        std::array<Integers, kVectorCount> totals;
        for_each_index<kVectorCount>([&](std::size_t v) {
          limits[v] = (found[v] | bit) - 1;
          totals[v] = 0;
        });
        for (std::size_t district = 0; district < seat_counts.size(); ++district) {
          const std::int32_t* keys = &keys_[district][first];
          const Integers seat_count = seat_counts[district];
          for_each_index<kVectorCount>([&](std::size_t v) {
            totals[v] +=
                xsimd::bitwise_cast<std::int32_t>(load_lanes(keys + v * Integers::size) > limits[v]) &
                seat_count;
          });
        }
        for_each_index<kVectorCount>([&](std::size_t v) {
          found[v] |= xsimd::bitwise_cast<std::int32_t>(totals[v] >= majority) & bit;
        });
      }
      for (const std::int32_t key :
           std::bit_cast<std::array<std::int32_t, kVectorCount * Integers::size>>(found))
        ++counts[districts_.size() - 1 - (key & ((1 << index_bit_count_) - 1))];
    }
  }

 private:
  std::span<const District> districts_;
  int index_bit_count_;
  Grid<std::int32_t> keys_;
};

}  // namespace

DistrictDraws replay_district(const Simulation& simulation, DistrictIndex district, std::size_t simulations) {
  constexpr std::size_t kMinSampleSize = 200;
  const Kernel& kernel = simulation.get_kernel();
  const auto pinned = kernel.get_fixed_winner(district);
  Workspace workspace = kernel.make_workspace();
  DistrictDraws all{
      std::vector<std::vector<double>>(kernel.get_model().candidates.get_candidate_indices(district).size())};
  std::vector<double> leads;
  for (std::size_t block = 0; block < count_blocks(simulations); ++block) {
    simulation.begin_block(block, workspace);
    const VoteShareBatch& batch = kernel.get_sampler().sample_vote_shares(district, workspace);
    count_batch(kernel.get_count_rules(district), batch, workspace.counts);
    const CountBatch& counts = workspace.counts;
    std::array<float, kBlockSize> lead{};
    if (pinned) compute_leads(kernel, district, {&*pinned, 1}, batch, counts, lead);
    for (std::size_t i = 0; i < std::min(kBlockSize, simulations - block * kBlockSize); ++i) {
      for (std::size_t c = 0; c < all.shares.size(); ++c) all.shares[c].push_back(batch.shares[c][i]);
      all.counts.push_back({static_cast<std::size_t>(counts.winner[i]),
                            static_cast<std::size_t>(counts.runner_up[i]), counts.winning_share[i],
                            counts.two_party[i]});
      leads.push_back(lead[i]);
    }
  }
  if (!pinned) return all;
  DistrictDraws kept{std::vector<std::vector<double>>(all.shares.size())};
  for (const std::size_t i : sort_indices_descending(leads)) {
    if (leads[i] <= 0 && kept.counts.size() >= kMinSampleSize) break;
    for (std::size_t c = 0; c < all.shares.size(); ++c) kept.shares[c].push_back(all.shares[c][i]);
    kept.counts.push_back(all.counts[i]);
  }
  return kept;
}

std::vector<FinalPairDraws> group_by_final_pair(const DistrictDraws& draws) {
  std::map<std::pair<std::size_t, std::size_t>, std::vector<double>> lower_index_shares;
  for (const DistrictCount& count : draws.counts) {
    lower_index_shares[std::minmax(count.winner, count.runner_up)].push_back(
        count.winner < count.runner_up ? count.winning_share : 1 - count.winning_share);
  }
  std::vector<FinalPairDraws> pairs;
  for (auto& [indices, shares] : lower_index_shares) {
    auto [first, second] = indices;
    if (2 * std::ranges::count_if(shares, [](double share) { return share > 0.5; }) < std::ssize(shares)) {
      std::swap(first, second);
      for (double& share : shares) share = 1 - share;
    }
    const double probability = static_cast<double>(shares.size()) / static_cast<double>(draws.counts.size());
    pairs.push_back({first, second, probability, std::move(shares)});
  }
  std::ranges::stable_sort(pairs, std::greater(), &FinalPairDraws::probability);
  return pairs;
}

std::vector<double> compute_candidate_win_probabilities(const Simulation& simulation,
                                                        const Forecast& forecast, DistrictIndex district,
                                                        const DistrictDraws& draws) {
  const Kernel& kernel = simulation.get_kernel();
  const CandidateTable& table = kernel.get_model().candidates;
  const std::vector<PartyIndex> parties = table.get_district_parties(district);
  const auto analytic = table.slice_district(district, kernel.get_analytic_win_probabilities());
  std::vector<double> weights(analytic.begin(), analytic.end());
  for (const DistrictCount& count : draws.counts) ++weights[count.winner];
  std::vector<double> party_weights(table.get_party_count());
  for (std::size_t c = 0; c < weights.size(); ++c) party_weights[parties[c]] += weights[c];
  for (std::size_t c = 0; c < weights.size(); ++c) {
    if (weights[c] > 0)
      weights[c] = forecast.win[district][parties[c]] * weights[c] / party_weights[parties[c]];
  }
  return weights;
}

DistrictVoteMoments compute_district_vote_moments(const Simulation& simulation, std::size_t simulations) {
  const Kernel& kernel = simulation.get_kernel();
  const CandidateTable& table = kernel.get_model().candidates;
  DistrictVoteMoments votes{{table.get_district_count(), table.get_party_count()},
                            {table.get_district_count(), table.get_party_count()}};
  Workspace workspace = kernel.make_workspace();
  const auto draws = static_cast<double>(count_blocks(simulations) * kBlockSize);
  for (std::size_t block = 0; block < count_blocks(simulations); ++block) {
    simulation.begin_block(block, workspace);
    for (std::size_t district = 0; district < table.get_district_count(); ++district) {
      const VoteShareBatch& batch = kernel.get_sampler().sample_vote_shares(district, workspace);
      const auto parties = table.get_district_parties(district);
      for (auto party = parties.begin(); party != parties.end(); ++party) {
        if (std::ranges::contains(parties.begin(), party, *party)) continue;
        std::array<double, kBlockSize> shares{};
        for (std::size_t c = 0; c < parties.size(); ++c) {
          for (std::size_t i = 0; i < kBlockSize && parties[c] == *party; ++i)
            shares[i] += batch.shares[c][i];
        }
        votes.mean[district][*party] += compute_sum(shares) / draws;
        votes.deviation[district][*party] += compute_dot_product(shares, shares) / draws;
      }
    }
  }
  for (std::size_t i = 0; i < votes.mean.get_cells().size(); ++i) {
    votes.deviation.get_cells()[i] =
        std::sqrt(std::max(0.0, votes.deviation.get_cells()[i] - square(votes.mean.get_cells()[i])));
  }
  return votes;
}

MajorityPath compute_majority_path(const Simulation& simulation, std::span<const PartyIndex> side,
                                   std::size_t simulations, std::size_t threads) {
  const Kernel& kernel = simulation.get_kernel();
  const ElectionDefinition& definition = kernel.get_model().get_definition();
  const std::size_t district_count = definition.districts.size();
  const std::size_t block_count = count_blocks(simulations);
  threads = std::min(threads, block_count);
  std::vector<Workspace> workspaces(threads, kernel.make_workspace());
  std::vector<LeadKeys> keys(threads, LeadKeys(definition.districts));
  // By block, so that the sums do not depend on the threads.
  Matrix lead_sums(block_count, district_count);
  Grid<std::uint32_t> tipping_counts(block_count, district_count);
  parallel_for(block_count, threads, [&](std::size_t block, std::size_t worker) {
    Workspace& workspace = workspaces[worker];
    simulation.begin_block(block, workspace);
    std::array<float, kBlockSize> leads;
    for (std::size_t district = 0; district < district_count; ++district) {
      const VoteShareBatch& batch = kernel.get_sampler().sample_vote_shares(district, workspace);
      if (definition.system.has_transfers())
        count_batch(kernel.get_count_rules(district), batch, workspace.counts);
      compute_leads(kernel, district, side, batch, workspace.counts, leads);
      if (const auto winner = kernel.get_fixed_winner(district)) {
        const float sign = std::ranges::contains(side, *winner) ? 1 : -1;
        for (float& lead : leads) lead = sign * std::abs(lead);
      }
      lead_sums[block][district] = std::accumulate(leads.begin(), leads.end(), 0.0);
      keys[worker].set_leads(district, leads);
    }
    keys[worker].count_tipping_points(definition.get_majority(), tipping_counts[block]);
  });
  MajorityPath path{std::vector<double>(district_count), std::vector<double>(district_count)};
  const auto draw_count = static_cast<double>(block_count * kBlockSize);
  for (std::size_t block = 0; block < block_count; ++block) {
    for (std::size_t district = 0; district < district_count; ++district) {
      path.lead[district] += lead_sums[block][district] / draw_count;
      path.tipping[district] += tipping_counts[block][district] / draw_count;
    }
  }
  return path;
}

}  // namespace hustings
