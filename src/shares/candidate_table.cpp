#include "shares/candidate_table.hpp"

namespace hustings {

CandidateTable::CandidateTable(const ElectionDefinition& of)
    : definition(&of), regions(of.regions.size()), areas(1) {
  const std::vector<PartyIndex> groups = of.list_polling_groups();
  WeightedMean usual;
  for (DistrictIndex seat; seat < of.districts.size(); ++seat) {
    const Region& region = of.regions[of.districts[seat].region];
    offsets.push_back(records.size());
    for (const Candidate& candidate : of.districts[seat].candidates) {
      records.push_back(
          {seat, candidate.party, region.polled ? groups[candidate.party] : candidate.party, &candidate});
    }
    expected_votes.push_back(of.earlier_results[0].districts[seat].compute_total_votes());
    if (expected_votes.back() > kMaxPercentageTotal) usual.add_value(expected_votes.back());
    regions[of.districts[seat].region].push_back(seat);
    if (region.polled) polled.push_back(seat);
    if (region.polled && !region.apart) areas[0].push_back(seat);
  }
  offsets.push_back(records.size());
  const std::vector<double> weights = of.list_vote_weights(of.earlier_results[0]);
  const double max_weight = std::ranges::max(weights);
  for (DistrictIndex district; district < of.districts.size(); ++district) {
    const bool has_count = expected_votes[district] > kMaxPercentageTotal;
    // Without any count the weights are at most 1, which shows that they are not numbers of votes.
    if (!has_count) expected_votes[district] = usual.get_mean(weights[district] / max_weight);
    // An unopposed district casts no votes, unless it did so last time. A weight of zero would leave a region
    // of them without shares.
    constexpr double kUnopposedWeight = 1e-6;
    const bool had_unopposed_count = has_count && of.earlier_results[0].districts[district].votes.size() == 1;
    if (of.districts[district].is_unopposed() && !had_unopposed_count)
      expected_votes[district] *= kUnopposedWeight;
  }
  for (DistrictIndex district; district < of.districts.size(); ++district) {
    const auto parent = of.districts[district].parent;
    if (!parent) continue;
    children[*parent].push_back(district);
    expected_votes[*parent] = 0;
  }
  for (RegionIndex region; region < regions.size(); ++region) {
    if (of.regions[region].apart || !of.regions[region].polled) areas.push_back(regions[region]);
  }
}

std::vector<PartyIndex> CandidateTable::get_district_parties(std::size_t seat) const {
  std::vector<PartyIndex> standing;
  for (const std::size_t entry : get_candidate_indices(seat)) standing.push_back(records[entry].party);
  return standing;
}

std::optional<std::size_t> CandidateTable::find_parent_candidate(std::size_t candidate) const {
  for (const std::size_t c :
       get_candidate_indices(*definition->districts[records[candidate].district].parent)) {
    if (records[c].party == records[candidate].party) return c;
  }
  return std::nullopt;
}

double CandidateTable::sum_votes(const DistrictList& some) const {
  double votes = 0;
  for (const DistrictIndex seat : some) votes += expected_votes[seat];
  return votes;
}

Shares CandidateTable::aggregate_shares(const DistrictList& some, const CandidateVector& shares,
                                        PartyIndex CandidateRecord::* by) const {
  Shares totals(get_party_count());
  for (const DistrictIndex seat : some) {
    for (const std::size_t entry : get_candidate_indices(seat))
      totals[records[entry].*by] += expected_votes[seat] * shares[entry];
  }
  normalise_sum(totals);
  return totals;
}

CandidateVector CandidateTable::match_result_shares(const ElectionResult& result) const {
  CandidateVector shares(records.size());
  for (std::size_t seat = 0; seat < get_district_count(); ++seat) {
    std::vector<CandidateVotes> left = result.districts[seat].votes;
    for (const bool by_name : {true, false}) {
      for (const std::size_t entry : get_candidate_indices(seat)) {
        const auto match = std::ranges::find_if(left, [&](const CandidateVotes& votes) {
          return votes.party == records[entry].party &&
                 (!by_name || votes.name == records[entry].candidate->name);
        });
        if (shares[entry] > 0 || match == left.end()) continue;
        shares[entry] = match->votes;
        left.erase(match);
      }
    }
    normalise_sum(slice_district(seat, shares));
  }
  return shares;
}

void CandidateTable::shift_angles(CandidateVector& shares, const CandidateVector& angles) const {
  for (std::size_t entry = 0; entry < shares.size(); ++entry) {
    if (angles[entry] == 0 || shares[entry] == 0) continue;
    shares[entry] =
        std::max(from_angle(to_angle(shares[entry]) + angles[entry]), std::min(shares[entry], kMinShare));
  }
  for (std::size_t seat = 0; seat < get_district_count(); ++seat) normalise_sum(slice_district(seat, shares));
}

}  // namespace hustings
