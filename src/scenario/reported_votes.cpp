#include "scenario/reported_votes.hpp"

#include <algorithm>
#include <map>

#include "base/text_folding.hpp"
#include "stats/summary.hpp"

namespace hustings {
namespace {

/// Gives each of one party's `entries` to the candidate of its name, or else in order of strength.
/// `candidates` are ranked indices in `district`. One who is left over has no votes, and an entry that is
/// left over joins the weakest, unless that would make them the strongest.
void match_entries(const CandidateTable& table, DistrictIndex district,
                   std::span<const std::size_t> candidates, std::vector<CandidateVotes> entries,
                   PartialShares& votes) {
  std::ranges::stable_sort(entries, std::greater(), &CandidateVotes::votes);
  for (const bool by_name : {true, false}) {
    std::erase_if(entries, [&](const CandidateVotes& entry) {
      const auto match = std::ranges::find_if(candidates, [&](std::size_t i) {
        const std::string& name = table.records[table.offsets[district] + i].candidate->name;
        return !votes[i] &&
               (!by_name || (!name.empty() && make_match_key(entry.name) == make_match_key(name)));
      });
      if (match != candidates.end()) votes[*match] = entry.votes;
      return match != candidates.end();
    });
  }
  for (const std::size_t i : candidates) votes[i] = votes[i].value_or(0);
  const auto get_votes = [&](std::size_t i) { return *votes[i]; };
  const double most_votes = get_votes(std::ranges::max(candidates, {}, get_votes));
  for (const CandidateVotes& entry : entries) {
    const std::size_t weakest = std::ranges::min(candidates, {}, get_votes);
    if (get_votes(weakest) + entry.votes < most_votes) *votes[weakest] += entry.votes;
  }
}

}  // namespace

PartyIndex find_listed_party(const ElectionDefinition& definition, DistrictIndex district, PartyIndex party) {
  return definition.districts[district].has_candidate(party) ? party : definition.get_polling_group(party);
}

std::vector<std::size_t> rank_party_candidates(const CandidateTable& table, DistrictIndex district,
                                               PartyIndex party, std::span<const double> shares) {
  std::vector<std::size_t> indices = sort_indices_descending(shares);
  std::erase_if(indices, [&](std::size_t i) {
    return shares[i] == 0 || table.records[table.offsets[district] + i].party != party;
  });
  return indices;
}

PartialShares assign_votes(const ShareDistribution& model, const Declaration& declaration) {
  const CandidateTable& table = model.candidates;
  const auto expected = table.slice_district(declaration.district, model.shares);
  const double total_votes = declaration.result.compute_total_votes();
  std::map<std::size_t, std::vector<CandidateVotes>> by_party;
  for (const CandidateVotes& entry : declaration.result.votes)
    by_party[find_listed_party(model.get_definition(), declaration.district, entry.party)].push_back(entry);
  const double leading_votes = std::ranges::max(declaration.result.votes, {}, &CandidateVotes::votes).votes;
  PartialShares votes(expected.size());
  for (auto& [party, entries] : by_party) {
    std::vector<std::size_t> candidates =
        rank_party_candidates(table, declaration.district, PartyIndex(party), expected);
    if (candidates.empty()) continue;
    if (entries.size() == candidates.size() || std::min(entries.size(), candidates.size()) > 1) {
      match_entries(table, declaration.district, candidates, std::move(entries), votes);
      continue;
    }
    // Residuals have fat tails, so the strongest candidate takes whatever exceeds the others' expected votes.
    double expected_votes = 0;
    for (const std::size_t i : candidates) expected_votes += expected[i] * total_votes;
    double remaining = sum_votes(entries);
    const double scale = std::min(1.0, remaining / expected_votes) * total_votes;
    for (const std::size_t i : std::span(candidates).subspan(1))
      remaining -= *(votes[i] = scale * expected[i]);
    // Candidates who would lead only together count as the largest of them.
    const double largest_votes = std::ranges::max(entries, {}, &CandidateVotes::votes).votes;
    const bool would_overtake = largest_votes < leading_votes && remaining >= leading_votes;
    votes[candidates.front()] = would_overtake ? largest_votes : remaining;
  }
  return votes;
}

}  // namespace hustings
