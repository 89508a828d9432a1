// The part of ShareSampler for a parent district, whose votes are the sum of its children's.

#include "simulate/lanes.hpp"
#include "simulate/share_sampler.hpp"
#include "stats/random.hpp"

namespace hustings {

std::vector<std::vector<Pin>> ShareSampler::group_pins_by_parent(const ShareDistribution& distribution) {
  const ElectionDefinition& definition = distribution.get_definition();
  std::vector<std::vector<Pin>> pins(distribution.candidates.get_district_count());
  if (definition.system.has_transfers()) return pins;
  for (const Pin& pin : distribution.pins) {
    const auto family = distribution.candidates.children.find(
        definition.districts[pin.district].parent.value_or(pin.district));
    if (family == distribution.candidates.children.end()) continue;
    pins[family->first].push_back(pin);
    for (const DistrictIndex child : family->second) pins[child].push_back(pin);
  }
  return pins;
}

void ShareSampler::sum_child_shares(std::size_t parent, const DistrictList& children,
                                    SampledBlock& block) const {
  const CandidateTable& table = distribution_.candidates;
  Grid<float> votes(table.get_candidate_indices(parent).size(), kBlockSize);
  for (const DistrictIndex child : children) {
    sample_first_preferences(child, block);
    Grid<float>& shares = get_batch(child, block).shares;
    normalise_columns(shares);
    const auto turnout = static_cast<float>(table.expected_votes[child]);
    for (const std::size_t c : table.get_candidate_indices(child)) {
      const auto recipient = table.find_parent_candidate(c);
      for (std::size_t i = 0; i < kBlockSize && recipient; ++i)
        votes[*recipient - table.offsets[parent]][i] += turnout * shares[c - table.offsets[child]][i];
    }
  }
  normalise_columns(votes);
  get_batch(parent, block).shares = std::move(votes);
}

void ShareSampler::limit_to_pinned_leads(const Pin& pin, SampledBlock& block, std::span<float> leads) const {
  const CandidateTable& table = distribution_.candidates;
  sample_first_preferences(pin.district, block);
  const Grid<float>& shares = get_batch(pin.district, block).shares;
  const CandidateRecord* records = &table.records[table.offsets[pin.district]];
  for (std::size_t i = 0; i < kBlockSize; i += Floats::size) {
    Floats own = 0;
    Floats rival = 0;
    for (std::size_t c = 0; c < shares.get_row_count(); ++c) {
      Floats& best = records[c].party == pin.party ? own : rival;
      best = xsimd::max(best, load_lanes(&shares[c][i]));
    }
    xsimd::min(load_lanes(&leads[i]), own - rival).store_unaligned(&leads[i]);
  }
}

// Importance sampling conditions only the shared errors on a pin, but a child's residuals also reach its
// parent. So they are drawn by rejection. Each district of the family repeats the same attempts, and so keeps
// the same one. If every attempt fails, it keeps the nearest.
void ShareSampler::sample_given_pins(std::size_t district, SampledBlock& block) const {
  constexpr std::size_t kAttemptCount = 24;
  const std::uint64_t key = block.key;
  Grid<float> kept(distribution_.candidates.get_candidate_indices(district).size(), kBlockSize);
  std::vector<float> kept_leads(kBlockSize, std::numeric_limits<float>::lowest());
  for (std::size_t attempt = 0; attempt < kAttemptCount && std::ranges::min(kept_leads) <= 0; ++attempt) {
    block.key = make_stream_key(key, Stream::pins, attempt);
    std::vector<float> leads(kBlockSize, 1);
    for (const Pin& pin : pins_by_district_[district]) limit_to_pinned_leads(pin, block, leads);
    sample_first_preferences(district, block);
    const Grid<float>& shares = get_batch(district, block).shares;
    for (std::size_t i = 0; i < kBlockSize; ++i) {
      if (kept_leads[i] > 0 || leads[i] <= kept_leads[i]) continue;
      kept_leads[i] = leads[i];
      for (std::size_t c = 0; c < kept.get_row_count(); ++c) kept[c][i] = shares[c][i];
    }
  }
  block.key = key;
  get_batch(district, block).shares = std::move(kept);
}

}  // namespace hustings
