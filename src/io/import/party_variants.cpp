// Labels in a result that are another spelling of a party.

#include <algorithm>
#include <map>
#include <set>

#include "base/text.hpp"
#include "base/text_folding.hpp"
#include "io/import/result_rows.hpp"

namespace hustings {
namespace {

constexpr std::size_t kMaxPartyLabelCount = 5000;

/// The districts in which each label occurs, once for each row, in ascending order.
using LabelDistricts = std::map<std::string_view, std::vector<std::uint32_t>>;

/// Empty if every label is a known party.
LabelDistricts index_party_labels(const Sheet& sheet, const RowDistricts& districts, std::size_t column) {
  LabelDistricts labels;
  if (std::ranges::all_of(sheet.sample_values(column, 300),
                          [&](std::string_view label) { return sheet.find_known_party(label).has_value(); }))
    return labels;
  for (std::size_t row = 0; row < districts.size() && labels.size() < kMaxPartyLabelCount; ++row) {
    const std::string_view label = sheet.table.get_cell(row, column);
    if (districts[row] && !label.empty()) labels[label].push_back(districts[row]->value);
  }
  for (auto& [label, label_districts] : labels) std::ranges::sort(label_districts);
  return labels;
}

void replace_party_labels(Sheet& sheet, std::size_t column,
                          const std::map<std::string_view, std::string>& replacements,
                          std::string_view reason) {
  for (std::size_t row = 0; row < sheet.get_row_count() && !replacements.empty(); ++row) {
    const auto found = replacements.find(sheet.table.get_cell(row, column));
    if (found != replacements.end()) sheet.table.set_cell(row, column, found->second);
  }
  for (const auto& [label, party] : replacements) {
    sheet.add_warning(Sheet::kNoRow, column,
                      concat("took ", quote_text(label), " to be ", party, ", ", reason, '.'),
                      {"If it is not, say which it is", ReadOption::parties, std::string(label)});
  }
}

bool is_unassigned_label(const Sheet& sheet, std::string_view label) {
  const std::string key = make_match_key(label);
  return infer_party_kind(label) == PartyKind::party && !sheet.find_known_party(label) &&
         std::ranges::none_of(sheet.file.read.parties,
                              [&](const auto& option) { return make_match_key(option.first) == key; });
}

bool abbreviates_party(std::string_view abbreviation, std::string_view name) {
  const std::string key = make_match_key(abbreviation);
  if (is_digit(key.back())) return false;
  return make_match_key(name).starts_with(key) || is_abbreviation_of(abbreviation, name) ||
         is_abbreviation_of(abbreviation, name.substr(0, name.find('/')));
}

/// The party whose name is in `label` as whole words and contains those of any others that are.
std::optional<PartyIndex> find_contained_party(std::span<const Party> parties, std::string_view label) {
  const std::string words = normalise_party_label(label);
  std::vector<std::pair<std::string, PartyIndex>> contained;
  for (PartyIndex party; party < parties.size(); ++party) {
    std::string name = normalise_party_label(parties[party].name);
    if (parties[party].kind == PartyKind::party && contains_phrase(words, name))
      contained.emplace_back(std::move(name), party);
  }
  for (const auto& [name, party] : contained) {
    if (std::ranges::all_of(contained, [&](const auto& other) { return contains_phrase(name, other.first); }))
      return party;
  }
  return std::nullopt;
}

/// Whether two labels have a district in common. Each list is sorted.
bool share_district(std::span<const std::uint32_t> fewer, std::span<const std::uint32_t> more) {
  return std::ranges::any_of(
      fewer, [&](std::uint32_t district) { return std::ranges::binary_search(more, district); });
}

/// Maps each label to the most frequent one that differs only in plurals, articles or the word "party",
/// unless the two share a district.
std::map<std::string_view, std::string> find_equivalent_labels(const Sheet& sheet,
                                                               const LabelDistricts& labels) {
  std::map<std::string, std::vector<std::string_view>> groups;
  for (const auto& [label, districts] : labels) groups[normalise_party_label(label)].push_back(label);
  std::map<std::string_view, std::string> replacements;
  for (const auto& [key, group] : groups) {
    if (key.empty() || group.size() < 2) continue;
    const std::string_view major =
        std::ranges::max(group, {}, [&](std::string_view label) { return labels.at(label).size(); });
    for (const std::string_view label : group) {
      if (make_match_key(label) != make_match_key(major) && is_unassigned_label(sheet, label) &&
          !share_district(labels.at(label), labels.at(major)))
        replacements.emplace(label, major);
    }
  }
  return replacements;
}

}  // namespace

void merge_party_variants(Sheet& sheet, const RowDistricts& districts) {
  constexpr std::size_t kMinDistrictCount = 10;
  const std::size_t column = sheet.find_column(ColumnRole::party);
  const auto labels = index_party_labels(sheet, districts, column);
  std::map<std::string_view, std::string> replacements = find_equivalent_labels(sheet, labels);
  for (const auto& [major, major_districts] : labels) {
    if (major_districts.size() < kMinDistrictCount ||
        10 * major_districts.size() < 7 * sheet.names.contest.districts.size())
      continue;
    std::string stem = make_match_key(major);
    if (stem.ends_with("party")) stem.resize(stem.size() - std::string_view("party").size());
    if (stem.size() < 5 || is_digit(stem.back()) || infer_party_kind(major) != PartyKind::party) continue;
    for (const auto& [label, label_districts] : labels) {
      if (4 * label_districts.size() <= major_districts.size() && make_match_key(label).starts_with(stem) &&
          !share_district(label_districts, major_districts) && is_unassigned_label(sheet, label))
        replacements.emplace(label, major);
    }
  }
  replace_party_labels(sheet, column, replacements, "since they never stand against each other");
}

void match_extended_party_names(Sheet& sheet, const RowDistricts& districts, std::size_t min_row_count) {
  const std::vector<Party>& parties = sheet.names.contest.parties;
  const std::size_t column = sheet.find_column(ColumnRole::party);
  const LabelDistricts labels = index_party_labels(sheet, districts, column);
  std::vector<std::set<std::uint32_t>> party_districts(parties.size());
  std::set<std::uint32_t> listed_districts;
  std::vector<std::string_view> unknown_labels;
  for (const auto& [label, label_districts] : labels) {
    listed_districts.insert_range(label_districts);
    for (const PartyIndex party : sheet.find_known_party(label).value_or(std::vector<PartyIndex>()))
      party_districts[party].insert_range(label_districts);
    if (label_districts.size() >= min_row_count && is_unassigned_label(sheet, label))
      unknown_labels.push_back(label);
  }
  std::ranges::stable_sort(unknown_labels, std::greater(),
                           [&](std::string_view label) { return labels.at(label).size(); });
  std::map<std::string_view, std::string> replacements;
  for (const std::string_view label : unknown_labels) {
    const std::optional<PartyIndex> party = find_contained_party(parties, label);
    if (!party || std::ranges::any_of(labels.at(label), [&](std::uint32_t district) {
          return party_districts[*party].contains(district);
        }))
      continue;
    // A small party's name, such as "Alliance", may be a word of an unrelated one's.
    if (2 * (party_districts[*party].size() + labels.at(label).size()) < listed_districts.size()) continue;
    party_districts[*party].insert_range(labels.at(label));
    replacements.emplace(label, parties[*party].id);
  }
  replace_party_labels(sheet, column, replacements, "since they never stand against each other");
}

void match_absent_parties(Sheet& sheet, const RowDistricts& districts, std::size_t min_row_count) {
  const ElectionDefinition& definition = sheet.names.contest;
  const std::size_t column =
      sheet.find_column(sheet.has_column(ColumnRole::party) ? ColumnRole::party : ColumnRole::winner);
  if (column == kNoColumn) return;
  auto labels = index_party_labels(sheet, districts, column);
  std::vector<bool> is_present(definition.parties.size());
  for (const std::size_t other :
       sheet.has_column(ColumnRole::party) ? sheet.list_columns(ColumnRole::party) : std::vector{column}) {
    for (const std::string_view label :
         labels.empty() ? std::vector<std::string_view>() : sheet.sample_values(other, kMaxPartyLabelCount)) {
      for (const PartyIndex party : sheet.find_known_party(label).value_or(std::vector<PartyIndex>()))
        is_present[party] = true;
    }
  }
  std::erase_if(labels, [&](const auto& entry) {
    return entry.second.size() < min_row_count || is_missing(entry.first) ||
           !is_unassigned_label(sheet, entry.first);
  });
  std::map<std::string_view, std::string> replacements;
  for (const auto& [label, label_districts] : labels) {
    std::vector<std::string> matches;
    for (PartyIndex party; party < definition.parties.size(); ++party) {
      const Party& it = definition.parties[party];
      if (!is_present[party] && it.kind == PartyKind::party &&
          (abbreviates_party(label, it.name) || abbreviates_party(it.name, label)))
        matches.push_back(it.id);
    }
    if (matches.size() == 1) replacements.emplace(label, matches.front());
  }
  // Two labels that could each be one party are both left unmatched.
  const auto proposed = replacements;
  std::erase_if(replacements, [&](const auto& entry) {
    return std::ranges::count_if(proposed, [&](const auto& other) { return other.second == entry.second; }) >
           1;
  });
  replace_party_labels(sheet, column, replacements, "which the table otherwise lacks");
}

}  // namespace hustings
