#include "model/basic.hpp"

#include "districts/stages.hpp"
#include "districts/ticket_splitting.hpp"
#include "districts/two_party.hpp"
#include "stats/distributions.hpp"

namespace hustings {
namespace {

/// Basic's seat error, which is also the spread of its uniform two-party swing.
constexpr double kBasicError = 0.04;

/// Every party's additive swing is its national change, or for a party of one region its change there.
void apply_basic_swing(ModelBuildState& state, const VoteDistribution& vote) {
  DistrictModel& model = state.model;
  const CandidateTable& ballot = model.candidates;
  const auto home = find_home_regions(model.get_definition());
  Shares change(ballot.get_party_count());
  for (std::size_t k = 0; k < vote.series.parties.size(); ++k) {
    const PartyIndex party = vote.series.parties[k].party;
    change[party] = vote.national.mean[k] - vote.series.last[k];
    if (home[party])
      change[party] *= ballot.sum_votes(ballot.polled) / ballot.sum_votes(ballot.regions[*home[party]]);
  }
  for (std::size_t e = 0; e < model.shares.size(); ++e) {
    if (ballot.is_partisan(e) &&
        compute_sum(ballot.slice_district(ballot.records[e].district, state.fixed->baseline.last)) > 0)
      model.shares[e] = state.fixed->baseline.last[e];
  }
  for (std::size_t e = 0; e < model.shares.size(); ++e) {
    const bool swings = ballot.is_partisan(e) && model.get_definition().regions[ballot.get_region(e)].polled;
    model.shares[e] = std::max(model.shares[e] + (swings ? change[ballot.records[e].group] : 0), kMinShare);
  }
  for (std::size_t seat = 0; seat < ballot.get_district_count(); ++seat)
    normalise_sum(ballot.slice_district(seat, model.shares));
  model.stages.resize(1);
  model.record_stage(Stage::uniform_swing);
}

}  // namespace

DistrictModel model_basic(const ElectionSnapshot& snapshot, const VoteDistribution& vote,
                          const Parameters& parameters) {
  const ElectionDefinition& definition = snapshot.definition;
  const AllocationRule rule =
      definition.system.has_transfers() ? ContingentVote{} : definition.system.district_rule;
  ModelBuildState state =
      make_build_state(snapshot, vote, parameters.seats, parameters.flows, rule, {.basic = true});
  DistrictModel& model = state.model;
  const CandidateTable& ballot = model.candidates;
  apply_basic_swing(state, vote);
  model.degrees_of_freedom = kGaussianDegreesOfFreedom;
  // An angle's error becomes a root's on multiplying by the cosine.
  for (const double share : model.shares) model.deviations.push_back(kBasicError * std::sqrt(1 - share));
  scale_list_residuals(model);
  Preferences& preferences = model.preferences;
  preferences.errors.common_error = preferences.errors.party_error = 0;
  preferences.errors.seat_error = kBasicError;
  add_national_errors(state);
  if (!model.get_definition().system.has_two_party_preferred() || !model.has_two_party()) return model;
  preferences.to_first_bloc = compute_national_flows(model);
  const double swing = compute_implied_two_party(vote.series, vote.national.mean) -
                       compute_implied_two_party(vote.series, vote.series.last);
  for (std::size_t seat = 0; seat < ballot.get_district_count(); ++seat) {
    const auto last = state.fixed->last.districts[seat].two_party;
    preferences.uniform_two_party.push_back(last ? *last + swing
                                                 : model.count_expected_shares(seat).two_party);
  }
  return model;
}

}  // namespace hustings
