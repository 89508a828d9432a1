#include "io/import/party_aliases.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "base/text.hpp"
#include "base/text_folding.hpp"
#include "io/import/new_parties.hpp"

namespace hustings {
namespace {

/// Gives each party the other spelling that a second party column has for it, such as its full name.
void add_column_aliases(const Sheet& sheet, std::vector<Party>& parties) {
  const std::vector<std::size_t> columns = sheet.list_columns(ColumnRole::party);
  if (columns.size() < 2) return;
  std::map<std::string_view, std::set<std::string_view>> labels_by_alias;
  for (std::size_t row = 0; row < sheet.get_row_count(); ++row)
    labels_by_alias[sheet.table.get_cell(row, columns[1])].insert(sheet.table.get_cell(row, columns[0]));
  for (const auto& [alias, labels] : labels_by_alias) {
    const auto party = std::ranges::find(parties, *labels.begin(), &Party::name);
    if (labels.size() == 1 && party != parties.end() && !is_missing(alias) && !parse_number(alias) &&
        make_match_key(alias) != make_match_key(party->name) && infer_party_kind(alias) == party->kind)
      party->aliases.emplace_back(alias);
  }
}

/// Where most names are in two languages, as "Red/Rouge", keeps the first and makes the others aliases.
void split_bilingual_names(std::vector<Party>& parties) {
  const auto is_bilingual = [](const Party& party) { return std::ranges::count(party.name, '/') == 1; };
  if (3 * static_cast<std::size_t>(std::ranges::count_if(parties, is_bilingual)) < 2 * parties.size()) return;
  const std::vector<Party> written = std::exchange(parties, {});
  for (const Party& party : written) {
    const std::vector<std::string_view> names = split_text(party.name, '/');
    const std::size_t index = parties.size();
    add_named_party(parties, is_bilingual(party) && names.size() == 2
                                 ? std::string(trim_spaces(names.front()))
                                 : party.name);
    if (index == parties.size()) continue;
    parties[index].aliases = party.aliases;
    if (parties[index].name == party.name) continue;
    parties[index].aliases.push_back(party.name);
    parties[index].aliases.emplace_back(trim_spaces(names.back()));
  }
}

/// Where most names have a code, as "A. Red" or "Red (A)", makes both parts aliases.
void add_code_aliases(std::vector<Party>& parties) {
  constexpr std::size_t kMaxLetterBytes = 2;
  constexpr std::size_t kMaxCodeBytes = 8;
  std::multimap<std::string, std::size_t> owners;  // by alias
  for (std::size_t index = 0; index < parties.size(); ++index) {
    const std::string& name = parties[index].name;
    const std::size_t dot = name.find(". ");
    const std::size_t bracket = name.rfind(" (");
    if (dot <= kMaxLetterBytes) {
      owners.insert({{name.substr(0, dot), index}, {name.substr(dot + 2), index}});
    } else if (bracket != std::string::npos && name.ends_with(')') &&
               name.size() - bracket - 3 <= kMaxCodeBytes) {
      owners.insert(
          {{name.substr(bracket + 2, name.size() - bracket - 3), index}, {name.substr(0, bracket), index}});
    }
  }
  if (owners.size() <= parties.size()) return;
  for (const auto& [alias, index] : owners) {
    if (owners.count(alias) == 1 && !std::ranges::contains(parties, alias, &Party::name))
      parties[index].aliases.push_back(alias);
  }
}

}  // namespace

void infer_party_aliases(const Sheet& sheet, std::vector<Party>& parties) {
  add_column_aliases(sheet, parties);
  split_bilingual_names(parties);
  add_code_aliases(parties);
}

}  // namespace hustings
