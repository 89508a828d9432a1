// How a Sheet decides what each column means.

#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "base/text_folding.hpp"
#include "io/table/column_inference.hpp"
#include "io/table/row_labels.hpp"
#include "io/table/sheet.hpp"

namespace hustings {
namespace {

constexpr std::size_t kRoleSampleSize = 60;
constexpr double kMaxElectoralCollegeVotes = 500;

/// A footnote or a comment, which may have been split at its commas.
bool is_note(std::string_view first) {
  constexpr std::size_t kLongestLabel = 8;
  if (first.empty() || !std::string_view("#*\xE2NnSs").contains(first.front())) return false;
  if (first.starts_with("# ") || first.starts_with("* ") || first.starts_with("†")) return true;
  const std::size_t colon = first.substr(0, kLongestLabel).find(':');
  return colon != std::string_view::npos &&
         contains_word("note notes source sources nb", make_match_key(first.substr(0, colon)));
}

/// Whether the distinct `values` are the whole numbers from 1.
bool are_positions(const std::vector<std::string_view>& values) {
  return std::ranges::all_of(values, [&](std::string_view cell) {
    const double position = parse_grouped_integer(cell).value_or(0);
    return position >= 1 && position <= static_cast<double>(values.size());
  });
}

/// Without a column of parties, headings such as "P(Red)" and "P(Blue)" are parties' and share no role.
void release_bracketed_party_columns(std::vector<SheetColumn>& columns) {
  if (std::ranges::contains(columns, ColumnRole::party, &SheetColumn::role)) return;
  for (const ColumnRole role :
       {ColumnRole::probability, ColumnRole::share, ColumnRole::votes, ColumnRole::odds}) {
    const auto is_bracketed = [&](const SheetColumn& it) {
      return it.role == role && it.heading.contains('(') && !split_qualified_heading(it.heading).name.empty();
    };
    if (std::ranges::count_if(columns, is_bracketed) < 2) continue;
    for (SheetColumn& it : columns) it.role = is_bracketed(it) ? ColumnRole::none : it.role;
  }
}

void validate_option(const UserFile& file, std::string_view name, const std::string& value,
                     std::string_view known) {
  if (value.empty() || contains_word(known, value)) return;
  throw_input_error(file.name, ": the choice of ", name, " must be one of ",
                    join_text(split_text(known, ' '), ", "), ", not ", quote_text(value), '.');
}

}  // namespace

bool is_result_kind(TableKind kind) {
  return kind == TableKind::earlier || kind == TableKind::result || kind == TableKind::byelections;
}

bool is_vote_kind(TableKind kind) { return is_result_kind(kind) || kind == TableKind::list_votes; }

bool is_poll_kind(TableKind kind) { return kind == TableKind::polls || kind == TableKind::history_polls; }

bool can_be_wide(TableKind kind) {
  return kind != TableKind::seats && kind != TableKind::candidates && kind != TableKind::traits &&
         kind != TableKind::transfers && kind != TableKind::changes;
}

bool has_distinct_districts(const Sheet& sheet) {
  constexpr std::size_t kSampledRowCount = 1000;
  const std::size_t column = sheet.find_district_column();
  std::set<std::string_view> labels;
  for (std::size_t row = 0; row < std::min(sheet.get_row_count(), kSampledRowCount); ++row) {
    if (!labels.insert(sheet.table.get_cell(row, column)).second) return false;
  }
  return column != kNoColumn;
}

Sheet::Sheet(const UserFile& source, TableKind table_kind, NameIndex& known, Diagnostics& found)
    : file(source),
      kind(table_kind),
      names(known),
      diagnostics(found),
      table(source, [&](std::string_view cell) {
        const ColumnRole role = infer_heading_role(cell, table_kind).role;
        return role != ColumnRole::none && role != ColumnRole::ignore && !is_digit(cell.back());
      }) {
  validate_option(file, "values", file.read.values, "probability share votes odds");
  validate_option(file, "shares", file.read.shares, "percent fraction");
  validate_option(file, "decimal", file.read.decimal, "point comma");
  validate_option(file, "dates", file.read.dates, "dmy mdy");
  if (file.read.year && (*file.read.year < kEarliestYear || *file.read.year > kLatestYear)) {
    throw_input_error(file.name, ": the year must be from ", kEarliestYear, " to ", kLatestYear, '.');
  }
  unpivot_candidate_blocks(table, kind);
  for (const std::string& heading : table.get_headings()) columns.push_back({.heading = heading});
  filter_rows();
  assign_roles();
  apply_column_options();
  rank_columns();
  select_heading_year(*this);
  select_winner_column(*this);
  select_column_source(*this);
  select_latest_figures(*this);
  if (kind == TableKind::rival) extract_winner_labels(*this);
  add_national_district_column(*this);
  extract_party_from_names(*this);
  select_vote_columns(*this);
  find_party_columns();
}

std::vector<std::size_t> Sheet::find_columns_by_heading(const std::string& heading) const {
  const std::string key = make_match_key(heading);
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (heading == columns[i].heading || heading == concat('#', i + 1)) return {i};
  }
  std::vector<std::size_t> matches;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const std::string other = make_match_key(columns[i].heading);
    if (heading.starts_with('*') ? other.ends_with(key) : heading.ends_with('*') && other.starts_with(key)) {
      matches.push_back(i);
    } else if (other == key) {
      return {i};
    }
  }
  return matches;
}

