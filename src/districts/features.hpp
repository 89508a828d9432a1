#pragma once

// The covariates of each candidate. effects.cpp turns them into expected changes and errors.cpp into error
// scales. A "root" is the square root of a vote share.

#include "districts/baseline.hpp"
#include "vote/vote.hpp"

namespace hustings {

struct CandidateFeatures {
  double share = 0;    ///< expected at this stage
  double deficit = 0;  ///< the absolute gap between `share` and the best rival's

  // The candidate.
  bool is_partisan = false;
  bool is_independent = false;
  bool is_imputed = false;             ///< has no previous vote in the district
  bool is_entrant = false;             ///< is imputed, for a party, in a district that has a previous result
  bool is_new_independent = false;     ///< is imputed, of no party, and not a sitting member
  bool is_of_new_local_party = false;  ///< its party has no previous vote, and stands in few districts
  bool has_personal_vote = false;
  bool is_defending = false;  ///< a sitting member who won the last general election for the same party
  bool is_first_term = false;
  bool is_incumbent = false;
  bool is_retiring = false;  ///< replaces a sitting member of the same party
  bool is_unseated = false;  ///< replaces a member of the same party who lost at the last election
  bool is_defector = false;
  bool is_founder = false;       ///< a defector who leads the new party
  bool is_deserted = false;      ///< stands against a defector from the same party who is not a founder
  bool has_party_rival = false;  ///< its party has another candidate in the district
  bool is_leader = false;
  bool is_byelection_winner = false;
  bool is_byelection_gain = false;
  /// Of an entrant: from 0 if its party has a previous vote in half the area's districts, to 1 if in only
  /// one.
  double extrapolation = 0;
  double orphaned_share = 0;  ///< Baseline::orphaned

  // The party, over the districts of this area that it contests.
  double party_share = 0;  ///< expected
  double previous_party_share = 0;
  double lean = 0;           ///< the previous root less the party's mean previous root
  double shared_lean = 0;    ///< the part of `lean` that the similarity scores predict
  double fall = 0;           ///< the decrease in the root of the party's share; zero if it rises
  double relative_fall = 0;  ///< `fall` over the previous root
  double relative_rise = 0;  ///< the same of an increase
  // A party is major by its share relative to the largest party's.
  double was_major = 0;      ///< from 0 to 1, by the previous share
  double is_minor = 0;       ///< from 0 to 1, by the larger of the previous and the expected share
  double becomes_minor = 0;  ///< from 0 to 1, by the expected share

  // The role in the contest.
  bool is_holder = false;  ///< led the district at the last election
  bool has_gained =
      false;             ///< a holder that did not lead at the election before; only without incumbent data
  double viability = 0;  ///< 1 for the expected leader, falling to 0 with the gap to the leader
  double squeeze = 0;    ///< the root of a candidate who trails the first two in a close contest
  double protest = 0;    ///< the loading on a transfer to the challenger of a falling major party
  bool has_governing_holder = false;

  // The change between the last two elections, less the party's mean change.
  std::optional<double> previous_change;
  double previous_shared_change = 0;  ///< the part that the similarity scores predict

  // The district and its surroundings.
  double churn = 0;       ///< of its region
  double area_churn = 0;  ///< of its area
  double volatility = 0;  ///< the log of contenders' mean absolute `previous_change` over the usual value
  double regional_volatility = 0;  ///< the same of its means over regions
  double turnover = 0;             ///< the previous share of candidates who do not stand again
  double short_term = 0;  ///< the log of the time since the last election over two years, if that is negative
  double redrawn = 0;
  double small_electorate = 0;  ///< the log of a reference vote count over the district's, if that is smaller
  bool is_unpolled = false;
  bool has_upheaval = false;  ///< a defector or a by-election winner stands
  bool is_multi_member = false;

  // Alternative predictions, each as its root less the root of `share`. add_alternative_features sets them.
  double transition_gap = 0;
  bool has_transition_table = false;  ///< `transition_gap` is from polled rather than assumed flows
  double uniform_gap = 0;
  double swing_shape_weight = 1;  ///< the weight that uniform two-party swing leaves to the other forms
  double likeness_gap = 0;
  double byelection_gap = 0;
  double byelection_recency = 0;  ///< 1 for a by-election on election day, falling to 0 with its age
};

/// What the features that do not depend on the vote are computed from.
struct FixedFeatureInputs {
  const CandidateTable& candidates;
  const Baseline& baseline;
  const Matrix& similarity;
};

/// What the other features are computed from.
struct FeatureInputs : FixedFeatureInputs {
  const ElectionSnapshot& snapshot;
  const VoteDistribution& vote;
  const CandidateVector& shares;
  std::span<const CandidateFeatures> fixed_features;  ///< from compute_fixed_features
};

/// By party: its candidates in `districts`. Individuals are left out.
std::vector<std::vector<std::size_t>> list_party_candidates(const CandidateTable& table,
                                                            const DistrictList& districts);

/// By candidate: the features that do not depend on the vote.
std::vector<CandidateFeatures> compute_fixed_features(const FixedFeatureInputs& inputs);

/// The churn in `districts` from the baseline to `inputs.shares`, with the expected absolute error of the
/// national vote.
double compute_expected_churn(const FeatureInputs& inputs, const DistrictList& districts);

/// By candidate: every feature but the alternative predictions.
std::vector<CandidateFeatures> compute_features(const FeatureInputs& inputs);

/// Sets the gaps from other swing forms, from a new party's likeness to its sources, and from by-elections.
/// `affinities` is as for apply_swing.
void add_alternative_features(const FeatureInputs& inputs, const Matrix& affinities,
                              std::span<CandidateFeatures> features);

}  // namespace hustings
