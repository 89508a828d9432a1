#include "io/import/poll_columns.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "base/text_folding.hpp"
#include "io/import/repeated_rows.hpp"

namespace hustings {
namespace {

void join_date_parts(Sheet& sheet) {
  const std::size_t column = sheet.find_column(ColumnRole::day);
  for (std::size_t row = 0; row < sheet.get_row_count(); ++row) {
    const std::string_view day = sheet.table.get_cell(row, column);
    if (!is_missing(day))
      sheet.table.set_cell(row, column,
                           concat(sheet.get_text(row, ColumnRole::year), '-',
                                  sheet.get_text(row, ColumnRole::month), '-', day));
  }
  sheet.set_role(column, ColumnRole::end);
}

/// Where the end of fieldwork is missing, uses the next best date, such as that of publication.
void fill_missing_end_dates(Sheet& sheet) {
  const std::vector<std::size_t> columns = sheet.list_columns(ColumnRole::end);
  for (std::size_t i = 1; i < columns.size(); ++i) {
    for (std::size_t row = 0; row < sheet.get_row_count(); ++row) {
      if (is_missing(sheet.table.get_cell(row, columns.front())))
        sheet.table.set_cell_view(row, columns.front(), sheet.table.get_cell(row, columns[i]));
    }
  }
}

bool has_any_key(std::span<const std::string_view> values, std::string_view keys) {
  return std::ranges::any_of(
      values, [&](std::string_view cell) { return contains_word(keys, make_match_key(cell)); });
}

/// Whether at least half of `values` name regions.
bool has_region_names(const Sheet& sheet, std::span<const std::string_view> values) {
  const auto region_count = std::ranges::count_if(
      values, [&](std::string_view cell) { return sheet.names.regions.find_item(cell).item.has_value(); });
  return sheet.names.contest.regions.size() > 1 && region_count > 0 && 2 * region_count >= std::ssize(values);
}

/// Keeps only the whole sample's rows, if `values` show that `column` divides it. Returns whether it does.
bool remove_crosstab_rows(Sheet& sheet, std::size_t column, std::span<const std::string_view> values) {
  constexpr std::string_view kWholeSampleKeys = "all total overall allvoters alladults fullsample topline";
  const auto is_age_range = [](std::string_view cell) {
    return parse_leading_number(cell) && (cell.contains('-') || cell.contains("–") || cell.ends_with('+'));
  };
  if (!has_any_key(values, kWholeSampleKeys) ||
      !(has_any_key(values, "men women male female urban rural leave remain abc1 graduate graduates") ||
        std::ranges::count_if(values, is_age_range) >= 2))
    return false;
  const std::size_t row_count = sheet.get_row_count();
  sheet.table.keep_rows([&](std::size_t row) {
    const std::string_view cell = sheet.table.get_cell(row, column);
    return cell.empty() || contains_word(kWholeSampleKeys, make_match_key(cell));
  });
  sheet.add_warning(Sheet::kNoRow, column,
                    concat("passed over ", format_count(row_count - sheet.get_row_count(), "row"),
                           " for part of a sample."));
  return true;
}

/// Whether `values` tell apart polls of two ballots or of two legislatures.
bool has_several_ballots(std::span<const std::string_view> values) {
  return (has_any_key(values, "constituency constituencyvote electorate electoratevote erststimme") &&
          has_any_key(values, "list listvote regionallist regionalvote partyvote zweitstimme")) ||
         (has_any_key(values, "state provincial") && has_any_key(values, "federal"));
}

/// Reads a column such as "Blue-Teal" as those parties' joint figure, unless it stands beside their own or is
/// as small as a lead.
void match_joint_columns(Sheet& sheet) {
  const std::vector<std::size_t> party_columns = sheet.list_columns(ColumnRole::party_column);
  for (const std::size_t column : sheet.list_columns(ColumnRole::none)) {
    const std::vector<PartyIndex> members = sheet.names.find_joined_parties(sheet.columns[column].heading);
    if (members.empty() || !sheet.columns[column].is_numeric) continue;
    bool overlaps = false;
    double largest_share = 0;
    for (const std::size_t other : party_columns) {
      if (!std::ranges::contains(members, sheet.columns[other].parties.front())) continue;
      overlaps = overlaps || sheet.have_common_row(column, other);
      largest_share = std::max(largest_share, compute_mean_share(sheet, other));
    }
    if (overlaps || compute_mean_share(sheet, column) < largest_share) continue;
    sheet.columns[column].parties = members;
    sheet.set_role(column, ColumnRole::party_column);
  }
}

}  // namespace

double compute_mean_share(const Sheet& sheet, std::size_t column) {
  constexpr std::size_t kValueCount = 100;
  double sum = 0;
  int count = 0;
  for (const std::string_view cell : sheet.sample_values(column, kValueCount)) {
    const auto number = parse_number(cell);
    if (!number) continue;
    sum += number->has_percent_sign || number->value >= 1 ? convert_percentage(number->value) : number->value;
    ++count;
  }
  return sum / std::max(count, 1);
}

void infer_poll_columns(Sheet& sheet) {
  const auto has_role = [&](ColumnRole role) { return sheet.has_column(role); };
  if (!has_role(ColumnRole::end) &&
      std::ranges::all_of(std::array{ColumnRole::year, ColumnRole::month, ColumnRole::day}, has_role))
    join_date_parts(sheet);
  if (!has_role(ColumnRole::end) && has_role(ColumnRole::start))
    sheet.set_role(sheet.find_column(ColumnRole::start), ColumnRole::end);
  fill_missing_end_dates(sheet);
  match_joint_columns(sheet);
  std::vector<std::size_t> name_columns;
  for (const std::size_t column : sheet.list_columns(ColumnRole::none)) {
    const SheetColumn& it = sheet.columns[column];
    if (it.is_numeric || it.is_blank || it.is_user_assigned) continue;
    const std::vector<std::string_view> values = sheet.sample_values(column, 40);
    if (values.empty()) continue;
    if (has_several_ballots(values)) throw_selection_error(sheet, column);
    if (remove_crosstab_rows(sheet, column, values)) continue;
    if (!has_role(ColumnRole::area) && has_region_names(sheet, values)) {
      sheet.set_role(column, ColumnRole::area);
      continue;
    }
    const auto date_count = std::ranges::count_if(values, [](std::string_view cell) {
      return parse_date_span(cell, DateOrder::day_first) || parse_date_span(cell, DateOrder::month_first);
    });
    if (2 * static_cast<std::size_t>(date_count) > values.size()) {
      if (!has_role(ColumnRole::end)) sheet.set_role(column, ColumnRole::end);
    } else if (!values.back().starts_with("http") && !sheet.table.get_cell(0, column).empty()) {
      name_columns.push_back(column);
    }
  }
  if (!has_role(ColumnRole::pollster) && !name_columns.empty() &&
      name_columns.front() < sheet.find_column(ColumnRole::party_column))
    sheet.set_role(name_columns.front(), ColumnRole::pollster);
}

}  // namespace hustings
