#include "vote/vote_conversion.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "base/rows.hpp"
#include "vote/concentration.hpp"
#include "vote/pacts.hpp"

namespace hustings {
namespace {

Matrix tabulate_last_votes(const ElectionDefinition& definition) {
  const ElectionResult& last = definition.earlier_results.front();
  const std::vector<PartyIndex> groups = definition.list_polling_groups();
  const std::vector<double> weights = definition.list_vote_weights(last);
  Matrix votes(definition.districts.size(), groups.size());
  for (std::size_t district = 0; district < weights.size(); ++district) {
    for (const CandidateVotes& entry : last.districts[district].votes)
      votes[district][groups[entry.party]] += weights[district] * entry.votes;
  }
  return votes;
}

/// The parties that won most of their votes where `group` did not stand: its allies, or another region's
/// parties. Polls find their voters under their own names.
std::vector<std::size_t> list_substitutes(const ElectionDefinition& definition, const Matrix& last_votes,
                                          std::size_t group) {
  constexpr double kMinExclusiveFraction = 0.7;
  Shares all_votes(last_votes.get_column_count());
  Shares exclusive_votes = all_votes;
  for (std::size_t district = 0; district < last_votes.get_row_count(); ++district) {
    add_row(std::span(all_votes), last_votes[district]);
    if (last_votes[district][group] == 0) add_row(std::span(exclusive_votes), last_votes[district]);
  }
  std::vector<std::size_t> substitutes;
  for (std::size_t other = 0; other < all_votes.size(); ++other) {
    if (definition.parties[other].kind == PartyKind::party &&
        exclusive_votes[other] > kMinExclusiveFraction * all_votes[other])
      substitutes.push_back(other);
  }
  return substitutes;
}

/// Estimates the support that parties had where they did not stand. A party leaves its hopeless districts, so
/// it is taken to be as weak there as in its worst tenth.
class AbsenceImputation {
 public:
  AbsenceImputation(const ElectionDefinition& definition, const Matrix& last_votes,
                    const Shares& national_shares)
      : weak_shares_(national_shares.size()),
        is_major_(national_shares.size()),
        substitutes_(national_shares.size()) {
    constexpr double kMinMajorShare = 0.25;
    constexpr double kMinMajorCoverage =
        0.6;  // a party that contests fewer districts is regional, or in an alliance
    constexpr double kWeakQuantile = 0.05;
    WeightedMean turnout;
    double district_count = 0;
    std::vector<std::vector<double>> contested_shares(national_shares.size());
    for (DistrictIndex district; district < definition.districts.size(); ++district) {
      const auto votes = last_votes[district];
      const double total = compute_sum(votes);
      if (total == 0 || !definition.regions[definition.districts[district].region].polled) continue;
      ++district_count;
      if (std::ranges::max(votes) == total) continue;
      turnout.add_value(total);
      for (std::size_t group = 0; group < votes.size(); ++group) {
        if (votes[group] > 0 && definition.parties[group].kind == PartyKind::party)
          contested_shares[group].push_back(votes[group] / total);
      }
    }
    usual_votes_ = turnout.get_mean();
    for (std::size_t group = 0; group < contested_shares.size(); ++group) {
      std::vector<double>& shares = contested_shares[group];
      if (shares.empty()) continue;
      const auto weak =
          shares.begin() + static_cast<std::ptrdiff_t>(kWeakQuantile * static_cast<double>(shares.size()));
      std::ranges::nth_element(shares, weak);
      weak_shares_[group] = *weak;
      is_major_[group] = national_shares[group] >= kMinMajorShare &&
                         static_cast<double>(shares.size()) >= kMinMajorCoverage * district_count;
      if (is_major_[group]) substitutes_[group] = list_substitutes(definition, last_votes, group);
    }
  }

  /// Adds to one district's `votes` each party that has none there, if it stands now or, with `adds_major`,
  /// is a major party with no substitute there. Both vectors are by polling group.
  void add_absent_parties(std::span<double> votes, const std::vector<bool>& is_standing,
                          bool adds_major) const {
    constexpr double kMinSubstituteShare = 0.2;
    const double total = compute_sum(votes);
    const auto has_substitute = [&](std::size_t group) {
      return std::ranges::any_of(substitutes_[group], [&](std::size_t other) {
        return votes[other] >= kMinSubstituteShare * total;
      });
    };
    const auto get_added_share = [&](std::size_t group) {
      return votes[group] == 0 &&
                     (is_standing[group] || (adds_major && is_major_[group] && !has_substitute(group)))
                 ? weak_shares_[group]
                 : 0;
    };
    Shares added_shares(votes.size());
    bool lacks_major = false;
    for (std::size_t group = 0; group < votes.size(); ++group) {
      added_shares[group] = get_added_share(group);
      lacks_major = lacks_major || (is_major_[group] && added_shares[group] > 0);
    }
    const double added_share = compute_sum(added_shares);
    if (added_share == 0 || added_share >= 1) return;
    const double turnout = lacks_major ? std::max(total, usual_votes_) : total;
    for (std::size_t group = 0; group < votes.size(); ++group)
      votes[group] = turnout * (added_shares[group] + (1 - added_share) * votes[group] / total);
  }

