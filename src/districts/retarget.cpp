// retarget_national_vote.

#include "districts/stages.hpp"
#include "districts/swing.hpp"

namespace hustings {
namespace {

/// Moves the mean of `vote` by `changes`, which is by group, and carries the local polls with it.
void shift_vote(const ElectionDefinition& definition, const Shares& changes, VoteDistribution& vote) {
  constexpr double kMinMean = 1e-6;
  const Shares before = vote.national.mean;
  Shares& after = vote.national.mean;
  for (std::size_t k = 0; k < after.size(); ++k)
    after[k] = std::max(after[k] + changes[vote.series.parties[k].party], kMinMean);
  normalise_sum(after);
  const auto home_regions = find_home_regions(definition);
  const double two_party_change =
      compute_implied_two_party(vote.series, after) - compute_implied_two_party(vote.series, before);
  for (LocalPollEstimate& estimate : vote.local) {
    const RegionIndex region =
        estimate.seat ? definition.districts[*estimate.seat].region : estimate.regions.front();
    if (!definition.regions[region].polled) continue;
    for (std::size_t k = 0; k < after.size(); ++k) {
      const PartyIndex party = vote.series.parties[k].party;
      std::optional<double>& share = estimate.shares[party];
      if (!share) continue;
      share = home_regions[party] ? std::min(1.0, *share * after[k] / std::max(before[k], kMinMean))
                                  : from_angle(to_angle(*share) + to_angle(after[k]) - to_angle(before[k]));
    }
    if (estimate.two_party) estimate.two_party = std::clamp(*estimate.two_party + two_party_change, 0.0, 1.0);
  }
}

/// Runs the build steps again for `target`, and applies the difference that it makes to `model`.
void rebuild_model(DistrictModel& model, const Shares& target) {
  ModelBuildState state = *model.initial_state;
  Shares changes = model.candidates.aggregate_shares(model.candidates.polled, model.built_shares);
  for (std::size_t group = 0; group < changes.size(); ++group)
    changes[group] = target[group] - changes[group];
  shift_vote(model.get_definition(), changes, state.vote);
  run_build_steps(state, BuildStep::national_swing, BuildStep::national_errors);
  DistrictModel& rebuilt = state.model;
  // Any earlier change to the shares, such as a withdrawal, is kept as a ratio.
  for (std::size_t c = 0; c < model.shares.size(); ++c) {
    if (model.built_shares[c] > 0) model.shares[c] *= rebuilt.shares[c] / model.built_shares[c];
  }
  for (std::size_t district = 0; district < model.candidates.get_district_count(); ++district)
    normalise_sum(model.candidates.slice_district(district, model.shares));
  model.built_shares = std::move(rebuilt.shares);
  model.tactics = std::move(rebuilt.tactics);
  model.deviations = std::move(rebuilt.deviations);
  model.factors = std::move(rebuilt.factors);
  model.preferences.flow_loadings = std::move(rebuilt.preferences.flow_loadings);
  model.preferences.reported = std::move(rebuilt.preferences.reported);
}

}  // namespace

void retarget_national_vote(DistrictModel& model, const Shares& target) {
  if (model.initial_state) rebuild_model(model, target);
  // Any vote at all may be set, and then personal votes must give way too.
  for (CandidateRecord& record : model.candidates.records) record.has_personal_vote = false;
  apply_swing(model.candidates, model.candidates.polled, target,
              model.initial_state ? SwingForm::root : SwingForm::uniform, model.shares);
}

}  // namespace hustings
