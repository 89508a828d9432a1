#include "election/sitting_members.hpp"

#include <algorithm>
#include <ranges>

namespace hustings {
namespace {

bool is_member_changed(const Candidate& candidate) {
  return candidate.incumbent && (candidate.defected_from || candidate.byelection_winner);
}

bool has_final_candidates(const District& district) {
  return std::ranges::none_of(district.candidates, &Candidate::incumbent) ||
         std::ranges::any_of(district.candidates, is_member_changed);
}

/// Removes and returns the incumbent. A party keeps an unnamed candidate in the member's place.
std::optional<Candidate> remove_incumbent(District& district, std::span<const Party> parties) {
  const auto found = std::ranges::find_if(district.candidates, &Candidate::incumbent);
  if (found == district.candidates.end()) return std::nullopt;
  Candidate member = *found;
  if (parties[member.party].kind == PartyKind::party || district.is_unopposed())
    *found = {.party = member.party};
  else
    district.candidates.erase(found);
  return member;
}

/// Adds `member`, who replaces their party's candidate or, if independent, an entry of the same name.
void add_incumbent(District& district, const Candidate& member, std::span<const Party> parties) {
  const auto replaced = std::ranges::find_if(district.candidates, [&](const Candidate& other) {
    return other.party == member.party &&
           (parties[member.party].kind == PartyKind::party || other.name == member.name);
  });
  if (replaced == district.candidates.end())
    district.candidates.push_back(member);
  else
    *replaced = member;
  district.retiring.reset();
}

void amend_candidates(District& district, const MemberChange& change, std::span<const Party> parties) {
  std::optional<Candidate> member = remove_incumbent(district, parties);
  if (change.kind == ChangeKind::byelection) {
    if (!member || change.member.empty() || member->name != change.member)
      member = {.party = *change.party, .name = change.member, .incumbent = true, .first_term = true};
    member->byelection_winner = true;
  }
  if (!member) return;
  const PartyIndex elected_for = member->defected_from.value_or(member->party);
  if (change.kind == ChangeKind::retirement) {
    district.retiring = elected_for;
    return;
  }
  member->leader = member->leader && member->party == *change.party;
  member->party = *change.party;
  member->defected_from = elected_for == member->party ? std::nullopt : std::optional(elected_for);
  if (member->name.empty()) member->name = change.member;
  add_incumbent(district, *member, parties);
}

void transfer_leadership(ElectionDefinition& definition, const MemberChange& change) {
  for (DistrictIndex district; district < definition.districts.size(); ++district) {
    for (Candidate& candidate : definition.districts[district].candidates) {
      if (candidate.party == change.party)
        candidate.leader = district == change.district && candidate.incumbent;
    }
  }
}

}  // namespace

ElectionDefinition apply_member_changes(ElectionDefinition definition,
                                        std::span<const MemberChange* const> changes) {
  std::vector<bool> is_final;
  is_final.reserve(definition.districts.size());
  for (const District& district : definition.districts) is_final.push_back(has_final_candidates(district));
  for (const MemberChange* change : changes) {
    if (change->kind == ChangeKind::leadership)
      transfer_leadership(definition, *change);
    else if (!is_final[change->district])
      amend_candidates(definition.districts[change->district], *change, definition.parties);
  }
  return definition;
}

std::optional<PartyIndex> find_holder(const ElectionSnapshot& snapshot, DistrictIndex district) {
  for (const MemberChange* change : std::views::reverse(snapshot.changes)) {
    if (change->district == district && change->party) return change->party;
  }
  const std::vector<Candidate>& candidates = snapshot.definition.districts[district].candidates;
  const auto member = std::ranges::find_if(candidates, is_member_changed);
  // New boundaries can bring two members into one district, and then neither holds it.
  if (member != candidates.end() && std::ranges::count_if(candidates, &Candidate::incumbent) == 1)
    return member->party;
  return snapshot.definition.earlier_results.front().districts[district].winner;
}

}  // namespace hustings