 private:
  Shares weak_shares_;  ///< by polling group, as is the next
  std::vector<bool> is_major_;
  std::vector<std::vector<std::size_t>> substitutes_;  ///< of a major party
  double usual_votes_ = 0;
};

}  // namespace

VoteConversion::VoteConversion(const ElectionSnapshot& snapshot, bool is_polled)
    : last_votes_(tabulate_last_votes(snapshot.definition)),
      home_regions_(find_home_regions(snapshot.definition)) {
  constexpr double kMaxSmallShare = 0.15;
  const ElectionDefinition& definition = snapshot.definition;
  const std::vector<PartyIndex> groups = definition.list_polling_groups();
  const std::size_t group_count = groups.size();
  regions_.assign(definition.regions.size(), {Shares(group_count), Shares(group_count), Shares(group_count)});
  for (RegionIndex region; region < definition.regions.size(); ++region) {
    if (definition.regions[region].polled) polled_regions_.push_back(region);
  }
  Shares national_shares(group_count);
  for (DistrictIndex district; district < definition.districts.size(); ++district) {
    if (definition.regions[definition.districts[district].region].polled)
      add_row(std::span(national_shares), last_votes_[district]);
  }
  normalise_sum(national_shares);
  for (std::size_t group = 0; group < group_count; ++group) {
    const auto names_group = [&](const Poll* poll) {
      return group < poll->shares.size() && poll->shares[group];
    };
    is_small_.push_back(is_polled && national_shares[group] < kMaxSmallShare &&
                        std::ranges::any_of(snapshot.polls, names_group));
  }
  const AbsenceImputation imputation(definition, last_votes_, national_shares);
  std::multimap<std::size_t, CededDistrict> ceded_by_district;
  for (const CededDistrict& ceded : list_ceded_districts(definition))
    ceded_by_district.emplace(ceded.district, ceded);

  Shares support(group_count);
  Shares votes(group_count);
  std::vector<bool> is_standing(group_count);
  for (DistrictIndex index; index < definition.districts.size(); ++index) {
    const District& district = definition.districts[index];
    const auto last = last_votes_[index];
    if (compute_sum(last) == 0) continue;
    RegionTotals& totals = regions_[district.region];
    // Individuals come and go, so their votes stay.
    for (std::size_t group = 0; group < group_count; ++group)
      is_standing[group] = definition.parties[group].kind != PartyKind::party;
    for (const Candidate& candidate : district.candidates) is_standing[groups[candidate.party]] = true;
    std::ranges::copy(last, support.begin());
    const Region& region = definition.regions[district.region];
    imputation.add_absent_parties(support, is_standing, is_polled && region.polled && !region.apart);
    add_row(std::span(totals.support), support);
    // As in CandidateTable, a district that has become unopposed casts no votes.
    if (district.is_unopposed()) {
      if (definition.earlier_results.front().districts[index].votes.size() == 1)
        add_row(std::span(totals.votes), last);
      continue;
    }
    votes = support;
    for (auto [ceded, end] = ceded_by_district.equal_range(index); ceded != end; ++ceded) {
      const PartyIndex group = groups[ceded->second.party];
      if (!is_standing[group]) votes[groups[ceded->second.partner]] += std::exchange(votes[group], 0);
    }
    ++totals.district_count;
    for (std::size_t group = 0; group < group_count; ++group) {
      votes[group] *= is_standing[group] ? 1 : 0;
      totals.candidate_counts[group] += is_standing[group] ? 1 : 0;
    }
    normalise_sum(votes);
    // A district's weight is its last turnout, unless that was only a mark of an unopposed return.
    const double turnout = compute_sum(last) == 1 ? compute_sum(support) : compute_sum(last);
    for (std::size_t group = 0; group < group_count; ++group) totals.votes[group] += turnout * votes[group];
  }
}

Shares VoteConversion::compute_national_support() const {
  Shares support(is_small_.size());
  for (const RegionIndex region : polled_regions_) add_row(std::span(support), regions_[region].support);
  normalise_sum(support);
  return support;
}

std::vector<double> VoteConversion::compute_multipliers(std::span<const RegionIndex> regions) const {
  const std::size_t group_count = is_small_.size();
  Shares support(group_count);
  Shares votes(group_count);
  for (const RegionIndex region : regions) {
    add_row(std::span(support), regions_[region].support);
    add_row(std::span(votes), regions_[region].votes);
  }
  normalise_sum(support);
  normalise_sum(votes);
  std::vector<double> multipliers(group_count, 1);
  if (compute_sum(votes) == 0) return multipliers;
  for (std::size_t group = 0; group < group_count; ++group) {
    if (support[group] > 0) {
      const double ratio = votes[group] / support[group];
      // Polls differ on whether they offer a small party where it has no candidate.
      multipliers[group] = is_small_[group] && ratio < 1 ? std::sqrt(ratio) : ratio;
      continue;
    }
    double district_count = 0;
    double candidate_count = 0;
    for (const RegionIndex region : regions) {
      if (home_regions_[group].value_or(region) != region) continue;
      district_count += regions_[region].district_count;
      candidate_count += regions_[region].candidate_counts[group];
    }
    if (district_count > 0)
      multipliers[group] = std::min(1.0, kMaxConcentration * candidate_count / district_count);
  }
  return multipliers;
}

}  // namespace hustings
