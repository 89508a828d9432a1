// How a Sheet matches labels to parties.

#include <algorithm>

#include "base/text.hpp"
#include "base/text_folding.hpp"
#include "io/table/edit_distance.hpp"
#include "io/table/sheet.hpp"

namespace hustings {

std::optional<std::vector<PartyIndex>> Sheet::find_known_party(std::string_view label) const {
  for (const auto& [written, meant] : file.read.parties) {
    if (written == "*" || !matches_option_key(label, written)) continue;
    if (meant == "ignore") return std::vector<PartyIndex>();
    if (auto parties = names.find_parties(meant); !parties.empty()) return parties;
  }
  auto parties = names.find_parties(label);
  return parties.empty() ? std::nullopt : std::optional(std::move(parties));
}

Diagnostic Sheet::make_unknown_party_error(std::size_t row, std::size_t column) const {
  const std::string_view label = table.get_cell(row, column);
  const auto nearest = names.parties.find_nearest_item(label);
  const Party* party = nearest ? &names.contest.parties[*nearest] : nullptr;
  return make_diagnostic(
      row, column,
      concat("there is no party ", quote_text(label), '.',
             nearest ? concat(" Did you mean ", quote_text(party->name), '?') : ""),
      {"Say which it is", ReadOption::parties, std::string(label), nearest ? party->id : "", "ignore"});
}

/// A label near a party's name is a different party if that party has a row of its own in the same district.
bool Sheet::is_misspelt_party(std::size_t row, std::size_t column) const {
  constexpr std::size_t kRowsSearched = 60;
  const std::string key = make_match_key(table.get_cell(row, column));
  if (key.size() < 5 || is_digit(key.back())) return false;
  const auto nearest = std::ranges::find_if(names.contest.parties, [&](const Party& party) {
    return party.kind == PartyKind::party &&
           compute_edit_distance(key, make_match_key(party.name)) <= (key.size() >= 10 ? 2 : 1);
  });
  if (nearest == names.contest.parties.end()) return false;
  const std::size_t district_column = find_district_column();
  const std::vector<PartyIndex> expected = {PartyIndex(nearest - names.contest.parties.begin())};
  for (std::size_t other = row - std::min(row, kRowsSearched);
       other < std::min(get_row_count(), row + kRowsSearched); ++other) {
    if (district_column != kNoColumn && columns[column].role == ColumnRole::party &&
        table.get_cell(other, district_column) == table.get_cell(row, district_column) &&
        find_known_party(table.get_cell(other, column)) == expected)
      return false;
  }
  return true;
}

const PartyLabel& Sheet::read_party(std::size_t row, std::size_t column) {
  const std::string_view label = table.get_cell(row, column);
  if (const auto met = party_labels.find(label); met != party_labels.end()) return met->second;
  PartyLabel& meaning = party_labels[std::string(label)];
  if (auto parties = find_known_party(label)) {
    meaning.parties = std::move(*parties);
    return meaning;
  }
  if (const auto rest = file.read.parties.find("*"); rest != file.read.parties.end()) {
    meaning.parties = names.find_parties(rest->second);
    if (!meaning.parties.empty() || rest->second == "ignore") return meaning;
  }
  meaning.is_unmatched = true;
  const auto other = names.find_party_of_kind(PartyKind::other);
  if (other && !is_misspelt_party(row, column)) {
    meaning.parties = {*other};
  } else {
    diagnostics.add_diagnostic(make_unknown_party_error(row, column));
  }
  return meaning;
}

}  // namespace hustings
