#include "scenario/contest_factors.hpp"

#include "scenario/count_progress.hpp"

namespace hustings {
namespace {

/// The fraction of a residual's variance that goes to each kind of factor. It is only a prior: its tails are
/// heavy, so that a kind costs little precision until the results show its pattern.
constexpr double kContestVarianceFraction = 0.07;
constexpr double kContestDegreesOfFreedom = 3;
constexpr double kMinContestShare = 0.08;
constexpr std::size_t kMinGroupSize = 6;
constexpr std::size_t kMaxContestFactorCount = 96;

enum class ContestKind { rival, share, lead, stage, minor };

/// Over a kind's factors, a candidate's squared weights add up to 1, or for stages do so on average.
struct ContestFactor {
  ContestKind kind;
  SparseVector weights;  ///< by candidate
};

struct Contender {
  std::uint32_t candidate = 0;
  std::size_t rival = 0;  ///< the strongest candidate of another party
};

/// By party.
std::vector<std::vector<Contender>> list_contenders(const DistrictModel& model) {
  const CandidateTable& table = model.candidates;
  std::vector<std::vector<Contender>> contenders(table.get_party_count());
  for (std::uint32_t candidate = 0; candidate < table.records.size(); ++candidate) {
    if (model.shares[candidate] < kMinContestShare) continue;
    const CandidateRecord& record = table.records[candidate];
    std::optional<std::size_t> rival;
    for (const std::size_t c : table.get_candidate_indices(record.district)) {
      if (table.records[c].party != record.party && model.shares[c] > (rival ? model.shares[*rival] : 0))
        rival = c;
    }
    if (rival) contenders[record.party].push_back({candidate, *rival});
  }
  return contenders;
}

/// One party's factors for each rival party, and for the knots of linear splines in its root and its lead.
void add_contest_group_factors(const DistrictModel& model, std::span<const Contender> contenders,
                               std::vector<ContestFactor>& factors) {
  constexpr double kRootKnotSpacing = 0.1;
  constexpr double kLeadKnotSpacing = 0.15;  // in roots
  constexpr double kOutermostLeadKnot = 2;
  std::map<std::pair<ContestKind, int>, SparseVector> groups;
  const auto add_to_knots = [&](ContestKind kind, std::uint32_t candidate, double position) {
    const double knot = std::floor(position);
    const double fraction = position - knot;
    const double norm = std::hypot(fraction, 1 - fraction);
    groups[{kind, static_cast<int>(knot)}].push_back({candidate, (1 - fraction) / norm});
    if (fraction > 0) groups[{kind, static_cast<int>(knot) + 1}].push_back({candidate, fraction / norm});
  };
  for (const auto& [candidate, rival] : contenders) {
    const double root = std::sqrt(model.shares[candidate]);
    const double lead = root - std::sqrt(model.shares[rival]);
    groups[{ContestKind::rival, static_cast<int>(model.candidates.records[rival].party.value)}].push_back(
        {candidate, 1});
    add_to_knots(ContestKind::share, candidate, root / kRootKnotSpacing);
    add_to_knots(ContestKind::lead, candidate,
                 std::clamp(lead / kLeadKnotSpacing, -kOutermostLeadKnot, kOutermostLeadKnot));
  }
  for (auto& [key, weights] : groups) {
    if (weights.size() >= kMinGroupSize) factors.push_back({key.first, std::move(weights)});
  }
}

/// One party's factor for each stage after the candidacies: the change in its roots, less the mean change.
void add_stage_factors(const DistrictModel& model, std::span<const Contender> contenders,
                       std::vector<ContestFactor>& factors) {
  constexpr std::size_t kMinContenderCount = 20;
  constexpr double kMinVarianceFraction = 0.03;
  constexpr double kMinVariance = 1e-10;
  constexpr double kMaxStandardChange = 3;
  if (contenders.size() < kMinContenderCount) return;
  Matrix changes(model.stages.size(), contenders.size());
  std::vector<double> variances(model.stages.size());
  for (std::size_t s = 1; s < model.stages.size(); ++s) {
    if (model.stages[s].stage == Stage::candidacies) continue;
    for (std::size_t i = 0; i < contenders.size(); ++i) {
      const std::size_t c = contenders[i].candidate;
      changes[s][i] = std::sqrt(model.stages[s].shares[c]) - std::sqrt(model.stages[s - 1].shares[c]);
    }
    const double mean = compute_mean(changes[s]);
    for (double& change : changes[s]) change -= mean;
    variances[s] = compute_dot_product(changes[s], changes[s]) / static_cast<double>(contenders.size());
  }
  const double total_variance = compute_sum(variances);
  for (std::size_t s = 0; s < variances.size(); ++s) {
    if (variances[s] <= std::max(kMinVarianceFraction * total_variance, kMinVariance)) continue;
    const double limit = kMaxStandardChange * std::sqrt(variances[s]);
    SparseVector weights;
    for (std::size_t i = 0; i < contenders.size(); ++i)
      weights.push_back(
          {contenders[i].candidate, std::clamp(changes[s][i], -limit, limit) / std::sqrt(total_variance)});
    factors.push_back({ContestKind::stage, std::move(weights)});
  }
}

/// For each party, a factor for its candidates who are not contenders. Without it, an error that they all
/// share could be explained only by moving every other party.
std::vector<ContestFactor> list_minor_factors(const DistrictModel& model) {
  const CandidateTable& table = model.candidates;
  std::vector<ContestFactor> factors(table.get_party_count(), {ContestKind::minor});
  for (std::uint32_t c = 0; c < table.records.size(); ++c) {
    const CandidateRecord& record = table.records[c];
    if (model.shares[c] > 0 && model.shares[c] < kMinContestShare &&
        !has_list_votes(*table.definition, record.district))
      factors[record.party].weights.push_back({c, 1});
  }
  std::erase_if(factors, [](const ContestFactor& factor) { return factor.weights.size() < kMinGroupSize; });
  return factors;
}

}  // namespace

void add_contest_factors(DistrictModel& model) {
  std::vector<ContestFactor> designs;
  for (const std::vector<Contender>& contenders : list_contenders(model)) {
    add_contest_group_factors(model, contenders, designs);
    add_stage_factors(model, contenders, designs);
  }
  std::vector<double> importance;
  for (const ContestFactor& design : designs) {
    double& total = importance.emplace_back();
    for (const auto& [c, weight] : design.weights) total += square(weight * model.shares[c]);
  }
  std::vector<std::size_t> order = sort_indices_descending(importance);
  order.resize(std::min(order.size(), kMaxContestFactorCount));
  for (ContestFactor& factor : list_minor_factors(model)) {
    order.push_back(designs.size());
    designs.push_back(std::move(factor));
  }

  SharedFactors& factors = model.factors;
  // Each count starts at 1, for a partial count's shared error.
  std::vector<std::uint32_t> added_counts(model.shares.size(), 1);
  for (const std::size_t index : order) {
    for (const SparseEntry& entry : designs[index].weights) ++added_counts[entry.index];
  }
  factors.loadings.reserve_items(added_counts);
  std::map<ContestKind, std::size_t> groups;
  CandidateVector retained(model.shares.size(), 1);
  for (const std::size_t index : order) {
    const auto& [kind, weights] = designs[index];
    if (!groups.contains(kind)) groups[kind] = factors.add_input_group(kContestDegreesOfFreedom);
    const std::size_t factor = factors.add_factor(std::sqrt(kContestVarianceFraction), groups[kind]);
    for (const auto& [c, weight] : weights) {
      factors.add_loading(c, factor, weight * model.deviations[c]);
      retained[c] -= kContestVarianceFraction * square(weight);
    }
  }
  // A candidate's squared weights add up to at most 3 + kMaxStandardChange^2, so `retained` stays positive.
  for (std::size_t c = 0; c < retained.size(); ++c) model.deviations[c] *= std::sqrt(retained[c]);
}

}  // namespace hustings
