#include "io/import/table_loader.hpp"

#include <algorithm>
#include <deque>

#include "base/error.hpp"
#include "base/text_folding.hpp"
#include "io/import/ballot_conversion.hpp"
#include "io/import/candidate_tables.hpp"
#include "io/import/change_tables.hpp"
#include "io/import/default_candidates.hpp"
#include "io/import/district_column.hpp"
#include "io/import/district_definition.hpp"
#include "io/import/district_matching.hpp"
#include "io/import/district_tables.hpp"
#include "io/import/election_completion.hpp"
#include "io/import/forecast_tables.hpp"
#include "io/import/growing_parties.hpp"
#include "io/import/list_vote_tables.hpp"
#include "io/import/map_files.hpp"
#include "io/import/party_splits.hpp"
#include "io/import/poll_areas.hpp"
#include "io/import/poll_merging.hpp"
#include "io/import/poll_tables.hpp"
#include "io/import/result_tables.hpp"
#include "io/import/seat_estimate_tables.hpp"
#include "io/import/table_parties.hpp"
#include "io/import/transition_tables.hpp"
#include "io/import/unpolled_regions.hpp"
#include "io/import/validation.hpp"

namespace hustings {
namespace {

const UserFile* find_file_by_name(std::span<const UserFile> files, std::string_view name) {
  const auto found = std::ranges::find(files, name, &UserFile::name);
  return found == files.end() ? nullptr : &*found;
}

std::string get_table_name(const TableEntry& entry) {
  if (entry.name) return *entry.name;
  return entry.kind == TableKind::earlier && entry.date ? concat(entry.date->get_year())
                                                        : get_file_stem(entry.file);
}

/// The rival or odds of this name, which is added if it is new.
template <class Published>
Published& find_or_add_publication(std::vector<Published>& all, const TableEntry& entry) {
  const auto found = std::ranges::find(all, get_table_name(entry), &Published::name);
  if (found != all.end()) return *found;
  return all.emplace_back(Published{
      .name = get_table_name(entry), .published = entry.date, .source = entry.source.value_or(Source{})});
}

class TableLoader {
 public:
  TableLoader(Manifest manifest, std::span<const UserFile> files, Diagnostics& problems,
              const SheetObserver& observer, std::size_t first_added_party,
              std::span<const std::string> result_party_names)
      : election_(std::move(manifest.election)),
        contest_(election_.definition),
        tables_(std::move(manifest.tables)),
        files_(files),
        diagnostics_(problems),
        observer_(observer),
        names_(contest_),
        add_regions_(contest_.regions.empty()),
        is_import_(manifest.is_import),
        is_new_(manifest.is_new),
        first_added_party_(first_added_party),
        parties_(contest_, names_, is_new_),
        result_party_names_(result_party_names) {}

  TableParties& get_parties() { return parties_; }

