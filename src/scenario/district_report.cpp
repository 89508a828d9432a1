#include "scenario/district_report.hpp"

#include "scenario/reported_votes.hpp"
#include "scenario/unlisted_votes.hpp"
#include "stats/random.hpp"

namespace hustings {
namespace {

// How far the votes counted first may differ from the rest, as standard deviations of roots. These are
// assumptions, because no built-in election has a record of its partial counts.
constexpr double kCountOrderError = 0.04;        // in one district
constexpr double kSharedCountOrderError = 0.03;  // in every district alike, as when postal votes come last
constexpr double kPollingPlaceError = 0.1;
constexpr double kVotesPerPollingPlace = 1000;
constexpr double kTransferredVariance = 0.1;  // of a count's: flows move about a third of the vote

/// The variance of the difference between a root in the votes counted and in the final result.
double compute_count_variance(std::span<const CandidateVotes> votes, double counted) {
  const double vote_count = votes.empty() || are_shares(votes) ? kVotesPerPollingPlace : sum_votes(votes);
  return square(1 - counted) *
         (square(kCountOrderError) + square(kPollingPlaceError) / (1 + vote_count / kVotesPerPollingPlace) +
          1 / (4 * vote_count));
}

PartyIndex find_leader(std::vector<CandidateVotes> votes, std::uint64_t lot_key) {
  // The first maximum wins, so shuffling draws a tie by lot.
  std::ranges::stable_sort(votes, {}, [](const CandidateVotes& entry) { return entry.party.value; });
  RandomStream(lot_key).shuffle_items(std::span(votes));
  return std::ranges::max_element(votes, {}, &CandidateVotes::votes)->party;
}

/// Removes a final pair that the first preferences rule out, since a candidate on over a third of them
/// reaches the last two, or that is of too few of them to say anything of their flows.
void remove_unusable_pair(const ElectionDefinition& definition, DistrictResult& result) {
  constexpr double kMinPairFraction = 0.1;
  const double total_votes = result.compute_total_votes();
  const auto is_omitted_finalist = [&](const CandidateVotes& entry) {
    return 3 * entry.votes > total_votes && definition.parties[entry.party].kind == PartyKind::party &&
           !std::ranges::contains(result.final_pair, entry.party, &CandidateVotes::party);
  };
  const bool is_tiny =
      !are_shares(result.final_pair) && sum_votes(result.final_pair) < kMinPairFraction * total_votes;
  if (is_tiny || (result.votes.size() > 2 && std::ranges::any_of(result.votes, is_omitted_finalist)))
    result.final_pair.clear();
}

void add_final_pair(const ShareDistribution& model, const Declaration& declaration, DistrictReport& report) {
  const auto& [district, result] = declaration;
  const double pair_votes = sum_votes(result.final_pair);
  if (result.final_pair.size() != 2 || pair_votes == 0) {
    report.observation.two_party = result.two_party;
    report.pair_variance =
        (report.counted_shares.empty() ? 1 : kTransferredVariance) * report.observation.variance;
    return;
  }
  double pair_counted = report.counted;
  if (!report.counted_shares.empty() && !are_shares(result.final_pair) && !are_shares(result.votes) &&
      result.status != CountStatus::declared) {
    const double min_complete = model.get_definition().system.has_exhaustion() ? 0.6 : 0.99;
    const double fraction = pair_votes / result.compute_total_votes();
    if (fraction < min_complete) pair_counted *= fraction;
  }
  report.is_pair_complete = pair_counted == 1;
  // Where the pair lags, its polling places' first preferences differ from those counted too.
  const double lag = report.counted_shares.empty() ? 1
                     : report.counted > 0          ? 1 - pair_counted / report.counted
                                                   : 0;
  report.pair_variance =
      compute_count_variance(result.final_pair, pair_counted) * std::lerp(kTransferredVariance, 1, lag);
  const auto shares = report.counted_shares.empty() ? model.candidates.slice_district(district, model.shares)
                                                    : report.counted_shares;
  const auto first = rank_party_candidates(model.candidates, district, result.final_pair[0].party, shares);
  const auto second = rank_party_candidates(model.candidates, district, result.final_pair[1].party, shares);
  if (first.empty() || second.empty() || first[0] == second[0]) return;
  report.observation.pair = {first[0], second[0]};
  report.observation.two_party = result.final_pair[0].votes / pair_votes;
}

/// A two-party vote without any votes names no winner, since the final pair may be another.
void add_lone_two_party(const ShareDistribution& model, const Declaration& declaration,
                        DistrictReport& report) {
  const auto& [district, result] = declaration;
  const auto leaders = model.make_count_rules(district).leaders;
  if (!leaders) return;
  const double unstated_count = result.status == CountStatus::counting ? kUnknownCount : 1;
  report.is_pair_complete = result.status != CountStatus::counting && result.counted.value_or(1) == 1;
  report.counted = std::min(result.counted.value_or(unstated_count), kAlmostAll);
  report.observation.variance = compute_count_variance(result.votes, report.counted);
  report.observation.shared_error = (1 - report.counted) * kSharedCountOrderError;
  report.leader = model.candidates.get_district_parties(
      district)[*result.two_party >= 0.5 ? leaders->first : leaders->second];
}

}  // namespace

DistrictReport make_district_report(const ShareDistribution& model, Declaration declaration, double counted,
                                    bool is_selective, std::uint64_t seed) {
  auto& [district, result] = declaration;
  const ElectionDefinition& definition = model.get_definition();
  remove_unusable_pair(definition, result);
  const auto expected = model.candidates.slice_district(district, model.shares);
  DistrictReport report{.observation = {.district = district}, .counted = counted, .winner = result.winner};
  if (const auto& votes = get_reported_votes(result); sum_votes(votes) > 0) {
    report.observation.variance = compute_count_variance(votes, counted);
    report.observation.shared_error = (1 - counted) * kSharedCountOrderError;
    const std::vector<CandidateVotes>& deciding =
        sum_votes(result.final_pair) > 0 ? result.final_pair : votes;
    report.leader = find_leader(deciding, make_stream_key(seed, district));
    const double most_votes = std::ranges::max(deciding, {}, &CandidateVotes::votes).votes;
    report.is_tied = !result.winner && std::ranges::count(deciding, most_votes, &CandidateVotes::votes) > 1;
  } else if (result.two_party) {
    add_lone_two_party(model, declaration, report);
  }
  if (result.compute_total_votes() > 0) {
    report.observation.shares = assign_votes(model, declaration);
    const std::optional<double> listed_fraction = find_listed_fraction(result, counted);
    if (has_list_votes(definition, district) && !listed_fraction &&
        !bound_unlisted_lists(model.candidates, district, expected, is_selective,
                              report.observation.shares) &&
        counted == 1)
      return make_district_report(model, declaration, kAlmostAll, is_selective, seed);
    report.counted_shares = fill_unlisted_shares(report.observation.shares, expected, listed_fraction);
  }
  if (definition.system.has_transfers()) add_final_pair(model, declaration, report);
  if (!report.winner && counted == 1) {
    const bool has_majority = !report.counted_shares.empty() &&
                              std::ranges::max(report.counted_shares) > 0.5 && result.final_pair.empty();
    if (!definition.system.has_transfers() || report.is_pair_complete || has_majority)
      report.winner = report.leader;
  }
  if (!result.winner) return report;
  const auto candidates =
      rank_party_candidates(model.candidates, district, *result.winner,
                            report.counted_shares.empty() ? expected : report.counted_shares);
  if (!candidates.empty()) report.observation.winner = candidates.front();
  return report;
}

}  // namespace hustings