void Sheet::filter_rows() {
  for (const auto& [heading, value] : file.read.where) {
    const std::vector<std::size_t> filters = find_columns_by_heading(heading);
    if (filters.empty() && file.read.shared) continue;
    if (filters.empty())
      throw_input_error(file.name, " has no column ", quote_text(heading), " to choose rows by.");
    const std::vector<std::string_view> present = sample_values(filters.front(), kRoleSampleSize);
    std::vector<std::string> keys = {make_match_key(value)};
    for (const std::string_view part : split_text(value, '|')) keys.push_back(make_match_key(part));
    table.keep_rows([&](std::size_t row) {
      return std::ranges::contains(keys, make_match_key(table.get_cell(row, filters.front())));
    });
    if (get_row_count() == 0) {
      throw_input_error(file.name, " has no row whose ", quote_text(heading), " is ", quote_text(value),
                        present.empty() ? "" : ". The column holds " + format_quoted_list(present), '.');
    }
  }
  table.keep_rows([&](std::size_t row) { return !is_note(table.get_cell(row, 0)); });
}

std::vector<std::string_view> Sheet::sample_values(std::size_t column, std::size_t most) const {
  constexpr std::size_t kStride = 104'729;  // a prime, so that the walk reaches every part of the table
  constexpr std::size_t kMaxVisitedRows = 20'000;
  const std::size_t stride = get_row_count() <= most || get_row_count() % kStride == 0 ? 1 : kStride;
  std::vector<std::string_view> values;
  for (std::size_t i = 0, row = 0; i < std::min(get_row_count(), kMaxVisitedRows) && values.size() < most;
       ++i) {
    const std::string_view cell = table.get_cell(row, column);
    const auto position = std::ranges::lower_bound(values, cell);
    if (!cell.empty() && (position == values.end() || *position != cell)) values.insert(position, cell);
    row = (row + stride) % get_row_count();
  }
  return values;
}

bool Sheet::have_common_row(std::size_t first, std::size_t second) const {
  for (std::size_t row = 0; row < get_row_count(); ++row) {
    if (parse_number(table.get_cell(row, first)) && parse_number(table.get_cell(row, second))) return true;
  }
  return false;
}

