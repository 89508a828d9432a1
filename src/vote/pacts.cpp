#include "vote/pacts.hpp"

#include <algorithm>
#include <bitset>

namespace hustings {
namespace {

/// The parties of one district.
struct DistrictParties {
  std::bitset<kMaxParties> last;
  std::bitset<kMaxParties> current;
};

std::vector<DistrictParties> list_district_parties(const ElectionDefinition& definition) {
  std::vector<DistrictParties> districts(definition.districts.size());
  for (std::size_t index = 0; index < districts.size(); ++index) {
    if (definition.districts[index].is_unopposed()) continue;
    for (const CandidateVotes& entry : definition.earlier_results.front().districts[index].votes) {
      if (entry.votes > 0) districts[index].last.set(entry.party);
    }
    for (const Candidate& candidate : definition.districts[index].candidates)
      districts[index].current.set(candidate.party);
  }
  return districts;
}

bool are_partners(std::span<const DistrictParties> districts, std::size_t first, std::size_t second) {
  // Judgements, as fractions of the districts that the less widespread party contests.
  constexpr double kMinLastOverlap = 0.5;
  constexpr double kMaxCurrentOverlap = 0.1;
  const auto compute_overlap = [&](std::bitset<kMaxParties> DistrictParties::* election) {
    double first_count = 0;
    double second_count = 0;
    double both_count = 0;
    for (const DistrictParties& district : districts) {
      const auto& parties = district.*election;
      first_count += parties[first] ? 1 : 0;
      second_count += parties[second] ? 1 : 0;
      both_count += parties[first] && parties[second] ? 1 : 0;
    }
    return both_count / std::max(1.0, std::min(first_count, second_count));
  };
  const auto has_ceded = [&](std::size_t party, std::size_t partner) {
    return std::ranges::any_of(districts, [&](const DistrictParties& district) {
      return district.last[party] && !district.current[party] && district.current[partner];
    });
  };
  return compute_overlap(&DistrictParties::current) <= kMaxCurrentOverlap &&
         compute_overlap(&DistrictParties::last) >= kMinLastOverlap && has_ceded(first, second) &&
         has_ceded(second, first);
}

/// By party: the fraction of its last districts that it has left, or 0 if it stands nowhere.
std::vector<double> compute_vacated_fractions(const ElectionDefinition& definition,
                                              std::span<const DistrictParties> districts) {
  std::vector<double> fractions(definition.parties.size());
  for (PartyIndex party; party < definition.parties.size(); ++party) {
    if (definition.parties[party].kind != PartyKind::party) continue;
    double last_count = 0;
    double vacated_count = 0;
    bool is_standing = false;
    for (const auto& [last, current] : districts) {
      last_count += last[party] ? 1 : 0;
      vacated_count += last[party] && !current[party] ? 1 : 0;
      is_standing = is_standing || current[party];
    }
    if (is_standing && last_count > 0) fractions[party] = vacated_count / last_count;
  }
  return fractions;
}

}  // namespace

std::vector<CededDistrict> list_ceded_districts(const ElectionDefinition& definition) {
  constexpr double kMinVacatedFraction = 0.25;  // for at least one of two partners
  const std::vector<DistrictParties> districts = list_district_parties(definition);
  const std::vector<double> vacated = compute_vacated_fractions(definition, districts);
  std::vector<CededDistrict> ceded;
  for (PartyIndex party; party < vacated.size(); ++party) {
    std::vector<PartyIndex> partners;
    for (PartyIndex other; other < vacated.size() && vacated[party] > 0; ++other) {
      if (other != party && vacated[other] > 0 &&
          std::max(vacated[party], vacated[other]) >= kMinVacatedFraction &&
          are_partners(districts, party, other))
        partners.push_back(other);
    }
    for (DistrictIndex district; district < districts.size() && !partners.empty(); ++district) {
      const auto& [last, current] = districts[district];
      const auto partner = std::ranges::find_if(partners, [&](PartyIndex other) { return current[other]; });
      if (last[party] && !current[party] && partner != partners.end())
        ceded.push_back({district, party, *partner});
    }
  }
  return ceded;
}

}  // namespace hustings
