#include "districts/effects.hpp"

namespace hustings {
namespace {

using Features = const CandidateFeatures&;

constexpr double to_indicator(bool condition) { return condition ? 1 : 0; }

/// The amount by which the candidate's expected root exceeds that of `share`, or zero.
double compute_excess_root(Features f, double share) {
  return std::max(0.0, std::sqrt(f.share) - std::sqrt(share));
}

constexpr Effect kEffects[] = {
    // The swing is uniform in roots, averaged with these other forms.
    {{"transition", 0.3, 0.3},
     Component::transition,
     Stage::swing_shape,
     [](Features f) { return f.swing_shape_weight * f.transition_gap; }},
    {{"transition-table", 0.35, 0.2},
     Component::transition,
     Stage::swing_shape,
     [](Features f) { return f.has_transition_table ? f.transition_gap : 0; }},
    {{"uniform", 0, 0.25},
     Component::uniform,
     Stage::swing_shape,
     [](Features f) { return f.swing_shape_weight * f.uniform_gap; }},
    // At 1, a major party that falls loses in proportion to its local vote.
    {{"proportional", 0.3, 0.3},
     Component::proportional,
     Stage::swing_shape,
     [](Features f) { return -f.swing_shape_weight * f.lean * f.relative_fall * f.was_major; }},
    // At 1, a rising minor party gains only in proportion where it was weak in all similar districts.
    {{"surge", 0.5, 0.3},
     Component::proportional,
     Stage::swing_shape,
     [](Features f) {
       return f.is_imputed ? 0 : std::min(0.0, f.shared_lean) * f.relative_rise * (1 - f.was_major);
     }},
    {{"likeness", 0.6, 0.3},
     Component::transition,
     Stage::swing_shape,
     [](Features f) { return f.likeness_gap; }},

    {{"lean", 0.1, 0.12},
     Component::lean,
     Stage::earlier_result,
     [](Features f) { return -f.previous_change.value_or(0); }},
    // A large vote for "others" was usually one candidate's, who may not stand again.
    {{"others-reversion", 0, 0.3},
     Component::lean,
     Stage::earlier_result,
     [](Features f) {
       return f.is_independent && !f.has_personal_vote && !f.is_imputed ? -compute_excess_root(f, 0.04) : 0;
     }},
    // Away from the districts that it holds, a minor party reverts towards its vote in similar districts.
    {{"minor-reversion", 0.05, 0.12},
     Component::lean,
     Stage::earlier_result,
     [](Features f) { return f.is_holder ? 0 : (f.shared_lean - f.lean) * f.is_minor; }},
    {{"realignment", 0, 0.15},
     Component::lean,
     Stage::earlier_result,
     [](Features f) { return f.previous_shared_change; }},

    {{"incumbent", 0, 0.015},
     Component::candidates,
     Stage::candidates,
     [](Features f) { return to_indicator(f.is_partisan && f.is_defending); }},
    {{"first-term", 0.015, 0.015},
     Component::candidates,
     Stage::candidates,
     [](Features f) { return to_indicator((f.is_partisan && f.is_first_term) || f.has_gained); }},
    {{"retiring", -0.015, 0.015},
     Component::candidates,
     Stage::candidates,
     [](Features f) { return to_indicator(f.is_retiring); }},
    // A minor party's vote depends more on its member, who has retired or was defeated.
    {{"minor-member-lost", -0.02, 0.03},
     Component::candidates,
     Stage::candidates,
     [](Features f) { return to_indicator(f.is_retiring || f.is_unseated) * f.is_minor; }},
    {{"small-electorate", 0.01, 0.02},
     Component::candidates,
     Stage::candidates,
     [](Features f) {
       return f.small_electorate *
              (to_indicator(f.is_partisan && f.is_first_term) - to_indicator(f.is_retiring));
     }},
    // The part of its fall that a party which becomes minor avoids in the districts that it holds.
    {{"stronghold", 0.2, 0.3},
     Component::candidates,
     Stage::candidates,
     [](Features f) {
       return to_indicator(f.is_holder) * f.fall * f.becomes_minor * (f.is_retiring ? 0.5 : 1);
     }},
    {{"leader", 0.05, 0.08},
     Component::candidates,
     Stage::candidates,
     [](Features f) { return to_indicator(f.is_leader && !f.is_defending) * f.is_minor; }},
    {{"defector", 0, 0.06},
     Component::candidates,
     Stage::candidates,
     [](Features f) { return to_indicator(f.is_defector && !f.is_founder); }},
    {{"founder", 0.03, 0.05},
     Component::candidates,
     Stage::candidates,
     [](Features f) { return to_indicator(f.is_founder); }},
    {{"deserted", 0, 0.03},
     Component::candidates,
     Stage::candidates,
     [](Features f) { return to_indicator(f.is_deserted); }},
    {{"sitting-independent", 0, 0.05},
     Component::candidates,
     Stage::candidates,
     [](Features f) { return to_indicator(f.is_independent && f.is_defending && f.has_personal_vote); }},
    {{"returning-independent", 0, 0.05},
     Component::candidates,
     Stage::candidates,
     [](Features f) { return to_indicator(f.is_independent && !f.is_incumbent && f.has_personal_vote); }},
    {{"successor", 0.2, 0.2},
     Component::candidates,
     Stage::candidates,
     [](Features f) { return std::sqrt(f.orphaned_share) * f.orphaned_share; }},
    {{"new-to-seat", 0, 0.02},
     Component::candidates,
     Stage::candidates,
     [](Features f) { return to_indicator(f.is_partisan && f.is_imputed); }},
    // A large party that did not stand last time usually stood aside for an ally, which keeps that vote.
    {{"large-entrant", 0, 0.4},
     Component::candidates,
     Stage::candidates,
     [](Features f) { return f.is_entrant ? -compute_excess_root(f, 0.16) : 0; }},

    {{"byelection-winner", 0.03, 0.04},
     Component::byelections,
     Stage::byelection,
     [](Features f) { return to_indicator(f.is_byelection_gain); }},
    {{"byelection-swing", 0.2, 0.15},
     Component::byelections,
     Stage::byelection,
     [](Features f) { return f.byelection_gap; }},
    {{"byelection-personal", 0.15, 0.15},
     Component::byelections,
     Stage::byelection,
     [](Features f) { return f.is_byelection_winner ? f.byelection_gap : 0; }},
    {{"byelection-recent", 0.4, 0.15},
     Component::byelections,
     Stage::byelection,
     [](Features f) { return f.byelection_gap * f.byelection_recency; }},

    {{"squeeze", -0.02, 0.05},
     Component::tactical,
     Stage::tactical_voting,
     [](Features f) { return f.squeeze; }},
    {{"protest", 0.1, 0.4},
     Component::tactical,
     Stage::tactical_voting,
     [](Features f) { return f.protest; }},
    {{"government-protest", 0, 0.4},
     Component::tactical,
     Stage::tactical_voting,
     [](Features f) { return f.has_governing_holder ? f.protest : 0; }},
};

}  // namespace

std::span<const Effect> get_effects() { return kEffects; }

std::vector<Term> get_effect_terms() {
  std::vector<Term> terms;
  for (const Effect& effect : kEffects) terms.push_back(effect.term);
  return terms;
}

Matrix compute_effect_values(std::span<const CandidateFeatures> features) {
  Matrix values(features.size(), std::size(kEffects));
  for (std::size_t c = 0; c < features.size(); ++c) {
    for (std::size_t t = 0; t < std::size(kEffects); ++t)
      values[c][t] = kEffects[t].compute_value(features[c]);
  }
  return values;
}

}  // namespace hustings
