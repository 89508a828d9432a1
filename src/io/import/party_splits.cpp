#include "io/import/party_splits.hpp"

#include <algorithm>
#include <vector>

#include "base/error.hpp"

namespace hustings {
namespace {

struct PartySplit {
  PartyIndex from;
  PartyIndex to;
  double fraction = 0;
};

PartyIndex find_split_party(const TableEntry& entry, const ElectionDefinition& definition,
                            const std::string& id) {
  const auto party = std::ranges::find(definition.parties, id, &Party::id);
  if (party == definition.parties.end())
    throw_input_error("The \"splits\" of ", entry.file, " name \"", id, "\", which is not a party's id.");
  return PartyIndex(party - definition.parties.begin());
}

std::vector<PartySplit> list_party_splits(const TableEntry& entry, const ElectionDefinition& definition) {
  std::vector<PartySplit> splits;
  for (const auto& [from, fractions] : *entry.splits) {
    double total = 0;
    for (const auto& [to, fraction] : fractions) {
      total += fraction;
      if (!(fraction >= 0 && total <= 1 + 1e-9))
        throw_input_error("The \"splits\" of ", entry.file, " give \"", to, "\" ", format_fixed(fraction, 2),
                          " of the votes of \"", from, "\"; expected fractions that add up to at most 1.");
      splits.push_back(
          {find_split_party(entry, definition, from), find_split_party(entry, definition, to), fraction});
    }
  }
  return splits;
}

void split_votes(std::span<const PartySplit> splits, std::vector<CandidateVotes>& votes) {
  const std::vector<CandidateVotes> original = votes;
  for (const PartySplit& split : splits) {
    for (std::size_t index = 0; index < original.size(); ++index) {
      if (original[index].party != split.from) continue;
      const double moved = std::min(split.fraction * original[index].votes, votes[index].votes);
      votes[index].votes -= moved;
      if (!std::ranges::contains(votes, split.to, &CandidateVotes::party))
        votes.push_back({.party = split.to});
      std::ranges::find(votes, split.to, &CandidateVotes::party)->votes += moved;
    }
  }
  std::erase_if(votes, [](const CandidateVotes& entry) { return entry.votes <= 0; });
}

}  // namespace

void apply_party_splits(const TableEntry& entry, const ElectionDefinition& definition,
                        ElectionResult& result) {
  const std::vector<PartySplit> splits = list_party_splits(entry, definition);
  for (DistrictIndex district; district < definition.districts.size(); ++district) {
    const std::vector<Candidate>& candidates = definition.districts[district].candidates;
    std::vector<PartySplit> local = splits;
    std::erase_if(local, [&](const PartySplit& split) {
      return !candidates.empty() && !std::ranges::contains(candidates, split.to, &Candidate::party);
    });
    split_votes(local, result.districts[district].votes);
  }
  for (std::vector<CandidateVotes>& votes : result.list_votes) split_votes(splits, votes);
}

}  // namespace hustings
