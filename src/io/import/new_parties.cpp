#include "io/import/new_parties.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "base/text_folding.hpp"
#include "io/format/manifest.hpp"
#include "io/table/row_labels.hpp"
#include "io/table/sheet.hpp"

namespace hustings {
namespace {

/// A party that is named after a colour gets it.
std::string infer_colour_from_name(const std::string& name) {
  constexpr std::string_view kColours =
      "red #d1383d blue #2f6db5 green #2f9e68 yellow #e0b418 orange #e8801c purple #8659b5";
  const std::string folded = fold_text(name);
  for (std::string_view word : split_text(folded, ' ')) {
    if (word.ends_with('s')) word.remove_suffix(1);
    if (const int index = find_word_index(kColours, word); index >= 0)
      return std::string(split_text(kColours, ' ')[index + 1]);
  }
  return "";
}

}  // namespace

void add_named_party(std::vector<Party>& parties, const std::string& name) {
  const PartyKind kind = infer_party_kind(name);
  if (kind != PartyKind::party && std::ranges::contains(parties, kind, &Party::kind)) return;
  std::string id = make_slug(name).empty() ? name : make_slug(name);
  if (infer_heading_role(id, TableKind::history_polls).role != ColumnRole::none ||
      std::ranges::contains(parties, id, &Party::id))
    id += concat("-party-", parties.size() + 1);
  parties.push_back({.id = id, .name = name, .colour = infer_colour_from_name(name), .kind = kind});
}

void assign_party_colours(std::vector<Party>& parties) {
  std::size_t colour_index = 0;
  for (Party& party : parties) {
    const bool is_fixed = !party.colour.empty() || party.kind != PartyKind::party;
    fill_party_defaults(party, colour_index);
    while (!is_fixed && std::ranges::count(parties, party.colour, &Party::colour) > 1) {
      party.colour.clear();
      fill_party_defaults(party, ++colour_index);
    }
  }
}

}  // namespace hustings