void Sheet::assign_roles() {
  for (std::size_t i = 0; i < columns.size(); ++i) {
    SheetColumn& it = columns[i];
    std::vector<std::string_view> values = sample_values(i, kRoleSampleSize);
    const bool empty = values.empty();
    std::erase_if(values, is_missing);
    const auto numbers =
        std::ranges::count_if(values, [](std::string_view cell) { return parse_number(cell).has_value(); });
    it.is_blank = values.empty();
    it.is_numeric = !it.is_blank && 2 * static_cast<std::size_t>(numbers) >= values.size();
    const HeadingRole meaning = infer_heading_role(it.heading, kind);
    it.role = meaning.role;
    it.rank = meaning.rank + (empty ? 1000 : 0);
    const std::string key = make_match_key(it.heading);
    if (key == "electorate" && it.is_numeric) it.role = ColumnRole::ignore;
    // "Electors" are registered voters, except in an electoral college.
    if (key == "electors" && std::ranges::any_of(values, [](std::string_view cell) {
          return parse_count(cell) > kMaxElectoralCollegeVotes;
        }))
      it.role = ColumnRole::ignore;
    if (kind == TableKind::traits && it.is_numeric && it.role != ColumnRole::code && key != "seat")
      it.role = ColumnRole::none;
    if (it.role == ColumnRole::winner && it.is_numeric && kind == TableKind::rival && key == "win")
      it.role = ColumnRole::probability;
    const bool has_flags =
        std::ranges::all_of(values, [](std::string_view cell) { return parse_flag(cell).has_value(); });
    // Under "Status", "Elected" is a winner's flag.
    if (it.role == ColumnRole::status && has_flags && !it.is_numeric &&
        std::ranges::any_of(
            values, [](std::string_view cell) { return cell.size() > 4 || fold_text(cell) == "won"; }))
      it.role = ColumnRole::winner;
    // Under "Seat", 0 and 1 count the seats that a row won.
    if (is_result_kind(kind) && key == "seat" && std::ranges::equal(values, std::array{"0", "1"}) &&
        columns.size() > 3)
      it.role = ColumnRole::winner;
    // Under "Result", numbers other than flags are finishing positions or votes.
    if (is_result_kind(kind) && key == "result" && it.is_numeric && !has_flags) {
      it.role = are_positions(values) ? ColumnRole::ignore : ColumnRole::votes;
      it.rank = 1000;
    }
    // Under "Elected", other numbers than flags are a list's seats.
    if (names.contest.system.lists && it.role == ColumnRole::winner && it.is_numeric && !has_flags)
      it.role = ColumnRole::none;
    // Under "List", numbers are a ballot's votes or seats.
    if (it.role == ColumnRole::party && it.is_numeric && key.contains("list")) it.role = ColumnRole::none;
    if (kind == TableKind::byelections && key.ends_with("electiondate")) it.role = ColumnRole::date;
    // It is a part of the column before it.
    if (key.starts_with("ofwhich") || key.starts_with("darunter")) it.role = ColumnRole::ignore;
    // Under "Id", a constant identifies the election.
    if (key == "id" && values.size() == 1 && get_row_count() > 3) it.role = ColumnRole::ignore;
    if (it.role == ColumnRole::special && !has_flags) it.role = ColumnRole::none;
    // Under "Declared", "yes" is a status and not a time.
    if (it.role == ColumnRole::declared && has_flags && !it.is_blank) it.role = ColumnRole::status;
    // Under "Votes counted" or "Progress", large numbers are votes and not the progress of a count.
    if (it.role == ColumnRole::counted && (key.contains("vot") || key == "progress") &&
        std::ranges::any_of(values, [](std::string_view cell) { return parse_count(cell) > 100; }))
      it.role = ColumnRole::none;
  }
  release_bracketed_party_columns(columns);
}

void Sheet::apply_column_options() {
  for (const auto& [heading, meaning] : file.read.columns) {
    const std::vector<std::size_t> matches = find_columns_by_heading(heading);
    if (matches.empty() && !file.read.shared)
      add_error(kNoRow, kNoColumn, concat("there is no column ", quote_text(heading), '.'));
    for (const std::size_t index : matches) {
      SheetColumn& it = columns[index];
      it.is_user_assigned = true;
      it.rank = -2;
      it.role = find_role(meaning).value_or(ColumnRole::party_column);
      if (it.role != ColumnRole::party_column) continue;
      it.parties = names.find_parties(meaning);
      if (it.parties.empty() && !names.contest.parties.empty()) {
        add_error(kNoRow, index, concat(quote_text(meaning), " is neither a party nor a kind of column."));
        it.role = ColumnRole::ignore;
      }
    }
  }
}

void Sheet::rank_columns() {
  best_columns_.fill(kNoColumn);
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (columns[i].role == ColumnRole::party_column && columns[i].parties.empty()) continue;
    std::size_t& best = best_columns_[static_cast<std::size_t>(columns[i].role)];
    if (best == kNoColumn || columns[i].rank < columns[best].rank) best = i;
  }
}

