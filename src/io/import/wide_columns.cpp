// Which columns of a wide table are parties, when not all the parties are known.

#include <algorithm>
#include <cmath>
#include <map>

#include "base/text_folding.hpp"
#include "io/import/column_arithmetic.hpp"
#include "io/import/party_rows.hpp"
#include "io/table/column_inference.hpp"
#include "io/table/row_labels.hpp"

namespace hustings {
namespace {

/// A column of figures that could be one party's votes, shares or chances.
bool is_possible_party_column(const Sheet& sheet, std::size_t index) {
  const SheetColumn& column = sheet.columns[index];
  if (column.role == ColumnRole::party_column && !column.parties.empty()) return true;
  if (column.heading.empty() || column.is_user_assigned ||
      split_qualified_heading(column.heading).value_role == ColumnRole::ignore)
    return false;
  const bool single_letter = column.heading.size() == 1 && column.role != ColumnRole::party_column;
  if (column.role != ColumnRole::none && !single_letter) return false;
  if (sheet.kind == TableKind::odds) {
    return std::ranges::any_of(sheet.sample_values(index, 20), [](std::string_view cell) {
      return parse_number(cell) ||
             (cell.contains('/') && is_digit(cell.front()) && std::ranges::count(cell, '/') == 1);
    });
  }
  return column.is_numeric &&
         std::ranges::none_of(sheet.sample_values(index, 200), [&](std::string_view cell) {
           const auto number = parse_number(cell);
           constexpr double kMaxForecastValue = 150;
           return number && sheet.kind == TableKind::rival &&
                  (number->value > kMaxForecastValue ||
                   (number->ambiguous_mark == ',' && number->value > 1 && cell.size() > 5 &&
                    !sheet.file.text.contains("\t0,")));
         });
}

bool is_party_heading(const std::string& heading) {
  const std::string name = fold_text(separate_heading_words(split_qualified_heading(heading).name));
  return !is_summary_heading(heading) && !is_metadata_heading(name.substr(name.rfind(' ') + 1));
}

/// Whether a heading such as "Change" is a party's: its column lies between two of `party_columns`, which
/// leave it some of the vote, has unsigned figures, and is the only one with such a heading.
bool is_enclosed_party_column(const Sheet& sheet, std::size_t index,
                              std::span<const std::size_t> party_columns) {
  constexpr double kMinFullPercentage = 99;
  const SheetColumn& column = sheet.columns[index];
  if (!column.is_numeric || column.is_user_assigned || !is_ambiguous_party_name(column.heading) ||
      !std::ranges::contains(party_columns, index - 1) || !std::ranges::contains(party_columns, index + 1) ||
      std::ranges::count(sheet.columns, column.heading, &SheetColumn::heading) > 1)
    return false;
  double sum = 0;
  for (const std::size_t other : party_columns) sum += parse_number_or_zero(sheet.table.get_cell(0, other));
  return (sum < kMinFullPercentage || sum > kMaxPercentageTotal) &&
         std::ranges::none_of(sheet.sample_values(index, 200), [](std::string_view cell) {
           return cell.starts_with('+') || parse_number_or_zero(cell) < 0;
         });
}

/// Where headings such as "Red win chance" say what they hold, other columns hold something else.
void keep_qualified_columns(const Sheet& sheet, std::vector<std::size_t>& columns) {
  std::map<ColumnRole, std::size_t> counts;
  for (const std::size_t column : columns)
    ++counts[split_qualified_heading(sheet.columns[column].heading).value_role];
  const ColumnRole role = is_vote_kind(sheet.kind)        ? ColumnRole::votes
                          : sheet.kind == TableKind::odds ? ColumnRole::odds
                                                          : ColumnRole::probability;
  if (!sheet.file.read.values.empty() || counts[role] < (role == ColumnRole::probability ? 1 : 2)) return;
  std::erase_if(columns, [&](std::size_t column) {
    const QualifiedHeading heading = split_qualified_heading(sheet.columns[column].heading);
    return heading.value_role != role && infer_party_kind(heading.name) == PartyKind::party;
  });
}

ColumnValues sample_column_values(const Sheet& sheet, const std::vector<std::size_t>& columns) {
  constexpr std::size_t kSampledRowCount = 100;
  ColumnValues values(columns.size());
  for (std::size_t i = 0; i < columns.size(); ++i) {
    for (std::size_t row = 0; row < std::min(sheet.get_row_count(), kSampledRowCount); ++row) {
      const std::string_view cell = sheet.table.get_cell(row, columns[i]);
      values[i].push_back(is_vote_kind(sheet.kind) ? parse_count(cell).value_or(0)
                                                   : parse_number_or_zero(cell));
    }
  }
  return values;
}

void remove_non_vote_columns(const Sheet& sheet, std::vector<std::size_t>& columns) {
  const std::vector<bool> is_removed = find_non_vote_columns(sample_column_values(sheet, columns));
  std::size_t index = 0;
  std::erase_if(columns, [&](std::size_t) { return is_removed[index++]; });
}

/// Removes each of `columns` that lies outside `run`, which sums to a total without it, and has a figure in
/// most sampled rows. One that lacks them may be a party of other districts.
void remove_columns_outside(const Sheet& sheet, ColumnRun run, const ColumnValues& values,
                            std::vector<std::size_t>& columns) {
  constexpr double kMinFigure = 1e-3;
  std::size_t next_index = 0;
  std::erase_if(columns, [&](std::size_t column) {
    const std::size_t index = next_index++;
    const std::string& heading = sheet.columns[column].heading;
    const auto figure_count =
        std::ranges::count_if(values[index], [](double value) { return value >= kMinFigure; });
    return (index < run.first || index >= run.first + run.count) &&
           2 * figure_count >= std::ssize(values[index]) && !sheet.file.read.parties.contains(heading) &&
           infer_party_kind(heading) == PartyKind::party;
  });
}

/// If some adjacent columns sum to one that is headed as the total, the others do not hold parties' votes.
void keep_totalled_columns(const Sheet& sheet, std::vector<std::size_t>& columns) {
  const ColumnValues values = sample_column_values(sheet, columns);
  ColumnRun longest;
  for (std::size_t total = 0; total < sheet.columns.size(); ++total) {
    if (!sheet.columns[total].is_numeric || !is_summary_label(sheet.columns[total].heading)) continue;
    const ColumnRun run = find_summed_run(values, sample_column_values(sheet, {total}).front());
    if (run.count > longest.count) longest = run;
  }
  // A short run may be of voting methods, or a subtotal.
  if (2 * longest.count >= columns.size() && longest.count >= 3)
    remove_columns_outside(sheet, longest, values, columns);
}

/// The longest run of columns that sums to 100% within the fraction `tolerance`, preferring one that is not
/// all outcomes.
std::optional<ColumnRun> find_probability_run(const ColumnValues& values, double tolerance) {
  const std::size_t row_count = values.front().size();
  std::optional<ColumnRun> best;
  std::size_t best_score = 0;
  for (std::size_t first = 0; first < values.size(); ++first) {
    std::vector<double> sums(row_count);
    bool is_binary = true;
    for (std::size_t last = first; last < values.size(); ++last) {
      std::size_t match_count = 0;
      for (std::size_t row = 0; row < row_count; ++row) {
        const double value = values[last][row];
        is_binary = is_binary && (value == 0 || value == 1);
        sums[row] += value;
        match_count +=
            std::abs(sums[row] - 1) <= tolerance || std::abs(sums[row] - 100) <= 100 * tolerance ? 1 : 0;
      }
      if (last == first || 10 * match_count < 9 * row_count) continue;
      if (first == 0 && last + 1 == values.size()) return ColumnRun{0, values.size()};
      const std::size_t score = last - first + (is_binary ? 0 : kMaxColumns);
      if (score > best_score) best = {first, last + 1 - first};
      best_score = std::max(best_score, score);
    }
  }
  return best;
}

void keep_probability_columns(const Sheet& sheet, std::vector<std::size_t>& columns) {
  constexpr double kRoundedTolerance = 0.05;
  constexpr double kExactTolerance = 1e-6;
  const auto run = find_probability_run(sample_column_values(sheet, columns), kRoundedTolerance);
  if (!run) return;
  columns = {columns.begin() + run->first, columns.begin() + run->first + run->count};
  // Rounding would also hide a column of small figures, such as the chance of being the tipping point.
  const ColumnValues values = sample_column_values(sheet, columns);
  if (const auto exact = find_probability_run(values, kExactTolerance))
    remove_columns_outside(sheet, *exact, values, columns);
}

}  // namespace

std::vector<std::size_t> list_possible_party_columns(const Sheet& sheet) {
  constexpr std::size_t kMaxComparedColumns = 300;
  std::vector<std::size_t> columns;
  for (std::size_t column = 0; column < sheet.columns.size() && !sheet.has_column(ColumnRole::party);
       ++column) {
    const std::string& heading = sheet.columns[column].heading;
    if (is_possible_party_column(sheet, column) &&
        (is_party_heading(heading) || sheet.file.read.parties.contains(heading)))
      columns.push_back(column);
  }
  for (std::size_t column = 1; column < sheet.columns.size() && is_vote_kind(sheet.kind); ++column) {
    if (!std::ranges::contains(columns, column) && is_enclosed_party_column(sheet, column, columns))
      columns.insert(std::ranges::upper_bound(columns, column), column);
  }
  keep_qualified_columns(sheet, columns);
  if (columns.size() < 3 || columns.size() > kMaxComparedColumns || sheet.get_row_count() == 0)
    return columns;
  if (is_vote_kind(sheet.kind)) {
    remove_non_vote_columns(sheet, columns);
    keep_totalled_columns(sheet, columns);
  }
  if (sheet.kind == TableKind::rival) keep_probability_columns(sheet, columns);
  return columns;
}

}  // namespace hustings
