#include "io/import/district_votes.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/error.hpp"
#include "base/text_folding.hpp"
#include "io/import/repeated_rows.hpp"
#include "io/import/result_rows.hpp"
#include "io/table/row_labels.hpp"

namespace hustings {
namespace {

using VotesByStage = std::map<int, std::vector<CandidateVotes>>;

/// Derives the transfer at each single exclusion of a count that is given round by round.
void add_round_transfers(const VotesByStage& rounds, DistrictResult& result) {
  std::vector<CandidateVotes> before;
  for (const auto& [round, after] : rounds) {
    Transfer transfer;
    int excluded_count = 0;
    for (const CandidateVotes& previous : before) {
      const auto current = std::ranges::find_if(after, [&](const CandidateVotes& it) {
        return it.party == previous.party && it.name == previous.name;
      });
      if (current == after.end()) {
        ++excluded_count;
        transfer.from = previous.party;
        transfer.exhausted += previous.votes;
      } else {
        transfer.to.push_back({previous.party, std::max(current->votes - previous.votes, 0.0)});
        transfer.exhausted -= transfer.to.back().votes;
      }
    }
    if (excluded_count == 1 && transfer.exhausted >= 0) result.transfers.push_back(std::move(transfer));
    before = after;
  }
}

bool is_unopposed_label(std::string_view cell) {
  const std::string key = make_match_key(cell);
  return key.contains("unopposed") || key.contains("acclaim") || key.contains("acclamation") ||
         contains_word("uncontested walkover unopp", key);
}

}  // namespace

bool has_saved_headings(const Sheet& sheet) {
  const auto has_heading = [&](std::size_t column, ColumnRole role) {
    return column < sheet.columns.size() && sheet.columns[column].heading == get_role_name(role);
  };
  return has_heading(0, ColumnRole::seat) && has_heading(1, ColumnRole::party) &&
         has_heading(2, ColumnRole::candidate) &&
         has_heading(sheet.find_column(ColumnRole::winner), ColumnRole::winner);
}

VoteLeader find_vote_leader(const std::vector<CandidateVotes>& votes) {
  VoteLeader leader;
  double most_votes = 0;
  for (const CandidateVotes& entry : votes) {
    if (entry.votes > most_votes) leader = {entry.party};
    leader.is_tied =
        leader.is_tied || (entry.votes == most_votes && leader.party && entry.party != *leader.party);
    most_votes = std::max(most_votes, entry.votes);
  }
  return leader;
}

VoteLeader find_vote_leader(const ElectionDefinition& definition, const DistrictResult& result) {
  if (!result.final_pair.empty()) return find_vote_leader(result.final_pair);
  const VoteLeader first = find_vote_leader(result.votes);
  if (!result.two_party || definition.blocs.size() < 2) return first;
  if (first.party &&
      (!definition.system.has_two_party_preferred() || !definition.is_in_two_party_bloc(*first.party)))
    return first;
  const Bloc& bloc = definition.blocs[*result.two_party >= 0.5 ? 0 : 1];
  std::vector<CandidateVotes> bloc_votes = result.votes;
  std::erase_if(bloc_votes, [&](const CandidateVotes& entry) {
    return !std::ranges::contains(bloc.parties, entry.party);
  });
  return {find_vote_leader(bloc_votes).party.value_or(bloc.parties.front()), *result.two_party == 0.5};
}

std::optional<double> compute_two_party_share(const ElectionDefinition& definition,
                                              const std::vector<CandidateVotes>& pair) {
  if (pair.size() != 2 || !(pair[0].votes + pair[1].votes > 0)) return std::nullopt;
  for (const std::size_t first : {0, 1}) {
    if (definition.find_bloc_index(pair[first].party) == 0 &&
        definition.find_bloc_index(pair[1 - first].party) == 1)
      return pair[first].votes / (pair[0].votes + pair[1].votes);
  }
  return std::nullopt;
}

bool has_winner_flags(const Sheet& sheet) {
  if (!sheet.has_column(ColumnRole::party) || !sheet.has_column(ColumnRole::winner)) return false;
  const std::vector<std::string_view> cells = sheet.sample_values(sheet.find_column(ColumnRole::winner), 12);
  return std::ranges::all_of(cells, [](std::string_view cell) { return parse_flag(cell).has_value(); }) &&
         !std::ranges::all_of(
             cells, [&](std::string_view cell) { return sheet.find_known_party(cell) || cell == "TBC"; });
}

std::optional<PartyIndex> get_party_or_default(Sheet& sheet, const PartyRowReference& entry) {
  if (entry.party) return entry.party;
  const bool is_named = is_personal_name(sheet.get_text(entry.row, ColumnRole::candidate));
  auto party = is_named ? sheet.names.find_party_of_kind(PartyKind::independent) : std::nullopt;
  if (!party) party = sheet.names.find_party_of_kind(PartyKind::other);
  if (!party)
    sheet.add_error(entry.row, sheet.find_column(ColumnRole::party),
                    "the party is blank, and the election has no party of kind \"other\".");
  return party;
}

DistrictVoteReader::DistrictVoteReader(Sheet& sheet, std::span<const PartyRowReference> entries)
    : sheet_(sheet),
      is_wide_(sheet.has_column(ColumnRole::party_column)),
      identity_columns_(list_columns_of_roles(sheet, {ColumnRole::candidate, ColumnRole::identity})),
      subarea_columns_(sheet.list_columns(ColumnRole::subarea)) {
  if (sheet.party_column_role != ColumnRole::share) sheet.party_column_role = ColumnRole::votes;
  const bool has_counts =
      sheet.has_column(ColumnRole::votes) && !sheet.columns[sheet.find_column(ColumnRole::votes)].is_blank;
  role_ = is_wide_ ? sheet.party_column_role : has_counts ? ColumnRole::votes : ColumnRole::share;
  if (role_ != ColumnRole::share) return;
  std::vector<double> sums(sheet.names.contest.districts.size());
  for (const PartyRowReference& entry : entries) {
    const auto share = parse_number(sheet.table.get_cell(entry.row, entry.find_value_column(sheet, role_)));
    if (share && !share->has_percent_sign) sums[entry.district] += share->value;
  }
  has_percentages_ = are_percentages(sheet.file.read, sums);
}

std::string_view DistrictVoteReader::get_name(std::size_t row) const {
  return is_wide_ ? "" : sheet_.get_text(row, ColumnRole::candidate);
}

bool DistrictVoteReader::is_unopposed(const PartyRowReference& entry) const {
  const std::size_t column = entry.find_value_column(sheet_, role_);
  if (column == kNoColumn || sheet_.columns[column].is_blank ||
      !sheet_.get_text(entry.row, ColumnRole::final).empty())
    return false;
  if (!entry.party && !is_personal_name(get_name(entry.row))) return false;
  const std::string_view cell = sheet_.table.get_cell(entry.row, column);
  const auto votes = parse_count(cell);
  return votes ? (*votes == 0 && !is_wide_) || *votes == -1 : is_missing(cell) || is_unopposed_label(cell);
}

bool DistrictVoteReader::have_equal_cells(std::size_t row, std::size_t other,
                                          const std::vector<std::size_t>& columns) const {
  return std::ranges::all_of(columns, [&](std::size_t column) {
    return sheet_.table.get_cell(row, column) == sheet_.table.get_cell(other, column);
  });
}

std::size_t DistrictVoteReader::hash_identity(const PartyRowReference& entry) const {
  if (is_wide_) return entry.column;
  const std::string_view name = get_name(entry.row);
  return std::hash<std::string_view>()(name.empty() ? sheet_.get_text(entry.row, ColumnRole::party) : name);
}

bool DistrictVoteReader::is_same_candidate(const CandidateTotal& total, const PartyRowReference& entry) {
  const std::size_t row = entry.row;
  const std::size_t other = total.main_entry->row;
  if (is_wide_) return entry.column == total.main_entry->column;
  const std::string_view name = get_name(row);
  const std::string_view label = sheet_.get_text(row, ColumnRole::party);
  const bool has_same_label = label == sheet_.get_text(other, ColumnRole::party);
  if ((name.empty() && !has_same_label) || !have_equal_cells(row, other, identity_columns_)) return false;
  const bool is_named = is_personal_name(name);
  // A saved table has one row for each candidate, so a repeated name in it is a namesake's.
  if (!has_same_label && has_saved_headings(sheet_)) return false;
  // A surname alone does not show that two party lines have one candidate.
  if (!has_same_label)
    return is_named && (name.find_first_of(" ,") != std::string_view::npos || identity_columns_.size() > 1 ||
                        sheet_.columns[identity_columns_.front()].rank < 2);
  if (!have_equal_cells(row, total.last_row, subarea_columns_)) return true;
  if (!entry.party || entry.is_unmatched ||
      sheet_.names.contest.parties[*entry.party].kind != PartyKind::party)
    return false;
  bool is_identical = true;
  for (std::size_t column = 0; column < sheet_.columns.size(); ++column) {
    const std::string_view cell = sheet_.table.get_cell(row, column);
    if (cell == sheet_.table.get_cell(total.last_row, column)) continue;
    is_identical = false;
    const SheetColumn& it = sheet_.columns[column];
    const bool is_description =
        it.role == ColumnRole::party ||
        (it.role == ColumnRole::none && !it.is_numeric && !parse_date_span(cell, DateOrder::day_first));
    if (is_named && is_description) return true;
  }
  const int earlier_row = sheet_.table.get_row_number(total.last_row);
  // A party's unnamed candidates may tie on few votes, in a saved table or where several are elected.
  const ElectionDefinition& definition = sheet_.names.contest;
  const bool may_have_several =
      has_saved_headings(sheet_) ||
      (!definition.system.lists && definition.districts[entry.district].seat_count > 1);
  const double min_repeated_votes = may_have_several ? 1000 : 1;
  if (is_identical &&
      (is_named || parse_count(sheet_.get_text(row, ColumnRole::votes)) >= min_repeated_votes)) {
    sheet_.add_error(row, kNoColumn, concat("repeats row ", earlier_row, '.'));
  } else if (is_named && subarea_columns_.empty()) {
    sheet_.add_error(row, kNoColumn,
                     concat(quote_text(name), " already has votes in row ", earlier_row,
                            ", and no column tells the rows apart."));
  }
  return is_named;
}

std::optional<double> DistrictVoteReader::read_votes(const PartyRowReference& entry, std::size_t column) {
  if (role_ == ColumnRole::votes) return sheet_.read_count(entry.row, column);
  const auto share = sheet_.read_share(entry.row, column);
  if (!share) return std::nullopt;
  return share->has_percent_sign || has_percentages_ ? convert_percentage(share->value) : share->value;
}

int DistrictVoteReader::read_stage(std::size_t row) {
  constexpr int kMaxRound = 1000;
  const int stage = sheet_.has_column(ColumnRole::stage)
                        ? parse_stage(sheet_.get_text(row, ColumnRole::stage)).value_or(0)
                        : 0;
  const std::string_view round = sheet_.get_text(row, ColumnRole::round);
  if (round.empty()) return stage * (kMaxRound + 1);
  const auto named_round = parse_number(round) ? std::nullopt : parse_stage(round);
  return stage * (kMaxRound + 1) +
         (named_round ? *named_round : sheet_.read_integer(row, ColumnRole::round, 0, kMaxRound).value_or(0));
}

void DistrictVoteReader::add_votes(std::vector<CandidateTotal>& totals, const PartyRowReference& entry,
                                   int stage, double votes) {
  constexpr std::size_t kMaxTotalCount = 5000;
  const auto party = get_party_or_default(sheet_, entry);
  if (!party) return;
  const std::size_t hash = hash_identity(entry);
  const auto total = std::ranges::find_if(totals, [&](const CandidateTotal& it) {
    return it.identity_hash == hash && it.stage == stage && is_same_candidate(it, entry);
  });
  if (total == totals.end()) {
    if (totals.size() == kMaxTotalCount)
      throw_input_error(sheet_.file.name, ": ", sheet_.names.contest.districts[entry.district].name,
                        " is over the limit of ", format_integer(kMaxTotalCount), " rows of votes.");
    totals.push_back({&entry, *party, stage, votes, votes, entry.row, hash});
    return;
  }
  total->votes += votes;
  total->last_row = entry.row;
  if (votes <= total->main_votes) return;
  total->main_entry = &entry;
  total->party = *party;
  total->main_votes = votes;
}

void DistrictVoteReader::read_entry(const PartyRowReference& entry, DistrictVoteSummary& count) {
  const std::size_t column = entry.find_value_column(sheet_, role_);
  const auto votes = read_votes(entry, column);
  const int stage = read_stage(entry.row);
  if (votes) add_votes(totals_, entry, stage, *votes);
  for (std::size_t i = 1; i < sheet_.stage_columns.size(); ++i) {
    const auto later = parse_count(sheet_.table.get_cell(entry.row, sheet_.stage_columns[i]));
    if (later > 0)
      add_votes(totals_, entry, static_cast<int>(i), *later);  // otherwise a word such as "Excluded"
  }
  const auto final =
      is_wide_ ? std::nullopt : sheet_.read_count(entry.row, sheet_.find_column(ColumnRole::final));
  if (final > 0) add_votes(final_totals_, entry, 0, *final);
  if (votes || final || !entry.party || column == kNoColumn || sheet_.has_column(ColumnRole::round) ||
      !subarea_columns_.empty())
    return;
  const std::string_view cell = sheet_.table.get_cell(entry.row, column);
  const bool is_dash = !cell.empty() && fold_text(cell).empty() && cell != "?";
  if (!is_dash) count.blanks.push_back(&entry);
}

void DistrictVoteReader::store_stages(DistrictResult& result, DistrictVoteSummary& count) {
  const auto make_votes = [&](const CandidateTotal& total) {
    return CandidateVotes{total.party, total.votes, std::string(get_name(total.main_entry->row))};
  };
  int last_stage = totals_.front().stage;
  for (const CandidateTotal& total : totals_)
    last_stage = total.votes > 0 ? std::max(last_stage, total.stage) : last_stage;
  double most_votes = 0;
  for (const CandidateTotal& total : totals_) {
    if (total.stage != last_stage || total.votes <= most_votes) continue;
    most_votes = total.votes;
    count.leader = total.main_entry;
  }
  if (std::ranges::all_of(totals_, [&](const CandidateTotal& total) { return total.stage == last_stage; })) {
    result.votes.reserve(totals_.size());
    for (const CandidateTotal& total : totals_) result.votes.push_back(make_votes(total));
    return;
  }
  VotesByStage stages;
  for (const CandidateTotal& total : totals_) {
    if (total.stage <= last_stage) stages[total.stage].push_back(make_votes(total));
  }
  result.votes = stages.begin()->second;
  for (auto& [stage, votes] : stages)
    std::erase_if(votes, [](const CandidateVotes& entry) { return entry.votes == 0; });
  const std::vector<CandidateVotes>& last = stages.rbegin()->second;
  count.last_stage_leader = find_vote_leader(last);
  const bool has_rounds = sheet_.has_column(ColumnRole::round) || !sheet_.stage_columns.empty();
  if (has_rounds) add_round_transfers(stages, result);
  if (last.size() == 2 && (has_rounds || result.votes.size() > 2)) {
    result.final_pair = last;
  } else if (!has_rounds) {
    result.votes = last;
  }
}

DistrictVoteSummary DistrictVoteReader::read_district(std::span<const PartyRowReference> entries,
                                                      DistrictResult& result) {
  DistrictVoteSummary count;
  totals_.clear();
  final_totals_.clear();
  constexpr double kShareRounding = 0.011;
  bool has_first_bloc_share = false;
  const bool is_uncontested = entries.size() == 1 && is_unopposed(entries.front());
  for (const PartyRowReference& entry : entries) {
    if (!is_uncontested) read_entry(entry, count);
    // Each bloc's row may give its own share.
    const bool is_first_bloc = entry.party && sheet_.names.contest.find_bloc_index(*entry.party) == 0U;
    const auto share = sheet_.read_two_party_share(entry.row);
    if (!share ||
        (has_first_bloc_share && !is_first_bloc && std::abs(*share + *result.two_party - 1) < kShareRounding))
      continue;
    result.two_party = share;
    has_first_bloc_share = is_first_bloc;
  }
  if (is_uncontested && !result.two_party && result.votes.empty()) {
    count.leader = &entries.front();
    count.unopposed = get_party_or_default(sheet_, entries.front());
    count.is_stated_unopposed = is_unopposed_label(
        sheet_.table.get_cell(count.leader->row, count.leader->find_value_column(sheet_, role_)));
  }
  count.has_votes = !totals_.empty();
  if (count.has_votes) store_stages(result, count);
  for (const CandidateTotal& total : final_totals_) {
    if (result.final_pair.size() == 2) {
      sheet_.add_error(total.main_entry->row, sheet_.find_column(ColumnRole::final),
                       "only two candidates can have final votes.");
    } else {
      result.final_pair.push_back({total.party, total.votes, std::string(get_name(total.main_entry->row))});
    }
  }
  return count;
}

}  // namespace hustings
