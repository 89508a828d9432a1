// Which column of a long result holds each candidate's votes.

#include <algorithm>
#include <cmath>
#include <map>

#include "base/text_folding.hpp"
#include "io/table/column_inference.hpp"

namespace hustings {
namespace {

constexpr std::size_t kProfiledRowCount = 400;

/// The column's first values, with 0 for a missing one; empty unless they are non-negative integers.
std::vector<double> sample_vote_counts(const Sheet& sheet, std::size_t column) {
  std::vector<double> counts;
  if (!sheet.columns[column].is_numeric) return counts;
  for (std::size_t row = 0; row < std::min(sheet.get_row_count(), kProfiledRowCount); ++row) {
    const std::string_view cell = sheet.table.get_cell(row, column);
    const double count = parse_count(cell).value_or(0);
    if (count < -1 || count != std::floor(count) || cell.ends_with('%')) return {};
    counts.push_back(count);
  }
  return counts;
}

/// A total for the whole district is repeated on each of its rows.
bool varies_by_row(const std::vector<double>& counts) {
  std::size_t pair_count = 0;
  std::size_t change_count = 0;
  for (std::size_t row = 1; row < counts.size(); ++row) {
    pair_count += counts[row] > 0 ? 1 : 0;
    change_count += counts[row] > 0 && counts[row] != counts[row - 1] ? 1 : 0;
  }
  return pair_count > 0 && 10 * change_count > 7 * pair_count;
}

/// Whether column `total` is the sum of two or more adjacent columns, which include `part` if that is given.
bool is_sum_of_adjacent_columns(const std::vector<std::vector<double>>& counts, std::size_t total,
                                std::size_t part) {
  for (const std::size_t step : {kNoColumn, std::size_t{1}}) {  // leftwards, then rightwards
    std::vector<double> sums(counts[total].size());
    bool has_part = part == kNoColumn;
    for (std::size_t column = total + step, term_count = 1; column < counts.size() && !counts[column].empty();
         column += step, ++term_count) {
      std::size_t match_count = 0;
      for (std::size_t row = 0; row < sums.size(); ++row)
        match_count += (sums[row] += counts[column][row]) == counts[total][row] ? 1 : 0;
      has_part = has_part || column == part;
      if (term_count >= 2 && has_part && 10 * match_count >= 9 * sums.size()) return true;
    }
  }
  return false;
}

/// Columns such as "Count 1", "Count 2"... in order; empty unless there are two or more.
std::vector<std::size_t> list_stage_columns(const Sheet& sheet) {
  std::map<std::string, std::map<int, std::size_t>> by_stem;
  for (std::size_t column = 0; column < sheet.columns.size(); ++column) {
    const SheetColumn& it = sheet.columns[column];
    if (it.is_user_assigned || !it.is_numeric) continue;
    const std::string heading = fold_text(separate_heading_words(it.heading));
    std::string stem;
    int number = 0;
    bool names_stage = false;
    for (const std::string_view word : split_text(heading, ' ')) {
      const int ordinal = find_word_index("first second third fourth fifth", word);
      if (ordinal >= 0 || is_digit(word.front())) {
        number = ordinal >= 0 ? ordinal + 1
                              : static_cast<int>(std::min(parse_leading_number(word).value_or(0), 1e4));
      } else {
        stem += word;
        names_stage = names_stage || contains_word("count round stage tour wahlgang vuelta", word);
      }
    }
    if (names_stage && number > 0 && number < 100 && !stem.contains("pct") && !stem.contains("transfer"))
      by_stem[stem].emplace(number, column);
  }
  std::vector<std::size_t> columns;
  for (const auto& [stem, numbered] : by_stem) {
    if (numbered.size() < std::max<std::size_t>(columns.size() + 1, 2)) continue;
    columns.clear();
    for (const auto& [number, column] : numbered) columns.push_back(column);
  }
  return columns;
}

/// Whether a table with one row for each district has columns such as "Red votes", so that its column of
/// parties names only the member's.
bool has_party_vote_columns(const Sheet& sheet) {
  const auto is_party_votes = [](const SheetColumn& it) {
    return it.role == ColumnRole::none && it.is_numeric &&
           split_qualified_heading(it.heading).value_role == ColumnRole::votes &&
           !contains_any_word("winner runner valid invalid informal total postal",
                              fold_text(separate_heading_words(it.heading)));
  };
  return std::ranges::count_if(sheet.columns, is_party_votes) >= 2 && has_distinct_districts(sheet);
}

}  // namespace

void select_vote_columns(Sheet& sheet) {
  if (!is_result_kind(sheet.kind) ||
      (!sheet.has_column(ColumnRole::party) && !sheet.has_column(ColumnRole::candidate)))
    return;
  std::size_t selected = sheet.find_column(ColumnRole::votes);
  if (selected != kNoColumn && sheet.columns[selected].is_user_assigned) return;
  if (sheet.kind == TableKind::earlier && sheet.get_row_count() > 1 && has_party_vote_columns(sheet)) {
    for (const ColumnRole role : {ColumnRole::party, ColumnRole::candidate, ColumnRole::votes}) {
      for (const std::size_t column : sheet.list_columns(role)) sheet.set_role(column, ColumnRole::ignore);
    }
    return;
  }
  if (const std::vector<std::size_t> stages = list_stage_columns(sheet); !stages.empty()) {
    for (const std::size_t column : sheet.list_columns(ColumnRole::votes))
      sheet.set_role(column, ColumnRole::ignore);
    for (const std::size_t column : stages) {
      sheet.columns[column].rank = 0;
      sheet.set_role(column, ColumnRole::votes);
    }
    sheet.stage_columns = stages;
    return;
  }
  std::vector<std::vector<double>> counts;
  std::vector<std::size_t> candidates;
  for (std::size_t column = 0; column < sheet.columns.size(); ++column) {
    const SheetColumn& it = sheet.columns[column];
    counts.push_back(sample_vote_counts(sheet, column));
    const bool is_open = it.role == ColumnRole::votes ||
                         (it.role == ColumnRole::none && !is_metadata_heading(it.heading)) ||
                         contains_word("total sum validvotes", make_match_key(it.heading));
    if (is_open && !it.is_user_assigned && !it.heading.empty() && varies_by_row(counts.back()))
      candidates.push_back(column);
  }
  if (selected != kNoColumn && !std::ranges::contains(candidates, selected) && !counts[selected].empty()) {
    const std::vector<std::size_t> titled = sheet.list_columns(ColumnRole::votes);
    const auto varying = std::ranges::find_first_of(titled, candidates);
    if (varying != titled.end()) selected = *varying;
  }
  const auto total = std::ranges::find_if(candidates, [&](std::size_t column) {
    return column != selected && is_sum_of_adjacent_columns(counts, column, selected);
  });
  if (total != candidates.end()) {
    selected = *total;
  } else if (selected == kNoColumn && candidates.size() == 1 && sheet.has_column(ColumnRole::party) &&
             !sheet.has_column(ColumnRole::share) && !sheet.has_column(ColumnRole::final) &&
             !sheet.has_column(ColumnRole::two_party) && std::ranges::max(counts[candidates.front()]) > 100) {
    selected = candidates.front();
  }
  if (selected == kNoColumn) return;
  sheet.columns[selected].rank = -1;
  sheet.set_role(selected, ColumnRole::votes);
}

}  // namespace hustings