  /// Empty after an error, or if the parties need a revision.
  std::optional<Election> load_election() {
    sort_earlier_results();
    const std::size_t faults = diagnostics_.get_error_count();
    read_tables_of_kind(TableKind::seats);
    if (contest_.districts.empty() && diagnostics_.get_error_count() > faults) return std::nullopt;
    read_tables_of_kind(TableKind::earlier);
    if (parties_.revision) return std::nullopt;
    // Allocating seats needs no earlier votes.
    if (contest_.system.lists && results_.empty() && contest_.earlier_results.empty())
      contest_.earlier_results.push_back(
          {.name = "none", .districts = std::vector<DistrictResult>(contest_.districts.size())});
    if (contest_.districts.empty() || (results_.empty() && contest_.earlier_results.empty())) {
      if (diagnostics_.get_error_count() == 0)
        diagnostics_.add_error(std::string(kManifestFile),
                               "needs a table of kind \"earlier\": the last result, seat by seat.");
      return std::nullopt;
    }
    if (contest_.regions.empty()) contest_.regions.push_back({.id = "all", .name = "All seats"});
    for (const TableKind kind :
         {TableKind::candidates, TableKind::traits, TableKind::result, TableKind::transfers})
      read_tables_of_kind(kind);
    if (parties_.revision) return std::nullopt;
    finish_results();
    candidate_reader_.finish_candidates(contest_, is_import_, diagnostics_);
    read_tables_of_kind(TableKind::list_votes);
    split_earlier_votes();
    for (const TableKind kind :
         {TableKind::byelections, TableKind::history, TableKind::history_polls, TableKind::polls})
      read_tables_of_kind(kind);
    if (parties_.revision) return std::nullopt;
    ballot_converter_.remove_redundant_polls(election_.polls);
    sort_polls_by_end_date(election_.polls);
    if (is_new_) {
      mark_unpolled_regions(election_, diagnostics_);
      extend_blocs(contest_);
    }
    // Only a new election's candidates follow its polls. They are saved, so polls added later cannot change
    // them.
    add_default_candidates(
        election_, first_added_party_,
        is_new_ ? list_growing_parties(election_, diagnostics_) : std::vector<PartyIndex>());
    for (const TableKind kind :
         {TableKind::changes, TableKind::transitions, TableKind::rival, TableKind::seat_estimates,
          TableKind::odds, TableKind::hexes, TableKind::outlines})
      read_tables_of_kind(kind);
    if (diagnostics_.get_error_count() > 0) return std::nullopt;
    parties_.remove_unused_other_party();
    complete_list_system(contest_, diagnostics_);
    infer_member_changes(election_);
    resize_party_vectors(election_);
    normalise_pollster_names(election_, diagnostics_);
    validate_election(election_, std::string(kManifestFile));
    return std::move(election_);
  }

 private:
  struct PendingResult {
    ElectionResult result;
    bool own = false;
    ResultReader reader;
  };

  /// The latest first, since it may have to supply the seats.
  void sort_earlier_results() {
    std::vector<TableEntry> ordered;
    for (TableEntry& entry : tables_) {
      const auto later = std::ranges::find_if(ordered, [&](const TableEntry& other) {
        return entry.kind == TableKind::earlier && other.kind == TableKind::earlier && other.date &&
               other.date < entry.date;
      });
      ordered.insert(later, std::move(entry));
    }
    tables_ = std::move(ordered);
  }

  void read_tables_of_kind(TableKind kind) {
    for (const TableEntry& entry : tables_) {
      if (entry.kind != kind || parties_.revision) continue;
      const UserFile* found = find_file_by_name(files_, entry.file);
      if (found == nullptr) {
        if (!entry.optional.value_or(entry.feed.has_value()))
          diagnostics_.add_error(std::string(kManifestFile), concat("names ", quote_text(entry.file),
                                                                    ", which is not in the directory."));
        continue;
      }
      UserFile file{found->name, found->text, entry.read.value_or(found->read)};
      hide_result_parties(entry, result_party_names_, file);
      // A new election's parties come from its last result, so a label left over there is none of them.
      names_.matches_abbreviations = !is_new_ || kind != TableKind::earlier || !results_.empty();
      std::optional<Sheet> sheet;
      try {
        if (kind == TableKind::polls && entry.after && !blank_polls_through(*entry.after, file, names_))
          continue;
        if (kind == TableKind::hexes) {
          read_hexes(file, names_, contest_, diagnostics_);
        } else if (kind == TableKind::outlines) {
          election_.outlines = read_outlines(file, names_, diagnostics_, election_.outline_projection);
        } else if (kind == TableKind::seat_estimates) {
          read_seat_estimates(sheet.emplace(file, TableKind::rival, names_, diagnostics_), entry,
                              election_.result.has_value(),
                              find_or_add_publication(election_.external_forecasts, entry));
        } else {
          read_sheet(entry, sheet.emplace(file, kind, names_, diagnostics_));
        }
        if (sheet) {
          sheet->report_unused_data();
          parties_.record_other_party_use(*sheet);
        }
      } catch (const InputError& error) {
        if (diagnostics_.get_error_count() >= Diagnostics::kMaxErrors) throw;
        diagnostics_.add_thrown_error(file.name, error.what());
      }
      if (sheet && observer_) observer_(*sheet);
      add_source(entry);
    }
  }

