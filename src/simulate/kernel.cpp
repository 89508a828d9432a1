#include "simulate/kernel.hpp"

#include <bit>

#include "base/error.hpp"
#include "base/sort_indices.hpp"
#include "simulate/lanes.hpp"
#include "simulate/minor_candidates.hpp"
#include "stats/distributions.hpp"
#include "stats/random.hpp"

namespace hustings {
namespace {

/// A PluralityRace omits a candidate with a lower probability, which is five wins in 50,000 and too few to
/// measure by counting. The forecast gives it the analytic probability.
constexpr double kMinSimulatedProbability = 1e-4;
/// Below this, a PluralityRace samples only the factors that exceed a candidate's residual, or the largest
/// one.
constexpr double kOutsiderProbability = 0.015;
constexpr std::size_t kMaxCandidates = 255;

void flush_pending_seats(Workspace& workspace) {
  const std::span<std::uint8_t> pending = workspace.pending_seats.get_cells();
  const std::span<std::int16_t> totals = workspace.draws.totals.get_cells();
  for (std::size_t i = 0; i < pending.size(); ++i)
    totals[i] = static_cast<std::int16_t>(totals[i] + pending[i]);
  std::ranges::fill(pending, 0);
  workspace.pending_seat_count = 0;
}

CandidateVector compute_analytic_win_probabilities(const ShareDistribution& distribution,
                                                   const RootMoments& moments) {
  constexpr double kMinProbability = 1e-12;
  constexpr double kTransferDeviation = 0.04;  // how far preferences may move a lead on first preferences
  const CandidateTable& table = distribution.candidates;
  double degrees_of_freedom = distribution.degrees_of_freedom;
  for (const InputGroup& group : distribution.factors.groups)
    degrees_of_freedom = std::min(degrees_of_freedom, group.degrees_of_freedom);
  const UnitVarianceT errors(degrees_of_freedom);
  const double base_variance =
      distribution.get_definition().system.has_transfers() ? square(kTransferDeviation) : 1e-12;
  CandidateVector probabilities(distribution.shares.size());
  for (std::size_t district = 0; district < table.get_district_count(); ++district) {
    const auto shares = table.slice_district(district, distribution.shares);
    const auto centres = table.slice_district(district, moments.centres);
    const Matrix& covariance = moments.covariances[district];
    const auto top = static_cast<std::size_t>(std::ranges::max_element(shares) - shares.begin());
    for (std::size_t c = 0; c < shares.size(); ++c) {
      if (shares[c] == 0) continue;
      const double lead_variance =
          std::max(0.0, covariance[c][c] + covariance[top][top] - 2 * covariance[c][top]) + base_variance;
      probabilities[table.offsets[district] + c] =
          c == top ? 1
                   : std::max(errors.compute_tail((centres[top] - centres[c]) / std::sqrt(lead_variance)),
                              kMinProbability);
    }
  }
  return probabilities;
}

/// The multiplier of the probabilities below which candidates are simplified. Conditioning on pins can divide
/// any probability by that of the pins.
double compute_shortcut_scale(const ShareDistribution& distribution, const CandidateVector& probabilities) {
  constexpr double kMinScale = 0.01;
  double scale = 1;
  for (const Pin& pin : distribution.pins) {
    double probability = 0;
    for (const std::size_t c : distribution.candidates.get_candidate_indices(pin.district)) {
      if (distribution.candidates.records[c].party == pin.party)
        probability = std::max(probability, probabilities[c]);
    }
    scale *= probability;
  }
  return std::max(scale, kMinScale);
}

constexpr std::size_t kByteVectorCount = kBlockSize / Bytes::size;

/// All bits in the lanes of vector number `vector` whose label is `label`.
Bytes match_labels(const std::uint8_t* labels, std::size_t vector, Bytes label) {
  return xsimd::bitwise_cast<std::uint8_t>(load_lanes(labels + vector * Bytes::size) == label);
}

void convert_indices_to_labels(std::span<const float> indices, std::span<std::uint8_t> labels) {
  const float* from = indices.data();
  std::uint8_t* to = labels.data();
  for (std::size_t i = 0; i < kBlockSize; i += Bytes::size) {
    // Adding 2^23 leaves a whole number in a float's low bits.
    const auto load_integers = [&](std::size_t v) {
      return get_float_bits(load_vector(from + i, v) + 0x1p23F);
    };
    pack_low_bytes(load_integers).store_unaligned(to + i);
  }
}

}  // namespace

Kernel::Kernel(const ShareDistribution& distribution, const RootMoments& moments, std::uint64_t seed,
               std::size_t threads)
    : distribution_(distribution),
      sampler_(distribution, moments, seed),
      analytic_win_probabilities_(compute_analytic_win_probabilities(distribution, moments)),
      districts_(distribution.candidates.get_district_count()) {
  for (const Pin& pin : distribution.pins) districts_[pin.district].fixed_winner = pin.party;
  fix_parent_winners();
  const double shortcut_scale = compute_shortcut_scale(distribution, analytic_win_probabilities_);
  for (std::size_t district = 0; district < districts_.size(); ++district) {
    if (const std::size_t count = distribution.candidates.get_candidate_indices(district).size();
        count > kMaxCandidates)
      throw_input_error(distribution.get_definition().districts[district].name, " has ", count,
                        " candidates; the limit is ", kMaxCandidates, ".");
  }
  std::vector<double> two_party_weights(districts_.size());
  parallel_for(districts_.size(), threads, [&](std::size_t district, std::size_t) {
    DistrictPlan& plan = districts_[district];
    plan_district(district, moments, shortcut_scale, plan);
    plan.seat_count = distribution.get_definition().districts[district].seat_count;
    plan.parties.reserve(plan.contenders.size());
    for (const std::uint32_t c : plan.contenders)
      plan.parties.push_back(plan.fixed_winner.value_or(distribution.candidates.records[c].party));
    if (plan.rules.leaders) two_party_weights[district] = distribution.candidates.expected_votes[district];
  });
  plan_minor_candidates(moments, seed, threads);
  district_order_ = sort_indices_by(districts_.size(), [&](std::size_t district) {
    const DistrictPlan& plan = districts_[district];
    return plan.method == Method::count ? static_cast<double>(plan.contenders.size()) : 0;
  });
  normalise_sum(two_party_weights);
  for (std::size_t district = 0; district < districts_.size(); ++district)
    districts_[district].two_party_weight = static_cast<float>(two_party_weights[district]);
}

void Kernel::plan_minor_candidates(const RootMoments& moments, std::uint64_t seed, std::size_t threads) {
  if (!std::holds_alternative<InstantRunoff>(distribution_.get_definition().system.district_rule)) return;
  std::vector<Workspace> workspaces;
  for (std::size_t worker = 0; worker < threads; ++worker) {
    workspaces.push_back({sampler_.make_block()});
    sampler_.begin_block(make_stream_key(seed, Stream::pilot, 0), workspaces.back());
  }
  parallel_for(districts_.size(), threads, [&](std::size_t district, std::size_t worker) {
    DistrictPlan& plan = districts_[district];
    if (plan.method != Method::count || plan.fixed_winner) return;
    Workspace& workspace = workspaces[worker];
    plan.rules.minor_transfers =
        choose_minor_transfers(distribution_, moments, district, plan.rules,
                               sampler_.sample_unnormalised_shares(district, workspace), workspace.counts);
  });
}

// A pin does not condition its district's own residuals, so the sum of the children's shares would not show
// this.
void Kernel::fix_parent_winners() {
  const ElectionDefinition& definition = distribution_.get_definition();
  if (definition.system.has_transfers()) return;
  for (const auto& [parent, children] : distribution_.candidates.children) {
    const auto get_winner = [&](DistrictIndex child) {
      return distribution_.declared[child] ? distribution_.declared[child] : districts_[child].fixed_winner;
    };
    const std::optional<PartyIndex> winner = get_winner(children.front());
    if (!winner ||
        std::ranges::any_of(children, [&](DistrictIndex child) { return get_winner(child) != winner; }))
      continue;
    if (districts_[parent].fixed_winner.value_or(*winner) != *winner)
      throw_input_error(definition.parties[*winner].name, " wins every part of ",
                        definition.districts[parent].name, ", so no other party can win it.");
    districts_[parent].fixed_winner = winner;
  }
}

void Kernel::plan_district(std::size_t district, const RootMoments& moments, double shortcut_scale,
                           DistrictPlan& plan) const {
  const CandidateTable& table = distribution_.candidates;
  const District& definition = distribution_.get_definition().districts[district];
  const auto candidates = table.get_candidate_indices(district);
  plan.rules = distribution_.make_count_rules(district);
  if (distribution_.declared[district]) plan.fixed_winner = distribution_.declared[district];
  const bool needs_two_party = distribution_.has_two_party() && plan.rules.leaders;
  if (plan.fixed_winner && (!needs_two_party || distribution_.has_exact_shares(district))) {
    plan.method = Method::constant;
    plan.contenders = {static_cast<std::uint32_t>(candidates.front())};
    if (needs_two_party)
      plan.constant_two_party = static_cast<float>(distribution_.count_expected_shares(district).two_party);
    return;
  }
  plan.contenders.reserve(candidates.size());
  for (const std::size_t c :
       sort_indices_descending(table.slice_district(district, analytic_win_probabilities_))) {
    if (analytic_win_probabilities_[candidates[c]] >= shortcut_scale * kMinSimulatedProbability)
      plan.contenders.push_back(static_cast<std::uint32_t>(candidates[c]));
  }
  const bool is_summed = definition.parent || table.children.contains(district);
  if (std::holds_alternative<Plurality>(plan.rules.rule) && !needs_two_party && !is_summed) {
    plan.method = plan.contenders.size() == 1 ? Method::constant : Method::race;
    plan.race.emplace(distribution_, moments, sampler_.get_plan(), plan.contenders,
                      analytic_win_probabilities_, shortcut_scale * kOutsiderProbability);
    return;
  }
  plan.contenders.clear();
  for (const std::size_t c : candidates) plan.contenders.push_back(static_cast<std::uint32_t>(c));
}

Workspace Kernel::make_workspace(bool with_winners) const {
  const std::size_t party_count = distribution_.candidates.get_party_count();
  return {sampler_.make_block(),
          {.winners = {with_winners ? districts_.size() : 0, kBlockSize},
           .totals = {party_count, kBlockSize},
           .two_party = {distribution_.has_two_party() ? districts_.size() + 1 : 0, kBlockSize}},
          {},
          {},
          {party_count, kBlockSize}};
}

void Kernel::record_two_party(std::size_t district, Workspace& workspace) const {
  const DistrictPlan& plan = districts_[district];
  const std::span<float> shares = workspace.draws.two_party[district];
  if (plan.method == Method::count && plan.rules.leaders) {
    std::ranges::copy(workspace.counts.two_party, shares.begin());
  } else {
    std::ranges::fill(shares, plan.constant_two_party);
  }
  float* nation = workspace.draws.two_party[districts_.size()].data();
  const Floats weight = plan.two_party_weight;
  for (std::size_t first = 0; first < kBlockSize; first += kChunkColumns) {
    float* sums = nation + first;
    const float* terms = &shares[first];
    fill_chunk(sums, [&](std::size_t v) { return load_vector(sums, v) + weight * load_vector(terms, v); });
  }
}

[[gnu::noinline]] void Kernel::accumulate_wins(std::size_t district, std::span<const std::uint8_t> labels,
                                               Workspace& workspace, std::span<std::uint32_t> wins) const {
  // A pass over the block for one label costs about as much as this many simulations taken singly.
  constexpr std::size_t kMaxSinglyCounted = 12;
  const DistrictPlan& plan = districts_[district];
  const int seat_count = plan.seat_count;
  const bool fits_byte = seat_count <= UINT8_MAX;
  if (fits_byte && workspace.pending_seat_count + seat_count > UINT8_MAX) flush_pending_seats(workspace);
  workspace.pending_seat_count += fits_byte ? seat_count : 0;
  const Bytes gain = static_cast<std::uint8_t>(seat_count);
  const std::size_t size = workspace.draws.size;
  std::size_t label = 0;
  std::size_t undecided_count = kBlockSize;
  for (; undecided_count > kMaxSinglyCounted && fits_byte && size == kBlockSize; ++label) {
    const Bytes label_lanes = static_cast<std::uint8_t>(label);
    std::uint8_t* pending = workspace.pending_seats[plan.parties[label]].data();
    Bytes win_counts = 0;
    for_each_index<kByteVectorCount>([&](std::size_t v) {
      const Bytes mask = match_labels(labels.data(), v, label_lanes);
      win_counts -= mask;
      (load_lanes(pending + v * Bytes::size) + (mask & gain)).store_unaligned(pending + v * Bytes::size);
    });
    const std::uint32_t win_count = sum_bytes(win_counts);
    undecided_count -= win_count;
    wins[plan.contenders[label]] += win_count;
  }
  const Bytes first_label = static_cast<std::uint8_t>(label);
  constexpr std::size_t kMaskSize = 64;
  for (std::size_t first = 0; undecided_count > 0; first += kMaskSize) {
    std::uint64_t lanes = 0;
    for_each_index<kMaskSize / Bytes::size>([&](std::size_t v) {
      lanes |= (load_lanes(&labels[first] + v * Bytes::size) >= first_label).mask() << (v * Bytes::size);
    });
    for (; lanes != 0; lanes &= lanes - 1, --undecided_count) {
      const std::size_t i = first + static_cast<std::size_t>(std::countr_zero(lanes));
      std::int16_t& total = workspace.draws.totals[plan.parties[labels[i]]][i];
      total = static_cast<std::int16_t>(total + seat_count);
      wins[plan.contenders[labels[i]]] += i < size ? 1 : 0;
    }
  }
}

void Kernel::record_winners(std::size_t district, std::span<const std::uint8_t> labels,
                            std::span<std::uint8_t> winners) const {
  std::uint8_t* parties = winners.data();
  for (std::size_t label = 0; label < districts_[district].contenders.size(); ++label) {
    const Bytes label_lanes = static_cast<std::uint8_t>(label);
    const Bytes party = static_cast<std::uint8_t>(districts_[district].parties[label]);
    for_each_index<kByteVectorCount>([&](std::size_t v) {
      const Bytes mask = match_labels(labels.data(), v, label_lanes);
      ((mask & party) | xsimd::bitwise_andnot(load_lanes(parties + v * Bytes::size), mask))
          .store_unaligned(parties + v * Bytes::size);
    });
  }
}

void Kernel::allocate_seats(std::size_t size, Workspace& workspace, std::span<std::uint32_t> wins) const {
  static constexpr std::array<std::uint8_t, kBlockSize> kFirstLabels{};
  SimulationBlock& draws = workspace.draws;
  draws.size = size;
  draws.votes = workspace.shared.votes;
  std::ranges::fill(draws.totals.get_cells(), 0);
  if (distribution_.has_two_party()) std::ranges::fill(draws.two_party[districts_.size()], 0.0F);
  std::array<std::uint8_t, kBlockSize> labels{};
  for (const std::size_t district : district_order_) {
    const DistrictPlan& plan = districts_[district];
    if (plan.method == Method::race) {
      plan.race->find_winners(sampler_.get_pools(), workspace, labels);
    } else if (plan.method == Method::count) {
      count_batch(plan.rules, sampler_.sample_unnormalised_shares(district, workspace), workspace.counts);
      convert_indices_to_labels(workspace.counts.winner, labels);
    }
    if (distribution_.has_two_party()) record_two_party(district, workspace);
    const std::span<const std::uint8_t> decided = plan.method == Method::constant ? kFirstLabels : labels;
    accumulate_wins(district, decided, workspace, wins);
    if (draws.winners.get_row_count() > 0) record_winners(district, decided, draws.winners[district]);
  }
  flush_pending_seats(workspace);
}

}  // namespace hustings
