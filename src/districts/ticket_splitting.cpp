#include "districts/ticket_splitting.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "districts/build_state.hpp"
#include "districts/swing.hpp"
#include "stats/regression.hpp"

namespace hustings {
namespace {

/// Of one country's slope about DistrictParameters::split_slope, which alone applies with one earlier result.
constexpr double kPriorSplitSlopeDeviation = 0.25;
/// Of the change in a party's root that the slope leaves unexplained: 2 points at a share of 25%.
constexpr double kPriorSplitDeviation = 0.02;
constexpr double kPriorSplitPartyCount = 5;

constexpr double kSplitDegreesOfFreedom = 6;
/// A smaller share mostly reflects where the party stood.
constexpr double kMinSplitShare = 0.01;
/// The weight of each earlier result in a usual vote, relative to the next one's.
constexpr double kSplitHistoryDecay = 0.5;

/// By group: the square roots of its shares of each ballot.
struct BallotRoots {
  Shares district;
  Shares list;

  [[nodiscard]] bool has_both_ballots(std::size_t group) const {
    return square(std::min(district[group], list[group])) >= kMinSplitShare;
  }
};

/// An area that swings separately.
struct SplitArea {
  DistrictList districts;
  DistrictList list_ballots;
  std::vector<BallotRoots> history;  ///< the latest first
};

struct SplitRegression {
  double slope = 1;
  double slope_deviation = kPriorSplitSlopeDeviation;
  double residual_deviation = kPriorSplitDeviation;
};

Shares compute_share_roots(Shares shares) {
  for (double& share : shares) share = std::sqrt(share);
  return shares;
}

/// By group, over those of `districts` that have votes in both `result` and `paired`.
Shares compute_result_roots(const CandidateTable& table, const DistrictList& districts,
                            const ElectionResult& result, const ElectionResult& paired) {
  Shares shares(table.get_party_count());
  for (const DistrictIndex district : districts) {
    if (paired.districts[district].votes.empty()) continue;
    const Shares local = result.districts[district].compute_party_shares(shares.size());
    for (PartyIndex party; party < shares.size(); ++party)
      shares[table.definition->get_polling_group(party)] += table.expected_votes[district] * local[party];
  }
  if (compute_sum(shares) > 0) normalise_sum(shares);
  return compute_share_roots(std::move(shares));
}

/// An older result may lack some districts, so it is measured by its difference from the last result.
Shares compute_comparable_roots(const CandidateTable& table, const DistrictList& districts,
                                const ElectionResult& result) {
  const ElectionResult& last = table.definition->earlier_results.front();
  const Shares whole = compute_result_roots(table, districts, last, last);
  const Shares part = compute_result_roots(table, districts, last, result);
  Shares roots = compute_result_roots(table, districts, result, last);
  for (std::size_t group = 0; group < roots.size(); ++group) {
    if (roots[group] > 0) roots[group] = std::max(0.0, roots[group] + whole[group] - part[group]);
  }
  return roots;
}

std::vector<SplitArea> list_split_areas(const CandidateTable& table) {
  std::vector<SplitArea> areas;
  for (const DistrictList& districts : table.areas) {
    SplitArea area;
    for (const DistrictIndex district : districts)
      (is_list_ballot(table.definition->districts[district]) ? area.list_ballots : area.districts)
          .push_back(district);
    if (area.districts.empty() || area.list_ballots.empty()) continue;
    for (const ElectionResult& result : table.definition->earlier_results)
      area.history.push_back({compute_comparable_roots(table, area.districts, result),
                              compute_comparable_roots(table, area.list_ballots, result)});
    areas.push_back(std::move(area));
  }
  return areas;
}

bool is_split_party(const ElectionDefinition& definition, std::size_t group) {
  return definition.parties[group].kind == PartyKind::party;
}

/// One party's change in root on each ballot between two results.
struct BallotChange {
  double list = 0;
  double district = 0;
  double weight = 1;
};

void append_ballot_changes(const ElectionDefinition& definition, const BallotRoots& earlier,
                           const BallotRoots& later, double weight, std::vector<BallotChange>& changes) {
  for (std::size_t group = 0; group < definition.parties.size(); ++group) {
    if (is_split_party(definition, group) && later.has_both_ballots(group) && earlier.has_both_ballots(group))
      changes.push_back(
          {later.list[group] - earlier.list[group], later.district[group] - earlier.district[group], weight});
  }
}

/// The changes between the earlier results, weighted by their area's share of the votes.
std::vector<BallotChange> list_earlier_changes(const CandidateTable& table,
                                               const std::vector<SplitArea>& areas) {
  double total_votes = 0;
  for (const SplitArea& area : areas) total_votes += table.sum_votes(area.districts);
  std::vector<BallotChange> changes;
  for (const SplitArea& area : areas) {
    for (std::size_t index = 1; index < area.history.size(); ++index)
      append_ballot_changes(*table.definition, area.history[index], area.history[index - 1],
                            table.sum_votes(area.districts) / total_votes, changes);
  }
  return changes;
}

/// Over the whole country.
BallotRoots compute_national_roots(const ElectionDefinition& definition, const ElectionResult& result) {
  BallotRoots totals{Shares(definition.parties.size()), Shares(definition.parties.size())};
  const auto add_votes = [&](std::span<const CandidateVotes> entries, Shares& votes) {
    for (const CandidateVotes& entry : entries)
      votes[definition.get_polling_group(entry.party)] += entry.votes;
  };
  for (const DistrictResult& district : result.districts) add_votes(district.votes, totals.district);
  for (const auto& entries : result.list_votes) add_votes(entries, totals.list);
  normalise_sum(totals.district);
  normalise_sum(totals.list);
  return {compute_share_roots(totals.district), compute_share_roots(totals.list)};
}

/// Regresses each party's change on the district ballot on its change on the list ballot.
SplitRegression fit_split_regression(std::span<const BallotChange> changes, double prior_slope) {
  Regression regression(1);
  regression.set_prior(0, prior_slope, kPriorSplitSlopeDeviation);
  for (const BallotChange& change : changes)
    regression.add_observation({&change.list, 1}, change.district,
                               change.weight / square(kPriorSplitDeviation));
  const double slope = regression.compute_coefficients()[0];
  WeightedMean variance;
  for (const BallotChange& change : changes)
    variance.add_value(square(change.district - slope * change.list), change.weight);
  return {slope, std::sqrt(regression.compute_covariance()[0][0]),
          std::sqrt(variance.get_shrunk_mean(square(kPriorSplitDeviation), kPriorSplitPartyCount))};
}

/// The last result's root of `group` on `ballot`, less its usual root there.
double compute_last_excess(const SplitArea& area, std::size_t group, Shares BallotRoots::* ballot) {
  WeightedMean excess;
  double weight = 1;
  for (const BallotRoots& past : area.history) {
    if (!past.has_both_ballots(group)) break;
    excess.add_value((area.history.front().*ballot)[group] - (past.*ballot)[group], weight);
    weight *= kSplitHistoryDecay;
  }
  return excess.get_mean(0);
}

/// By group: its candidates in `districts` whose vote follows their party's.
std::vector<std::vector<std::size_t>> list_group_candidates(const CandidateTable& table,
                                                            const DistrictList& districts) {
  std::vector<std::vector<std::size_t>> candidates(table.get_party_count());
  for (const DistrictIndex district : districts) {
    for (const std::size_t candidate : table.get_candidate_indices(district)) {
      const CandidateRecord& record = table.records[candidate];
      if (table.is_partisan(candidate) && !record.has_personal_vote)
        candidates[record.group].push_back(candidate);
    }
  }
  return candidates;
}

void apply_area_splitting(const SplitArea& area, const SplitRegression& regression, std::size_t input_group,
                          ModelBuildState& state) {
  DistrictModel& model = state.model;
  const CandidateTable& table = model.candidates;
  const CandidateVector& baseline = state.fixed->baseline.standing;
  const Shares district_before = compute_share_roots(table.aggregate_shares(area.districts, baseline));
  const Shares list_before = compute_share_roots(table.aggregate_shares(area.list_ballots, baseline));
  const Shares list_after = compute_share_roots(table.aggregate_shares(area.list_ballots, model.shares));
  const auto candidates = list_group_candidates(table, area.districts);
  Shares target = table.aggregate_shares(area.districts, model.shares);
  for (std::size_t group = 0; group < target.size(); ++group) {
    if (!is_split_party(*table.definition, group) || target[group] < kMinSplitShare) continue;
    const double list_change =
        list_after[group] - list_before[group] + compute_last_excess(area, group, &BallotRoots::list);
    const std::size_t factor = model.factors.add_factor(
        std::hypot(regression.residual_deviation, regression.slope_deviation * list_change), input_group);
    double contested_votes = 0;
    for (const std::size_t candidate : candidates[group]) {
      model.factors.add_loading(candidate, factor, 1);
      contested_votes += table.expected_votes[table.records[candidate].district];
    }
    if (!area.history.front().has_both_ballots(group)) continue;
    // A shift of the roots in a fraction of the districts moves the area's root by that fraction's root.
    const double coverage = std::sqrt(std::min(1.0, contested_votes / table.sum_votes(area.districts)));
    const double root = district_before[group] - compute_last_excess(area, group, &BallotRoots::district) +
                        coverage * regression.slope * list_change;
    // The bound applies only to a party whose list vote collapses.
    target[group] = square(std::max(root, std::sqrt(target[group]) / 2));
  }
  normalise_sum(target);
  apply_swing(table, area.districts, target, SwingForm::root, model.shares);
}

/// The national error already covers a residual's effect on the national vote. So a district with the
/// fraction w of all votes keeps 1 - w of its residual variance, as in a sample from a finite population.
void exclude_national_residuals(ShareDistribution& model) {
  constexpr double kMinVarianceFraction = 0.01;
  const CandidateTable& table = model.candidates;
  const double total_votes = compute_sum(table.expected_votes);
  for (std::size_t index = 0; index < table.records.size(); ++index) {
    const CandidateRecord& record = table.records[index];
    if (record.party != record.group) continue;
    model.deviations[index] *=
        std::sqrt(std::max(kMinVarianceFraction, 1 - table.expected_votes[record.district] / total_votes));
  }
}

}  // namespace

double fit_split_slope(std::span<const Election* const> elections, double prior) {
  std::vector<BallotChange> changes;
  for (const Election* election : elections) {
    const ElectionDefinition& definition = election->definition;
    if (!election->result || election->result->list_votes.empty()) continue;
    append_ballot_changes(definition, compute_national_roots(definition, definition.earlier_results.front()),
                          compute_national_roots(definition, *election->result), 1, changes);
  }
  return fit_split_regression(changes, prior).slope;
}

void scale_list_residuals(ShareDistribution& model) {
  const CandidateTable& table = model.candidates;
  if (std::holds_alternative<PartyList>(table.definition->system.district_rule))
    exclude_national_residuals(model);
  if (!is_list_ballot(table.definition->districts.back())) return;
  for (const DistrictList& districts : table.regions) {
    const double real_district_count = std::max(1.0, static_cast<double>(districts.size()) - 1);
    for (double& deviation : table.slice_district(districts.back(), model.deviations))
      deviation /= std::sqrt(real_district_count);
  }
}

void apply_ticket_splitting(ModelBuildState& state) {
  const CandidateTable& table = state.model.candidates;
  scale_list_residuals(state.model);
  if (!is_list_ballot(table.definition->districts.back())) return;
  const std::vector<SplitArea> areas = list_split_areas(table);
  const SplitRegression regression =
      fit_split_regression(list_earlier_changes(table, areas), state.parameters.split_slope);
  const std::size_t input_group = state.model.factors.add_input_group(kSplitDegreesOfFreedom);
  for (const SplitArea& area : areas) apply_area_splitting(area, regression, input_group, state);
}

}  // namespace hustings
