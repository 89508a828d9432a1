#include "districts/factor_design.hpp"

namespace hustings {
namespace {

// Usual sizes of the covariates, which have a loading of 1.
constexpr double kUnitLean = 0.1;
constexpr double kUnitPreviousChange = 0.05;
constexpr double kUnitProtest = 0.05;

using CandidateIndices = std::span<const std::size_t>;

/// Appends the designs of one area after another.
class FactorDesigner {
 public:
  FactorDesigner(const CandidateTable& table, const Matrix& similarity,
                 std::span<const CandidateFeatures> features)
      : table_(table), similarity_(similarity), features_(features) {}

  void add_area_factors(const DistrictList& area) {
    const std::size_t first_index = designs_.size();
    std::vector<std::size_t> contenders;
    for (const auto& candidates : list_party_candidates(table_, area)) {
      add_region_factors(candidates);
      if (!is_contending_party(candidates)) continue;
      add_pattern_factors(candidates);
      contenders.append_range(candidates);
    }
    add_polarisation_factor(first_index);
    add_factor(ErrorKind::realignment, contenders, [&](std::size_t c) {
      return std::clamp(features_[c].previous_change.value_or(0), -kMaxPreviousChange, kMaxPreviousChange) /
             kUnitPreviousChange;
    });
    add_factor(ErrorKind::protest, contenders,
               [&](std::size_t c) { return features_[c].protest / kUnitProtest; });
  }

  std::vector<FactorDesign> take_designs() { return std::move(designs_); }

 private:
  /// Adds a factor on which each of `candidates` loads by `compute_weight(candidate)`, unless none does.
  void add_factor(ErrorKind kind, CandidateIndices candidates, const auto& compute_weight) {
    constexpr double kMinWeight = 0.1;  // a smaller loading adds under 1% of a unit loading's variance
    FactorDesign design{.kind = kind};
    for (const std::size_t c : candidates) {
      if (const double weight = compute_weight(c); std::abs(weight) > kMinWeight)
        design.loadings.push_back({c, weight});
    }
    append_design(std::move(design));
  }

  void append_design(FactorDesign design) {
    if (design.loadings.empty()) return;
    design.values = compute_error_values(design.kind, features_[design.loadings.front().candidate]);
    designs_.push_back(std::move(design));
  }

  /// The same, less the mean weight, so that the factor leaves the party's total in single-member districts
  /// alone. Its size is fitted given that total, whose error the national and regional factors carry.
  void add_centred_factor(ErrorKind kind, CandidateIndices candidates, const auto& compute_weight) {
    WeightedMean mean;
    for (const std::size_t c : candidates) {
      const double share = features_[c].share;
      // The derivative of the party's total by the candidate's root is proportional to this.
      const double slope = table_.expected_votes[table_.records[c].district] * std::sqrt(share) * (1 - share);
      if (!features_[c].is_multi_member) mean.add_value(compute_weight(c), slope);
    }
    add_factor(kind, candidates, [&](std::size_t c) {
      return features_[c].is_multi_member ? 0 : compute_weight(c) - mean.get_mean();
    });
  }

  [[nodiscard]] bool is_contending_party(CandidateIndices candidates) const {
    constexpr double kMinMeanShare = 0.04;
    constexpr double kMinPeakShare = 0.2;
    return std::ranges::any_of(candidates, [&](std::size_t c) {
      const CandidateFeatures& own = features_[c];
      return !own.has_personal_vote && (own.party_share >= kMinMeanShare || own.share >= kMinPeakShare);
    });
  }

  void add_region_factors(CandidateIndices candidates) {
    if (table_.regions.size() < 2) return;
    std::vector<std::vector<std::size_t>> by_region(table_.regions.size());
    for (const std::size_t c : candidates) by_region[table_.get_region(c)].push_back(c);
    for (const auto& region : by_region)
      add_factor(ErrorKind::region, region, [](std::size_t) { return 1.0; });
  }

  void add_pattern_factors(CandidateIndices candidates) {
    for (std::size_t k = 0; k < kSimilarityFactorCount; ++k)
      add_factor(ErrorKind::similarity, candidates,
                 [&](std::size_t c) { return similarity_[table_.records[c].district][k]; });
    add_factor(ErrorKind::shape, candidates,
               [&](std::size_t c) { return std::clamp(features_[c].lean, -kMaxLean, kMaxLean) / kUnitLean; });
    add_centred_factor(ErrorKind::contender, candidates,
                       [&](std::size_t c) { return features_[c].viability; });
    add_centred_factor(ErrorKind::holder, candidates, [&](std::size_t c) {
      const CandidateFeatures& own = features_[c];
      return own.is_holder ? std::max(own.is_minor, own.becomes_minor) : 0;
    });
  }

  /// Adds the sum of the shape factors from `first_index` on.
  void add_polarisation_factor(std::size_t first_index) {
    FactorDesign design{.kind = ErrorKind::polarisation};
    for (std::size_t index = first_index; index < designs_.size(); ++index) {
      if (designs_[index].kind != ErrorKind::shape) continue;
      design.parts.push_back(index);
      design.loadings.append_range(designs_[index].loadings);
    }
    append_design(std::move(design));
  }

  const CandidateTable& table_;
  const Matrix& similarity_;
  std::span<const CandidateFeatures> features_;
  std::vector<FactorDesign> designs_;
};

/// Keeps the factors that move the most votes, up to the number that simulates quickly.
void mark_negligible_factors(std::span<const CandidateFeatures> features,
                             std::vector<FactorDesign>& factors) {
  constexpr std::size_t kMaxFactorCount = 220;
  std::vector<double> importance;
  for (const FactorDesign& factor : factors) {
    double& total = importance.emplace_back();
    for (const auto& [c, weight] : factor.loadings) total += square(weight * features[c].share);
  }
  const auto order = sort_indices_descending(importance);
  for (std::size_t rank = kMaxFactorCount; rank < order.size(); ++rank)
    factors[order[rank]].is_negligible = true;
}

}  // namespace

std::vector<FactorDesign> design_factors(const CandidateTable& table, const Matrix& similarity,
                                         std::span<const CandidateFeatures> features) {
  FactorDesigner designer(table, similarity, features);
  for (const DistrictList& area : table.areas) designer.add_area_factors(area);
  std::vector<FactorDesign> factors = designer.take_designs();
  mark_negligible_factors(features, factors);
  return factors;
}

}  // namespace hustings
