#include "districts/transitions.hpp"

namespace hustings {

Matrix average_voter_transitions(const ElectionSnapshot& snapshot) {
  constexpr double kHalfLifeDays = 60;
  const std::size_t party_count = snapshot.definition.parties.size();
  Matrix transitions(party_count, party_count);
  for (const VoterTransition* row : snapshot.transitions) {
    Shares shares;
    for (const std::optional<double>& share : row->shares) shares.push_back(share.value_or(0));
    normalise_sum(shares);
    const double weight = std::exp2((row->date - snapshot.as_of) / kHalfLifeDays);
    for (std::size_t to = 0; to < shares.size(); ++to) transitions[row->from][to] += weight * shares[to];
  }
  for (std::size_t from = 0; from < party_count; ++from) normalise_sum(transitions[from]);
  return transitions;
}

void apply_voter_transitions(const CandidateTable& table, const Matrix& transitions,
                             CandidateVector& shares) {
  for (std::size_t district = 0; district < table.get_district_count(); ++district) {
    const std::span<double> local = table.slice_district(district, shares);
    const auto records = std::span(table.records).subspan(table.offsets[district], local.size());
    const std::vector<PartyIndex> parties = table.get_district_parties(district);
    Shares moved(local.size());
    for (std::size_t from = 0; from < local.size(); ++from) {
      Shares parts(local.size());
      for (std::size_t to = 0; to < local.size() && !records[from].has_personal_vote; ++to) {
        if (!records[to].has_personal_vote)
          parts[to] = transitions[parties[from]][parties[to]] /
                      static_cast<double>(std::ranges::count(parties, parties[to]));
      }
      if (compute_sum(parts) == 0) parts[from] = 1;
      normalise_sum(parts);
      for (std::size_t to = 0; to < local.size(); ++to) moved[to] += local[from] * parts[to];
    }
    for (std::size_t c = 0; c < local.size(); ++c) local[c] = std::max(moved[c], kMinShare);
    normalise_sum(local);
  }
}

}  // namespace hustings