  void add_source(const TableEntry& entry) {
    if (entry.source && !std::ranges::contains(election_.sources, *entry.source))
      election_.sources.push_back(*entry.source);
  }

  void read_sheet(const TableEntry& entry, Sheet& sheet) {
    switch (sheet.kind) {
      case TableKind::seats:
        if (!contest_.districts.empty())
          throw_input_error(sheet.file.name, " lists seats, but the election has its seats already.");
        return read_districts(sheet, contest_, add_regions_);
      case TableKind::candidates:
        return candidate_reader_.read_sheet(sheet, contest_);
      case TableKind::traits:
        return read_traits(sheet, contest_);
      case TableKind::earlier:
      case TableKind::result:
        return read_result_sheet(entry, sheet);
      case TableKind::transfers:
        return find_transfers_reader(entry).read_transfers(sheet);
      case TableKind::byelections:
        for (ByElection& it : read_byelections(sheet)) {
          election_.byelections.insert(
              std::ranges::upper_bound(election_.byelections, it.date, {}, &ByElection::date), std::move(it));
        }
        return;
      case TableKind::transitions:
        return read_voter_transitions(sheet, entry.date, election_.transitions);
      case TableKind::changes:
        return read_member_changes(sheet, contest_, election_.changes);
      case TableKind::list_votes:
        return read_list_vote_sheet(entry, sheet);
      case TableKind::history:
        return read_history(sheet, contest_.history);
      case TableKind::history_polls:
        return read_history_polls(sheet, election_);
      case TableKind::polls:
        return read_poll_sheet(entry, sheet);
      case TableKind::rival:
        if (has_only_seat_totals(sheet))
          return read_seat_totals(sheet, find_or_add_publication(election_.external_forecasts, entry));
        return read_forecast_sheet(sheet, match_districts(sheet),
                                   find_or_add_publication(election_.external_forecasts, entry));
      default:
        return read_odds_sheet(sheet, match_districts(sheet), find_or_add_publication(election_.odds, entry));
    }
  }

  void read_list_vote_sheet(const TableEntry& entry, Sheet& sheet) {
    ElectionResult& result = find_named_result(entry);
    if (parties_.check_list_parties(sheet, !entry.name, &result == &contest_.earlier_results.front()))
      read_list_votes(sheet, contest_, result);
  }

  void read_poll_sheet(const TableEntry& entry, Sheet& sheet) {
    if (!parties_.check_poll_parties(sheet)) return;
    const std::ptrdiff_t past_poll_surplus = compute_past_poll_surplus(election_.polls);
    merge_poll_table(entry, election_, [&] {
      const std::size_t first_poll = election_.polls.size();
      read_polls(sheet, election_, past_poll_surplus);
      check_national_polls(sheet, std::span(election_.polls).subspan(first_poll), is_import_);
      if (has_district_ballot_polls(entry, sheet.file, contest_) &&
          ballot_converter_.convert_polls(contest_, sheet.file,
                                          std::span(election_.polls).subspan(first_poll)))
        diagnostics_.add_warning(
            entry.file,
            "read as polls of the district vote. They are converted to the list vote by the gap between the "
            "ballots at the last election, unless their survey has a list vote too.");
    });
  }

