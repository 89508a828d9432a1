#include "io/import/result_tables.hpp"

#include <algorithm>
#include <map>

#include "base/error.hpp"
#include "base/text_folding.hpp"
#include "io/import/count_status.hpp"
#include "io/import/district_matching.hpp"
#include "io/import/district_sizes.hpp"
#include "io/import/result_rows.hpp"
#include "io/import/two_party_columns.hpp"
#include "io/import/unlisted_votes.hpp"
#include "io/table/column_inference.hpp"
#include "io/table/row_labels.hpp"

namespace hustings {
namespace {

bool is_winner_placeholder(std::string_view winner) {
  if (is_missing(winner)) return true;
  const std::string folded = fold_text(winner);
  return contains_any_word(
      "pending undeclared undecided uncalled recount counting awaiting awaited postponed void vacant tie "
      "tied tossup close declared called result winner doubt tbc tbd x xx xxx 0 false todo placeholder",
      folded);
}

std::optional<int> read_declaration_time(Sheet& sheet, std::size_t row, std::optional<Date> election_day) {
  constexpr int kMaxDays = 366;
  const auto when =
      election_day ? sheet.read_date_span(row, ColumnRole::declared, election_day->get_year()) : std::nullopt;
  if (!when || std::abs(when->end - *election_day) > kMaxDays) return std::nullopt;
  return (when->end - *election_day) * 24 * 60 + when->minutes.value_or(0);
}

/// A stable counting sort.
std::vector<PartyRowReference> sort_by_district(std::vector<PartyRowReference> entries,
                                                std::size_t district_count) {
  if (std::ranges::is_sorted(entries, {},
                             [](const PartyRowReference& entry) { return entry.district.value; }))
    return entries;
  std::vector<std::uint32_t> offsets(district_count + 1);
  for (const PartyRowReference& entry : entries) ++offsets[entry.district + 1];
  for (std::size_t district = 1; district < offsets.size(); ++district)
    offsets[district] += offsets[district - 1];
  std::vector<PartyRowReference> sorted(entries.size());
  for (const PartyRowReference& entry : entries) sorted[offsets[entry.district]++] = entry;
  return sorted;
}

/// Whether a long table with votes has one row for nearly every district, and so lists only winners.
bool has_one_row_per_district(const Sheet& sheet, const RowDistricts& districts) {
  if (!sheet.has_column(ColumnRole::party) ||
      (!sheet.has_column(ColumnRole::votes) && !sheet.has_column(ColumnRole::share)) ||
      sheet.has_column(ColumnRole::two_party) || sheet.has_column(ColumnRole::two_party_second))
    return false;
  std::vector<bool> is_present(sheet.names.contest.districts.size());
  std::size_t row_count = 0;
  for (const auto& district : districts) {
    if (!district) continue;
    is_present[*district] = true;
    ++row_count;
  }
  return row_count >= 3 && row_count == static_cast<std::size_t>(std::ranges::count(is_present, true));
}

/// Beside votes, a column of winners that is headed with a year before the election's names the holders.
void ignore_earlier_winners(Sheet& sheet) {
  if (!sheet.has_column(ColumnRole::votes) && !sheet.has_column(ColumnRole::party_column)) return;
  for (const std::size_t column : sheet.list_columns(ColumnRole::winner)) {
    const auto year = find_heading_year(fold_text(separate_heading_words(sheet.columns[column].heading)));
    if (year && *year < sheet.names.contest.date.get_year() && !sheet.columns[column].is_user_assigned)
      sheet.set_role(column, ColumnRole::ignore);
  }
}

/// The label of the cell that gave the row its party, or else the candidate's name.
std::string_view get_contender_label(const Sheet& sheet, std::size_t row) {
  for (const std::size_t column : sheet.list_columns(ColumnRole::party)) {
    if (!is_missing(sheet.table.get_cell(row, column))) return sheet.table.get_cell(row, column);
  }
  return sheet.get_text(row, ColumnRole::candidate);
}

}  // namespace

ResultReader::ResultReader(const ElectionDefinition& definition, Purpose purpose)
    : definition_(definition),
      purpose_(purpose),
      results_(definition.districts.size()),
      states_(definition.districts.size()) {}

void ResultReader::select_columns(Sheet& sheet, RowDistricts& districts) const {
  // After a table of first preferences, votes for the two blocs alone are their two-party count.
  if (definition_.system.has_two_party_preferred()) {
    if (std::ranges::all_of(results_, [](const DistrictResult& it) { return !it.votes.empty(); }))
      derive_two_party_column(sheet);
    else if (purpose_ == Purpose::scored)
      read_lone_two_party_count(sheet);
  }
  if (purpose_ != Purpose::earlier) ignore_earlier_winners(sheet);
  const bool has_two_party =
      sheet.has_column(ColumnRole::two_party) || sheet.has_column(ColumnRole::two_party_second);
  if (!sheet.has_column(ColumnRole::party_column) && !sheet.has_column(ColumnRole::winner) && !has_two_party)
    sheet.require_column({ColumnRole::party});
  const bool lists_winners = purpose_ != Purpose::declared && has_one_row_per_district(sheet, districts);
  if (lists_winners && purpose_ == Purpose::earlier) {
    sheet.throw_error(
        sheet.find_column(ColumnRole::seat), "every seat has one candidate; expected each party's votes.",
        {"If another column names the seats, say which", ReadOption::columns, "HEADING", "seat"});
  }
  if (sheet.has_column(ColumnRole::party) && !lists_winners) return;
  const bool has_parts = sheet.has_column(ColumnRole::party_column) &&
                         (sheet.has_column(ColumnRole::subarea) || sheet.has_column(ColumnRole::round) ||
                          sheet.has_column(ColumnRole::stage));
  if (!has_parts) check_one_row_per_district(sheet, districts);
  // These are the whole district's figures, or its winner's.
  for (const ColumnRole role : {ColumnRole::votes, ColumnRole::share, ColumnRole::final}) {
    for (const std::size_t column : sheet.list_columns(role)) sheet.set_role(column, ColumnRole::ignore);
  }
  if (lists_winners && !sheet.has_column(ColumnRole::winner))
    sheet.set_role(sheet.find_column(ColumnRole::party), ColumnRole::winner);
}

void ResultReader::read_sheet(Sheet& sheet, RowDistricts districts, std::optional<Date> election_day) {
  sheet.require_column({ColumnRole::votes, ColumnRole::winner, ColumnRole::share, ColumnRole::two_party,
                        ColumnRole::two_party_second, ColumnRole::final, ColumnRole::party_column});
  const UnlistedVoteReader unlisted_reader(sheet, districts);
  select_result_rows(sheet, districts);
  select_columns(sheet, districts);
  if (purpose_ == Purpose::scored) match_absent_parties(sheet, districts, (results_.size() + 9) / 10);
  if (purpose_ != Purpose::earlier) remove_minor_unknown_rows(sheet, districts);
  files_.push_back({.name = sheet.file.name, .read = sheet.file.read});
  read_counts(sheet, sort_by_district(list_party_rows(sheet, districts), results_.size()), unlisted_reader,
              election_day);
}

void ResultReader::check_all_candidates_listed(Sheet& sheet) const {
  constexpr double kMinUnlistedFraction = 0.05;
  const std::optional<std::size_t> limit = find_candidate_limit(results_, definition_.parties.size());
  if (!limit) return;
  double listed_votes = 0;
  double unlisted_votes = 0;
  for (DistrictIndex district; district < results_.size(); ++district) {
    listed_votes += results_[district].compute_total_votes();
    unlisted_votes += states_[district].unlisted_votes;
  }
  const double unlisted_fraction = unlisted_votes / (listed_votes + unlisted_votes);
  if (unlisted_fraction >= kMinUnlistedFraction) {
    sheet.add_error(Sheet::kNoRow, kNoColumn,
                    concat("lists only the first ", *limit, " candidates in each seat, and omits ",
                           format_percent(unlisted_fraction, 0),
                           " of the votes. A forecast needs every party's votes, wherever it stood."));
  } else {
    sheet.add_warning(
        Sheet::kNoRow, kNoColumn,
        concat("has ", *limit,
               " candidates in nearly every seat. A party is taken not to have stood where it is "
               "not listed, so if these are only the leaders, give every party's votes."));
  }
}

void ResultReader::read_counts(Sheet& sheet, std::span<const PartyRowReference> entries,
                               const UnlistedVoteReader& unlisted_reader, std::optional<Date> election_day) {
  DistrictVoteReader vote_reader(sheet, entries);
  CountStatusReader status_reader(sheet);
  const DistrictSizeReader size_reader(sheet);
  const bool has_flags = has_winner_flags(sheet);
  const bool has_winners = sheet.has_column(ColumnRole::winner) &&
                           !sheet.sample_values(sheet.find_column(ColumnRole::winner), 1).empty();
  const std::vector<std::size_t> party_columns = sheet.list_columns(ColumnRole::party_column);
  if (!party_columns.empty() && std::ranges::none_of(party_columns, [&](std::size_t column) {
        return definition_.parties[sheet.columns[column].parties.front()].kind == PartyKind::other;
      }))
    has_selected_parties_ = true;
  std::vector<PartyRowReference> blanks;
  for (std::size_t start = 0, end = 0; start < entries.size(); start = end) {
    const PartyRowReference& first = entries[start];
    while (end < entries.size() && entries[end].district == first.district) ++end;
    const auto rows = entries.subspan(start, end - start);
    DistrictResult& result = results_[first.district];
    DistrictState& state = states_[first.district];
    if (state.row_number == 0)
      state = {static_cast<std::uint32_t>(files_.size() - 1), sheet.table.get_row_number(first.row)};
    const bool had_votes = !result.votes.empty();
    const DistrictVoteSummary count = vote_reader.read_district(rows, result);
    if (had_votes && count.has_votes) {
      throw_input_error(sheet.file.name, " gives votes for ", definition_.districts[first.district].name,
                        ", and so does ", files_[state.file_index].name, '.',
                        format_remedy(sheet.file, {"If these are the last two candidates', say so",
                                                   ReadOption::columns, "HEADING", "final"}));
    }
    // A live count's size would be taken for its progress.
    if (count.has_votes && purpose_ != Purpose::declared)
      size_reader.convert_shares_to_votes(first.row, result);
    // The forecast divides what a live count's shares leave among the parties that it omits.
    if (count.has_votes && (purpose_ != Purpose::declared || !are_shares(result.votes)))
      state.unlisted_votes = unlisted_reader.compute_unlisted_votes(rows, result);
    if (has_winners) read_winner(sheet, rows, has_flags);
    if (has_winners && purpose_ == Purpose::scored && !result.winner && !count.unopposed)
      state.is_undecided = true;
    read_status(status_reader, rows);
    apply_count(sheet, first, count);
    for (const PartyRowReference& entry : rows) {
      if (const auto time = read_declaration_time(sheet, entry.row, election_day)) result.declared_at = time;
    }
    if (!count.has_votes || (result.winner && has_winners)) continue;
    for (const PartyRowReference* blank : count.blanks) blanks.push_back(*blank);
    // In a wide table a blank is usually a party that did not stand, so only one that leaves a walkover
    // counts. Unlisted votes show that there was a contest.
    const bool is_walkover =
        rows.size() == 1 && result.compute_total_votes() > 1 && state.unlisted_votes == 0;
    for (const std::size_t column : is_walkover ? party_columns : std::vector<std::size_t>()) {
      const PartyIndex party = sheet.columns[column].parties.front();
      if (!sheet.table.get_cell(first.row, column).empty() ||
          definition_.parties[party].kind != PartyKind::party)
        continue;
      blanks.push_back({.row = first.row, .district = first.district, .party = party});
      break;
    }
  }
  report_blank_votes(sheet, blanks, entries.size());
  if (has_saved_headings(sheet) || !sheet.has_column(ColumnRole::two_party)) return;
  may_have_reversed_shares_ = true;
  orient_two_party_shares(sheet, entries, results_);
}

void ResultReader::apply_count(Sheet& sheet, const PartyRowReference& first,
                               const DistrictVoteSummary& count) {
  DistrictResult& result = results_[first.district];
  DistrictState& state = states_[first.district];
  if (count.unopposed && purpose_ == Purpose::declared) {
    // With a blank or a zero, its count may not have begun.
    if (count.is_stated_unopposed && !result.winner) result.winner = count.unopposed;
    return;
  }
  // One vote gives the model a share of 100% with no weight in the national vote.
  if (count.unopposed && purpose_ == Purpose::earlier)
    result.votes.push_back(
        {*count.unopposed, 1, std::string(sheet.get_text(first.row, ColumnRole::candidate))});
  if (result.winner || count.leader == nullptr) return;
  const std::string_view label =
      count.leader->is_unmatched || !count.leader->party ? get_contender_label(sheet, count.leader->row) : "";
  if (count.leader->is_unmatched || (!count.leader->party && purpose_ == Purpose::scored))
    state.unmatched_label = label;
  if (!count.leader->party && label.empty())
    sheet.add_error(count.leader->row, sheet.find_column(ColumnRole::party),
                    "the row with the most votes has no party.");
  if (purpose_ == Purpose::declared || state.is_undecided) return;
  result.winner = count.unopposed                   ? count.unopposed
                  : count.last_stage_leader.is_tied ? std::nullopt
                                                    : count.last_stage_leader.party;
}

void ResultReader::read_winner(Sheet& sheet, std::span<const PartyRowReference> entries, bool has_flags) {
  const std::size_t column = sheet.find_column(ColumnRole::winner);
  const DistrictIndex district = entries.front().district;
  DistrictState& state = states_[district];
  std::optional<PartyIndex>& winner = results_[district].winner;
  std::string_view winner_name;
  for (const PartyRowReference& entry : entries) {
    const std::string_view label = sheet.table.get_cell(entry.row, column);
    if (label.empty() || (has_flags && !sheet.read_flag(entry.row, ColumnRole::winner))) continue;
    const bool is_party = !has_flags && (sheet.party_labels.contains(label) || sheet.find_known_party(label));
    const auto named =
        has_flags || is_party
            ? entries.end()
            : std::ranges::find_if(entries, [&](const PartyRowReference& it) {
                return sheet.has_column(ColumnRole::party) &&
                       make_match_key(sheet.get_text(it.row, ColumnRole::candidate)) == make_match_key(label);
              });
    const PartyRowReference* candidate = has_flags ? &entry : named != entries.end() ? &*named : nullptr;
    std::optional<PartyIndex> party;
    std::string_view unmatched_label;
    if (candidate != nullptr) {
      const std::string_view name = sheet.get_text(candidate->row, ColumnRole::candidate);
      // The winner's other party lines are flagged too, and the main line has the most votes.
      if (winner && !name.empty() && name == winner_name) continue;
      winner_name = name;
      const auto& votes = results_[district].votes;
      const auto total = std::ranges::find(votes, name, &CandidateVotes::name);
      const bool is_unique = !name.empty() && std::ranges::count(votes, name, &CandidateVotes::name) == 1;
      party = is_unique ? total->party : get_party_or_default(sheet, *candidate);
      if (candidate->is_unmatched && party == candidate->party)
        unmatched_label = get_contender_label(sheet, candidate->row);
    } else if (is_party || !is_winner_placeholder(label)) {
      const PartyLabel& meaning = sheet.read_party(entry.row, column);
      if (!meaning.parties.empty()) party = sheet.names.select_standing_party(meaning.parties, district);
      if (meaning.is_unmatched) unmatched_label = label;
    }
    state.is_undecided = state.is_undecided || !party;
    if (!party) continue;
    if (has_flags) ++state.member_count;
    if (winner && winner != party && !state.split_error)
      state.split_error = sheet.make_diagnostic(
          entry.row, column,
          concat(definition_.districts[district].name, " has two winners: see row ", state.row_number, '.'));
    winner = party;
    state.unmatched_label = unmatched_label;
  }
}

void ResultReader::read_status(CountStatusReader& reader, std::span<const PartyRowReference> entries) {
  const DistrictIndex district = entries.front().district;
  for (const PartyRowReference& entry : entries) {
    const CountStatus status =
        purpose_ == Purpose::declared ? reader.read_live_status(entry.row) : reader.read_status(entry.row);
    if (purpose_ != Purpose::declared) {
      if (status == CountStatus::counting && purpose_ != Purpose::earlier && entries.size() > 1 &&
          std::ranges::all_of(
              entries, [&](const PartyRowReference& it) { return reader.read_status(it.row) == status; }))
        states_[district].is_undecided = true;
      return;
    }
    if (status != CountStatus::unknown) results_[district].status = status;
    const DistrictResult& last = definition_.earlier_results.front().districts[district];
    if (const auto counted = reader.read_counted_fraction(entry.row, results_[district].votes, last.votes))
      results_[district].counted = counted;
  }
}

/// Many blanks are parties that did not stand. A few are missing figures, and one could be the winner's.
void ResultReader::report_blank_votes(Sheet& sheet, const std::vector<PartyRowReference>& blanks,
                                      std::size_t entry_count) {
  constexpr std::size_t kMinRoutineBlankCount = 10;
  const bool is_long = sheet.has_column(ColumnRole::party);
  if (blanks.size() >= std::max(kMinRoutineBlankCount, is_long ? entry_count / 50 : 0)) return;
  for (const PartyRowReference& blank : blanks) {
    DistrictResult& result = results_[blank.district];
    states_[blank.district].is_undecided = true;
    result.winner.reset();
    if (purpose_ == Purpose::earlier) result.votes.clear();
    sheet.add_warning(blank.row, kNoColumn,
                      concat(definition_.parties[*blank.party].name, "'s votes in ",
                             definition_.districts[blank.district].name,
                             " are missing, so the seat has no result. If it did not stand, write 0",
                             is_long ? " or remove the row." : "."));
  }
}

void ResultReader::read_transfers(Sheet& sheet) {
  for (const ColumnRole role : {ColumnRole::round, ColumnRole::from, ColumnRole::to, ColumnRole::votes})
    sheet.require_column({role});
  const RowDistricts seats = match_districts(sheet);
  std::vector<std::map<int, Transfer>> rounds(results_.size());
  for (std::size_t row = 0; row < seats.size(); ++row) {
    if (!seats[row]) continue;
    const auto round = sheet.read_integer(row, ColumnRole::round, 0, 1000);
    const auto votes = sheet.read_count(row, sheet.find_column(ColumnRole::votes));
    const auto& from = sheet.read_party(row, sheet.find_column(ColumnRole::from)).parties;
    if (!round || !votes) sheet.add_error(row, kNoColumn, "a transfer needs its round and its votes.");
    if (!round || !votes || from.empty()) continue;
    Transfer& transfer = rounds[*seats[row]][*round];
    transfer.from = from.front();
    if (make_match_key(sheet.get_text(row, ColumnRole::to)) == "exhausted") {
      transfer.exhausted += *votes;
    } else if (const auto& to = sheet.read_party(row, sheet.find_column(ColumnRole::to)).parties;
               !to.empty()) {
      transfer.to.push_back({to.front(), *votes});
    }
  }
  for (DistrictIndex seat; seat < results_.size(); ++seat) {
    for (auto& [round, transfer] : rounds[seat]) results_[seat].transfers.push_back(std::move(transfer));
  }
}

}  // namespace hustings
