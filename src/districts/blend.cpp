// add_external_forecasts. Nothing here is fitted: ours counts as one forecast among equals, and an older one
// for less.

#include "districts/stages.hpp"
#include "stats/distributions.hpp"

namespace hustings {
namespace {

constexpr double kStaleDays = 30;
constexpr double kSharedError =
    0.5;  // the part of a seat's own error variance that every forecast makes alike
constexpr double kMinBlendProbability = 0.005;  // chances are read as no nearer to 0 or 1 than this

/// By entry within the seat: how far the rival's angle is above ours, where it says.
PartialShares compute_external_gaps(const DistrictModel& model, DistrictIndex seat,
                                    const ExternalDistrictForecast& rival,
                                    const CandidateVector& deviations) {
  const CandidateTable& ballot = model.candidates;
  const auto shares = ballot.slice_district(seat, model.shares);
  const std::size_t first = ballot.offsets[seat];
  PartialShares gaps(shares.size());
  if (!rival.shares.empty()) {
    // Rivals lump individuals together, so whatever they give beyond the parties goes to our strongest.
    double unclaimed = 0;
    for (PartyIndex party; party < ballot.get_party_count(); ++party) {
      if (model.get_definition().parties[party].kind != PartyKind::party) unclaimed += rival.shares[party];
    }
    std::optional<std::size_t> strongest;
    for (const std::size_t c : sort_indices_descending(shares)) {
      const double share = rival.shares[ballot.records[first + c].party];
      if (ballot.is_partisan(first + c)) {
        if (share > 0) gaps[c] = to_angle(share) - to_angle(shares[c]);
      } else if (strongest) {
        unclaimed -= shares[c];
      } else {
        strongest = c;
      }
    }
    if (strongest && unclaimed > 0) gaps[*strongest] = to_angle(unclaimed) - to_angle(shares[*strongest]);
    return gaps;
  }
  const auto leaders = model.make_count_rules(seat).leaders;
  if (rival.two_party && leaders) {
    gaps[leaders->first] = to_angle(*rival.two_party) - to_angle(model.count_expected_shares(seat).two_party);
    gaps[leaders->second] = -*gaps[leaders->first];
    return gaps;
  }
  if (rival.win.empty() || shares.size() < 2) return gaps;
  // Chances alone give the lead between their two favourites that would make our model agree.
  std::vector<double> chances;
  for (const PartyIndex party : ballot.get_district_parties(seat)) chances.push_back(rival.win[party]);
  const auto order = sort_indices_descending(chances);
  const std::size_t a = order[0];
  const std::size_t b = order[1];
  if (chances[b] < kMinBlendProbability || ballot.records[first + a].party == ballot.records[first + b].party)
    return gaps;
  const double lead = compute_normal_quantile(chances[a] / (chances[a] + chances[b])) *
                      std::hypot(deviations[first + a], deviations[first + b]);
  double ours = to_angle(shares[a]) - to_angle(shares[b]);
  if (model.get_definition().system.has_transfers()) {
    const DistrictCount count = model.count_expected_shares(seat);
    if (std::minmax(a, b) != std::minmax(count.winner, count.runner_up)) return gaps;
    ours = (count.winner == a ? 1 : -1) * (2 * count.winning_share - 1);
  }
  gaps[a] = (lead - ours) / 2;
  gaps[b] = -*gaps[a];
  return gaps;
}

}  // namespace

void add_external_forecasts(DistrictModel& model, const ElectionSnapshot& known) {
  const CandidateTable& ballot = model.candidates;
  const CandidateVector deviations = model.compute_total_deviations();
  std::vector<WeightedMean> gaps(model.shares.size());
  for (const ExternalForecast* rival : known.external_forecasts) {
    const double weight = std::exp((*rival->published - known.as_of) / kStaleDays);
    for (DistrictIndex seat; seat < rival->districts.size(); ++seat) {
      const PartialShares said = compute_external_gaps(model, seat, rival->districts[seat], deviations);
      for (std::size_t c = 0; c < said.size(); ++c) {
        if (said[c]) gaps[ballot.offsets[seat] + c].add_value(*said[c], weight);
      }
    }
  }
  CandidateVector shifts(gaps.size());
  for (std::size_t e = 0; e < gaps.size(); ++e) {
    shifts[e] = gaps[e].get_shrunk_mean(0, 1);
    model.deviations[e] *= std::sqrt(kSharedError + (1 - kSharedError) / (1 + gaps[e].weight));
  }
  if (compute_dot_product(shifts, shifts) == 0) return;
  ballot.shift_angles(model.shares, shifts);
  model.record_stage(Stage::external_forecasts);
}

}  // namespace hustings
