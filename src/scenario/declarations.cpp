#include "scenario/declarations.hpp"

#include "base/error.hpp"
#include "scenario/contest_factors.hpp"
#include "scenario/reported_pair.hpp"
#include "scenario/reported_votes.hpp"
#include "scenario/surprise_factors.hpp"
#include "scenario/unlisted_votes.hpp"
#include "shares/aggregates.hpp"
#include "shares/posterior_update.hpp"

namespace hustings {
namespace {

/// The entry that is certain to win a complete count, unless transfers could change that.
std::optional<CandidateVotes> find_decisive_entry(const ElectionDefinition& definition,
                                                  const DistrictResult& result) {
  if (sum_votes(result.final_pair) > 0)
    return std::ranges::max(result.final_pair, {}, &CandidateVotes::votes);
  if (result.compute_total_votes() == 0) return std::nullopt;
  CandidateVotes leader = std::ranges::max(result.votes, {}, &CandidateVotes::votes);
  if (definition.system.has_transfers() && 2 * leader.votes <= result.compute_total_votes())
    return std::nullopt;
  return leader;
}

void apply_report(ShareDistribution& model, const DistrictReport& report) {
  const DistrictIndex district = report.observation.district;
  model.declared[district] = report.winner;
  const bool has_shares = !report.counted_shares.empty();
  if (has_shares && report.counted == 1) {
    std::ranges::copy(report.counted_shares, model.candidates.slice_district(district, model.shares).begin());
    std::ranges::fill(model.candidates.slice_district(district, model.deviations), 0);
    for (const std::size_t c : model.candidates.get_candidate_indices(district))
      model.factors.scale_loadings(c, 0);
  }
  if (model.get_definition().system.has_transfers() &&
      !model.get_definition().districts[district].is_unopposed())
    match_reported_pair(model, report);
}

void check_declaration(const ShareDistribution& model, const Declaration& declaration) {
  const auto& [district, result] = declaration;
  const ElectionDefinition& definition = model.get_definition();
  if (const auto contradiction = find_contradiction(definition, declaration))
    throw_input_error(*contradiction);
  const auto check_standing = [&](PartyIndex party) {
    if (definition.districts[district].has_candidate(party) &&
        rank_party_candidates(model.candidates, district, party,
                              model.candidates.slice_district(district, model.shares))
            .empty()) {
      throw_input_error(definition.parties[party].name, " cannot both stand down in ",
                        definition.districts[district].name, " and have a result there.");
    }
  };
  if (result.winner) check_standing(*result.winner);
  for (const CandidateVotes& entry : get_reported_votes(result)) {
    if (entry.votes > 0) check_standing(entry.party);
  }
}

/// A parent whose children have complete counts has a winner too.
void declare_complete_parents(ShareDistribution& model, CountProgress& progress) {
  derive_parent_districts(model);
  for (const auto& [parent, children] : model.candidates.children) {
    if (model.declared[parent] || !model.has_exact_shares(parent) ||
        model.get_definition().system.has_transfers())
      continue;
    model.declared[parent] =
        model.candidates.get_district_parties(parent)[model.count_expected_shares(parent).winner];
    progress[parent] = {1, model.declared[parent]};
  }
}

}  // namespace

DistrictList get_declaration_order(const ElectionResult& result) {
  DistrictList order;
  for (DistrictIndex district; district < result.districts.size(); ++district) {
    if (result.districts[district].declared_at) order.push_back(district);
  }
  std::ranges::stable_sort(order, {},
                           [&](DistrictIndex district) { return *result.districts[district].declared_at; });
  return order;
}

Declaration make_final_declaration(const ElectionResult& result, DistrictIndex district) {
  Declaration declaration{district, result.districts[district]};
  declaration.result.status = CountStatus::declared;
  return declaration;
}

std::optional<std::string> find_contradiction(const ElectionDefinition& definition,
                                              const Declaration& declaration) {
  const auto& [index, result] = declaration;
  const District& district = definition.districts[index];
  if (result.final_pair.size() > 2 || result.final_pair.size() == 1)
    return concat("The final pair in ", district.name, " needs two parties, not ", result.final_pair.size(),
                  '.');
  const auto decisive = find_decisive_entry(definition, result);
  const std::optional<PartyIndex> leader =
      result.winner ? result.winner
                    : decisive.transform([](const CandidateVotes& entry) { return entry.party; });
  if (leader && definition.parties[*leader].kind == PartyKind::party &&
      district.count_candidates(find_listed_party(definition, index, *leader)) == 0)
    return concat(definition.parties[*leader].name, " has no candidate in ", district.name, '.');
  const bool is_open = result.status == CountStatus::counting || result.counted.value_or(1) < 1;
  if (!result.winner || !decisive || is_open) return std::nullopt;
  const std::vector<CandidateVotes>& votes =
      sum_votes(result.final_pair) > 0 ? result.final_pair : result.votes;
  double winner_votes = 0;
  for (const CandidateVotes& entry : votes) winner_votes += entry.party == *result.winner ? entry.votes : 0;
  // The total of a party with several candidates may exceed the winner's votes.
  const bool is_party_total = std::ranges::count(votes, decisive->party, &CandidateVotes::party) <
                              district.count_candidates(decisive->party);
  if (winner_votes >= decisive->votes || is_party_total ||
      !std::ranges::contains(votes, *result.winner, &CandidateVotes::party))
    return std::nullopt;
  return concat(definition.parties[*result.winner].name, " is given as the winner of ", district.name,
                ", but ", definition.parties[decisive->party].name,
                " has more votes. Correct one or the other, or mark the seat as still counting.");
}

CountProgress apply_declarations(DistrictModel& model, std::span<const Declaration> declarations,
                                 std::uint64_t seed) {
  const ElectionDefinition& definition = model.get_definition();
  CountProgress progress(definition.districts.size());
  if (declarations.empty()) return progress;
  CountEstimate estimate = estimate_counts(model, declarations);
  const bool is_selective = is_selective_count(model, declarations, estimate.counted);
  std::vector<DistrictReport> reports;
  std::vector<bool> is_listed(progress.size());
  std::vector<bool> has_reported_child(progress.size());
  for (std::size_t i = 0; i < declarations.size(); ++i) {
    const auto& [district, result] = declarations[i];
    if (is_listed[district]) throw_input_error(definition.districts[district].name, " is declared twice.");
    is_listed[district] = true;
    check_declaration(model, declarations[i]);
    DistrictReport report =
        make_district_report(model, declarations[i], estimate.counted[i], is_selective, seed);
    if (!report.leader && !report.winner) {
      if (result.status == CountStatus::counting) continue;
      throw_input_error(definition.districts[district].name, " is declared with no votes and no winner.");
    }
    progress[district] = {report.counted, report.leader, report.is_tied};
    if (const auto parent = definition.districts[district].parent; parent && report.leader)
      has_reported_child[*parent] = true;
    reports.push_back(std::move(report));
  }
  std::vector<ShareObservation> observations;
  for (const DistrictReport& report : reports) {
    if (!has_reported_child[report.observation.district]) observations.push_back(report.observation);
  }
  add_contest_factors(model);
  add_surprise_factors(model, observations);
  update_posterior(model, observations, UpdateScope::everything);
  model.candidates.expected_votes = std::move(estimate.expected_votes);
  for (const DistrictReport& report : reports) apply_report(model, report);
  declare_complete_parents(model, progress);
  model.record_stage(Stage::declared_results);
  return progress;
}

}  // namespace hustings
