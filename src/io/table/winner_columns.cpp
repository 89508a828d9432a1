// A table of winners with several columns of parties, as "Winner 2021, Forecast".

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "base/text_folding.hpp"
#include "io/table/column_inference.hpp"

namespace hustings {
namespace {

constexpr std::size_t kLabelSampleSize = 200;

/// "Red hold" and "Red gain from Blue" name the winner Red. So does a forecast's "Lean Red".
std::string_view extract_winner_label(std::string_view cell, TableKind kind) {
  const std::size_t space = cell.find(' ');
  if (kind == TableKind::rival && contains_word("tossup", make_match_key(cell))) return "";
  if (space == std::string_view::npos) return cell;
  if (kind == TableKind::rival &&
      contains_word("safe solid likely lean leans leaning tilt tilts", fold_text(cell.substr(0, space))))
    cell = trim_spaces(cell.substr(space));
  for (const std::string_view word : {" hold", " Hold", " HOLD", " gain", " Gain", " GAIN"}) {
    const std::size_t index = cell.find(word);
    const std::size_t end = index + word.size();
    if (index != std::string_view::npos && (end == cell.size() || cell[end] == ' '))
      return cell.substr(0, index);
  }
  return cell;
}

bool is_hold(std::string_view cell) { return contains_word("hold held nochange", make_match_key(cell)); }

/// Empty unless the column holds text other than flags.
std::vector<std::string_view> sample_labels(const Sheet& sheet, std::size_t column) {
  if (sheet.columns[column].is_numeric) return {};
  std::vector<std::string_view> labels = sheet.sample_values(column, kLabelSampleSize);
  if (std::ranges::all_of(labels, [](std::string_view cell) { return parse_flag(cell).has_value(); }))
    return {};
  for (std::string_view& label : labels) label = extract_winner_label(label, sheet.kind);
  std::erase_if(labels, is_missing);
  return labels;
}

/// How plainly a heading says that its column holds winners.
enum class WinnerEvidence { none, party, implied, stated };

/// Greater for a column that is more likely to hold the winners which the table's kind needs.
struct WinnerRank {
  bool is_eligible = false;  ///< it is not of holders, runners-up or a superseded forecast
  int source_match = 0;      ///< 1 for a prediction in a forecast, and -1 for one in a result
  int year = 0;
  WinnerEvidence evidence = WinnerEvidence::none;
  auto operator<=>(const WinnerRank&) const = default;
};

/// The year of a folded heading such as "winner 17".
std::optional<int> find_short_year(std::string_view heading) {
  const std::string_view word = heading.substr(heading.rfind(' ') + 1);
  const auto number = word.size() == 2 ? parse_grouped_integer(word) : std::nullopt;
  return number.transform([](double year) { return static_cast<int>(year) + (year < 50 ? 2000 : 1900); });
}

WinnerRank rank_winner_column(const SheetColumn& column, TableKind kind) {
  const std::string heading = fold_text(separate_heading_words(column.heading));
  const bool is_forecast = kind == TableKind::rival;
  const bool is_prediction = split_sourced_heading(heading).source == FigureSource::prediction ||
                             contains_any_word("model mrp tip", heading);
  WinnerRank rank{
      .is_eligible =
          !contains_any_word(
              "previous prev prior past before last old former incumbent holder held sitting defending "
              "notional dissolution from second 2nd third runner challenger opponent losing outgoing",
              heading) &&
          (is_prediction || !contains_any_word("current", heading)),
      .source_match = is_prediction ? (is_forecast ? 1 : -1) : 0};
  if (column.role == ColumnRole::winner || contains_any_word("winner elected", heading)) {
    rank.evidence = WinnerEvidence::stated;
  } else if (contains_any_word("new now after actual call won outcome", heading) ||
             (is_forecast && contains_any_word("rating", heading))) {
    rank.evidence = WinnerEvidence::implied;
  } else if (column.role == ColumnRole::party) {
    rank.evidence = WinnerEvidence::party;
  }
  // An earlier result may be of any year.
  if (kind != TableKind::earlier && (is_prediction || rank.evidence != WinnerEvidence::none))
    rank.year =
        find_heading_year(heading).or_else([&] { return find_short_year(heading); }).value_or(kLatestYear);
  return rank;
}

/// Beside a dated column of winners, a plain one of parties may be either the later winners or the holders.
bool is_ambiguous_choice(const WinnerRank& best, const WinnerRank& other) {
  return best.evidence == WinnerEvidence::party && best.year == kLatestYear && best.source_match == 0 &&
         other.is_eligible && other.source_match == 0 && other.evidence == WinnerEvidence::stated;
}

/// In "Incumbent, Party, Elected, Party", a repeated heading belongs to the one before it.
void ignore_holders_party_columns(Sheet& sheet) {
  for (const std::size_t column : sheet.list_columns(ColumnRole::party)) {
    const std::vector<std::size_t> remaining = sheet.list_columns(ColumnRole::party);
    const auto has_same_heading = [&](std::size_t other) {
      return sheet.columns[other].heading == sheet.columns[column].heading;
    };
    if (column > 0 && !sheet.columns[column].is_user_assigned &&
        std::ranges::count_if(remaining, has_same_heading) > 1 &&
        !rank_winner_column(sheet.columns[column - 1], sheet.kind).is_eligible)
      sheet.set_role(column, ColumnRole::ignore);
  }
}

/// The column of parties, or else the only one of text whose heading marks the holders; or kNoColumn.
std::size_t find_holder_column(const Sheet& sheet) {
  if (sheet.has_column(ColumnRole::party)) return sheet.find_column(ColumnRole::party);
  std::vector<std::size_t> columns = sheet.list_columns(ColumnRole::none);
  std::erase_if(columns, [&](std::size_t column) {
    return sheet.columns[column].is_numeric ||
           !contains_any_word("held holder incumbent defending", fold_text(sheet.columns[column].heading));
  });
  return columns.size() == 1 ? columns.front() : kNoColumn;
}

/// Whether `column` names a party only where a seat changes hands: under "Gained by", or as "Red gain" among
/// cells of "Hold". Beside "Party", a bare "Gain" could name the loser.
bool has_only_gains(const Sheet& sheet, std::size_t column) {
  const std::string heading = make_match_key(sheet.columns[column].heading);
  std::vector<std::string_view> cells = sheet.sample_values(column, kLabelSampleSize);
  if (heading.ends_with("gainedby") || heading.ends_with("gainfor") ||
      (heading == "gain" && !sheet.has_column(ColumnRole::party) && !sample_labels(sheet, column).empty()))
    return true;
  return std::erase_if(cells, is_hold) > 0 && !cells.empty() &&
         std::ranges::all_of(
             cells, [&](std::string_view cell) { return extract_winner_label(cell, sheet.kind) != cell; });
}

/// Ignores a column such as "Result" whose cells are "Hold" or "Gain from Red", and so name no winner.
void ignore_hold_or_gain_columns(Sheet& sheet) {
  const auto is_hold_or_gain = [](std::string_view cell) {
    return is_hold(cell) || make_match_key(cell) == "gain" || fold_text(cell).starts_with("gain from ");
  };
  for (const std::size_t column : sheet.list_columns(ColumnRole::winner)) {
    if (!sheet.columns[column].is_blank && !sheet.columns[column].is_user_assigned &&
        std::ranges::all_of(sheet.sample_values(column, kLabelSampleSize), is_hold_or_gain))
      sheet.set_role(column, ColumnRole::ignore);
  }
}

/// Completes a column of gains from that of the holders, and makes it the winners'. Returns whether there is
/// one.
bool complete_gain_column(Sheet& sheet) {
  const std::size_t holder_column = find_holder_column(sheet);
  if (holder_column == kNoColumn || sheet.columns[holder_column].is_user_assigned) return false;
  for (std::size_t column = 0; column < sheet.columns.size(); ++column) {
    const SheetColumn& it = sheet.columns[column];
    const WinnerRank rank = rank_winner_column(it, sheet.kind);
    if (it.is_user_assigned || it.is_numeric || !rank.is_eligible || rank.source_match < 0 ||
        (sheet.has_column(ColumnRole::winner) && sheet.find_column(ColumnRole::winner) != column) ||
        !has_only_gains(sheet, column))
      continue;
    const std::size_t winner_column = sheet.add_column(it.heading, ColumnRole::winner);
    for (std::size_t row = 0; row < sheet.get_row_count(); ++row) {
      const std::string_view cell = sheet.table.get_cell(row, column);
      sheet.table.set_cell_view(row, winner_column,
                                is_missing(cell) || is_hold(cell) ? sheet.table.get_cell(row, holder_column)
                                                                  : extract_winner_label(cell, sheet.kind));
    }
    for (const std::size_t source : {column, holder_column}) sheet.set_role(source, ColumnRole::ignore);
    return true;
  }
  return false;
}

/// The column of winners, or else of parties, or else one whose heading implies winners.
std::size_t find_first_label_column(const Sheet& sheet) {
  for (const ColumnRole role : {ColumnRole::winner, ColumnRole::party}) {
    if (sheet.has_column(role)) return sheet.find_column(role);
  }
  for (const std::size_t column : sheet.list_columns(ColumnRole::none)) {
    const WinnerRank rank = rank_winner_column(sheet.columns[column], sheet.kind);
    if (rank.is_eligible && rank.evidence != WinnerEvidence::none) return column;
  }
  return kNoColumn;
}

/// The columns that share most of their labels with that of find_first_label_column, which is first.
std::vector<std::size_t> list_party_label_columns(const Sheet& sheet) {
  const std::size_t first = find_first_label_column(sheet);
  if (first == kNoColumn || sheet.columns[first].is_user_assigned) return {};
  const std::vector<std::string_view> labels = sample_labels(sheet, first);
  std::vector<std::size_t> columns = {first};
  for (std::size_t column = 0; column < sheet.columns.size(); ++column) {
    const SheetColumn& it = sheet.columns[column];
    if (column == first || it.is_user_assigned ||
        !std::ranges::contains(
            std::array{ColumnRole::none, ColumnRole::party, ColumnRole::winner, ColumnRole::candidate},
            it.role))
      continue;
    const std::vector<std::string_view> others = sample_labels(sheet, column);
    const auto shared_count = std::ranges::count_if(
        others, [&](std::string_view label) { return std::ranges::contains(labels, label); });
    if (shared_count > 0 && 3 * shared_count >= std::ssize(others)) columns.push_back(column);
  }
  return columns;
}

}  // namespace

void select_winner_column(Sheet& sheet) {
  if ((!is_result_kind(sheet.kind) && sheet.kind != TableKind::rival) ||
      std::ranges::any_of(std::array{ColumnRole::votes, ColumnRole::share, ColumnRole::seats},
                          [&](ColumnRole role) { return sheet.has_column(role); }))
    return;
  if (!has_distinct_districts(sheet)) return;
  // A probability is of the party in its row, unless another column names the favourite.
  const bool has_probabilities = sheet.has_column(ColumnRole::probability);
  if (has_probabilities && (sheet.has_column(ColumnRole::winner) || !sheet.has_column(ColumnRole::party)))
    return;
  ignore_holders_party_columns(sheet);
  ignore_hold_or_gain_columns(sheet);
  if (complete_gain_column(sheet)) return;
  const std::vector<std::size_t> columns = list_party_label_columns(sheet);
  if (columns.size() < 2) return;
  const auto get_rank = [&](std::size_t column) {
    return rank_winner_column(sheet.columns[column], sheet.kind);
  };
  const std::size_t best = std::ranges::max(columns, {}, get_rank);
  for (const std::size_t column : columns) {
    if (is_ambiguous_choice(get_rank(best), get_rank(column)))
      sheet.diagnostics.add_diagnostic(
          sheet.make_diagnostic(Sheet::kNoRow, kNoColumn,
                                concat("either ", quote_text(sheet.columns[best].heading), " or ",
                                       quote_text(sheet.columns[column].heading), " could name the winners."),
                                {"Say which", ReadOption::columns, "HEADING", "winner"}));
  }
  if (has_probabilities && best == columns.front()) return;
  for (const std::size_t column : columns)
    sheet.set_role(column, column == best ? ColumnRole::winner : ColumnRole::ignore);
}

void extract_winner_labels(Sheet& sheet) {
  const std::size_t column = sheet.find_column(ColumnRole::winner);
  for (std::size_t row = 0; row < sheet.get_row_count() && column != kNoColumn; ++row)
    sheet.table.set_cell_view(row, column,
                              extract_winner_label(sheet.table.get_cell(row, column), sheet.kind));
}

}  // namespace hustings
