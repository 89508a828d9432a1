#include "districts/affinities.hpp"

namespace hustings {
namespace {

/// Two vectors of shares by party, for one place or time and the next. A share of zero is absent.
struct SharePair {
  Shares before;
  Shares after;
};

/// Multiplies each affinity by the square root of its estimate from `samples`. A pair's negative covariance
/// is proportional to the product of its shares if votes move without regard to party, so the estimate is the
/// ratio of the two, shrunk towards 1.
void apply_covariance_evidence(std::span<const SharePair> samples, Matrix& affinities) {
  constexpr double kPriorSampleCount = 15;
  constexpr double kMinRatio = 0.1;
  constexpr double kMaxRatio = 8;
  const std::size_t party_count = affinities.get_row_count();
  const auto is_present = [](const SharePair& sample, std::size_t party) {
    return sample.before[party] > 0 && sample.after[party] > 0;
  };
  std::vector<WeightedMean> mean_changes(party_count);
  for (const SharePair& sample : samples) {
    for (std::size_t party = 0; party < party_count; ++party) {
      if (is_present(sample, party))
        mean_changes[party].add_value(sample.after[party] - sample.before[party]);
    }
  }
  Matrix traded(party_count, party_count);
  Matrix products(party_count, party_count);
  Matrix counts(party_count, party_count);
  for (const SharePair& sample : samples) {
    const auto get_excess = [&](std::size_t party) {
      return sample.after[party] - sample.before[party] - mean_changes[party].get_mean();
    };
    for (std::size_t i = 0; i < party_count; ++i) {
      for (std::size_t j = 0; j < party_count && is_present(sample, i); ++j) {
        if (i == j || !is_present(sample, j)) continue;
        traded[i][j] -= get_excess(i) * get_excess(j);
        products[i][j] += sample.after[i] * sample.after[j];
        counts[i][j] += 1;
      }
    }
  }
  const double usual_ratio = compute_sum(traded.get_cells()) / compute_sum(products.get_cells());
  if (!(usual_ratio > 0)) return;
  for (std::size_t i = 0; i < party_count; ++i) {
    for (std::size_t j = 0; j < party_count; ++j) {
      if (counts[i][j] == 0) continue;
      const double ratio = std::clamp(traded[i][j] / products[i][j] / usual_ratio, kMinRatio, kMaxRatio);
      affinities[i][j] *= std::sqrt(std::lerp(1.0, ratio, counts[i][j] / (counts[i][j] + kPriorSampleCount)));
    }
  }
}

std::vector<SharePair> collect_district_changes(const CandidateTable& table) {
  const std::vector<ElectionResult>& results = table.definition->earlier_results;
  std::vector<SharePair> samples;
  if (results.size() < 2) return samples;
  for (const DistrictIndex district : table.areas[0]) {
    samples.push_back({results[1].districts[district].compute_party_shares(table.get_party_count()),
                       results[0].districts[district].compute_party_shares(table.get_party_count())});
  }
  return samples;
}

std::vector<SharePair> collect_poll_changes(std::size_t party_count, const VoteDistribution& vote) {
  constexpr int kStepDays = 30;
  std::vector<SharePair> samples;
  if (vote.trend.days.empty()) return samples;
  const auto get_party_shares = [&](Date day) {
    const Shares polled = vote.trend.get_shares_at(day);
    Shares shares(party_count);
    for (std::size_t k = 0; k < polled.size(); ++k) shares[vote.series.parties[k].party] = polled[k];
    return shares;
  };
  for (Date day = vote.trend.days.back(); day - kStepDays >= vote.trend.days.front(); day = day - kStepDays)
    samples.push_back({get_party_shares(day - kStepDays), get_party_shares(day)});
  return samples;
}

}  // namespace

Matrix estimate_affinities(const CandidateTable& table, const VoteDistribution& vote) {
  Matrix affinities(table.get_party_count(), table.get_party_count(), 1);
  apply_covariance_evidence(collect_district_changes(table), affinities);
  apply_covariance_evidence(collect_poll_changes(table.get_party_count(), vote), affinities);
  return affinities;
}

}  // namespace hustings
