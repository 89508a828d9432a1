#include "election/election.hpp"

#include <algorithm>

#include "election/sitting_members.hpp"

namespace hustings {

int ElectionDefinition::get_district_seat_count() const {
  int sum = 0;
  for (const District& district : districts) sum += district.seat_count;
  return sum;
}

int ElectionDefinition::get_seat_count() const {
  int sum = get_district_seat_count();
  if (!system.lists) return sum;
  if (!system.lists->compensation) return sum + system.lists->levelling_seats;
  if (system.lists->compensation != Compensation::regional) return system.lists->chamber_seats;
  for (const Region& region : regions) sum += region.list_seats.value_or(0);
  return sum;
}

PartyIndex ElectionDefinition::get_polling_group(PartyIndex party) const {
  if (parties[party].polled_as) return *parties[party].polled_as;
  if (parties[party].kind == PartyKind::party) return party;
  const auto other = std::ranges::find(parties, PartyKind::other, &Party::kind);
  return other == parties.end() ? party : PartyIndex(other - parties.begin());
}

std::vector<PartyIndex> ElectionDefinition::list_polling_groups() const {
  std::vector<PartyIndex> groups;
  for (PartyIndex party; party < parties.size(); ++party) groups.push_back(get_polling_group(party));
  return groups;
}

std::optional<std::size_t> ElectionDefinition::find_bloc_index(PartyIndex party) const {
  for (std::size_t bloc = 0; bloc < blocs.size(); ++bloc) {
    if (std::ranges::contains(blocs[bloc].parties, party)) return bloc;
  }
  return std::nullopt;
}

bool ElectionDefinition::is_in_two_party_bloc(PartyIndex party) const {
  return find_bloc_index(party).value_or(2) < 2;
}

bool ElectionDefinition::is_national_poll(const Poll& poll) const {
  if (poll.district || poll.regions.empty()) return !poll.district;
  bool has_all = true;
  bool has_polled_only = true;
  for (RegionIndex region; region < regions.size() && (has_all || has_polled_only); ++region) {
    const bool is_listed = std::ranges::contains(poll.regions, region);
    has_all = has_all && is_listed;
    has_polled_only = has_polled_only && is_listed == regions[region].polled;
  }
  return has_all || has_polled_only;
}

std::vector<bool> ElectionDefinition::find_parent_districts() const {
  std::vector<bool> is_parent(districts.size());
  for (const District& district : districts) {
    if (district.parent) is_parent[*district.parent] = true;
  }
  return is_parent;
}

std::vector<double> ElectionDefinition::list_vote_weights(const ElectionResult& result) const {
  const bool has_shares = std::ranges::all_of(result.districts, [](const DistrictResult& district) {
    return district.compute_total_votes() <= kMaxPercentageTotal;
  });
  std::vector<double> weights;
  weights.reserve(districts.size());
  for (const District& district : districts)
    weights.push_back(has_shares ? std::max(1, district.seat_count) : 1);
  for (const District& district : districts) {
    if (district.parent) weights[*district.parent] = 0;
  }
  return weights;
}

std::vector<double> ElectionDefinition::compute_national_shares(const ElectionResult& result) const {
  DistrictResult nation;
  for (PartyIndex party; party < parties.size(); ++party) nation.votes.push_back({.party = party});
  if (!result.list_votes.empty()) {
    for (RegionIndex region; region < regions.size(); ++region) {
      if (!regions[region].polled) continue;
      for (const CandidateVotes& entry : result.list_votes[region])
        nation.votes[entry.party].votes += entry.votes;
    }
    return nation.compute_party_shares(parties.size());
  }
  const std::vector<double> weights = list_vote_weights(result);
  for (DistrictIndex district; district < districts.size(); ++district) {
    if (!regions[districts[district].region].polled) continue;
    for (const CandidateVotes& entry : result.districts[district].votes)
      nation.votes[entry.party].votes += weights[district] * entry.votes;
  }
  return nation.compute_party_shares(parties.size());
}

std::optional<double> ElectionDefinition::compute_national_two_party(const ElectionResult& result) {
  double votes = 0;
  double reported = 0;
  for (const DistrictResult& seat : result.districts) {
    if (!seat.two_party) return std::nullopt;
    const double size = std::max(seat.compute_total_votes(), 1.0);
    votes += size * *seat.two_party;
    reported += size;
  }
  return reported > 0 ? std::optional(votes / reported) : std::nullopt;
}

ElectionSnapshot Election::get_snapshot(Date day) const {
  std::vector<const MemberChange*> known_changes;
  for (const MemberChange& change : changes) {
    // A by-election's result is known on the day after it.
    if (change.date + (change.kind == ChangeKind::byelection ? 1 : 0) <= day)
      known_changes.push_back(&change);
  }
  std::shared_ptr<const ElectionDefinition> amended;
  if (!known_changes.empty())
    amended = std::make_shared<ElectionDefinition>(apply_member_changes(definition, known_changes));
  ElectionSnapshot known{.definition = amended ? *amended : definition,
                         .as_of = day,
                         .election_day = definition.date,
                         .changes = std::move(known_changes),
                         .amended_definition = amended};
  for (const Poll& poll : polls) {
    if (poll.end <= day) known.polls.push_back(&poll);
  }
  for (const ByElection& byelection : byelections) {
    if (byelection.date < day) known.byelections.push_back(&byelection);
  }
  for (const ExternalForecast& rival : external_forecasts) {
    if (rival.published && *rival.published <= day) known.external_forecasts.push_back(&rival);
  }
  for (const VoterTransition& transition : transitions) {
    if (transition.date <= day) known.transitions.push_back(&transition);
  }
  return known;
}

}  // namespace hustings
