#include "vote/concentration.hpp"

#include <algorithm>

namespace hustings {
namespace {

// Judgements: the limits on a group's mean share where it stands.
constexpr double kMaxPartyGrowth = 3;  // a party's, over its last share there
constexpr double kMaxOthersGain = 2;  // the catch-all's gain on its last share there, over its national share
constexpr double kMaxShare = 0.75;    // or else its last share there plus its national share
/// Of an individual's last share, at most this passes to a different individual.
constexpr double kMaxInheritedShare = 0.1;

/// Where a group stands, with districts weighted by their last votes.
struct GroupPresence {
  WeightedMean coverage;    ///< the fraction of the districts
  WeightedMean last_share;  ///< in the districts where it stands now
};

/// By group.
std::vector<GroupPresence> measure_presence(const ElectionDefinition& definition, const Matrix& last_votes) {
  const std::vector<PartyIndex> groups = definition.list_polling_groups();
  std::vector<GroupPresence> presence(groups.size());
  std::vector<double> inheritable(groups.size());  // 0 where the group does not stand
  for (DistrictIndex index; index < definition.districts.size(); ++index) {
    const District& district = definition.districts[index];
    if (!definition.regions[district.region].polled || district.is_unopposed()) continue;
    std::ranges::fill(inheritable, 0);
    for (const Candidate& candidate : district.candidates) {
      const bool is_same =
          candidate.incumbent || definition.parties[candidate.party].kind != PartyKind::independent;
      double& limit = inheritable[groups[candidate.party]];
      limit = std::max(limit, is_same ? 1 : kMaxInheritedShare);
    }
    const auto votes = last_votes[index];
    const double total_votes = compute_sum(votes);
    for (std::size_t group = 0; group < groups.size() && total_votes > 0; ++group) {
      presence[group].coverage.add_value(inheritable[group] > 0 ? 1 : 0, total_votes);
      if (inheritable[group] > 0)
        presence[group].last_share.add_value(std::min(votes[group] / total_votes, inheritable[group]),
                                             total_votes);
    }
  }
  return presence;
}

}  // namespace

void limit_concentration(const ElectionDefinition& definition, const Matrix& last_votes,
                         const NationalPollSeries& series, NationalVoteDistribution& national) {
  const std::vector<GroupPresence> presence = measure_presence(definition, last_votes);
  for (std::size_t k = 0; k < series.parties.size(); ++k) {
    const auto& [coverage, last_share] = presence[series.parties[k].party];
    const bool is_other = definition.parties[series.parties[k].party].kind != PartyKind::party;
    if (coverage.get_mean() == 0) continue;
    double& mean = national.mean[k];
    double max_share = last_share.get_mean() + kMaxOthersGain * mean;
    if (!is_other) {
      max_share = std::max(kMaxShare, last_share.get_mean() + mean);
      // A region's own party is concentrated by nature, and VoteConversion limits a new one.
      if (series.parties[k].district_fraction == 1 && series.last[k] > 0)
        max_share =
            std::min(max_share, std::max(kMaxPartyGrowth * last_share.get_mean(), kMaxConcentration * mean));
    }
    const double limit = coverage.get_mean() * max_share;
    const double cut = std::min(1.0, limit / mean);
    // A party's limit holds once the shares are rescaled to 1.
    mean *= is_other || cut == 1 ? cut : cut * (1 - mean) / (1 - limit);
    // The few individuals who make up a sparse catch-all have errors of their own.
    scale_variable(national.covariance, k,
                   is_other ? std::min(1.0, 2 * coverage.get_mean()) : std::sqrt(cut));
  }
  normalise_sum(national.mean);
}

}  // namespace hustings
