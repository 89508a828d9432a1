#include "api/score/context.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "io/import/party_revision.hpp"
#include "io/import/single_tables.hpp"
#include "io/table/name_index.hpp"
#include "score/copula.hpp"

namespace hustings {
namespace {

ScoringRules make_scoring_rules(const ElectionDefinition& definition, const msg::Setup& setup,
                                const msg::ScoringOptions& options) {
  ScoringRules rules{.weighted = options.weighted,
                     .correlation = options.correlation.value_or(kDefaultDistrictCorrelation)};
  for (const std::string& label : options.parties) rules.parties.push_back(find_party(definition, label));
  if (rules.correlation < 0 || rules.correlation > 1)
    throw_input_error("The correlation between seats must be from 0 to 1, not ",
                      format_fixed(rules.correlation, 2), '.');
  if (setup.sims < 1) throw_input_error("There must be at least one simulation.");
  rules.simulation = {.simulations = static_cast<std::size_t>(setup.sims),
                      .seed = setup.seed,
                      .threads = std::min<std::size_t>(std::max(setup.threads, 1), kMaxThreads)};
  return rules;
}

ScoringContext require_given_result(ScoringContext context, const msg::ScoringOptions& options) {
  if (options.results && context.get_result() == nullptr)
    throw_input_error(options.results->name, ": no seat has a winner that can be scored.");
  return context;
}

}  // namespace

ScoringContext make_scoring_context(Session& session, const msg::Setup& setup,
                                    const msg::ScoringOptions& options) {
  const Election& election = session.get_election(setup.election);
  std::optional<ElectionResult> result;
  // The forecast has no figures for a list that the election lacks, and the others cannot win its seats.
  const auto match_lists = [&](const UserFile& file, TableKind kind) {
    const bool is_list_ballot =
        kind == TableKind::list_votes || !election.definition.system.is_mixed_member();
    return revise_list_parties(file, kind,
                               is_list_ballot ? NewPartyPolicy::reject : NewPartyPolicy::pool_with_others,
                               election.definition, session.warnings);
  };
  if (options.results)
    result =
        read_result(*options.results, match_lists(*options.results, TableKind::result), session.warnings);
  if (options.list_votes) {
    if (!result) result = election.result;
    if (!result)
      throw_input_error(options.list_votes->name,
                        " holds only the list votes; the districts' results are needed too.");
    result->list_votes = read_list_vote_file(
        *options.list_votes, match_lists(*options.list_votes, TableKind::list_votes), session.warnings);
  }
  return require_given_result(
      ScoringContext(election, std::move(result), make_scoring_rules(election.definition, setup, options)),
      options);
}

ScoringContext make_scoring_context(Election tables, const msg::Setup& setup,
                                    const msg::ScoringOptions& options) {
  const ScoringRules rules = make_scoring_rules(tables.definition, setup, options);
  return require_given_result(ScoringContext(std::move(tables), rules), options);
}

}  // namespace hustings
