// compute_fixed_features: the covariates that do not depend on the expected vote.

#include "districts/features.hpp"
#include "districts/ticket_splitting.hpp"

namespace hustings {
namespace {

/// The log of the time from `start` to `end` over two years: at most 0, and 0 if `start` is unknown.
double compute_log_term_fraction(std::optional<Date> start, Date end) {
  constexpr double kFullTermDays = 700;
  constexpr double kMinTermDays = 120;
  return start ? std::log(std::clamp<double>(end - *start, kMinTermDays, kFullTermDays) / kFullTermDays) : 0;
}

/// Whether the candidate's party lost the district at the last election, and has a new candidate since.
bool has_lost_member(const ElectionDefinition& definition, const CandidateRecord& record) {
  if (definition.earlier_results.size() < 2 || record.candidate->incumbent) return false;
  const DistrictResult& last = definition.earlier_results[0].districts[record.district];
  const std::string& name = record.candidate->name;
  return definition.earlier_results[1].districts[record.district].winner == record.party && last.winner &&
         last.winner != record.party &&
         (name.empty() || !std::ranges::contains(last.votes, name, &CandidateVotes::name));
}

void set_candidate_features(const FixedFeatureInputs& inputs, DistrictIndex index,
                            std::span<CandidateFeatures> features) {
  constexpr double kReferenceVotes = 45'000;
  constexpr double kMinVotes = 5'000;  // also excludes results that are given as shares
  constexpr double kMaxTurnover = 0.5;
  const CandidateTable& table = inputs.candidates;
  const ElectionDefinition& definition = *table.definition;
  const District& district = definition.districts[index];
  const double turnover = 1 - compute_sum(table.slice_district(index, inputs.baseline.last));
  const double votes = table.expected_votes[index];
  const double short_term =
      compute_log_term_fraction(definition.earlier_results.front().date, definition.date);
  const bool has_upheaval = std::ranges::any_of(district.candidates, [](const Candidate& candidate) {
    return candidate.defected_from || candidate.byelection_winner;
  });
  for (const std::size_t c : table.get_candidate_indices(index)) {
    const CandidateRecord& record = table.records[c];
    const Candidate& candidate = *record.candidate;
    CandidateFeatures& own = features[c];
    own.is_partisan = table.is_partisan(c);
    own.is_independent = !own.is_partisan && definition.parties[record.party].kind != PartyKind::speaker;
    own.is_imputed = inputs.baseline.imputed[c];
    own.is_entrant = own.is_partisan && own.is_imputed && turnover < 1;
    own.is_new_independent = own.is_imputed && is_new_independent(definition, candidate);
    own.has_personal_vote = record.has_personal_vote;
    own.is_incumbent = candidate.incumbent;
    own.is_defending = candidate.incumbent && !candidate.defected_from && !candidate.byelection_winner;
    own.is_first_term = own.is_defending && candidate.first_term;
    own.is_retiring = own.is_partisan && district.retiring == record.party;
    own.is_unseated = own.is_partisan && has_lost_member(definition, record);
    own.is_defector = candidate.defected_from.has_value();
    own.is_founder = own.is_defector && candidate.leader;
    own.is_deserted = std::ranges::any_of(district.candidates, [&](const Candidate& rival) {
      return &rival != &candidate && rival.defected_from == record.party && !rival.leader;
    });
    own.has_party_rival = own.is_partisan && district.count_candidates(record.party) > 1;
    own.is_leader = candidate.leader;
    own.is_byelection_winner = candidate.byelection_winner;
    own.is_byelection_gain =
        candidate.byelection_winner && definition.earlier_results[0].districts[index].winner != record.party;
    own.orphaned_share = inputs.baseline.orphaned[c];
    own.turnover = std::clamp(turnover, 0.0, kMaxTurnover);
    own.short_term = short_term;
    own.redrawn = 1 - district.continuity;
    own.small_electorate =
        votes > 1 ? std::max(0.0, std::log(kReferenceVotes / std::max(votes, kMinVotes))) : 0;
    own.is_unpolled = !definition.regions[district.region].polled;
    own.has_upheaval = has_upheaval;
    own.is_multi_member = is_list_ballot(district) ||
                          (!definition.system.has_tactical_voting() && !definition.system.has_transfers());
  }
}

void set_new_local_parties(const CandidateTable& table, std::span<CandidateFeatures> features) {
  // At most five districts, and a fifth of all.
  const std::size_t max_candidate_count = std::min<std::size_t>(5, table.get_district_count() / 5);
  std::vector<std::vector<std::size_t>> candidates_by_party(table.get_party_count());
  for (std::size_t c = 0; c < features.size(); ++c) candidates_by_party[table.records[c].party].push_back(c);
  for (const std::vector<std::size_t>& candidates : candidates_by_party) {
    if (candidates.size() > max_candidate_count ||
        !std::ranges::all_of(candidates, [&](std::size_t c) { return features[c].is_entrant; }))
      continue;
    for (const std::size_t c : candidates) features[c].is_of_new_local_party = true;
  }
}

void set_lean_features(const FixedFeatureInputs& inputs, const DistrictList& area,
                       std::span<CandidateFeatures> features) {
  const CandidateTable& table = inputs.candidates;
  const CandidateVector& previous = inputs.baseline.standing;
  for (const std::vector<std::size_t>& candidates : list_party_candidates(table, area)) {
    if (candidates.empty()) continue;
    WeightedMean mean_root;
    WeightedMean mean_share;
    PartialShares recorded_roots(table.get_district_count());
    const double recorded_fraction =
        static_cast<double>(
            std::ranges::count_if(candidates, [&](std::size_t c) { return !features[c].is_imputed; })) /
        static_cast<double>(area.size());
    for (const std::size_t c : candidates) {
      if (features[c].has_personal_vote) continue;
      const DistrictIndex district = table.records[c].district;
      mean_root.add_value(std::sqrt(previous[c]), table.expected_votes[district]);
      mean_share.add_value(previous[c], table.expected_votes[district]);
      recorded_roots[district] = std::sqrt(previous[c]);
    }
    const std::vector<double> predicted_roots = predict_from_scores(inputs.similarity, recorded_roots);
    for (const std::size_t c : candidates) {
      CandidateFeatures& own = features[c];
      own.previous_party_share = std::max(mean_share.get_mean(), kMinShare);
      if (own.has_personal_vote) continue;
      if (own.is_entrant && recorded_fraction > 0)
        own.extrapolation = std::max(0.0, 1 - 2 * recorded_fraction);
      own.lean = std::sqrt(previous[c]) - mean_root.get_mean();
      own.shared_lean = predicted_roots[table.records[c].district] - mean_root.get_mean();
    }
  }
}

void set_holder_features(const FixedFeatureInputs& inputs, std::span<CandidateFeatures> features) {
  const CandidateTable& table = inputs.candidates;
  const std::vector<ElectionResult>& results = table.definition->earlier_results;
  const bool has_incumbent_data = std::ranges::any_of(features, &CandidateFeatures::is_first_term);
  for (DistrictIndex district; district < table.get_district_count(); ++district) {
    const auto previous = table.slice_district(district, inputs.baseline.standing);
    const std::size_t holder =
        table.offsets[district] +
        static_cast<std::size_t>(std::ranges::max_element(previous) - previous.begin());
    if (previous.size() < 2 || features[holder].is_multi_member || !features[holder].is_partisan) continue;
    features[holder].is_holder = true;
    const bool is_governing =
        std::ranges::contains(table.definition->government.parties, table.records[holder].party);
    for (const std::size_t c : table.get_candidate_indices(district))
      features[c].has_governing_holder = is_governing;
    if (has_incumbent_data || results.size() < 2) continue;
    const auto& earlier_winner = results[1].districts[district].winner;
    features[holder].has_gained = earlier_winner && earlier_winner != table.records[holder].party;
  }
}

/// The change in a candidate's root between the last two elections, if both record it.
std::optional<double> find_previous_change(const FixedFeatureInputs& inputs, std::size_t c,
                                           const Shares& older) {
  const ElectionDefinition& definition = *inputs.candidates.definition;
  const CandidateRecord& record = inputs.candidates.records[c];
  if (!inputs.candidates.is_partisan(c) || inputs.baseline.last[c] == 0) return std::nullopt;
  if (older[record.party] > 0) return std::sqrt(inputs.baseline.last[c]) - std::sqrt(older[record.party]);
  const DistrictResult& latest = definition.earlier_results[0].districts[record.district];
  const DistrictResult& earlier = definition.earlier_results[1].districts[record.district];
  const std::size_t bloc = definition.find_bloc_index(record.party).value_or(2);
  if (!earlier.votes.empty() || !earlier.two_party || !latest.two_party || bloc > 1) return std::nullopt;
  return bloc == 0 ? std::sqrt(*latest.two_party) - std::sqrt(*earlier.two_party)
                   : std::sqrt(1 - *latest.two_party) - std::sqrt(1 - *earlier.two_party);
}

void set_history_features(const FixedFeatureInputs& inputs, const DistrictList& area,
                          std::span<CandidateFeatures> features) {
  constexpr double kContenderShare = 0.2;
  constexpr double kUsualChange = 0.025;          // a contender's mean absolute previous_change
  constexpr double kUsualRegionalChange = 0.012;  // the same of its mean over a region
  constexpr double kRegionPriorWeight = 3;        // in candidates
  constexpr double kUsualChangeWeight = 10;       // in candidates
  const CandidateTable& table = inputs.candidates;
  if (table.definition->earlier_results.size() < 2) return;
  std::vector<PartialShares> changes(table.get_party_count());
  std::vector<WeightedMean> mean_changes(table.get_party_count());
  for (const DistrictIndex district : area) {
    const Shares older = table.definition->earlier_results[1].districts[district].compute_party_shares(
        table.get_party_count());
    for (const std::size_t c : table.get_candidate_indices(district)) {
      features[c].previous_change = find_previous_change(inputs, c, older);
      if (!features[c].previous_change) continue;
      const PartyIndex party = table.records[c].party;
      changes[party].resize(table.get_district_count());
      changes[party][district] = features[c].previous_change;
      mean_changes[party].add_value(*features[c].previous_change);
    }
  }
  std::vector<std::vector<double>> predicted;
  predicted.reserve(changes.size());
  for (const PartialShares& party_changes : changes)
    predicted.push_back(predict_from_scores(inputs.similarity, party_changes));
  WeightedMean absolute_change;
  std::vector regional_changes(table.regions.size(), std::vector<WeightedMean>(table.get_party_count()));
  for (const DistrictIndex district : area) {
    for (const std::size_t c : table.get_candidate_indices(district)) {
      CandidateFeatures& own = features[c];
      if (!own.previous_change) continue;
      const PartyIndex party = table.records[c].party;
      const double mean = mean_changes[party].get_mean();
      *own.previous_change -= mean;
      own.previous_shared_change = predicted[party][district] - mean;
      if (inputs.baseline.last[c] <= kContenderShare) continue;
      absolute_change.add_value(std::abs(*own.previous_change));
      regional_changes[table.get_region(c)][party].add_value(*own.previous_change);
    }
  }
  WeightedMean absolute_regional_change;
  for (const std::vector<WeightedMean>& by_party : regional_changes) {
    for (const WeightedMean& change : by_party)
      absolute_regional_change.add_value(std::abs(change.get_shrunk_mean(0, kRegionPriorWeight)),
                                         change.weight);
  }
  const auto compute_log_ratio = [&](const WeightedMean& change, double usual_change) {
    return std::clamp(std::log(change.get_shrunk_mean(usual_change, kUsualChangeWeight) / usual_change), -1.0,
                      1.0);
  };
  const double volatility = compute_log_ratio(absolute_change, kUsualChange);
  const double regional_volatility =
      table.regions.size() > 2 ? compute_log_ratio(absolute_regional_change, kUsualRegionalChange) : 0;
  for (const DistrictIndex district : area) {
    for (const std::size_t c : table.get_candidate_indices(district)) {
      features[c].volatility = volatility;
      features[c].regional_volatility = regional_volatility;
    }
  }
}

}  // namespace

std::vector<std::vector<std::size_t>> list_party_candidates(const CandidateTable& table,
                                                            const DistrictList& districts) {
  std::vector<std::vector<std::size_t>> by_party(table.get_party_count());
  for (const DistrictIndex district : districts) {
    for (const std::size_t c : table.get_candidate_indices(district)) {
      if (table.is_partisan(c)) by_party[table.records[c].party].push_back(c);
    }
  }
  return by_party;
}

std::vector<CandidateFeatures> compute_fixed_features(const FixedFeatureInputs& inputs) {
  const CandidateTable& table = inputs.candidates;
  std::vector<CandidateFeatures> features(table.records.size());
  for (DistrictIndex district; district < table.get_district_count(); ++district)
    set_candidate_features(inputs, district, features);
  set_new_local_parties(table, features);
  set_holder_features(inputs, features);
  for (const DistrictList& area : table.areas) {
    set_lean_features(inputs, area, features);
    set_history_features(inputs, area, features);
  }
  return features;
}

}  // namespace hustings
