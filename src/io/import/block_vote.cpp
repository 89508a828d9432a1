#include "io/import/block_vote.hpp"

#include <algorithm>

namespace hustings {
namespace {

/// One party's candidates in one district.
struct Slate {
  int size = 0;
  double highest_votes = 0;
  double lowest_votes = 0;
  bool is_named = true;  ///< otherwise its rows may be parts of the district
};

/// By party. Independents and others have no slate.
std::vector<Slate> list_slates(const ElectionDefinition& definition, const DistrictResult& result) {
  std::vector<Slate> slates(definition.parties.size());
  for (const CandidateVotes& entry : result.votes) {
    if (definition.parties[entry.party].kind != PartyKind::party) continue;
    Slate& slate = slates[entry.party];
    slate.lowest_votes = ++slate.size == 1 ? entry.votes : std::min(slate.lowest_votes, entry.votes);
    slate.is_named = slate.is_named && !entry.name.empty();
    slate.highest_votes = std::max(slate.highest_votes, entry.votes);
  }
  return slates;
}

}  // namespace

SlateKind classify_slates(const ElectionDefinition& definition, std::span<const DistrictResult> results) {
  constexpr double kMinRunningMateRatio = 0.6;  // of the lowest vote to the highest
  if (definition.system.lists || definition.system.has_transfers()) return SlateKind::none;
  std::size_t reported_count = 0;
  std::size_t district_count = 0;  // with a slate of several candidates
  std::size_t slate_count = 0;
  std::size_t close_count = 0;
  for (const DistrictResult& result : results) {
    if (result.votes.empty()) continue;
    ++reported_count;
    const std::size_t earlier_count = slate_count;
    for (const Slate& slate : list_slates(definition, result)) {
      if (slate.size < 2) continue;
      ++slate_count;
      close_count +=
          slate.is_named && slate.lowest_votes >= kMinRunningMateRatio * slate.highest_votes ? 1 : 0;
    }
    district_count += slate_count > earlier_count ? 1 : 0;
  }
  if (district_count == 0 || 4 * district_count < reported_count) return SlateKind::none;
  return 4 * close_count >= 3 * slate_count ? SlateKind::block_vote : SlateKind::competing;
}

int keep_highest_votes(const ElectionDefinition& definition, DistrictResult& result) {
  const std::vector<Slate> slates = list_slates(definition, result);
  std::vector<bool> is_kept(slates.size());
  std::erase_if(result.votes, [&](const CandidateVotes& entry) {
    if (slates[entry.party].size < 2) return false;
    if (is_kept[entry.party] || entry.votes < slates[entry.party].highest_votes) return true;
    is_kept[entry.party] = true;
    return false;
  });
  return std::max(1, std::ranges::max(slates, {}, &Slate::size).size);
}

}  // namespace hustings
