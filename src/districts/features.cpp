#include "districts/features.hpp"

#include "districts/swing.hpp"

namespace hustings {
namespace {

// Widths of the smooth indicators, in vote share. They define the covariates and are not fitted.
constexpr double kCloseLead = 0.15;  ///< the lead at which a contest stops being close
constexpr double kViableGap = 0.2;   ///< the gap to the leader at which a candidate stops being viable
// These two apply where the largest party has kUsualLargestShare or more, and otherwise shrink with its
// share.
constexpr double kMajorShare = 0.3;  ///< the share that separates major from minor parties
constexpr double kRampWidth = 0.1;   ///< of the change from minor to major
constexpr double kUsualLargestShare = 0.42;

double clamp_to_unit(double value) { return std::clamp(value, 0.0, 1.0); }
double compute_closeness(double gap, double width) { return std::exp(-square(gap / width)); }

/// The churn to expect from the error in the national vote.
double compute_unforeseen_churn(const NationalVoteDistribution& national) {
  constexpr double kMeanAbsoluteError = 0.75;  // of a Student-t, in standard deviations
  double total = 0;
  for (std::size_t k = 0; k < national.mean.size(); ++k)
    total += kMeanAbsoluteError * national.compute_deviation(k) * compute_share_per_angle(national.mean[k]);
  return total / 2;
}

void set_party_swing_features(const FeatureInputs& inputs, const DistrictList& area,
                              std::span<CandidateFeatures> features) {
  constexpr double kMaxRelativeRise = 1.5;
  const CandidateTable& table = inputs.candidates;
  std::vector<WeightedMean> expected_shares(table.get_party_count());
  for (const DistrictIndex district : area) {
    for (const std::size_t c : table.get_candidate_indices(district)) {
      if (!table.records[c].has_personal_vote)
        expected_shares[table.records[c].party].add_value(inputs.shares[c], table.expected_votes[district]);
    }
  }
  const double largest_share = (std::ranges::max(table.aggregate_shares(area, inputs.shares)) +
                                std::ranges::max(table.aggregate_shares(area, inputs.baseline.standing))) /
                               2;
  // Positive for a share below that of a major party, in ramp widths.
  const auto compute_shortfall = [&](double share) {
    return (kMajorShare - share * std::max(1.0, kUsualLargestShare / largest_share)) / kRampWidth;
  };
  for (const DistrictIndex district : area) {
    for (const std::size_t c : table.get_candidate_indices(district)) {
      CandidateFeatures& own = features[c];
      if (!own.is_partisan) continue;
      const double previous = own.previous_party_share;
      const double expected = expected_shares[table.records[c].party].get_mean();
      own.party_share = expected;
      own.is_minor = clamp_to_unit(compute_shortfall(std::max(previous, expected)));
      if (own.has_personal_vote) continue;
      const double change = std::sqrt(expected) - std::sqrt(previous);
      own.fall = std::max(0.0, -change);
      own.relative_fall = own.fall / std::sqrt(previous);
      own.relative_rise = std::clamp(change / std::sqrt(previous), 0.0, kMaxRelativeRise);
      own.was_major = clamp_to_unit(0.5 - compute_shortfall(previous));
      own.becomes_minor = clamp_to_unit(compute_shortfall(expected) / 1.5);
    }
  }
}

/// The loadings of a transfer from the other opponents of a falling major party to its clearest challenger.
/// `previous` and `features` are one district's, and `holder` is the index of its last winner.
void set_protest_features(std::span<const double> previous, std::size_t holder,
                          std::span<CandidateFeatures> features) {
  const double fall = features[holder].fall * features[holder].was_major;
  if (fall == 0) return;
  std::vector<double> strengths;
  strengths.reserve(features.size());
  for (std::size_t c = 0; c < features.size(); ++c)
    strengths.push_back(c == holder ? -1 : (previous[c] + features[c].share) / 2);
  const auto order = sort_indices_descending(strengths);
  const double challenger_share = features[order[0]].share;
  const double clarity = clamp_to_unit((strengths[order[0]] - strengths[order[1]]) / (kCloseLead / 2));
  const double remainder = std::max(1 - features[holder].share - challenger_share, kMinShare);
  const double transfer = fall * clarity * std::sqrt(remainder) *
                          compute_closeness(features[holder].share - challenger_share, 1.5 * kCloseLead);
  for (std::size_t c = 0; c < features.size(); ++c) {
    if (c == holder || !features[c].is_partisan) continue;
    features[c].protest =
        c == order[0] ? transfer : -transfer * std::sqrt(features[c].share * challenger_share) / remainder;
  }
}

/// `features` is the district's slice.
void set_role_features(const FeatureInputs& inputs, DistrictIndex district,
                       std::span<CandidateFeatures> features) {
  const CandidateTable& table = inputs.candidates;
  const ElectionDefinition& definition = *table.definition;
  const auto shares = table.slice_district(district, inputs.shares);
  const auto previous = table.slice_district(district, inputs.baseline.standing);
  if (shares.size() < 2) return;
  const auto order = sort_indices_descending(shares);
  const double first = shares[order[0]];
  const double second = shares[order[1]];
  for (std::size_t c = 0; c < shares.size(); ++c)
    features[c].deficit = first - (c == order[0] ? second : shares[c]);
  if (features[0].is_multi_member || !definition.system.has_tactical_voting() || shares.size() < 3) return;
  for (std::size_t c = 0; c < shares.size(); ++c) {
    if (!features[c].is_partisan) continue;
    features[c].viability = compute_closeness(first - shares[c], kViableGap);
    features[c].squeeze = compute_closeness(first - second, kCloseLead) *
                          clamp_to_unit((second - shares[c]) / (kCloseLead / 2)) * std::sqrt(shares[c]);
  }
  const auto holder = std::ranges::find_if(features, &CandidateFeatures::is_holder);
  if (holder != features.end())
    set_protest_features(previous, static_cast<std::size_t>(holder - features.begin()), features);
}

void set_churn(const FeatureInputs& inputs, std::span<const DistrictList> partition,
               double CandidateFeatures::* member, std::span<CandidateFeatures> features) {
  for (const DistrictList& districts : partition) {
    const double churn = compute_expected_churn(inputs, districts);
    for (const DistrictIndex district : districts) {
      for (const std::size_t c : inputs.candidates.get_candidate_indices(district))
        features[c].*member = churn;
    }
  }
}

}  // namespace

double compute_expected_churn(const FeatureInputs& inputs, const DistrictList& districts) {
  const CandidateTable& table = inputs.candidates;
  return std::hypot(compute_churn(table.aggregate_shares(districts, inputs.baseline.standing),
                                  table.aggregate_shares(districts, inputs.shares)),
                    compute_unforeseen_churn(inputs.vote.national));
}

std::vector<CandidateFeatures> compute_features(const FeatureInputs& inputs) {
  const CandidateTable& table = inputs.candidates;
  std::vector<CandidateFeatures> features(inputs.fixed_features.begin(), inputs.fixed_features.end());
  for (std::size_t c = 0; c < features.size(); ++c) features[c].share = inputs.shares[c];
  for (const DistrictList& area : table.areas) set_party_swing_features(inputs, area, features);
  set_churn(inputs, table.regions, &CandidateFeatures::churn, features);
  set_churn(inputs, table.areas, &CandidateFeatures::area_churn, features);
  for (DistrictIndex district; district < table.get_district_count(); ++district) {
    set_role_features(
        inputs, district,
        std::span(features).subspan(table.offsets[district], table.get_candidate_indices(district).size()));
  }
  return features;
}

}  // namespace hustings
