// A table that holds both what was predicted and what happened, as "Predicted winner, Actual winner".

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "base/text_folding.hpp"
#include "io/table/column_inference.hpp"

namespace hustings {
namespace {

constexpr std::size_t kSourceSampleSize = 20;

/// Whether `column` could name winners as any column that already does: the two have a value in common.
bool agrees_with_winners(const Sheet& sheet, std::size_t column) {
  if (!sheet.has_column(ColumnRole::winner)) return true;
  const std::vector<std::string_view> winners =
      sheet.sample_values(sheet.find_column(ColumnRole::winner), kSourceSampleSize);
  return std::ranges::any_of(sheet.sample_values(column, kSourceSampleSize),
                             [&](std::string_view value) { return std::ranges::contains(winners, value); });
}

/// The role of a bare heading such as "Prediction" or "Outcome". Without a column of parties it names
/// winners, unless figures decide them. Beside one it flags the winners, or holds probabilities.
ColumnRole infer_bare_role(const Sheet& sheet, std::size_t column) {
  const SheetColumn& it = sheet.columns[column];
  if (it.is_blank || (it.role != ColumnRole::none && it.role != ColumnRole::candidate)) return it.role;
  const auto has_column = [&](ColumnRole role) { return sheet.has_column(role); };
  if (!has_column(ColumnRole::party)) {
    const bool has_figures =
        std::ranges::count(sheet.columns, true, &SheetColumn::is_numeric) >= 2 ||
        (it.role == ColumnRole::candidate &&
         std::ranges::any_of(std::array{ColumnRole::probability, ColumnRole::share, ColumnRole::votes},
                             has_column));
    return it.is_numeric || has_figures || !agrees_with_winners(sheet, column) ? it.role : ColumnRole::winner;
  }
  if (std::ranges::all_of(sheet.sample_values(column, kSourceSampleSize),
                          [](std::string_view cell) { return parse_flag(cell).has_value(); }))
    return ColumnRole::winner;
  const bool has_probabilities = sheet.kind == TableKind::rival && it.is_numeric &&
                                 sheet.find_district_column() != kNoColumn &&
                                 !has_column(ColumnRole::probability) && !sheet.names.contest.system.lists;
  return has_probabilities ? ColumnRole::probability : it.role;
}

/// Gives a column the role of `stem`, its heading without the source, and ranks it first.
void claim_column(Sheet& sheet, std::size_t index, const std::string& stem) {
  SheetColumn& column = sheet.columns[index];
  if (stem.empty()) column.role = infer_bare_role(sheet, index);
  if (column.role == ColumnRole::none) column.role = infer_heading_role(stem, sheet.kind).role;
  // A bare "Result" may hold text such as "Red hold", so it does not outrank "Winner".
  if (sheet.kind == TableKind::rival || !stem.empty()) column.rank = std::min(column.rank, -1);
}

/// Whether a column of the other source must not be read. `has_expected` says if any has the table's own.
bool is_unusable_column(const Sheet& sheet, const SheetColumn& column, bool is_result, bool has_expected) {
  // It may be one party's, and a result may have no others.
  if (column.role == ColumnRole::none && column.is_numeric) return has_expected || !is_result;
  // "Outcome" may name the contenders of a market, and a forecast may call its winners the "Result".
  if (!is_result)
    return column.role == ColumnRole::none ||
           std::ranges::count(sheet.columns, column.role, &SheetColumn::role) > 1;
  // A result may have nothing but its projected winners.
  return std::ranges::any_of(sheet.columns, [&](const SheetColumn& other) {
    return &other != &column &&
           (other.role == ColumnRole::winner ||
            (other.is_numeric && other.role != ColumnRole::ignore && other.role != ColumnRole::code));
  });
}

}  // namespace

SourcedHeading split_sourced_heading(std::string_view heading) {
  const std::string folded = fold_text(separate_heading_words(heading));
  SourcedHeading sourced;
  for (const std::string_view word : split_text(folded, ' ')) {
    if (contains_word("predicted prediction pred projected projection forecast forecasted expected favourite "
                      "favorite pick",
                      word)) {
      sourced.source = FigureSource::prediction;
    } else if (contains_word("actual result outcome observed", word)) {
      if (sourced.source == FigureSource::unstated) sourced.source = FigureSource::outcome;
    } else {
      sourced.stem += concat(word, ' ');
    }
  }
  return sourced;
}

void select_column_source(Sheet& sheet) {
  if (!can_be_wide(sheet.kind)) return;
  const bool is_forecast = sheet.kind == TableKind::rival;
  const bool is_result = is_vote_kind(sheet.kind);
  const FigureSource expected = is_result ? FigureSource::outcome : FigureSource::prediction;
  std::vector<std::size_t> unexpected_columns;
  bool has_expected = false;
  for (std::size_t index = 0; index < sheet.columns.size(); ++index) {
    const auto [source, stem] = split_sourced_heading(sheet.columns[index].heading);
    if (source == FigureSource::unstated || sheet.columns[index].is_user_assigned) continue;
    if (source != expected) unexpected_columns.push_back(index);
    if (source == expected && (is_forecast || is_result)) claim_column(sheet, index, stem);
    has_expected = has_expected || source == expected;
  }
  // Only beside an outcome is "Model" a prediction, rather than a model's name.
  for (SheetColumn& column : sheet.columns) {
    if (is_forecast && !has_expected && !unexpected_columns.empty() && column.role == ColumnRole::none &&
        !column.is_numeric && !sheet.has_column(ColumnRole::party) &&
        contains_word("model call tip", make_match_key(column.heading)))
      column.role = ColumnRole::winner;
  }
  for (const std::size_t index : unexpected_columns) {
    SheetColumn& column = sheet.columns[index];
    if (is_unusable_column(sheet, column, is_result, has_expected)) {
      column.role = ColumnRole::ignore;
    } else if (is_result && !column.is_numeric) {
      claim_column(sheet, index, split_sourced_heading(column.heading).stem);
    }
  }
  sheet.rank_columns();
}

}  // namespace hustings
