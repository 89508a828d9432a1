#include "districts/baseline.hpp"

#include "districts/ticket_splitting.hpp"
#include "stats/regression.hpp"
#include "vote/pacts.hpp"

namespace hustings {
namespace {

constexpr double kPersonalVote = 0.1;           // an individual who had this much has a following
constexpr double kDefectorVoteFraction = 0.35;  // of the old party's vote, before the fitted effect
constexpr double kUnknownParty = 0.02;

/// Takes from `left` the votes that an individual won last time.
double extract_individual_votes(const CandidateRecord& entry, std::vector<CandidateVotes>& left,
                                const ElectionDefinition& contest) {
  const Candidate& candidate = *entry.candidate;
  const bool sits = candidate.incumbent && !candidate.defected_from && !candidate.byelection_winner;
  auto match = left.end();
  for (auto votes = left.begin(); votes != left.end(); ++votes) {
    if (contest.parties[votes->party].kind == PartyKind::party) continue;
    const bool same_name = !candidate.name.empty() && votes->name == candidate.name;
    const bool may_be =
        votes->party == entry.party && (sits || (candidate.name.empty() && votes->name.empty()));
    if (same_name) {
      match = votes;
      break;
    }
    if (may_be && (match == left.end() || votes->votes > match->votes)) match = votes;
  }
  if (match == left.end()) return 0;
  const double votes = match->votes;
  left.erase(match);
  return votes;
}

/// A party's anonymous candidates divide its votes in `left`, which no candidate has claimed, or its whole
/// vote if `result` gives only the sum. Independents are newcomers instead, unless several follow several
/// small ones.
void divide_pooled_votes(const CandidateTable& table, std::size_t district, const DistrictResult& result,
                         const std::vector<CandidateVotes>& left, Baseline& baseline) {
  constexpr double kMinIndependentsShare = 0.05;
  const double total_votes = result.compute_total_votes();
  std::map<PartyIndex, std::vector<std::size_t>> pools;
  for (const std::size_t c : table.get_candidate_indices(district)) {
    if (!table.is_partisan(c) && table.records[c].candidate->is_anonymous())
      pools[table.records[c].party].push_back(c);
  }
  for (const auto& [party, candidates] : pools) {
    const bool has_one_entry = std::ranges::count(result.votes, party, &CandidateVotes::party) == 1;
    const bool is_other = table.definition->parties[party].kind == PartyKind::other;
    double pooled_share = has_one_entry ? baseline.last[candidates.front()] : 0;
    for (const CandidateVotes& entry : left) {
      const double share = entry.votes / total_votes;
      if (entry.party == party && (is_other || share < kPersonalVote)) pooled_share += share;
    }
    if (!is_other && (candidates.size() < 2 || pooled_share < kMinIndependentsShare)) continue;
    if (has_one_entry) baseline.last[candidates.front()] = 0;
    for (const std::size_t c : candidates)
      baseline.last[c] += pooled_share / static_cast<double>(candidates.size());
  }
}

/// The part of its party's vote that `candidate` starts with, if the party has several in `district`.
double compute_party_fraction(const District& district, const Candidate& candidate) {
  constexpr double kIncumbentWeight = 3;  // a judgement
  const auto get_weight = [](const Candidate& it) { return it.incumbent ? kIncumbentWeight : 1; };
  double total_weight = 0;
  for (const Candidate& other : district.candidates)
    total_weight += other.party == candidate.party ? get_weight(other) : 0;
  return get_weight(candidate) / total_weight;
}

void copy_previous_shares(const CandidateTable& ballot, std::size_t seat, const DistrictResult& result,
                          Baseline& baseline) {
  const ElectionDefinition& contest = *ballot.definition;
  const double total = result.compute_total_votes();
  if (total <= 0) return;
  const Shares by_party = result.compute_party_shares(ballot.get_party_count());
  const auto standing = ballot.get_district_parties(seat);
  std::vector<CandidateVotes> left = result.votes;
  for (const bool sitting : {true, false}) {
    for (const std::size_t e : ballot.get_candidate_indices(seat)) {
      const CandidateRecord& entry = ballot.records[e];
      if (entry.candidate->incumbent != sitting) continue;
      baseline.last[e] =
          ballot.is_partisan(e)
              ? by_party[entry.party] * compute_party_fraction(contest.districts[seat], *entry.candidate)
              : extract_individual_votes(entry, left, contest) / total;
    }
  }
  divide_pooled_votes(ballot, seat, result, left, baseline);
  double orphaned = 0;
  double stood_aside = 0;
  for (const CandidateVotes& votes : left) {
    const PartyKind kind = contest.parties[votes.party].kind;
    if (kind == PartyKind::independent) orphaned = std::max(orphaned, votes.votes / total);
    if (kind == PartyKind::party && !std::ranges::contains(standing, votes.party))
      stood_aside += votes.votes / total;
  }
  std::ranges::copy(ballot.slice_district(seat, baseline.last),
                    ballot.slice_district(seat, baseline.standing).begin());
  for (const std::size_t e : ballot.get_candidate_indices(seat)) {
    if (baseline.last[e] > 0) continue;
    const PartyKind kind = contest.parties[ballot.records[e].party].kind;
    if (kind == PartyKind::independent) baseline.orphaned[e] = orphaned;
    if (kind == PartyKind::speaker) baseline.standing[e] = stood_aside;
  }
}

/// Moves a part of each defector's former party's vote to the defector. A defector whose new party has no
/// previous vote in the district keeps that part as a personal vote.
void transfer_defectors_votes(CandidateTable& table, const ElectionResult& last, Baseline& baseline) {
  for (std::size_t c = 0; c < table.records.size(); ++c) {
    CandidateRecord& record = table.records[c];
    const auto former_party = record.candidate->defected_from;
    if (!former_party || (!table.is_partisan(c) && baseline.standing[c] > 0)) continue;
    const Shares previous = last.districts[record.district].compute_party_shares(table.get_party_count());
    baseline.standing[c] += kDefectorVoteFraction * previous[*former_party];
    record.has_personal_vote = baseline.imputed[c];
    for (const std::size_t rival : table.get_candidate_indices(record.district)) {
      if (rival != c && table.records[rival].party == *former_party)
        baseline.standing[rival] *= 1 - kDefectorVoteFraction;
    }
  }
}

/// Gives a party the votes of each partner that has ceded the district to it.
void transfer_ceded_votes(const CandidateTable& table, const ElectionResult& last, Baseline& baseline) {
  constexpr double kTransferredFraction = 0.8;  // a judgement
  for (const auto& [district, party, partner] : list_ceded_districts(*table.definition)) {
    const std::vector<PartyIndex> parties = table.get_district_parties(district);
    const auto index = static_cast<std::size_t>(std::ranges::find(parties, partner) - parties.begin());
    table.slice_district(district, baseline.standing)[index] +=
        kTransferredFraction * last.districts[district].compute_party_shares(table.get_party_count())[party];
  }
}

/// A party new to a seat starts from its vote in similar seats of the same area.
void impute_parties(const CandidateTable& ballot, const Matrix& factors, Baseline& baseline) {
  for (const DistrictList& area : ballot.areas) {
    std::vector<std::vector<std::size_t>> missing(ballot.get_party_count());
    std::vector<std::vector<std::optional<double>>> known(ballot.get_party_count());
    for (const DistrictIndex seat : area) {
      for (const std::size_t e : ballot.get_candidate_indices(seat)) {
        const PartyIndex party = ballot.records[e].party;
        if (!ballot.is_partisan(e)) continue;
        if (baseline.last[e] == 0) {
          missing[party].push_back(e);
        } else {
          known[party].resize(ballot.get_district_count());
          known[party][seat] = to_angle(baseline.last[e]);
        }
      }
    }
    for (PartyIndex party; party < ballot.get_party_count(); ++party) {
      if (missing[party].empty()) continue;
      const std::vector<double> angles =
          known[party].empty() ? std::vector(ballot.get_district_count(), to_angle(kUnknownParty))
                               : predict_from_scores(factors, known[party]);
      for (const std::size_t e : missing[party]) {
        baseline.standing[e] = std::max(from_angle(angles[ballot.records[e].district]), kUnknownParty / 4);
        baseline.imputed[e] = true;
      }
    }
  }
}

/// With two ballots, polls of the list vote say nothing of a party that had no list. Its strong candidates
/// have personal votes instead.
void mark_listless_candidates(const ElectionResult& last, const Baseline& baseline, CandidateTable& table) {
  const std::vector<District>& districts = table.definition->districts;
  if (!is_list_ballot(districts.back())) return;
  std::vector<bool> had_list(table.get_party_count());
  for (DistrictIndex district; district < districts.size(); ++district) {
    if (!is_list_ballot(districts[district])) continue;
    for (const CandidateVotes& entry : last.districts[district].votes)
      had_list[entry.party] = had_list[entry.party] || entry.votes > 0;
  }
  for (std::size_t c = 0; c < table.records.size(); ++c) {
    if (table.is_partisan(c) && !had_list[table.records[c].party] && baseline.last[c] >= kPersonalVote)
      table.records[c].has_personal_vote = true;
  }
}

}  // namespace

Matrix compute_similarity_scores(const CandidateTable& ballot, bool demographics) {
  constexpr double kSmallParty = 0.04;
  constexpr double kFurthest = 3;  // standard deviations: one odd seat must not become a factor
  const ElectionDefinition& contest = *ballot.definition;
  Matrix factors(ballot.get_district_count(), kSimilarityFactorCount);
  if (ballot.polled.empty()) return factors;
  const Shares national = contest.compute_national_shares(contest.earlier_results[0]);
  const std::size_t traits = demographics ? contest.traits.size() : 0;
  Matrix data(ballot.polled.size(), traits + ballot.get_party_count());
  PartialShares column(data.get_row_count());
  for (std::size_t c = 0; c < data.get_column_count(); ++c) {
    if (c >= traits &&
        (national[c - traits] < kSmallParty || contest.parties[c - traits].kind != PartyKind::party))
      continue;
    WeightedMean mean;
    WeightedMean of_squares;
    for (std::size_t row = 0; row < data.get_row_count(); ++row) {
      const DistrictIndex seat = ballot.polled[row];
      const DistrictResult& last = contest.earlier_results[0].districts[seat];
      const auto votes = std::ranges::find(last.votes, PartyIndex(c - traits), &CandidateVotes::party);
      column[row].reset();
      if (c < traits) {
        column[row] = contest.districts[seat].traits[c];
      } else if (votes != last.votes.end() && votes->votes > 0) {
        column[row] = to_angle(votes->votes / last.compute_total_votes());
      }
      if (!column[row]) continue;
      mean.add_value(*column[row]);
      of_squares.add_value(square(*column[row]));
    }
    const double reach =
        kFurthest * std::sqrt(std::max(0.0, of_squares.get_mean() - square(mean.get_mean())));
    for (std::size_t row = 0; row < data.get_row_count(); ++row) {
      data[row][c] = std::clamp(column[row].value_or(mean.get_mean()) - mean.get_mean(), -reach, reach);
    }
  }
  const Matrix scores = compute_principal_components(data, kSimilarityFactorCount);
  for (std::size_t row = 0; row < data.get_row_count(); ++row) {
    for (std::size_t k = 0; k < kSimilarityFactorCount; ++k)
      factors[ballot.polled[row]][k] = std::clamp(scores[row][k], -kFurthest, kFurthest);
  }
  return factors;
}

std::vector<double> predict_from_scores(const Matrix& factors,
                                        std::span<const std::optional<double>> values) {
  constexpr double kSlopeDoubt = 0.25;  // of a slope, against a residual of 1: sixteen seats' worth
  Regression regression(kSimilarityFactorCount + 1);
  for (std::size_t k = 0; k < kSimilarityFactorCount; ++k) regression.set_prior(k, 0, kSlopeDoubt);
  std::vector<double> terms(kSimilarityFactorCount + 1, 1);
  for (std::size_t seat = 0; seat < values.size(); ++seat) {
    std::ranges::copy(factors[seat], terms.begin());
    if (values[seat]) regression.add_observation(terms, *values[seat]);
  }
  const std::vector<double> coefficients = regression.compute_coefficients();
  std::vector<double> fitted(values.size());
  for (std::size_t seat = 0; seat < values.size(); ++seat)
    fitted[seat] = compute_dot_product(factors[seat], coefficients) + coefficients.back();
  return fitted;
}

bool is_new_independent(const ElectionDefinition& definition, const Candidate& candidate) {
  return definition.parties[candidate.party].kind == PartyKind::independent && !candidate.incumbent;
}

Baseline compute_baseline(CandidateTable& ballot, const ElectionResult& last, const Matrix& factors,
                          const NewcomerParameters& newcomers) {
  const std::size_t count = ballot.records.size();
  Baseline baseline{CandidateVector(count), CandidateVector(count), std::vector<bool>(count),
                    CandidateVector(count)};
  for (std::size_t seat = 0; seat < ballot.get_district_count(); ++seat)
    copy_previous_shares(ballot, seat, last.districts[seat], baseline);
  impute_parties(ballot, factors, baseline);
  transfer_defectors_votes(ballot, last, baseline);
  transfer_ceded_votes(ballot, last, baseline);
  mark_listless_candidates(last, baseline, ballot);
  for (std::size_t e = 0; e < count; ++e) {
    if (ballot.is_partisan(e)) continue;
    const Candidate& candidate = *ballot.records[e].candidate;
    baseline.imputed[e] = baseline.standing[e] == 0;
    const double newcomer_share = is_new_independent(*ballot.definition, candidate)
                                      ? newcomers.independent_share
                                      : newcomers.other_share;
    if (baseline.imputed[e]) baseline.standing[e] = candidate.incumbent ? kPersonalVote : newcomer_share;
    const bool catch_all =
        ballot.definition->parties[candidate.party].kind == PartyKind::other && candidate.name.empty();
    ballot.records[e].has_personal_vote =
        baseline.standing[e] >= kPersonalVote && (!catch_all || candidate.incumbent);
  }
  for (std::size_t seat = 0; seat < ballot.get_district_count(); ++seat)
    normalise_sum(ballot.slice_district(seat, baseline.standing));
  return baseline;
}

ElectionResult make_notional_result(const ElectionDefinition& contest, const FlowModel& flows) {
  ElectionResult last = contest.earlier_results[0];
  const Shares national = contest.compute_national_shares(last);
  for (DistrictIndex seat; seat < contest.districts.size(); ++seat) {
    DistrictResult& result = last.districts[seat];
    const bool blank = result.compute_total_votes() <= 0;
    if (!result.two_party || (!blank && contest.districts[seat].continuity == 1)) continue;
    if (blank) {
      result.votes.clear();
      for (const Candidate& candidate : contest.districts[seat].candidates) {
        const bool partisan = contest.parties[candidate.party].kind == PartyKind::party;
        if (partisan)
          result.votes.push_back({candidate.party, std::max(national[candidate.party], kUnknownParty)});
      }
    }
    const auto leaders = flows.make_count_rules(result).leaders;
    if (!leaders) continue;
    double& first = result.votes[leaders->first].votes;
    double& second = result.votes[leaders->second].votes;
    // What a seat's own flows could account for is left to them.
    constexpr double kUsualTilt = 0.6;
    const double leeway = blank ? 0 : kUsualTilt;
    const double reached =
        std::min(std::max(*result.two_party, flows.count_result(result, -leeway).two_party),
                 flows.count_result(result, leeway).two_party);
    const double moved = std::clamp((*result.two_party - reached) * result.compute_total_votes(),
                                    -0.95 * first, 0.95 * second);
    first += moved;
    second -= moved;
  }
  return last;
}

}  // namespace hustings