void Sheet::set_role(std::size_t column, ColumnRole role) {
  columns[column].role = role;
  rank_columns();
}

std::size_t Sheet::add_column(std::string heading, ColumnRole role) {
  columns.push_back({.heading = heading, .role = role, .is_derived = true});
  table.add_column(std::move(heading));
  rank_columns();
  return columns.size() - 1;
}

std::vector<std::size_t> Sheet::list_columns(ColumnRole role) const {
  std::vector<std::size_t> found;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (columns[i].role != role || (role == ColumnRole::party_column && columns[i].parties.empty())) continue;
    const bool in_order = role == ColumnRole::party_column;
    found.insert(
        std::ranges::find_if(
            found, [&](std::size_t other) { return !in_order && columns[other].rank > columns[i].rank; }),
        i);
  }
  return found;
}

bool Sheet::has_named_party_column() const {
  return std::ranges::any_of(list_columns(ColumnRole::party_column), [&](std::size_t column) {
    return names.contest.parties[columns[column].parties.front()].kind == PartyKind::party;
  });
}

void Sheet::find_party_columns() {
  party_labels.clear();
  match_party_columns(*this);
  infer_roles_from_values(*this);
}

void Sheet::require_column(std::initializer_list<ColumnRole> any) const {
  if (std::ranges::any_of(any, [&](ColumnRole role) { return has_column(role); })) return;
  std::vector<std::string> expected;
  for (const ColumnRole role : any)
    expected.push_back(role == ColumnRole::party_column ? "each party" : quote_text(get_role_name(role)));
  std::vector<std::string> present;
  present.reserve(columns.size());
  for (const SheetColumn& it : columns) present.push_back(quote_text(it.heading));
  const ColumnRole role = *any.begin();
  throw_input_error(
      file.name, " needs a column for ", format_list(expected, "or"), ". Its headings, in row ",
      table.get_heading_row_number(), ", are ", format_truncated_list(present, 20), '.',
      format_remedy(file, {"Name the column", ReadOption::columns, "HEADING",
                           role == ColumnRole::party_column ? "PARTY" : std::string(get_role_name(role))}),
      format_remedy(file, {"If those are not the headings, give their row", ReadOption::header}));
}

std::string Sheet::describe_unread_columns() const {
  std::vector<std::string> unread;
  for (const SheetColumn& it : columns) {
    if (it.role == ColumnRole::none && it.is_numeric && !it.heading.empty() &&
        !is_metadata_heading(it.heading) && !is_summary_label(it.heading) &&
        !find_known_party(split_qualified_heading(it.heading).name))
      unread.push_back(quote_text(it.heading));
  }
  const bool is_wide =
      has_column(ColumnRole::party_column) || (is_poll_kind(kind) && !has_column(ColumnRole::party));
  if (unread.empty() || !is_wide) return "";
  return concat(
      " No party goes by ", format_truncated_list(unread), '.',
      format_remedy(file, {"If one should, say which", ReadOption::columns, "HEADING", "PARTY", "ignore"}));
}

void Sheet::report_unused_data() {
  if (const std::string unread = describe_unread_columns(); !unread.empty())
    add_warning(kNoRow, kNoColumn, "some columns were passed over." + unread);
  std::vector<std::string_view> unmatched_labels;
  for (const auto& [label, meaning] : party_labels) {
    if (meaning.is_unmatched && !meaning.parties.empty()) unmatched_labels.push_back(label);
  }
  if (unmatched_labels.empty()) return;
  // The list may be truncated, so the most frequent come first.
  std::map<std::string_view, std::size_t> row_counts;
  for (std::size_t row = 0; row < get_row_count(); ++row) ++row_counts[get_text(row, ColumnRole::party)];
  std::ranges::stable_sort(unmatched_labels, std::greater(),
                           [&](std::string_view label) { return row_counts[label]; });
  add_warning(kNoRow, kNoColumn,
              concat("counted ", format_quoted_list(unmatched_labels), " among the other parties."));
}

}  // namespace hustings
