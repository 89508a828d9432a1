#include "io/import/election_import.hpp"

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "base/sort_indices.hpp"
#include "base/text_folding.hpp"
#include "io/import/district_column.hpp"
#include "io/import/district_definition.hpp"
#include "io/import/new_parties.hpp"
#include "io/import/party_aliases.hpp"
#include "io/import/result_files.hpp"
#include "io/import/result_rows.hpp"
#include "io/import/result_tables.hpp"
#include "io/import/table_kind.hpp"
#include "io/import/validation.hpp"

namespace hustings {
namespace {

/// Adds the parties that won a seat or a hundredth of the vote, the largest first. The file's options then
/// count a wide table's other parties among the others. Under party lists the loader decides that.
void add_parties_of_sheet(Sheet& sheet, ElectionDefinition& trial, ElectionDefinition& contest,
                          TableReadOptions& options) {
  constexpr double kMinShare = 0.01;
  constexpr std::size_t kReservedPartyCount = 8;
  RowDistricts seats = define_districts(sheet, select_district_column(sheet), trial, kMaxDistricts);
  if (sheet.has_column(ColumnRole::party)) select_result_rows(sheet, seats);
  for (const std::string& label : list_new_party_names(sheet, seats)) {
    trial.parties.push_back({.id = label, .name = label, .kind = infer_party_kind(label)});
    sheet.names.index_party(PartyIndex(trial.parties.size() - 1));
  }
  if (trial.parties.empty()) return;
  trial.parties.push_back({.id = std::string(kUnforecastPartyId), .kind = PartyKind::other});
  sheet.find_party_columns();
  ResultReader reader(trial, ResultReader::Purpose::earlier);
  reader.read_sheet(sheet, seats, std::nullopt);
  std::vector<double> votes(trial.parties.size());
  std::vector<int> win_counts(trial.parties.size());
  // A list can win a seat without leading any district, and a runner-up can win the next time.
  const double min_local_share = contest.system.lists ? 0.08 : 0.25;
  std::vector<bool> is_local_contender(trial.parties.size());
  double total = 0;
  for (const DistrictResult& seat : reader.finish_results(sheet.diagnostics)) {
    for (const CandidateVotes& entry : seat.votes) {
      votes[entry.party] += entry.votes;
      if (entry.votes > min_local_share * seat.compute_total_votes()) is_local_contender[entry.party] = true;
    }
    if (seat.winner) ++win_counts[*seat.winner];
    total += seat.compute_total_votes();
  }
  std::size_t winner_count =
      std::ranges::count_if(win_counts, [](int count) { return count > 0; });  // not yet added
  for (const std::size_t party : sort_indices_by(
           votes.size() - 1, [&](std::size_t i) { return total > 0 ? -votes[i] : -win_counts[i]; })) {
    winner_count -= win_counts[party] > 0 ? 1 : 0;
    const bool has_room = contest.parties.size() + winner_count + kReservedPartyCount < kMaxParties;
    const std::string& name = trial.parties[party].name;
    if (win_counts[party] > 0 || (has_room && (trial.parties.size() <= 10 || is_local_contender[party] ||
                                               votes[party] >= kMinShare * total))) {
      add_named_party(contest.parties, name);
    } else if (sheet.has_column(ColumnRole::party_column) && !contest.system.lists) {
      options.parties.try_emplace(name, "Others");
    }
  }
  infer_party_aliases(sheet, contest.parties);
}

/// Reads the file on trial. Its diagnostics are dropped, since it is read again, unless reading it fails.
void add_parties_of_result(UserFile& file, ElectionDefinition& contest, Diagnostics& problems,
                           const SheetObserver& observer) {
  ElectionDefinition trial;
  if (contest.system.lists) trial.system = contest.system;
  NameIndex names(trial);
  Diagnostics trial_diagnostics;
  Sheet sheet(file, TableKind::earlier, names, trial_diagnostics);
  try {
    add_parties_of_sheet(sheet, trial, contest, file.read);
  } catch (const InputError&) {
    if (observer) observer(sheet);
    for (const Diagnostic& it : trial_diagnostics.get_all()) {
      if (it.is_error) problems.add_diagnostic(it);
    }
    throw;
  }
}

void infer_table_kinds(ElectionImportOptions& draft, const ElectionDefinition& contest) {
  const auto given = draft.kinds;
  for (std::size_t i = 0; i < draft.files.size(); ++i) {
    if (given[i]) continue;
    const TableKind kind = infer_table_kind(draft.files[i], contest, !draft.base);
    if (kind == TableKind::result) check_result_year(draft.files[i], contest);
    draft.kinds[i] = kind;
  }
  if (!draft.base) find_byelections_by_size(draft.files, given, draft.kinds);
}

Election create_election(ElectionImportOptions& draft, Diagnostics& problems, const SheetObserver& observer) {
  constexpr int kProvisionalLeadDays = 5 * 365;  // until the polls have been read
  Election election;
  ElectionDefinition& contest = election.definition;
  contest = {.name = trim_spaces(draft.name).empty() ? "My election" : draft.name,
             .date = draft.date.value_or(get_current_date() + kProvisionalLeadDays),
             .date_assumed = !draft.date,
             .system = draft.system};
  contest.id = make_slug(contest.name).empty() ? "election" : make_slug(contest.name);
  const auto given = draft.kinds;
  infer_table_kinds(draft, contest);
  // A result whose headings are all unknown looks like a table of traits, and a by-election may be the last
  // one.
  for (std::size_t i = 0; i < given.size() && !std::ranges::contains(draft.kinds, TableKind::earlier); ++i) {
    if (!given[i] && (draft.kinds[i] == TableKind::byelections ||
                      (draft.kinds[i] == TableKind::traits && has_party_vote_columns(draft.files[i]))))
      draft.kinds[i] = TableKind::earlier;
  }
  find_supplementary_results(draft);
  const std::vector<std::size_t> order = order_files_by_recency(draft);
  const auto last =
      std::ranges::find(order, TableKind::earlier, [&](std::size_t i) { return draft.kinds[i]; });
  if (last == order.end())
    throw_input_error("A new election needs last time's result: a table of each seat's votes by party.",
                      !contest.system.lists && std::ranges::contains(draft.kinds, TableKind::rival)
                          ? " National totals are enough only if the counting is by party lists."
                          : "");
  add_parties_of_result(draft.files[*last], contest, problems, observer);
  // Now that the parties are known, a table of other figures can be told from one of votes.
  draft.kinds = given;
  draft.kinds[*last] = TableKind::earlier;
  add_default_blocs(contest);
  infer_table_kinds(draft, contest);
  find_supplementary_results(draft);
  warn_of_unordered_results(draft, *last, problems);
  assign_party_colours(contest.parties);
  if (contest.parties.size() < 2) {
    throw_input_error(
        draft.files[*last].name,
        " names fewer than two parties. It needs a column of parties and one of votes, or a column of "
        "votes for each party.",
        format_remedy(draft.files[*last], {"Name them", ReadOption::columns, "HEADING", "party", "votes"}));
  }
  validate_rules(contest, draft.files[*last].name);
  return election;
}

void assume_election_date(Election& election, std::optional<Date> last_date, Diagnostics& problems) {
  constexpr int kCampaignDays = 30;
  const Date latest = election.polls.empty() ? get_current_date() : election.polls.back().end;
  election.definition.date = std::max(latest, last_date.value_or(latest)) + kCampaignDays;
  if (election.result) election.result->date = election.definition.date;
  problems.add_warning("", concat("No date was given, so the election is assumed to be on ",
                                  election.definition.date.format_long(), '.'));
}

}  // namespace

void add_default_blocs(ElectionDefinition& definition) {
  if (!definition.system.has_two_party_preferred()) return;
  for (PartyIndex index; index < definition.parties.size() && definition.blocs.size() < 2; ++index) {
    const Party& party = definition.parties[index];
    if (party.kind == PartyKind::party && !definition.find_bloc_index(index))
      definition.blocs.push_back({party.id, party.name, {index}});
  }
}

std::optional<Election> import_election(ElectionImportOptions& draft, Diagnostics& problems,
                                        const SheetObserver& observer) {
  Manifest manifest;
  draft.kinds.resize(draft.files.size());
  const auto given = draft.kinds;
  try {
    for (const UserFile& file : draft.files) {
      if (std::ranges::count(draft.files, file.name, &UserFile::name) > 1)
        throw_input_error(file.name, " is given twice.");
    }
    if (draft.base) {
      infer_table_kinds(draft, draft.base->definition);
      find_supplementary_results(draft);
    }
    manifest.election = draft.base ? *draft.base : create_election(draft, problems, observer);
    manifest.is_import = true;
    manifest.is_new = !draft.base;
  } catch (const InputError& error) {
    problems.add_thrown_error("", error.what());
    return std::nullopt;
  }
  const bool has_joined_tables = std::ranges::contains(draft.kinds, TableKind::list_votes) ||
                                 std::ranges::contains(draft.is_supplement, true);
  std::optional<Date> last_date = draft.base ? std::nullopt : draft.last_date;
  for (const std::size_t i : order_files_by_recency(draft)) {
    const UserFile& file = draft.files[i];
    TableEntry& entry = manifest.tables.emplace_back(draft.kinds[i], file.name);
    entry.source = Source{.title = file.name.substr(file.name.find_last_of("/\\") + 1)};
    if (!draft.base && (entry.kind == TableKind::list_votes ||
                        (entry.kind == TableKind::earlier && draft.is_supplement[i]))) {
      entry.name = find_main_result_name(draft, file);
    } else if (!draft.base && entry.kind == TableKind::earlier && has_joined_tables) {
      entry.name = get_file_stem(file.name);
    }
    if (entry.kind == TableKind::earlier) entry.date = std::exchange(last_date, std::nullopt);
    const auto has_file_name = [&](const auto& published) {
      return published.name == get_file_stem(file.name);
    };
    std::erase_if(manifest.election.external_forecasts, has_file_name);
    std::erase_if(manifest.election.odds, has_file_name);
  }
  std::optional<Election> election = load_tables(std::move(manifest), draft.files, problems, observer);
  for (std::size_t i = 0; i < given.size() && election; ++i) {
    if (given[i] || draft.kinds[i] != TableKind::result || !repeats_earlier_result(*election)) continue;
    problems.add_thrown_error(
        "",
        describe_earlier_result(draft.files[i], "has the votes of an earlier result", election->definition));
    draft.kinds[i].reset();
    election.reset();
  }
  if (election && !draft.base && !draft.date) assume_election_date(*election, draft.last_date, problems);
  return election;
}

}  // namespace hustings