  void read_result_sheet(const TableEntry& entry, Sheet& sheet) {
    const bool own = sheet.kind == TableKind::result;
    RowDistricts seats;
    if (contest_.districts.empty()) {
      seats = define_districts(sheet, select_district_column(sheet), contest_, kMaxDistricts);
      read_weights_and_regions(sheet, seats, contest_, add_regions_);
    } else {
      seats = match_districts(sheet);
    }
    if (!parties_.check_list_parties(sheet, own, results_.empty())) return;
    const std::string name = own ? entry.name.value_or(contest_.name) : get_table_name(entry);
    auto pending = std::ranges::find_if(
        results_, [&](const PendingResult& it) { return it.own == own && (own || it.result.name == name); });
    if (pending == results_.end()) {
      if (results_.size() > kMaxEarlierResults)
        throw_input_error(sheet.file.name, " is over the limit of ", kMaxEarlierResults, " earlier results.");
      results_.push_back({{name, own ? contest_.date : entry.date},
                          own,
                          {contest_, own ? ResultReader::Purpose::own : ResultReader::Purpose::earlier}});
      pending = results_.end() - 1;
    }
    pending->reader.read_sheet(sheet, std::move(seats), pending->result.date);
    if (own || &*pending != &results_.front()) return;
    last_file_ = {.name = sheet.file.name, .read = sheet.file.read};
    if (is_new_) pending->reader.check_all_candidates_listed(sheet);
  }

  ResultReader& find_transfers_reader(const TableEntry& entry) {
    for (PendingResult& pending : results_) {
      if (entry.name ? pending.result.name == *entry.name : pending.own) return pending.reader;
    }
    throw_input_error(entry.file, " holds the transfers of ",
                      entry.name ? quote_text(*entry.name) : "this election", ", which has no result.");
  }

  /// The earlier result that `entry` names, or this election's own if it names none.
  ElectionResult& find_named_result(const TableEntry& entry) {
    if (!entry.name && election_.result) return *election_.result;
    for (ElectionResult& earlier : contest_.earlier_results) {
      if (earlier.name == entry.name) return earlier;
    }
    throw_input_error(entry.file, " holds the list votes of ",
                      entry.name ? quote_text(*entry.name) : "this election", ", which has no result.");
  }

  void split_earlier_votes() {
    for (const TableEntry& entry : tables_) {
      if (!entry.splits || diagnostics_.get_error_count() > 0) continue;
      const auto result =
          std::ranges::find(contest_.earlier_results, get_table_name(entry), &ElectionResult::name);
      if (entry.kind != TableKind::earlier || result == contest_.earlier_results.end())
        throw_input_error(entry.file, " has \"splits\", which apply only to a table of kind \"earlier\".");
      apply_party_splits(entry, contest_, *result);
    }
  }

  /// Under the block vote, takes the districts' numbers of members from the last result, unless a table gave
  /// them.
  void adopt_slates(const ResultReader& reader) {
    if (reader.get_slate_kind() == SlateKind::competing)
      diagnostics_.add_warning(
          last_file_.name,
          "parties have several candidates in many seats, and their votes are added. If voters could choose "
          "several, keep each party's highest vote and give the number of members as \"weight\".");
    if (reader.get_slate_kind() != SlateKind::block_vote) return;
    if (contest_.get_district_seat_count() == std::ssize(contest_.districts)) {
      for (DistrictIndex district; district < contest_.districts.size(); ++district)
        contest_.districts[district].seat_count = reader.get_member_count(district);
    }
    diagnostics_.add_warning(
        last_file_.name,
        concat("read as a block vote for ", format_count(contest_.get_seat_count(), "member"),
               ", by each party's highest vote. All of a seat's members go to the party that leads it. A "
               "column headed \"weight\" sets their number."));
  }

