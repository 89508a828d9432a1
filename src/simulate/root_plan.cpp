#include "simulate/root_plan.hpp"

#include "simulate/pools.hpp"
#include "stats/random.hpp"

namespace hustings {
namespace {

constexpr double kMaxTermSteps = 32000;

/// The rows that hold one factor.
struct FactorRowIndices {
  std::optional<std::uint32_t> unit_row;  ///< for loadings of exactly 1
  std::optional<std::uint32_t> scaled_row;
  double largest_loading = 0;  ///< among the others
  bool has_unit_loading = false;
};

std::vector<FactorRowIndices> add_factor_rows(const ShareDistribution& distribution, const Matrix& covariance,
                                              RootPlan& plan) {
  const SharedFactors& factors = distribution.factors;
  std::vector<FactorRowIndices> indices(factors.get_factor_count());
  for (std::size_t c = 0; c < distribution.shares.size(); ++c) {
    for (const SparseEntry& loading : factors.get_loadings(c)) {
      FactorRowIndices& rows = indices[loading.index];
      if (is_unit_loading(loading)) {
        rows.has_unit_loading = true;
      } else {
        rows.largest_loading = std::max(rows.largest_loading, std::abs(loading.weight));
      }
    }
  }
  for (std::size_t k = 0; k < indices.size(); ++k) {
    const auto add_row = [&](double steps, double limit) {
      plan.factor_rows.push_back(
          {InputCombination(factors.mixing[k]), static_cast<float>(steps), static_cast<float>(limit)});
      return static_cast<std::uint32_t>(plan.factor_rows.size() - 1);
    };
    FactorRowIndices& rows = indices[k];
    if (!(covariance[k][k] > 0)) continue;
    if (rows.has_unit_loading) rows.unit_row = add_row(kRootSteps, kMaxTermSteps);
    if (rows.largest_loading == 0) continue;
    // The product's precision is divided between the loadings and the factor's values.
    const double product_steps = kRootSteps * rows.largest_loading;
    const double loading_steps = std::ceil(std::sqrt(3 * product_steps * std::sqrt(covariance[k][k])));
    rows.scaled_row = add_row(product_steps / loading_steps, std::floor(kMaxTermSteps / loading_steps));
  }
  return indices;
}

}  // namespace

std::uint16_t quantise_deviation(double deviation) {
  return static_cast<std::uint16_t>(
      std::rint(256 * std::min(deviation * kRootSteps / DrawPools::kResidualSteps, 255.0)));
}

RootPlan make_root_plan(const ShareDistribution& distribution, const RootMoments& moments,
                        std::uint64_t seed) {
  const CandidateTable& table = distribution.candidates;
  RootPlan plan;
  const std::vector<FactorRowIndices> indices =
      add_factor_rows(distribution, moments.factor_covariance, plan);
  std::map<std::vector<std::uint32_t>, std::size_t> base_indices;
  std::vector<std::uint32_t> unit_rows;
  plan.candidates.reserve(table.records.size());
  std::size_t loading_count = 0;
  for (std::size_t c = 0; c < table.records.size(); ++c)
    loading_count += distribution.factors.get_loadings(c).size();
  plan.terms.reserve(loading_count);
  for (std::size_t c = 0; c < table.records.size(); ++c) {
    const std::size_t first_term = plan.terms.size();
    unit_rows.clear();
    for (const SparseEntry& loading : distribution.factors.get_loadings(c)) {
      const auto [factor, weight] = loading;
      const auto row = is_unit_loading(loading) ? indices[factor].unit_row : indices[factor].scaled_row;
      if (!row) continue;
      const auto weight_steps =
          static_cast<std::int16_t>(std::rint(weight * kRootSteps / plan.factor_rows[*row].steps));
      if (is_unit_loading(loading)) {
        unit_rows.push_back(*row);
      } else if (weight_steps != 0) {
        plan.terms.push_back(
            {static_cast<std::uint32_t>(*row * kHalfBlockSize), weight_steps, factor,
             static_cast<float>(weight),
             static_cast<float>(square(weight) * moments.factor_covariance[factor][factor])});
      }
    }
    std::ranges::sort(std::span(plan.terms).subspan(first_term), std::greater(),
                      [](const RootTerm& term) { return std::pair(term.variance, term.row_offset); });
    const auto [base, is_new] =
        base_indices.try_emplace(unit_rows, plan.factor_rows.size() + plan.base_rows.size());
    if (is_new) plan.base_rows.push_back(unit_rows);
    const DistrictIndex district = table.records[c].district;
    plan.candidates.push_back(
        {.key = make_stream_key(seed, Stream::residual, district, c - table.offsets[district]),
         .base_offset = static_cast<std::uint32_t>(base->second * kHalfBlockSize),
         .first_term = static_cast<std::uint32_t>(first_term),
         .term_count = static_cast<std::uint32_t>(plan.terms.size() - first_term),
         .centre =
             static_cast<std::int16_t>(std::rint(kRootSteps * std::clamp(moments.centres[c], -1.0, 1.5))),
         .deviation = quantise_deviation(distribution.deviations[c])});
  }
  return plan;
}

}  // namespace hustings
