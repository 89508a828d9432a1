#include "io/import/result_rows.hpp"

#include <algorithm>
#include <ranges>
#include <unordered_map>

#include "base/text.hpp"
#include "base/text_folding.hpp"
#include "io/import/column_arithmetic.hpp"
#include "io/import/repeated_rows.hpp"
#include "io/table/column_inference.hpp"
#include "io/table/row_labels.hpp"

namespace hustings {
namespace {

/// A column called "name" that differs within a district holds the candidates.
void assign_name_column(Sheet& sheet, const RowDistricts& districts) {
  const std::size_t column = sheet.find_column(ColumnRole::name);
  if (column == kNoColumn || !sheet.has_column(ColumnRole::party)) return;
  for (std::size_t row = 1; row < districts.size(); ++row) {
    if (!districts[row] || districts[row] != districts[row - 1] ||
        sheet.table.get_cell(row, column) == sheet.table.get_cell(row - 1, column))
      continue;
    sheet.columns[column].rank = -1;
    return sheet.set_role(column, ColumnRole::candidate);
  }
}

void remove_other_measures(const Sheet& sheet, RowDistricts& districts) {
  for (std::size_t row = 0; row < districts.size() && sheet.has_column(ColumnRole::measure); ++row) {
    if (!contains_word("preferencecount count votes",
                       make_match_key(sheet.get_text(row, ColumnRole::measure))))
      districts[row].reset();
  }
}

/// A stage that cannot be ordered is treated as a separate election.
void remove_primaries(Sheet& sheet, RowDistricts& districts) {
  const std::size_t column = sheet.find_column(ColumnRole::stage);
  if (column == kNoColumn) return;
  const std::vector<std::string_view> stages = sheet.sample_values(column, 100);
  if (!std::ranges::all_of(stages, [](std::string_view stage) { return parse_stage(stage).has_value(); }))
    return sheet.set_role(column, ColumnRole::election);
  if (std::ranges::all_of(stages, [](std::string_view stage) { return parse_stage(stage) == 0; })) return;
  for (std::size_t row = 0; row < districts.size(); ++row) {
    if (parse_stage(sheet.table.get_cell(row, column)) == 0) districts[row].reset();
  }
}

/// Where an area has rows for its parts and for their total, keeps the total.
void remove_totalled_parts(const Sheet& sheet, RowDistricts& districts, std::size_t column) {
  struct Sums {
    double of_totals = 0;
    double of_parts = 0;
  };
  std::unordered_map<std::string_view, bool> is_total;
  for (std::size_t row = 0; row < districts.size(); ++row) {
    const std::string_view label = sheet.table.get_cell(row, column);
    if (!is_total.contains(label))
      is_total[label] = is_total_label(label) || contains_word("all allmodes", make_match_key(label));
  }
  if (is_total.size() < 2 || std::ranges::none_of(is_total, [](const auto& entry) { return entry.second; }))
    return;
  // Coarser parts are to the left, and a total leaves the finer ones blank.
  std::vector<std::size_t> area_columns = sheet.list_columns(ColumnRole::subarea);
  std::erase_if(area_columns, [&](std::size_t other) { return other >= column; });
  const auto make_area_key = [&](std::size_t row) {
    return concat(districts[row]->value, '\t', join_cells(sheet, row, area_columns));
  };
  const std::size_t votes =
      sheet.find_column(sheet.has_column(ColumnRole::party) ? ColumnRole::votes : ColumnRole::party_column);
  std::unordered_map<std::string, Sums> areas;
  for (std::size_t row = 0; row < districts.size(); ++row) {
    if (!districts[row]) continue;
    Sums& sums = areas[make_area_key(row)];
    (is_total[sheet.table.get_cell(row, column)] ? sums.of_totals : sums.of_parts) +=
        parse_count(sheet.table.get_cell(row, votes)).value_or(0);
  }
  for (std::size_t row = 0; row < districts.size(); ++row) {
    if (!districts[row]) continue;
    const Sums& sums = areas[make_area_key(row)];
    if (is_total[sheet.table.get_cell(row, column)] != (sums.of_totals > 0.9 * sums.of_parts))
      districts[row].reset();
  }
}

void remove_summary_labels(const Sheet& sheet, RowDistricts& districts) {
  enum class LabelKind { party, missing, summary };
  std::unordered_map<std::string_view, LabelKind> kinds;
  for (std::size_t row = 0; row < districts.size(); ++row) {
    if (!districts[row]) continue;
    const std::string_view party = sheet.get_text(row, ColumnRole::party);
    const auto [entry, is_new] = kinds.try_emplace(party, LabelKind::party);
    if (is_new && is_missing(party)) entry->second = LabelKind::missing;
    if (is_new && is_summary_label(party) && !sheet.find_known_party(party))
      entry->second = LabelKind::summary;
    // Beside a party, a name such as "Blank" is a surname.
    const std::string_view name = sheet.get_text(row, ColumnRole::candidate);
    const bool may_be_summary =
        entry->second == LabelKind::missing || name.starts_with("Total") || name.starts_with("TOTAL");
    if (entry->second == LabelKind::summary || (may_be_summary && is_summary_label(name)) ||
        (party.empty() && name.empty() && has_summary_cell(sheet.table, row)))
      districts[row].reset();
  }
}

/// A figure of a district, and its row.
using RowFigure = std::pair<double, std::size_t>;

/// The number of figures that add up to `total` in a run that adjoins its row; 0 if no run does. `figures`
/// are in the table's order.
std::size_t count_adjacent_terms(std::span<const RowFigure> figures, const RowFigure& total) {
  const auto count_terms = [&](auto&& terms) -> std::size_t {
    double sum = 0;
    std::size_t count = 0;
    for (const auto& [votes, row] : terms) {
      sum += votes;
      ++count;
      if (sum >= total.first) break;
    }
    return sum == total.first ? count : 0;
  };
  const auto index = static_cast<std::size_t>(std::ranges::find(figures, total) - figures.begin());
  return std::max(count_terms(std::views::reverse(figures.first(index))),
                  count_terms(figures.subspan(index + 1)));
}

/// Finds totals under any label: in every district that has the label, its votes are the sum of the smaller
/// figures, or of adjacent ones that are nearly all of those, or exceed a figure that is.
void remove_summary_values(Sheet& sheet, RowDistricts& districts) {
  constexpr std::size_t kSampledDistrictCount = 1000;
  constexpr std::size_t kMaxRowsInDistrict = 300;
  constexpr double kMinUnlikelySum = 500;
  struct Evidence {
    int row_count = 0;
    int total_count = 0;
    int weight = 0;  ///< the sum of weigh_matching_sum
  };
  if (!sheet.has_column(ColumnRole::votes) || sheet.has_column(ColumnRole::round)) return;
  std::vector<std::vector<RowFigure>> figures(
      std::min(sheet.names.contest.districts.size(), kSampledDistrictCount));
  for (std::size_t row = 0; row < districts.size(); ++row) {
    if (!districts[row] || *districts[row] >= figures.size()) continue;
    const double votes = parse_count(sheet.get_text(row, ColumnRole::votes)).value_or(0);
    if (votes > 0) figures[*districts[row]].emplace_back(votes, row);
  }
  const auto get_label = [&](std::size_t row) {
    return std::pair(sheet.get_text(row, ColumnRole::party), sheet.get_text(row, ColumnRole::candidate));
  };
  std::map<std::pair<std::string_view, std::string_view>, Evidence> labels;
  for (auto& rows : figures) {
    if (rows.size() > kMaxRowsInDistrict) continue;
    const std::vector<RowFigure> unsorted = rows;
    std::ranges::sort(rows);
    double sum = 0;
    bool has_total = false;
    int weight = 0;
    for (std::size_t i = 0; i < rows.size(); sum += rows[i++].first) {
      // Invalid ballots may be among the smaller figures.
      const bool may_cover_rest = rows[i].first < sum && rows[i].first >= 0.9 * sum;
      const std::size_t term_count =
          rows[i].first == sum ? i : (may_cover_rest ? count_adjacent_terms(unsorted, rows[i]) : 0);
      if (term_count >= 2 || (rows[i].first == sum && get_label(rows[i].second).first.empty())) {
        has_total = true;
        weight = rows[i].first > kMinUnlikelySum ? weigh_matching_sum(rows[i].first, term_count) : 0;
      }
      Evidence& evidence = labels[get_label(rows[i].second)];
      ++evidence.row_count;
      evidence.total_count += has_total ? 1 : 0;
      evidence.weight += weight;
    }
  }
  std::erase_if(labels, [&](const auto& entry) {
    const auto& [label, evidence] = entry;
    const bool is_unlabelled = label.first.empty() && (label.second.empty() || evidence.row_count >= 2);
    return 10 * evidence.total_count < 9 * evidence.row_count ||
           (!label.first.empty() && sheet.find_known_party(label.first)) ||
           !(is_unlabelled || evidence.weight >= kConclusiveEvidence || evidence.total_count >= 8);
  });
  for (std::size_t row = 0; row < districts.size() && !labels.empty(); ++row) {
    if (labels.contains(get_label(row))) districts[row].reset();
  }
  for (const auto& [label, evidence] : labels) {
    sheet.add_warning(
        Sheet::kNoRow, kNoColumn,
        concat("passed over the rows for ", quote_text(label.second.empty() ? label.first : label.second),
               ", whose votes are at least the sum of the rest."));
  }
}

bool has_voting_methods(const std::vector<std::string_view>& values) {
  return std::ranges::any_of(values, [](std::string_view value) {
    const std::string folded = fold_text(value);
    return contains_any_word(
        "postal absentee absent early advance mail provisional ordinary briefwahl urnenwahl", folded);
  });
}

/// Repeated contenders are summed over a column of places or voting methods; any other column needs a
/// selection.
void resolve_repeated_contenders(Sheet& sheet, const RowDistricts& districts) {
  constexpr std::size_t kMaxElectionCount = 12;
  const bool is_long = sheet.has_column(ColumnRole::party);
  const ColumnRole value_role = sheet.has_column(ColumnRole::votes) ? ColumnRole::votes : ColumnRole::share;
  if (is_long && !sheet.has_column(value_role)) return;
  const RepeatedRows repeats =
      find_repeated_rows(sheet, districts, is_long ? sheet.find_column(value_role) : kNoColumn);
  if (repeats.column == kNoColumn) {
    if (is_long && repeats.is_widespread && repeats.repeat_count >= kMaxElectionCount)
      sheet.throw_error(kNoColumn, "lists the same parties several times in most seats.",
                        {"If it holds more than one count, select one", ReadOption::where, "HEADING"});
    return;
  }
  const SheetColumn& column = sheet.columns[repeats.column];
  const std::vector<std::string_view> values = sheet.sample_values(repeats.column, kMaxElectionCount + 1);
  const double number = parse_count(values.front()).value_or(0);
  const bool is_time = (number >= kEarliestYear && number <= kLatestYear) ||
                       (!column.is_numeric && parse_date_span(values.front(), DateOrder::day_first));
  if (!is_time && values.size() >= 2 && std::ranges::all_of(values, [](std::string_view value) {
        return !is_digit(value.front()) && parse_stage(value);
      }))
    return sheet.set_role(repeats.column, ColumnRole::stage);
  if (!is_time && (has_voting_methods(values) ||
                   (sheet.has_column(ColumnRole::candidate) && values.size() > kMaxElectionCount)))
    return sheet.set_role(repeats.column, ColumnRole::subarea);
  throw_selection_error(sheet, repeats.column,
                        is_time
                            ? ""
                            : format_remedy(sheet.file, {"If they are parts of a seat, add them up",
                                                         ReadOption::columns, column.heading, "subarea"}));
}

}  // namespace

std::optional<int> parse_stage(std::string_view label) {
  constexpr std::array<std::string_view, 4> kStageWords = {
      "primary pri caucus convention",
      "pre first 1 1st jungle provisional preliminary unofficial initial vorlaufig", "gen general",
      "runoff run second 2 2nd final certified official recount endgultig"};
  const std::string folded = fold_text(label);
  if (folded.starts_with("jungle")) return 1;
  if (folded.contains("primary")) return 0;
  for (std::size_t stage = kStageWords.size(); stage-- > 0;) {
    for (const std::string_view word : split_text(folded, ' ')) {
      if (contains_word(kStageWords[stage], word)) return static_cast<int>(stage);
    }
  }
  const auto number = parse_grouped_integer(std::string_view(folded).substr(folded.rfind(' ') + 1));
  return number && *number < 100 ? std::optional(static_cast<int>(*number) + 1) : std::nullopt;
}

void select_result_rows(Sheet& sheet, RowDistricts& districts) {
  assign_name_column(sheet, districts);
  remove_other_measures(sheet, districts);
  remove_primaries(sheet, districts);
  check_single_election(sheet, districts);
  extract_winner_labels(sheet);
  if (sheet.has_column(ColumnRole::party)) remove_summary_labels(sheet, districts);
  resolve_repeated_contenders(sheet, districts);
  for (const std::size_t column : sheet.list_columns(ColumnRole::subarea))
    remove_totalled_parts(sheet, districts, column);
  if (!sheet.has_column(ColumnRole::party)) return;
  remove_summary_values(sheet, districts);
  merge_party_variants(sheet, districts);
}

void remove_minor_unknown_rows(Sheet& sheet, RowDistricts& districts) {
  constexpr double kMaxRatioToLeader = 0.5;
  const std::vector<std::size_t> party_columns = sheet.list_columns(ColumnRole::party);
  if (party_columns.empty() || sheet.names.find_party_of_kind(PartyKind::other) ||
      sheet.file.read.parties.contains("*"))
    return;
  const ColumnRole value_role = sheet.has_column(ColumnRole::votes) ? ColumnRole::votes : ColumnRole::share;
  const auto get_votes = [&](std::size_t row) {
    return parse_count(sheet.get_text(row, value_role)).value_or(0);
  };
  const auto get_label = [&](std::size_t row) {
    const std::string_view party = sheet.get_text(row, ColumnRole::party);
    return party.empty() ? sheet.get_text(row, ColumnRole::candidate) : party;
  };
  const auto is_unknown = [&](std::size_t row) {
    if (sheet.get_text(row, ColumnRole::party).empty() &&
        sheet.names.find_party_of_kind(PartyKind::independent) && is_personal_name(get_label(row)))
      return false;
    return !sheet.is_misspelt_party(row, party_columns.front()) &&
           std::ranges::none_of(party_columns, [&](std::size_t column) {
             return sheet.find_known_party(sheet.table.get_cell(row, column)).has_value();
           });
  };
  std::vector<double> leading_votes(sheet.names.contest.districts.size());
  for (std::size_t row = 0; row < districts.size(); ++row) {
    if (districts[row])
      leading_votes[*districts[row]] = std::max(leading_votes[*districts[row]], get_votes(row));
  }
  std::map<std::string_view, bool> is_removed;
  for (std::size_t row = 0; row < districts.size(); ++row) {
    if (!districts[row] || get_label(row).empty()) continue;
    const auto [entry, is_new] = is_removed.try_emplace(get_label(row));
    entry->second = (is_new ? is_unknown(row) : entry->second) &&
                    get_votes(row) < kMaxRatioToLeader * leading_votes[*districts[row]];
  }
  std::erase_if(is_removed, [](const auto& entry) { return !entry.second; });
  if (is_removed.empty()) return;
  for (std::size_t row = 0; row < districts.size(); ++row) {
    if (is_removed.contains(get_label(row))) districts[row].reset();
  }
  sheet.add_warning(Sheet::kNoRow, kNoColumn,
                    concat("passed over the votes of ",
                           format_quoted_list(std::views::keys(is_removed) | std::ranges::to<std::vector>()),
                           ", since the election has no such party and none for others."));
}

}  // namespace hustings
