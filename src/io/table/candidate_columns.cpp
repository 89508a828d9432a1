// Layouts in which a candidate's party is not in a column of its own.

#include <algorithm>
#include <map>
#include <set>

#include "base/text.hpp"
#include "base/text_folding.hpp"
#include "io/table/column_inference.hpp"

namespace hustings {
namespace {

using SuffixCounts = std::map<std::string_view, std::size_t>;

/// The index at which each suffix of whole words starts, shortest first, without the whole text.
std::vector<std::size_t> list_suffix_starts(std::string_view text) {
  constexpr std::size_t kMaxSuffixWords = 16;
  std::vector<std::size_t> starts;
  for (std::size_t index = text.size(); index > 1 && starts.size() < kMaxSuffixWords; --index) {
    if (text[index - 2] == ' ' && text[index - 1] != ' ') starts.push_back(index - 1);
  }
  return starts;
}

std::string_view trim_name_punctuation(std::string_view text) {
  for (const std::string_view dash : {"–", "—"}) {
    text = trim_spaces(text);
    if (text.ends_with(dash)) text.remove_suffix(dash.size());
    if (text.starts_with(dash)) text.remove_prefix(dash.size());
  }
  text.remove_prefix(std::min(text.find_first_not_of(" *,-:;|"), text.size()));
  return text.substr(0, text.find_last_not_of(" *,-:;|") + 1);
}

/// Personal names rarely repeat, so the party is the longest suffix that many cells share.
std::size_t find_party_start(std::string_view cell, const SuffixCounts& counts) {
  if (const std::size_t marker = cell.find("** "); marker != std::string_view::npos) return marker;
  std::size_t party_start = cell.size();
  std::size_t shared_count = 0;
  for (const std::size_t start : list_suffix_starts(cell)) {
    const std::size_t count = counts.at(cell.substr(start));
    // A name in two languages starts before its slash.
    const std::string_view suffix = cell.substr(party_start);
    const bool is_incomplete = shared_count == 0 || cell.find('/') < party_start ||
                               fold_text(suffix.substr(0, suffix.find('/'))) == "party";
    if (!is_incomplete && (count < 2 || 5 * count < shared_count)) break;
    party_start = start;
    shared_count = count;
  }
  return party_start;
}

struct NameAndParty {
  std::string_view name;
  std::string_view party;
};

/// Empty unless the cells divide into names and a much smaller number of parties.
std::map<std::string_view, NameAndParty> split_names_and_parties(const std::set<std::string_view>& cells) {
  const auto is_bracketed = [](std::string_view cell) {
    return cell.ends_with(')') && cell.find('(', 1) != std::string_view::npos;
  };
  const bool uses_brackets =
      2 * static_cast<std::size_t>(std::ranges::count_if(cells, is_bracketed)) > cells.size();
  SuffixCounts counts;
  for (const std::string_view cell : cells) {
    for (const std::size_t start : list_suffix_starts(cell)) ++counts[cell.substr(start)];
  }
  std::map<std::string_view, NameAndParty> parts;
  std::set<std::string_view> parties;
  std::size_t split_count = 0;
  for (const std::string_view cell : cells) {
    NameAndParty& part = parts[cell] = {cell, ""};
    if (uses_brackets && is_bracketed(cell)) {
      const std::size_t start = cell.rfind('(');
      part = {trim_name_punctuation(cell.substr(0, start)),
              trim_spaces(cell.substr(start + 1, cell.size() - start - 2))};
    } else if (!uses_brackets) {
      const std::size_t start = find_party_start(cell, counts);
      part = {trim_name_punctuation(cell.substr(0, start)), trim_name_punctuation(cell.substr(start))};
    }
    if (part.party.empty()) continue;
    parties.insert(part.party);
    ++split_count;
  }
  if (!uses_brackets && (2 * parties.size() > split_count || parties.size() < 2)) parts.clear();
  return parts;
}

}  // namespace

void unpivot_candidate_blocks(CellTable& table, TableKind kind) {
  if (!is_result_kind(kind)) return;
  std::map<int, std::map<std::string, std::size_t>> blocks;
  std::map<ColumnRole, int> role_counts;
  const std::vector<std::string>& headings = table.get_headings();
  for (std::size_t column = 0; column < headings.size(); ++column) {
    const std::string& heading = headings[column];
    const std::size_t digits = heading.find_last_not_of("0123456789") + 1;
    if (digits == 0 || digits == heading.size() || heading.size() - digits > 2) continue;
    const std::string stem(trim_spaces(std::string_view(heading).substr(0, digits)));
    blocks[static_cast<int>(*parse_grouped_integer(heading.substr(digits)))].emplace(stem, column);
    ++role_counts[infer_heading_role(stem, kind).role];
  }
  if (role_counts[ColumnRole::party] < 2 ||
      std::max(role_counts[ColumnRole::votes], role_counts[ColumnRole::share]) < 2)
    return;
  std::vector<std::string> stems;
  for (const auto& [stem, column] : blocks.begin()->second) stems.push_back(stem);
  std::vector<std::vector<std::size_t>> block_columns;
  for (const auto& [number, columns] : blocks) {
    block_columns.emplace_back();
    for (const std::string& stem : stems)
      block_columns.back().push_back(columns.contains(stem) ? columns.at(stem) : kNoColumn);
  }
  table.unpivot_columns(stems, block_columns);
}

void extract_party_from_names(Sheet& sheet) {
  constexpr std::size_t kMaxDistinctNames = 100'000;
  const bool is_by_district = is_result_kind(sheet.kind) || sheet.kind == TableKind::rival ||
                              sheet.kind == TableKind::odds || sheet.kind == TableKind::candidates;
  if (!is_by_district || sheet.has_column(ColumnRole::party)) return;
  const ColumnRole role =
      sheet.has_column(ColumnRole::candidate) ? ColumnRole::candidate : ColumnRole::winner;
  const std::size_t column = sheet.find_column(role);
  if (column == kNoColumn) return;
  // A column of parties has few distinct values, and their last words may be shared too.
  constexpr std::size_t kMaxPartyLabels = 30;
  const std::vector<std::string_view> sample = sheet.sample_values(column, 2 * kMaxPartyLabels);
  const auto known_count = std::ranges::count_if(
      sample, [&](std::string_view cell) { return !sheet.names.find_parties(cell, false).empty(); });
  if (2 * static_cast<std::size_t>(known_count) >= sample.size()) return;
  std::set<std::string_view> cells;
  for (std::size_t row = 0; row < sheet.get_row_count(); ++row) {
    cells.insert(sheet.table.get_cell(row, column));
    if (cells.size() > kMaxDistinctNames) return;
  }
  cells.erase("");
  if (role == ColumnRole::winner && 10 * cells.size() < 9 * sheet.get_row_count()) return;
  const auto parts = split_names_and_parties(cells);
  if (parts.empty()) return;
  const std::size_t party_column =
      role == ColumnRole::winner
          ? column
          : sheet.add_column(concat("party in ", sheet.columns[column].heading), ColumnRole::party);
  for (std::size_t row = 0; row < sheet.get_row_count(); ++row) {
    const auto found = parts.find(sheet.table.get_cell(row, column));
    if (found == parts.end() || found->second.party.empty()) continue;
    sheet.table.set_cell_view(row, column, found->second.name);
    sheet.table.set_cell_view(row, party_column, found->second.party);
  }
}

}  // namespace hustings
