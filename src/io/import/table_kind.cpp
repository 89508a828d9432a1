#include "io/import/table_kind.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>

#include "base/text_folding.hpp"
#include "io/import/forecast_tables.hpp"
#include "io/import/list_vote_tables.hpp"
#include "io/import/party_rows.hpp"
#include "io/import/validation.hpp"

namespace hustings {
namespace {

bool has_vote_counts(const Sheet& sheet, const std::vector<std::size_t>& columns) {
  return std::ranges::any_of(columns, [&](std::size_t column) {
    return std::ranges::any_of(sheet.sample_values(column, 20), [](std::string_view cell) {
      const auto number = parse_number(cell);
      return number && (number->value > 100 || (number->ambiguous_mark == ',' && number->value > 1));
    });
  });
}

std::ptrdiff_t count_vote_columns(const Sheet& sheet, ColumnRole role) {
  return std::ranges::count_if(sheet.list_columns(role),
                               [&](std::size_t column) { return has_vote_counts(sheet, {column}); });
}

/// Votes are whole numbers, and shares of a seat add up to most of it.
bool resembles_votes(const Sheet& sheet, const std::vector<std::size_t>& columns) {
  constexpr std::size_t kRowsTried = 20;
  int balance = 0;
  for (std::size_t row = 0; row < std::min(sheet.get_row_count(), kRowsTried); ++row) {
    double sum = 0;
    bool whole = true;
    for (const std::size_t column : columns) {
      const ParsedNumber number = parse_number(sheet.table.get_cell(row, column)).value_or(ParsedNumber{});
      sum += number.value;
      whole = whole && (number.ambiguous_mark != 0 || number.value == std::floor(number.value));
    }
    balance += whole || (sum > 70 && sum < 102) || (sum > 0.7 && sum < 1.02) ? 1 : -1;
  }
  return columns.size() >= 2 && balance > 0;
}

/// Whether a table has parties and no figures or winners, on several rows for some district.
bool has_only_party_labels(const Sheet& sheet) {
  const std::size_t district_column = sheet.find_district_column();
  if (district_column == kNoColumn || !sheet.has_column(ColumnRole::party)) return false;
  for (std::size_t column = 0; column < sheet.columns.size(); ++column) {
    const SheetColumn& it = sheet.columns[column];
    if (column != district_column &&
        (it.is_numeric || infer_heading_role(it.heading, TableKind::result).role == ColumnRole::winner))
      return false;
  }
  return 3 * sheet.sample_values(district_column, sheet.get_row_count()).size() <= 2 * sheet.get_row_count();
}

/// In a table of polls, a "Government" column holds a share instead.
bool names_governments(const Sheet& sheet) {
  return sheet.has_column(ColumnRole::government) &&
         !sheet.columns[sheet.find_column(ColumnRole::government)].is_numeric;
}

/// In a result, a "Change" column holds swings or gains instead.
bool names_member_changes(const Sheet& sheet) {
  return std::ranges::any_of(sheet.sample_values(sheet.find_column(ColumnRole::change), 20),
                             [](std::string_view cell) {
                               return contains_word("defection byelection retirement leadership",
                                                    make_match_key(cell));
                             }) &&
         sheet.find_district_column() != kNoColumn;
}

std::size_t count_district_labels(const Sheet& sheet) {
  return sheet.sample_values(sheet.find_district_column(), kMaxDistricts).size();
}

bool has_district_votes(const Sheet& sheet) {
  if (sheet.find_district_column() == kNoColumn) return false;
  if (sheet.has_column(ColumnRole::party)) return sheet.has_column(ColumnRole::votes);
  return count_vote_columns(
             sheet, sheet.names.contest.parties.empty() ? ColumnRole::none : ColumnRole::party_column) >= 2;
}

/// Whether a table has the votes of at most half of the election's districts, all cast before election day.
bool has_only_earlier_contests(const Sheet& sheet) {
  const ElectionDefinition& contest = sheet.names.contest;
  if (!has_district_votes(sheet) || !sheet.has_column(ColumnRole::date)) return false;
  const std::size_t district_count = count_district_labels(sheet);
  const std::vector<std::string_view> dates =
      sheet.sample_values(sheet.find_column(ColumnRole::date), kMaxDistricts);
  // Before the districts are known, only dates that differ from one to the next show it.
  const bool is_minority =
      contest.districts.empty()
          ? dates.size() >= 3 && 3 * dates.size() >= district_count && dates.size() <= district_count + 1
          : 2 * district_count <= contest.districts.size();
  return is_minority && std::ranges::all_of(dates, [&](std::string_view cell) {
           const auto date = parse_date_span(cell, DateOrder::day_first);
           return date && date->has_year && date->end < contest.date;
         });
}

/// `title` is the file's folded name.
bool holds_byelections(const Sheet& sheet, const std::string& title) {
  const std::string key = make_match_key(title);
  if (title.contains("poll") && !(key.contains("bypoll") && has_district_votes(sheet))) return false;
  if (!key.contains("byelection") && !key.contains("bypoll")) return has_only_earlier_contests(sheet);
  // The election may itself be a few by-elections.
  const std::size_t district_count = sheet.names.contest.districts.size();
  return sheet.has_column(ColumnRole::date) ||
         (has_district_votes(sheet) &&
          (district_count == 0 || 2 * count_district_labels(sheet) < district_count));
}

/// Whether a table names candidates who are all of one party, and so cannot be a list of winners.
bool has_one_party_slate(const Sheet& sheet) {
  return sheet.has_column(ColumnRole::candidate) &&
         sheet.sample_values(sheet.find_column(ColumnRole::party), 2).size() == 1;
}

/// Whether several `columns` hold mostly names: text of several words and no digits.
bool has_name_columns(const Sheet& sheet, std::span<const std::size_t> columns) {
  std::vector<std::string_view> cells;
  for (const std::size_t column : columns) cells.append_range(sheet.sample_values(column, 20));
  const auto is_name = [](std::string_view cell) {
    return cell.contains(' ') && std::ranges::none_of(cell, is_digit);
  };
  return columns.size() >= 2 && 2 * std::ranges::count_if(cells, is_name) > std::ssize(cells);
}

}  // namespace

void find_byelections_by_size(std::span<const UserFile> files,
                              std::span<const std::optional<TableKind>> given,
                              std::span<std::optional<TableKind>> kinds) {
  const ElectionDefinition definition;
  NameIndex names(definition);
  Diagnostics trial_diagnostics;
  std::size_t max_district_count = 0;
  std::map<std::size_t, std::size_t> dated_district_counts;  // by file
  for (std::size_t i = 0; i < given.size() && std::ranges::count(kinds, TableKind::earlier) > 1; ++i) {
    if (kinds[i] != TableKind::earlier) continue;
    const Sheet sheet(files[i], TableKind::byelections, names, trial_diagnostics);
    const std::size_t district_count = count_district_labels(sheet);
    max_district_count = std::max(max_district_count, district_count);
    if (!given[i] && has_district_votes(sheet) && sheet.has_column(ColumnRole::date))
      dated_district_counts[i] = district_count;
  }
  for (const auto [index, district_count] : dated_district_counts) {
    if (4 * district_count <= max_district_count) kinds[index] = TableKind::byelections;
  }
}

bool has_party_vote_columns(const UserFile& file) {
  const ElectionDefinition definition;
  NameIndex names(definition);
  Diagnostics trial_diagnostics;
  const Sheet sheet(file, TableKind::earlier, names, trial_diagnostics);
  if (count_vote_columns(sheet, ColumnRole::none) >= 2) return true;
  constexpr double kMinPercentageSum = 90;
  const std::vector<std::size_t> columns = list_possible_party_columns(sheet);
  const auto has_full_sum = [&](std::size_t row) {
    double sum = 0;
    for (const std::size_t column : columns) sum += parse_number_or_zero(sheet.table.get_cell(row, column));
    return sum >= kMinPercentageSum && sum <= kMaxPercentageTotal;
  };
  return columns.size() >= 3 &&
         std::ranges::all_of(std::views::iota(0UZ, sheet.get_row_count()), has_full_sum);
}

TableKind infer_table_kind(const UserFile& file, const ElectionDefinition& contest, bool starting) {
  if (trim_spaces(file.text).starts_with('{'))
    return file.text.contains("\"hexes\"") ? TableKind::hexes : TableKind::outlines;
  NameIndex names(contest);
  Diagnostics trial_diagnostics;
  const auto open_sheet = [&](TableKind kind) { return Sheet(file, kind, names, trial_diagnostics); };
  const std::string title = fold_text(get_file_stem(file.name));
  const auto title_contains = [&](std::string_view words) {
    return std::ranges::any_of(split_text(words, ' '),
                               [&](std::string_view word) { return title.contains(word); });
  };
  const TableKind results = is_list_vote_table(file, contest) ? TableKind::list_votes
                            : starting                        ? TableKind::earlier
                                                              : TableKind::result;

  const auto has_titled_column = [](const Sheet& sheet, ColumnRole role) {
    if (!sheet.has_column(role)) return false;
    const SheetColumn& column = sheet.columns[sheet.find_column(role)];
    return column.is_user_assigned || infer_heading_role(column.heading, sheet.kind).role != ColumnRole::none;
  };
  if (title_contains("transition")) return TableKind::transitions;
  const Sheet changes = open_sheet(TableKind::changes);
  if (has_titled_column(changes, ColumnRole::date)) {
    if (has_titled_column(changes, ColumnRole::change) &&
        (has_titled_column(changes, ColumnRole::member) || names_member_changes(changes)))
      return TableKind::changes;
    if ((title == "history" || names_governments(open_sheet(TableKind::history))) &&
        !has_titled_column(open_sheet(TableKind::polls), ColumnRole::pollster))
      return TableKind::history;
  }
  if (holds_byelections(open_sheet(TableKind::byelections), title)) return TableKind::byelections;
  const Sheet rival = open_sheet(TableKind::rival);
  const Sheet polls = open_sheet(TableKind::polls);
  const Sheet result = open_sheet(TableKind::result);
  const bool has_candidate_votes =
      result.has_column(ColumnRole::party) && has_titled_column(result, ColumnRole::votes);
  // Long polls and a national result also give a share or seats for each party.
  const bool has_survey_columns =
      polls.has_column(ColumnRole::sample) || title_contains("poll") ||
      (polls.has_column(ColumnRole::pollster) && polls.has_column(ColumnRole::end));
  const bool has_other_totals =
      rival.has_column(ColumnRole::seats)
          ? has_candidate_votes && has_vote_counts(result, {result.find_column(ColumnRole::votes)}) &&
                (result.find_district_column() != kNoColumn || result.has_column(ColumnRole::region))
          : has_survey_columns || has_candidate_votes;
  // Without a column of parties, one headed "P" is a party's.
  const bool has_probabilities =
      has_titled_column(rival, ColumnRole::probability) &&
      (rival.has_column(ColumnRole::party) ||
       rival.columns[rival.find_column(ColumnRole::probability)].heading.size() > 1);
  if (has_probabilities || rival.party_column_role == ColumnRole::probability ||
      (has_only_seat_totals(rival) && !has_other_totals))
    return TableKind::rival;
  if (has_titled_column(open_sheet(TableKind::odds), ColumnRole::odds) || title_contains("odds"))
    return TableKind::odds;
  // Before the tests for polls and results, which estimates by seat also pass.
  if (title_contains("mrp") && !title_contains("result") && result.has_column(ColumnRole::seat) &&
      !has_candidate_votes &&
      (result.has_column(ColumnRole::share) || result.has_column(ColumnRole::party_column) ||
       contest.parties.empty()))
    return TableKind::seat_estimates;
  const bool dated = polls.has_column(ColumnRole::end) || polls.has_column(ColumnRole::start) ||
                     polls.has_column(ColumnRole::day) ||
                     (!has_candidate_votes && title_contains("poll umfrage sondage encuesta") &&
                      !title_contains("result polling"));
  if (has_candidate_votes && !polls.has_column(ColumnRole::pollster)) return results;
  if (dated ? polls.has_column(ColumnRole::pollster) || polls.has_column(ColumnRole::sample) ||
                  !polls.has_column(ColumnRole::seat) || title_contains("poll")
            : polls.has_column(ColumnRole::pollster) && !polls.has_column(ColumnRole::seat)) {
    return TableKind::polls;
  }
  const std::vector<std::size_t> wide = result.list_columns(ColumnRole::party_column);
  if ((result.has_column(ColumnRole::votes) && result.has_column(ColumnRole::party)) ||
      result.has_column(ColumnRole::final) || has_vote_counts(result, wide))
    return results;
  if (result.has_column(ColumnRole::party) && result.has_column(ColumnRole::candidate) &&
      !result.has_column(ColumnRole::share))
    return TableKind::candidates;
  const Sheet candidates = open_sheet(TableKind::candidates);
  const bool is_named_for_candidates =
      title_contains("candidat kandidat nomin") && !title_contains("elected winn result forecast predict") &&
      candidates.has_column(ColumnRole::party) && !result.has_column(ColumnRole::share);
  if (title == "candidates" || is_named_for_candidates || has_only_party_labels(candidates) ||
      has_one_party_slate(candidates) || has_name_columns(result, wide))
    return TableKind::candidates;
  if (!wide.empty() || result.has_column(ColumnRole::share) || result.has_column(ColumnRole::winner) ||
      result.has_column(ColumnRole::two_party)) {
    return title_contains("forecast predict mrp projection") ? TableKind::rival
           : starting || title_contains("result")            ? results
                                                             : TableKind::rival;
  }
  std::vector<std::size_t> figures = result.list_columns(ColumnRole::none);
  std::erase_if(figures, [&](std::size_t column) {
    return !result.columns[column].is_numeric ||
           (contest.system.lists && is_seat_count_heading(result.columns[column].heading));
  });
  if (figures.empty()) return starting ? TableKind::seats : TableKind::traits;
  if (results == TableKind::list_votes && has_vote_counts(result, figures)) return results;
  const auto holds_votes = [&](std::size_t column) {
    return split_qualified_heading(result.columns[column].heading).value_role == ColumnRole::votes;
  };
  if (std::ranges::count_if(figures, holds_votes) >= 2 && has_vote_counts(result, figures)) return results;
  if (title_contains("forecast predict")) return TableKind::rival;
  if (title_contains("census demograph trait fact")) return TableKind::traits;
  return title_contains("result") || (contest.parties.empty() && resembles_votes(result, figures))
             ? results
             : TableKind::traits;
}

}  // namespace hustings
