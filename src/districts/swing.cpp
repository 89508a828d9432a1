#include "districts/swing.hpp"

#include <bit>

namespace hustings {
namespace {

constexpr int kMaxRakeIterations = 40;
constexpr double kRakeTolerance = 2e-7;

struct VoteSplit {
  Shares loose;     ///< by group: the part of all votes that swings
  Shares personal;  ///< and the part that does not
  Shares room;      ///< the most that the loose part could be, given where it stands
};

VoteSplit split_personal_votes(const CandidateTable& table, const DistrictList& districts,
                               const CandidateVector& shares) {
  VoteSplit parts{Shares(table.get_party_count()), Shares(table.get_party_count()),
                  Shares(table.get_party_count())};
  const double votes = table.sum_votes(districts);
  for (const DistrictIndex district : districts) {
    const double weight = table.expected_votes[district] / votes;
    double open = 0;
    std::uint64_t standing = 0;
    static_assert(kMaxParties <= 64);
    for (const std::size_t c : table.get_candidate_indices(district)) {
      const CandidateRecord& record = table.records[c];
      (record.has_personal_vote ? parts.personal : parts.loose)[record.group] += weight * shares[c];
      if (record.has_personal_vote || shares[c] == 0) continue;
      open += weight * shares[c];
      standing |= std::uint64_t{1} << record.group;
    }
    for (; standing != 0; standing &= standing - 1) parts.room[std::countr_zero(standing)] += open;
  }
  return parts;
}

/// What the loose votes must come to, once the personal ones are allowed for.
Shares compute_partisan_target(const VoteSplit& parts, const Shares& target) {
  Shares partisan_target(target.size());
  for (std::size_t group = 0; group < partisan_target.size(); ++group) {
    if (parts.loose[group] > 0)
      partisan_target[group] =
          std::max({target[group] - parts.personal[group], target[group] / 4, kTraceShare});
  }
  normalise_sum(partisan_target);
  const double available = compute_sum(parts.loose);
  for (double& share : partisan_target) share *= available;
  for (std::size_t group = 0; group < partisan_target.size(); ++group) {
    const double excess = partisan_target[group] - parts.room[group];
    if (excess <= kRakeTolerance) continue;
    // What it cannot take goes back to the others, as they stand.
    for (std::size_t other = 0; other < partisan_target.size(); ++other) {
      partisan_target[other] +=
          other == group ? -excess : excess * parts.loose[other] / (available - parts.loose[group]);
    }
  }
  return partisan_target;
}

/// Damped, on the logs of the groups' multiples. Their common level is left alone, since it would only
/// trade votes with the personal ones.
std::vector<double> compute_newton_step(const CandidateTable& table, const DistrictList& districts,
                                        const CandidateVector& shares, const Shares& current,
                                        const Shares& partisan_target) {
  constexpr double kDamping = 1e-3;
  constexpr double kLongestStep = 1.5;
  // Each pair of rivals is added to one of its two cells, and the transpose supplies the other.
  Matrix slopes(current.size(), current.size());
  const double votes = table.sum_votes(districts);
  for (const DistrictIndex district : districts) {
    const double district_weight = table.expected_votes[district] / votes;
    const std::span<const double> local = table.slice_district(district, shares);
    const CandidateRecord* records = table.records.data() + table.offsets[district];
    for (std::size_t i = 0; i < local.size(); ++i) {
      if (records[i].has_personal_vote) continue;
      double* row = slopes[records[i].group].data();
      const double weight = district_weight * local[i];
      row[records[i].group] -= weight * local[i] / 2;
      for (std::size_t j = 0; j < i; ++j)
        row[records[j].group] -= records[j].has_personal_vote ? 0 : weight * local[j];
    }
  }
  add_scaled_matrix(slopes, transpose_matrix(slopes), 1);
  add_outer_product(slopes, current);
  std::vector<double> gaps(current.size());
  for (std::size_t group = 0; group < current.size(); ++group) {
    slopes[group][group] += current[group] > 0 ? (1 + kDamping) * current[group] : 1;
    if (current[group] > 0) gaps[group] = current[group] * std::log(partisan_target[group] / current[group]);
  }
  std::vector<double> steps = multiply_matrix(invert_matrix(slopes), gaps);
  for (double& step : steps) step = std::exp(std::clamp(step, -kLongestStep, kLongestStep));
  return steps;
}

/// Groups by groups: the net flow from each falling group to each rising one, by iterative proportional
/// fitting of `affinities` to the losses and the gains.
Matrix estimate_net_flows(const Shares& before, const Shares& after, const Matrix& affinities) {
  constexpr int kIterationCount = 8;
  Matrix flows(before.size(), before.size(), 1);
  if (affinities.get_row_count() > 0) flows = affinities;
  for (std::size_t from = 0; from < before.size(); ++from) {
    for (std::size_t to = 0; to < before.size(); ++to)
      flows[from][to] *= std::max(0.0, before[from] - after[from]) * std::max(0.0, after[to] - before[to]);
  }
  for (int iteration = 0; iteration < 2 * kIterationCount; ++iteration) {
    for (std::size_t group = 0; group < before.size(); ++group) {
      normalise_sum(flows[group]);
      for (double& flow : flows[group]) flow *= std::abs(after[group] - before[group]);
    }
    flows = transpose_matrix(flows);
  }
  return flows;
}

void apply_transition_swing(const CandidateTable& table, const DistrictList& districts, const Shares& before,
                            const Shares& after, const Matrix& affinities, CandidateVector& shares) {
  const Matrix flows = estimate_net_flows(before, after, affinities);
  std::vector<double> claims;
  for (const DistrictIndex district : districts) {
    const std::span<double> local = table.slice_district(district, shares);
    const auto records = std::span(table.records).subspan(table.offsets[district], local.size());
    for (std::size_t from = 0; from < local.size(); ++from) {
      const PartyIndex group = records[from].group;
      if (records[from].has_personal_vote || after[group] >= before[group]) continue;
      claims.assign(local.size(), 0);
      for (std::size_t to = 0; to < local.size(); ++to) {
        const CandidateRecord& record = records[to];
        if (record.has_personal_vote || local[to] == 0) continue;
        // A group's junior members, of whom a district may have many, claim by their size.
        const bool is_senior =
            record.party == record.group && table.is_partisan(table.offsets[district] + to);
        claims[to] =
            flows[group][record.group] * (is_senior ? 1 : std::min(1.0, local[to] / before[record.group]));
      }
      normalise_sum(claims);
      const double lost = local[from] * (1 - after[group] / before[group]);
      local[from] -= lost;
      for (std::size_t to = 0; to < local.size(); ++to) local[to] += lost * claims[to];
    }
    normalise_sum(local);
  }
}

/// Solves by Newton's method for the shift of each group's roots that gives the total `after`.
void apply_root_swing(const CandidateTable& table, const DistrictList& districts, const Shares& before,
                      const Shares& after, CandidateVector& shares) {
  constexpr int kIterationCount = 4;
  constexpr double kMinRootRatio = 0.6;  // of the root that proportional swing would give
  const double total_votes = table.sum_votes(districts);
  CandidateVector initial_roots(shares.size());
  for (const DistrictIndex district : districts) {
    for (const std::size_t c : table.get_candidate_indices(district)) initial_roots[c] = std::sqrt(shares[c]);
  }
  std::vector<double> min_ratios(before.size());
  for (std::size_t group = 0; group < before.size(); ++group)
    min_ratios[group] = kMinRootRatio * std::sqrt(std::min(1.0, after[group] / before[group]));
  CandidateVector roots(shares.size());
  std::vector<double> shifts(before.size());
  for (int iteration = 0; iteration <= kIterationCount; ++iteration) {
    Shares totals(before.size());
    std::vector<double> slopes(before.size());
    for (const DistrictIndex district : districts) {
      double sum = 0;
      for (const std::size_t c : table.get_candidate_indices(district)) {
        const CandidateRecord& record = table.records[c];
        const double root = initial_roots[c];
        roots[c] = record.has_personal_vote || root == 0
                       ? root
                       : std::max(root + shifts[record.group], min_ratios[record.group] * root);
        sum += square(roots[c]);
      }
      const double scale = sum > 0 ? 1 / std::sqrt(sum) : 0;
      const double weight = table.expected_votes[district] / total_votes;
      for (const std::size_t c : table.get_candidate_indices(district)) {
        const double root = scale * roots[c];
        shares[c] = square(root);
        if (table.records[c].has_personal_vote) continue;
        totals[table.records[c].group] += weight * square(root);
        slopes[table.records[c].group] += weight * root;
      }
    }
    for (std::size_t group = 0; group < shifts.size(); ++group) {
      if (slopes[group] > 0)
        shifts[group] += (std::sqrt(after[group] * totals[group]) - totals[group]) / slopes[group];
    }
  }
}

void apply_uniform_swing(const CandidateTable& table, const DistrictList& districts, const Shares& before,
                         const Shares& after, CandidateVector& shares) {
  for (const DistrictIndex district : districts) {
    for (const std::size_t c : table.get_candidate_indices(district)) {
      const CandidateRecord& record = table.records[c];
      if (record.has_personal_vote || record.party != record.group || !table.is_partisan(c)) continue;
      shares[c] = std::max(shares[c] + after[record.group] - before[record.group], shares[c] / 10);
    }
    normalise_sum(table.slice_district(district, shares));
  }
}

}  // namespace

void rake_shares(const CandidateTable& table, const DistrictList& districts, const Shares& target,
                 CandidateVector& shares) {
  for (int pass = 0; pass < kMaxRakeIterations && !districts.empty(); ++pass) {
    const VoteSplit parts = split_personal_votes(table, districts, shares);
    const Shares partisan_target = compute_partisan_target(parts, target);
    if (compute_churn(parts.loose, partisan_target) < kRakeTolerance) return;
    const std::vector<double> multiples =
        compute_newton_step(table, districts, shares, parts.loose, partisan_target);
    for (const DistrictIndex district : districts) {
      for (const std::size_t c : table.get_candidate_indices(district)) {
        if (!table.records[c].has_personal_vote && shares[c] > 0)
          shares[c] = std::max(shares[c] * multiples[table.records[c].group], kTraceShare);
      }
      normalise_sum(table.slice_district(district, shares));
    }
  }
}

void apply_swing(const CandidateTable& table, const DistrictList& districts, const Shares& target,
                 SwingForm form, CandidateVector& shares, const Matrix& affinities) {
  if (districts.empty()) return;
  const VoteSplit parts = split_personal_votes(table, districts, shares);
  const Shares after = compute_partisan_target(parts, target);
  if (form == SwingForm::root) apply_root_swing(table, districts, parts.loose, after, shares);
  if (form == SwingForm::transition)
    apply_transition_swing(table, districts, parts.loose, after, affinities, shares);
  if (form == SwingForm::uniform) apply_uniform_swing(table, districts, parts.loose, after, shares);
  rake_shares(table, districts, target, shares);
}

void shift_roots(const CandidateTable& table, const CandidateVector& shifts, CandidateVector& shares) {
  constexpr double kMinRootRatio = 0.3;
  for (std::size_t c = 0; c < shares.size(); ++c) {
    const double root = std::sqrt(shares[c]);
    if (root > 0) shares[c] = square(std::max(root + shifts[c], kMinRootRatio * root));
  }
  for (std::size_t district = 0; district < table.get_district_count(); ++district)
    normalise_sum(table.slice_district(district, shares));
}

double compute_churn(const Shares& before, const Shares& after) {
  double total = 0;
  for (std::size_t group = 0; group < before.size(); ++group) total += std::abs(after[group] - before[group]);
  return total / 2;
}

}  // namespace hustings
