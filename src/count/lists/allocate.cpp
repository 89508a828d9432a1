#include "count/lists/allocate.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "base/error.hpp"
#include "count/lists/compensation.hpp"
#include "count/lists/party_list.hpp"

namespace hustings {
namespace {

bool are_whole_votes(std::span<const std::vector<CandidateVotes>> areas) {
  return std::ranges::all_of(areas | std::views::join, [](const CandidateVotes& entry) {
    return entry.votes == std::floor(entry.votes);
  });
}

VoteTable tabulate_ballot(std::span<const Party> parties,
                          std::span<const std::vector<CandidateVotes>> areas) {
  constexpr auto kLimit = static_cast<double>(kMaxVoteCount);
  double total = 0;
  for (const CandidateVotes& entry : areas | std::views::join) total += entry.votes;
  const bool is_whole = are_whole_votes(areas);
  if (total > kLimit)
    throw_input_error("The votes add up to more than the limit of ", format_integer(kMaxVoteCount), '.');
  double scale = 1;
  while (!is_whole && total * scale * 100 < kLimit && scale < kLimit) scale *= 10;
  VoteTable table(areas.size(), parties.size());
  for (std::size_t area = 0; area < areas.size(); ++area) {
    for (const CandidateVotes& entry : areas[area])
      table.add_votes(area, entry.party, parties[entry.party].kind, std::llround(entry.votes * scale));
  }
  return table;
}

std::optional<PartyIndex> find_district_winner(std::span<const VoteCount> votes, Lot& lot) {
  const auto leader = std::ranges::max_element(votes);
  if (*leader == 0) return std::nullopt;
  if (std::ranges::count(votes, *leader) == 1)
    return PartyIndex(static_cast<std::size_t>(leader - votes.begin()));
  std::vector<std::size_t> tied_indices;
  for (std::size_t party = 0; party < votes.size(); ++party) {
    if (votes[party] == *leader) tied_indices.push_back(party);
  }
  return PartyIndex(lot.draw_winners(std::move(tied_indices), 1).front());
}

SeatAllocation allocate_mixed_member(const ElectionDefinition& definition, const CastVotes& cast, Lot& lot) {
  MixedMemberCount count(definition, cast.regional_lists);
  SeatAllocation allocation{.district_seats = {definition.districts.size(), definition.parties.size()}};
  for (DistrictIndex district; district < definition.districts.size(); ++district) {
    lot.scope = {.district = district};
    const std::optional<PartyIndex> winner = find_district_winner(cast.districts.votes[district], lot);
    if (!winner) continue;
    count.winners[district] = static_cast<std::uint8_t>(winner->value);
    allocation.district_seats[district][*winner] = 1;
  }
  compensate_district_wins(count, allocation, lot);
  if (definition.system.lists->compensation == Compensation::capped)
    unseat_surplus_winners(count, cast.districts, allocation, lot);
  return allocation;
}

}  // namespace

CastVotes tabulate_votes(const ElectionDefinition& definition, const ElectionResult& result) {
  std::vector<std::vector<CandidateVotes>> districts;
  districts.reserve(result.districts.size());
  for (const DistrictResult& district : result.districts) districts.push_back(district.votes);
  // Whole numbers are counted as they are given, however small.
  if (!are_whole_votes(districts)) {
    const std::vector<double> weights = definition.list_vote_weights(result);
    for (std::size_t district = 0; district < districts.size(); ++district) {
      for (CandidateVotes& entry : districts[district]) entry.votes *= std::max(1.0, weights[district]);
    }
  }
  return {tabulate_ballot(definition.parties, districts),
          tabulate_ballot(definition.parties, result.list_votes)};
}

SeatAllocation allocate_seats(const ElectionDefinition& definition, const CastVotes& cast, Lot& lot) {
  return definition.system.is_mixed_member() ? allocate_mixed_member(definition, cast, lot)
                                             : allocate_party_lists(definition, cast.districts, lot);
}

}  // namespace hustings
