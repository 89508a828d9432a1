#include "io/import/party_rows.hpp"

#include <algorithm>

#include "base/text_folding.hpp"
#include "io/table/column_inference.hpp"
#include "io/table/row_labels.hpp"

namespace hustings {
namespace {

/// With unknown headings, a long table shows itself by one column of text beside one of figures.
void infer_party_label_column(Sheet& sheet, const RowDistricts& seats) {
  bool repeats = false;
  std::vector<bool> seen(sheet.names.contest.districts.size());
  for (const auto& seat : seats) {
    repeats = repeats || (seat && seen[*seat]);
    if (seat) seen[*seat] = true;
  }
  std::vector<std::size_t> texts = sheet.list_columns(ColumnRole::none);
  const auto figures = std::erase_if(texts, [&](std::size_t i) { return sheet.columns[i].is_numeric; });
  if (!repeats || figures > 1 || sheet.has_column(ColumnRole::party)) return;
  if (texts.empty() && sheet.has_column(ColumnRole::name))
    texts.push_back(sheet.find_column(ColumnRole::name));
  if (texts.size() == 1) sheet.set_role(texts.front(), ColumnRole::party);
}

}  // namespace

const PartyLabel* read_row_party(Sheet& sheet, std::size_t row, const std::vector<std::size_t>& columns) {
  std::size_t first = kNoColumn;
  for (const std::size_t column : columns) {
    const std::string_view label = sheet.table.get_cell(row, column);
    if (label.empty()) continue;
    auto met = sheet.party_labels.find(label);
    if (met == sheet.party_labels.end()) {
      if (sheet.find_known_party(label)) return &sheet.read_party(row, column);
      if (is_missing(label) && sheet.has_column(ColumnRole::candidate)) continue;
      if (is_summary_label(label)) return &sheet.party_labels[std::string(label)];
    } else if (!met->second.is_unmatched) {
      return &met->second;
    }
    if (first == kNoColumn) first = column;
    if (sheet.columns[column].is_user_assigned) break;
  }
  return first == kNoColumn ? nullptr : &sheet.read_party(row, first);
}

std::optional<PartyIndex> read_optional_party(Sheet& sheet, std::size_t row, ColumnRole role) {
  if (is_missing(sheet.get_text(row, role))) return std::nullopt;
  const auto& parties = sheet.read_party(row, sheet.find_column(role)).parties;
  return parties.empty() ? std::nullopt : std::optional(parties.front());
}

std::vector<PartyRowReference> list_party_rows(Sheet& sheet, const RowDistricts& seats) {
  const std::vector<std::size_t> wide = sheet.list_columns(ColumnRole::party_column);
  const std::vector<std::size_t> labels = sheet.list_columns(ColumnRole::party);
  std::vector<PartyRowReference> entries;
  entries.reserve(seats.size());
  for (std::uint32_t row = 0; row < seats.size(); ++row) {
    if (!seats[row]) continue;
    PartyRowReference entry{.row = row, .district = *seats[row]};
    const std::size_t before = entries.size();
    for (const std::size_t column : wide) {
      if (is_missing(sheet.table.get_cell(row, column))) continue;
      entries.push_back(
          {.row = row,
           .district = entry.district,
           .party = sheet.names.select_standing_party(sheet.columns[column].parties, entry.district),
           .column = column});
    }
    if (const PartyLabel* label = read_row_party(sheet, row, labels)) {
      if (label->parties.empty()) continue;
      entry.party = sheet.names.select_standing_party(label->parties, entry.district);
      entry.is_unmatched = label->is_unmatched;
    }
    if (entries.size() == before) entries.push_back(entry);
  }
  return entries;
}

std::vector<std::string> list_new_party_names(Sheet& sheet, const RowDistricts& seats) {
  std::vector<std::string> found;
  LabelMatcher met;
  const auto add_label = [&](std::string_view label) {
    std::string name(label);
    for (const auto& [written, meant] : sheet.file.read.parties) {
      if (matches_option_key(label, written)) name = meant;
    }
    if (name.empty() || name == "ignore" || is_summary_label(name) || !sheet.names.find_parties(name).empty())
      return;
    if (met.find_or_add_item(name, found.size()) == found.size()) found.push_back(name);
  };
  infer_party_label_column(sheet, seats);
  for (const auto& [heading, meaning] : sheet.file.read.columns) {
    if (!find_role(meaning) && !sheet.has_column(ColumnRole::party)) add_label(meaning);
  }
  for (const std::size_t i : list_possible_party_columns(sheet)) {
    const std::string& heading = sheet.columns[i].heading;
    if (!sheet.columns[i].parties.empty()) continue;
    add_label(sheet.file.read.parties.contains(heading) || is_ambiguous_party_name(heading)
                  ? heading
                  : split_qualified_heading(heading).name);
  }
  const ColumnRole role =
      sheet.has_column(ColumnRole::party) || !found.empty() ? ColumnRole::party : ColumnRole::winner;
  constexpr std::size_t kMaxLabelCount = 5'000;
  const std::vector<std::size_t> columns =
      role == ColumnRole::party ? sheet.list_columns(role) : std::vector{sheet.find_column(role)};
  const bool has_candidates = role == ColumnRole::party && sheet.has_column(ColumnRole::candidate);
  std::vector<std::string_view> labels;
  for (std::size_t row = 0;
       row < sheet.get_row_count() && sheet.has_column(role) && labels.size() < kMaxLabelCount; ++row) {
    if (row < seats.size() && !seats[row]) continue;
    std::string_view label;
    for (const std::size_t column : columns) {
      const std::string_view cell = sheet.table.get_cell(row, column);
      if (label.empty() && !(has_candidates && !std::ranges::binary_search(labels, cell) && is_missing(cell)))
        label = cell;
    }
    if (label.empty() && role == ColumnRole::party && (has_candidates || !is_result_kind(sheet.kind)))
      label = is_personal_name(sheet.get_text(row, ColumnRole::candidate)) ? "Independent" : "Others";
    const auto position = std::ranges::lower_bound(labels, label);
    if (position != labels.end() && *position == label) continue;
    labels.insert(position, label);
    if (role == ColumnRole::party || !is_missing(label)) add_label(label);
  }
  return found;
}

}  // namespace hustings
