#include "scenario/withdrawals.hpp"

#include "base/error.hpp"

namespace hustings {
namespace {

/// The votes that `party` has gained since the previous election go back to the parties that have lost votes.
void return_gained_votes(const DistrictModel& model, DistrictIndex district, PartyIndex party,
                         double withdrawn_share, std::span<double> fractions) {
  const auto shares = model.candidates.slice_district(district, model.shares);
  const auto previous = model.candidates.slice_district(district, model.stages.front().shares);
  const std::vector<PartyIndex> parties = model.candidates.get_district_parties(district);
  double gain = withdrawn_share;
  std::vector<double> losses(shares.size());
  for (std::size_t c = 0; c < shares.size(); ++c) {
    if (parties[c] == party) gain -= previous[c];
    if (shares[c] > 0) losses[c] = std::max(0.0, previous[c] - shares[c]);
  }
  const double returned_fraction = std::clamp(gain, 0.0, compute_sum(losses)) / withdrawn_share;
  normalise_sum(losses);
  for (std::size_t c = 0; c < shares.size(); ++c)
    fractions[c] = std::lerp(fractions[c], losses[c], returned_fraction);
}

/// By index in the district: the fraction of the withdrawn votes that each candidate receives.
std::vector<double> divide_withdrawn_votes(const DistrictModel& model, DistrictIndex district,
                                           PartyIndex party, double withdrawn_share,
                                           std::span<const double> split) {
  const auto shares = model.candidates.slice_district(district, model.shares);
  const std::vector<PartyIndex> parties = model.candidates.get_district_parties(district);
  std::vector<double> fractions(shares.size());
  if (!split.empty()) {
    const Shares by_party =
        model.candidates.aggregate_shares({district}, model.shares, &CandidateRecord::party);
    for (std::size_t c = 0; c < shares.size(); ++c) {
      if (by_party[parties[c]] > 0)
        fractions[c] = split[parties[c]] * shares[c] / (by_party[parties[c]] * compute_sum(shares));
    }
    return fractions;
  }
  const bool has_transfers = model.get_definition().system.has_transfers();
  for (std::size_t c = 0; c < shares.size(); ++c)
    fractions[c] = shares[c] * (has_transfers ? model.preferences.flows.get_affinity(party, parties[c])
                                              : model.affinities[party][parties[c]]);
  normalise_sum(fractions);
  if (!has_transfers) return_gained_votes(model, district, party, withdrawn_share, fractions);
  // A voter who had to rank every candidate has a next preference already.
  const bool may_abstain = !has_transfers || model.get_definition().system.has_exhaustion();
  for (double& fraction : fractions) fraction *= may_abstain ? 1 - kWithdrawalAbstention : 1;
  return fractions;
}

}  // namespace

bool withdraw_party(DistrictModel& model, DistrictIndex district, PartyIndex party,
                    std::span<const double> split, TransferredVotes& transferred) {
  CandidateTable& table = model.candidates;
  const std::span<double> shares = table.slice_district(district, model.shares);
  const std::vector<PartyIndex> parties = table.get_district_parties(district);
  double withdrawn_share = 0;
  for (std::size_t c = 0; c < shares.size(); ++c)
    withdrawn_share += parties[c] == party ? std::exchange(shares[c], 0) : 0;
  if (withdrawn_share == 0) return false;
  if (compute_sum(shares) == 0)
    throw_input_error("Nobody would be left standing in ", model.get_definition().districts[district].name,
                      ".");
  const std::vector<double> fractions =
      divide_withdrawn_votes(model, district, party, withdrawn_share, split);
  const double withdrawn_votes = withdrawn_share * table.expected_votes[district];
  transferred.withdrawn += withdrawn_votes;
  transferred.received.resize(table.get_party_count());
  for (std::size_t c = 0; c < shares.size(); ++c) {
    shares[c] += withdrawn_share * fractions[c];
    transferred.received[parties[c]] += withdrawn_votes * fractions[c];
  }
  table.expected_votes[district] *= compute_sum(shares);
  normalise_sum(shares);
  return true;
}

}  // namespace hustings
