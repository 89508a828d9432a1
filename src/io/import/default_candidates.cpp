#include "io/import/default_candidates.hpp"

#include <algorithm>

#include "base/grid.hpp"
#include "io/import/pooled_votes.hpp"

namespace hustings {
namespace {

/// Districts by parties: 1 where the district's own polls report the party, or where national or regional
/// polls report one that has no earlier vote anywhere. A national poll covers the polled regions, as
/// do the parties in `growing`.
Grid<std::uint8_t> find_newcomers(const Election& election, std::span<const PartyIndex> growing) {
  const ElectionDefinition& contest = election.definition;
  std::vector<bool> is_new(contest.parties.size(), true);
  for (const DistrictResult& district : contest.earlier_results.front().districts) {
    for (const CandidateVotes& entry : district.votes) is_new[entry.party] = false;
  }
  for (const std::vector<CandidateVotes>& entries : contest.earlier_results.front().list_votes) {
    for (const CandidateVotes& entry : entries) is_new[entry.party] = false;
  }
  Grid<std::uint8_t> by_district(contest.districts.size(), contest.parties.size());
  Grid<std::uint8_t> by_region(contest.regions.size(), contest.parties.size());
  std::vector<bool> is_national(contest.parties.size());
  for (const PartyIndex party : growing) is_national[party] = true;
  for (const Poll& poll : election.polls) {
    for (PartyIndex party; party < poll.shares.size(); ++party) {
      const PartyKind kind = contest.parties[party].kind;
      if (!(poll.shares[party] > 0.0)) continue;
      if (poll.district && kind != PartyKind::other) by_district[*poll.district][party] = 1;
      if (!is_new[party]) continue;
      if (contest.is_national_poll(poll) && kind != PartyKind::independent) is_national[party] = true;
      for (const RegionIndex region : poll.regions)
        by_region[region][party] = kind == PartyKind::party ? 1 : 0;
    }
  }
  for (DistrictIndex index; index < contest.districts.size(); ++index) {
    const RegionIndex region = contest.districts[index].region;
    for (PartyIndex party; party < contest.parties.size(); ++party) {
      if (by_region[region][party] != 0 || (is_national[party] && contest.regions[region].polled))
        by_district[index][party] = 1;
    }
  }
  return by_district;
}

/// Whether one candidate had nearly all the votes, and no party stood against them.
bool was_unopposed(const ElectionDefinition& definition, const DistrictResult& result) {
  constexpr double kMinShare = 0.9;  // the rest may be write-ins
  if (result.votes.empty()) return false;
  const CandidateVotes& leader = *std::ranges::max_element(result.votes, {}, &CandidateVotes::votes);
  return leader.votes >= kMinShare * result.compute_total_votes() &&
         definition.parties[leader.party].kind != PartyKind::speaker &&
         std::ranges::none_of(result.votes, [&](const CandidateVotes& it) {
           return it.party != leader.party && definition.parties[it.party].kind == PartyKind::party;
         });
}

/// Marks in `newcomers`, for each district that was unopposed, the parties that stood in most contested
/// districts of its region. That it will be unopposed again is not known without a table of candidates.
void add_likely_challengers(const ElectionDefinition& definition, Grid<std::uint8_t>& newcomers) {
  const std::vector<DistrictResult>& results = definition.earlier_results.front().districts;
  std::vector<int> contested_counts(definition.regions.size());
  Grid<int> standing_counts(definition.regions.size(), definition.parties.size());
  for (DistrictIndex district; district < results.size(); ++district) {
    if (results[district].votes.empty() || was_unopposed(definition, results[district])) continue;
    const RegionIndex region = definition.districts[district].region;
    ++contested_counts[region];
    for (PartyIndex party; party < definition.parties.size(); ++party)
      standing_counts[region][party] += results[district].find_strongest_candidate(party) != nullptr ? 1 : 0;
  }
  for (DistrictIndex district; district < results.size(); ++district) {
    if (!was_unopposed(definition, results[district])) continue;
    const RegionIndex region = definition.districts[district].region;
    for (PartyIndex party; party < definition.parties.size(); ++party) {
      if (definition.parties[party].kind == PartyKind::party &&
          4 * standing_counts[region][party] > 3 * contested_counts[region])
        newcomers[district][party] = 1;
    }
  }
}

/// Whether `party` stands in a district whose last result, `result`, has no votes.
bool is_standing_without_votes(const ElectionDefinition& definition, const DistrictResult& result,
                               PartyIndex party) {
  if (definition.blocs.size() < 2) return definition.parties[party].kind == PartyKind::party;
  const auto bloc = definition.find_bloc_index(party);
  return bloc && *bloc < 2 && definition.blocs[*bloc].parties.front() == party &&
         !(result.winner && definition.find_bloc_index(*result.winner) == bloc);
}

/// `is_newcomer` is by party.
std::vector<Candidate> list_default_candidates(const ElectionDefinition& definition, DistrictIndex district,
                                               std::span<const std::uint8_t> is_newcomer) {
  const DistrictResult& result = definition.earlier_results.front().districts[district];
  std::vector<Candidate> candidates;
  for (PartyIndex party; party < definition.parties.size(); ++party) {
    const bool is_new =
        is_newcomer[party] != 0 && (!result.votes.empty() || !definition.find_bloc_index(party));
    const CandidateVotes* strongest = result.find_strongest_candidate(party);
    if (strongest == nullptr && !is_new && result.winner != party &&
        !(result.votes.empty() && is_standing_without_votes(definition, result, party)))
      continue;
    const bool incumbent = result.winner == party && !definition.districts[district].retiring;
    candidates.push_back({.party = party,
                          .name = incumbent && strongest != nullptr ? strongest->name : "",
                          .incumbent = incumbent});
  }
  if (candidates.empty()) candidates.emplace_back();
  return candidates;
}

/// Adds anonymous candidates of `party` after its only one, if that stands for several.
void divide_pooled_candidate(std::vector<Candidate>& candidates, const DistrictResult& result,
                             PartyIndex party, const PooledVotes& pooled_votes) {
  if (std::ranges::count(candidates, party, &Candidate::party) != 1) return;
  const auto only = std::ranges::find(candidates, party, &Candidate::party);
  const std::size_t count = pooled_votes.count_candidates(result, party, only->incumbent);
  if (count > 1) candidates.insert(only + 1, count - (only->incumbent ? 0 : 1), {.party = party});
}

}  // namespace

void add_default_candidates(Election& election, std::size_t first_added_party,
                            std::span<const PartyIndex> growing) {
  ElectionDefinition& definition = election.definition;
  const ElectionResult& last = definition.earlier_results.front();
  const Grid<std::uint8_t> newcomers = find_newcomers(election, growing);
  Grid<std::uint8_t> challengers = newcomers;
  const PooledVotes pooled_votes(definition, last.districts);
  const std::vector<bool> is_parent = definition.find_parent_districts();
  const bool has_candidate_ballot = !std::holds_alternative<PartyList>(definition.system.district_rule);
  // Under lists, a district with one list has a party system of its own.
  if (has_candidate_ballot) add_likely_challengers(definition, challengers);
  std::vector<bool> is_listed(definition.parties.size());
  for (const District& district : definition.districts) {
    for (const Candidate& candidate : district.candidates) is_listed[candidate.party] = true;
  }
  for (DistrictIndex index; index < definition.districts.size(); ++index) {
    std::vector<Candidate>& candidates = definition.districts[index].candidates;
    const bool has_table = !candidates.empty();
    if (!has_table) candidates = list_default_candidates(definition, index, challengers[index]);
    for (PartyIndex party; party < definition.parties.size(); ++party) {
      const PartyKind kind = definition.parties[party].kind;
      if (has_table && party >= first_added_party && newcomers[index][party] != 0 &&
          kind == PartyKind::party && !is_listed[party] && !definition.system.is_mixed_member())
        candidates.push_back({.party = party});
      // A table's row for an independent is one person. A parent's votes are summed from its parts by party.
      const bool is_pooled =
          kind == PartyKind::other
              ? has_candidate_ballot && (!has_table || std::ranges::contains(candidates, Candidate{party}))
              : kind == PartyKind::independent && !has_table;
      if (is_pooled && !is_parent[index])
        divide_pooled_candidate(candidates, last.districts[index], party, pooled_votes);
    }
  }
}

}  // namespace hustings