  void finish_results() {
    for (PendingResult& pending : results_) {
      pending.result.districts = pending.reader.finish_results(diagnostics_);
      for (const DistrictResult& seat : pending.result.districts) parties_.record_other_party_use(seat);
      if (!pending.own) {
        contest_.earlier_results.push_back(std::move(pending.result));
      } else if (std::ranges::any_of(pending.result.districts,
                                     [](const DistrictResult& seat) { return seat.winner.has_value(); })) {
        election_.result = std::move(pending.result);
      }
    }
    if (last_file_.name.empty() || diagnostics_.get_error_count() > 0) return;
    if (is_new_) adopt_slates(results_.front().reader);
    std::vector<std::string> bare;
    for (DistrictIndex seat; seat < contest_.districts.size(); ++seat) {
      const DistrictResult& last = contest_.earlier_results.front().districts[seat];
      if (last.compute_total_votes() == 0 && !last.two_party) bare.push_back(contest_.districts[seat].name);
    }
    if (bare.size() == contest_.districts.size()) {
      diagnostics_.add_error(last_file_.name,
                             "has no votes, shares or two-party vote to swing from." +
                                 format_remedy(last_file_, {"If a column holds the votes, name it",
                                                            ReadOption::columns, "HEADING", "votes"}));
    } else if (!bare.empty()) {
      diagnostics_.add_warning(last_file_.name,
                               concat("has no votes for ", format_truncated_list(std::move(bare)), '.'));
    }
  }

  Election election_;
  ElectionDefinition& contest_;
  std::vector<TableEntry> tables_;
  std::span<const UserFile> files_;
  Diagnostics& diagnostics_;
  const SheetObserver& observer_;
  NameIndex names_;
  bool add_regions_;
  bool is_import_;
  bool is_new_;
  std::size_t first_added_party_;
  TableParties parties_;
  std::span<const std::string> result_party_names_;  ///< of the parties that the own result has added
  std::deque<PendingResult> results_;
  CandidateReader candidate_reader_;
  BallotConverter ballot_converter_;
  UserFile last_file_;  ///< of the latest earlier result, without its text
};

}  // namespace

std::optional<Election> load_tables(Manifest manifest, std::span<const UserFile> files, Diagnostics& problems,
                                    const SheetObserver& observer) {
  constexpr std::size_t kMaxRevisionCount = 16;
  const std::size_t first_added_party = manifest.election.definition.parties.size();
  std::vector<std::string> result_party_names;
  try {
    // A party that one table adds may be in the others too, so they are all read again.
    for (std::size_t revision_count = 0;; ++revision_count) {
      const Diagnostics previous = problems;
      TableLoader loader(manifest, files, problems, observer, first_added_party, result_party_names);
      std::optional<Election> election = loader.load_election();
      TableParties& checked = loader.get_parties();
      std::optional<PartyRevision>& revision = checked.revision ? checked.revision : checked.result_revision;
      if (!revision) return election;
      if (revision_count == kMaxRevisionCount)
        throw_input_error("The tables' parties could not be matched. List them in ", kManifestFile, '.');
      problems = previous;
      for (const Diagnostic& note : revision->notes.get_all()) problems.add_diagnostic(note);
      std::vector<Party>& parties = manifest.election.definition.parties;
      for (std::size_t party = parties.size(); party < revision->parties.size() && !checked.revision; ++party)
        result_party_names.push_back(revision->parties[party].name);
      parties = std::move(revision->parties);
      resize_party_vectors(manifest.election);
    }
  } catch (const InputError& error) {
    problems.add_thrown_error(std::string(kManifestFile), error.what());
    return std::nullopt;
  }
}

std::optional<Election> load_election_directory(std::span<const UserFile> files, Diagnostics& problems) {
  const UserFile* file = find_file_by_name(files, kManifestFile);
  if (file == nullptr)
    throw_input_error("The directory has no ", kManifestFile, ". `hustings new` makes one from tables.");
  Manifest manifest;
  try {
    manifest = read_manifest(*file);
  } catch (const InputError& error) {
    problems.add_thrown_error(file->name, error.what());
    return std::nullopt;
  }
  if (const UserFile* parameters = find_file_by_name(files, kParametersFile)) {
    if (parameters->text.find_first_not_of(" \t\r\n") == std::string::npos)
      problems.add_error(parameters->name,
                         "is empty. Run `hustings fit` again, or delete it to use the default parameters.");
    manifest.election.parameters = parameters->text;
  }
  return load_tables(std::move(manifest), files, problems);
}

}  // namespace hustings
