#include "io/table/name_index.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text_folding.hpp"
#include "io/table/diagnostics.hpp"

namespace hustings {
namespace {

template <class Item>
std::optional<std::size_t> find_index_by_id(const std::vector<Item>& items, std::string_view id) {
  const auto found = std::ranges::find(items, id, &Item::id);
  return found == items.end() ? std::nullopt : std::optional<std::size_t>(found - items.begin());
}

template <class Item>
std::size_t match_label_or_throw(const LabelMatcher& matcher, const std::vector<Item>& items,
                                 std::string_view label, std::string_view noun) {
  const LabelMatcher::Match match = matcher.find_item(label);
  if (match.item) return *match.item;
  if (match.ambiguous)
    throw_input_error(quote_text(label), " could be more than one ", noun, ": give its id.");
  if (const auto near = matcher.find_nearest_item(label)) {
    throw_input_error("There is no ", noun, ' ', quote_text(label), ". Did you mean ",
                      quote_text(items[*near].name), '?');
  }
  constexpr std::size_t kFewEnoughToList = 30;
  if (items.size() > kFewEnoughToList) throw_input_error("There is no ", noun, ' ', quote_text(label), '.');
  std::vector<std::string> ids;
  ids.reserve(items.size());
  for (const Item& item : items) ids.push_back(item.id);
  throw_input_error("There is no ", noun, ' ', quote_text(label), ". Choose from ", format_list(ids, "or"),
                    '.');
}

}  // namespace

std::string normalise_party_label(std::string_view label) {
  const std::string folded = fold_text(label);
  std::vector<std::string_view> words;
  for (std::string_view word : split_text(folded, ' ')) {
    if (word.size() > 3 && word.ends_with('s')) word.remove_suffix(1);
    if (!contains_word("the party die partei le la el los parti partido", word)) words.push_back(word);
  }
  return join_text(words, " ");
}

bool matches_option_key(std::string_view label, std::string_view option_key) {
  return make_match_key(label) == make_match_key(option_key) &&
         (label.ends_with('+') || !option_key.ends_with('+'));
}

bool is_contraction_of(std::string_view letters, std::string_view name) {
  std::size_t position = 0;
  for (const char letter : letters) {
    const std::size_t found = name.find(letter, position);
    if (found == std::string_view::npos || (position == 0 && found > 0)) return false;
    position = found + 1;
  }
  return true;
}

bool contains_phrase(std::string_view text, std::string_view phrase) {
  return concat(' ', text, ' ').contains(concat(' ', phrase, ' '));
}

bool is_abbreviation_of(std::string_view label, std::string_view name) {
  const ElectionDefinition definition{.parties = {{.id = std::string(name), .name = std::string(name)}}};
  return NameIndex(definition).find_abbreviated_party(label).has_value();
}

const NameIndex& LabelResolver::get_names() { return names_ ? *names_ : names_.emplace(definition_); }

DistrictIndex LabelResolver::find_district(std::string_view label) {
  const std::vector<District>& districts = definition_.districts;
  // Ids usually come in the districts' order, so the search starts at the last match.
  for (std::size_t step = 0; step < districts.size(); ++step) {
    const std::size_t index = (last_district_ + step) % districts.size();
    if (districts[index].id == label) return last_district_ = DistrictIndex(index);
  }
  return DistrictIndex(match_label_or_throw(get_names().districts, districts, label, "seat"));
}

PartyIndex LabelResolver::find_party(std::string_view label) {
  if (const auto party = find_index_by_id(definition_.parties, label)) return PartyIndex(*party);
  if (const auto parties = get_names().find_parties(label); parties.size() == 1) return parties.front();
  return PartyIndex(match_label_or_throw(get_names().parties, definition_.parties, label, "party"));
}

DistrictIndex find_district(const ElectionDefinition& contest, std::string_view label) {
  return LabelResolver(contest).find_district(label);
}

PartyIndex find_party(const ElectionDefinition& contest, std::string_view label) {
  return LabelResolver(contest).find_party(label);
}

RegionIndex find_region(const ElectionDefinition& contest, std::string_view label) {
  if (const auto region = find_index_by_id(contest.regions, label)) return RegionIndex(*region);
  return RegionIndex(match_label_or_throw(NameIndex(contest).regions, contest.regions, label, "region"));
}

PartyKind infer_party_kind(std::string_view label) {
  const std::string key = make_match_key(label);
  // "Independent/Indépendant" is one label in two languages.
  if (const std::size_t slash = label.find('/');
      slash != std::string_view::npos && slash > 4 && slash < label.size() - 4)
    return infer_party_kind(label.substr(0, slash));
  if (contains_word("other others oth otherparties otherparty minor indoth othind oi indsothers indothers "
                    "anyother allothers "
                    "othercandidates anyothercandidate anyotherparty someoneelse writein writeins "
                    "otherwriteins scatter scattering miscellaneous sonstige ubrige andere autres otros "
                    "altri andre ovriga outros outras otras otrospartidos altre autrespartis divers "
                    "diverse sonstigeparteien overig overige anderen andra ovrige muut inni inne pozostali "
                    "ostatni egyeb rest minorparties otherlists allothercandidates allotherparties",
                    key)) {
    return PartyKind::other;
  }
  // "Other registered parties", in several languages.
  const std::string words = fold_text(label);
  if (contains_word(
          "other minor remaining sonstige andere ubrige autres otros otras outros outras altri altre andre "
          "andra ovriga ovrige overige muut inne pozostale ostatni",
          words.substr(0, words.find(' '))) &&
      contains_word(
          "parties lists candidates parteien listen partis listes partidos listas candidaturas partiti liste "
          "partier lister partijen lijsten puolueet partie komitety strany",
          words.substr(words.rfind(' ') + 1)))
    return PartyKind::other;
  if (contains_word(
          "independent independents ind indep indept inds independant independiente unaffiliated "
          "noaffiliation "
          "noparty nopartyaffiliation nopartypreference nonpartisan nonparty parteilos sansetiquette",
          key))
    return PartyKind::independent;
  return contains_word("speaker spk thespeaker", key) ? PartyKind::speaker : PartyKind::party;
}

NameIndex::NameIndex(const ElectionDefinition& known) : contest(known) {
  for (DistrictIndex index; index < contest.districts.size(); ++index) {
    const District& seat = contest.districts[index];
    districts.add_label(seat.id, index);
    if (seat.name != seat.id) districts.add_label(seat.name, index, 1);
    for (const std::string& alias : seat.aliases) districts.add_label(alias, index, 2);
  }
  for (PartyIndex party; party < contest.parties.size(); ++party) index_party(party);
  for (RegionIndex region; region < contest.regions.size(); ++region) {
    regions.add_label(contest.regions[region].id, region);
    regions.add_label(contest.regions[region].name, region, 1);
  }
  for (std::size_t bloc = 0; bloc < contest.blocs.size(); ++bloc) {
    blocs_.add_label(contest.blocs[bloc].id, bloc);
    blocs_.add_label(contest.blocs[bloc].name, bloc, 1);
  }
}

void NameIndex::index_party(PartyIndex party) {
  const auto add_spellings = [&](const std::string& label, int rank) {
    parties.add_label(label, party, rank);
    parties.add_label(normalise_party_label(label), party, rank + 3);
  };
  const Party& known = contest.parties[party];
  add_spellings(known.id, 0);
  add_spellings(known.name, 1);
  add_spellings(known.short_name, 1);
  for (const std::string& alias : known.aliases) add_spellings(alias, 2);
}

std::vector<PartyIndex> NameIndex::find_parties(std::string_view label, bool drop_brackets) const {
  // A name as written outranks another party's id that differs from it only in case.
  if (std::ranges::count(contest.parties, label, &Party::name) == 1 &&
      !std::ranges::contains(contest.parties, label, &Party::id))
    return {PartyIndex(std::ranges::find(contest.parties, label, &Party::name) - contest.parties.begin())};
  if (const auto party = parties.find_item(label, drop_brackets).item) return {PartyIndex(*party)};
  if (const auto party = parties.find_item(normalise_party_label(label)).item) return {PartyIndex(*party)};
  if (const std::string bare = strip_brackets(label); drop_brackets && bare.size() < label.size()) {
    if (const auto party = parties.find_item(normalise_party_label(bare)).item) return {PartyIndex(*party)};
  }
  if (const auto bloc = blocs_.find_item(label, drop_brackets).item) return contest.blocs[*bloc].parties;
  if (const PartyKind kind = infer_party_kind(label); kind != PartyKind::party) {
    if (const auto party = find_party_of_kind(kind)) return {*party};
    if (const auto other = find_party_of_kind(PartyKind::other)) return {*other};
  }
  std::vector<PartyIndex> either;
  const char separator = label.contains('/') ? '/' : '+';
  if (!label.contains(separator)) return either;
  for (const std::string_view part : split_text(label, separator)) {
    std::vector<PartyIndex> found = find_parties(part, drop_brackets);
    // "Red/Green Alliance" ends in the name of the bloc that holds both.
    if (const std::size_t space = part.rfind(' '); found.empty() && space != std::string_view::npos) {
      if (const auto bloc = blocs_.find_item(part.substr(space + 1)).item)
        found = contest.blocs[*bloc].parties;
    }
    // What follows a known party may be its translation, or an ally that the election does not have.
    if (found.empty()) return drop_brackets ? either : found;
    either.insert(either.end(), found.begin(), found.end());
  }
  return either;
}

std::vector<PartyIndex> NameIndex::find_joined_parties(std::string_view label) const {
  for (const std::string_view separator : {"-", "–", "&", " and ", "+", "/"}) {
    const std::size_t position = label.find(separator);
    if (position == std::string_view::npos) continue;
    std::vector<PartyIndex> members = find_parties(label.substr(0, position));
    if (members.empty()) continue;
    const std::string_view rest = label.substr(position + separator.size());
    std::vector<PartyIndex> others = find_parties(rest);
    if (others.empty()) others = find_joined_parties(rest);
    if (others.empty()) continue;
    members.append_range(others);
    return members;
  }
  // An alliance may be named with its members, as "Unity (Blue-Teal)".
  const std::size_t bracket = label.find('(');
  if (bracket == std::string_view::npos || !label.ends_with(')')) return {};
  return find_joined_parties(label.substr(bracket + 1, label.size() - bracket - 2));
}

std::optional<PartyIndex> NameIndex::find_abbreviated_party(std::string_view label) const {
  const std::string key = make_match_key(normalise_party_label(label));
  if (!matches_abbreviations || key.size() < 2 || key.size() > 6) return std::nullopt;
  std::vector<PartyIndex> likely;
  std::vector<PartyIndex> possible;
  for (PartyIndex party; party < contest.parties.size(); ++party) {
    const std::string name = fold_text(contest.parties[party].name);
    const std::string bare = normalise_party_label(name);
    std::string initials;
    std::string syllables;
    for (const std::string_view word : split_text(name, ' ')) {
      if (contains_word("the of and", word)) continue;
      initials += word.front();
      syllables += word.substr(0, 3);
    }
    const bool begins = (key.size() == 3 || key.size() == 4) && bare.starts_with(key);
    // A name may omit the "Party" of its initials.
    if (begins || key == initials || (initials.size() > 1 && (key == syllables || key == initials + 'p')))
      likely.push_back(party);
    // "Grn" and "LDem" keep a name's first letter and some of the rest.
    const bool is_contraction = (key.size() == 3 || key.size() == 4) && is_contraction_of(key, bare);
    // "RPC" is the Red Party of some country.
    const bool names_country =
        key.size() == 3 && key[1] == 'p' && bare.starts_with(key.front()) && !bare.contains(' ');
    if (is_contraction || names_country) possible.push_back(party);
  }
  const std::vector<PartyIndex>& best = likely.empty() ? possible : likely;
  return best.size() == 1 ? std::optional(best.front()) : std::nullopt;
}

PartyIndex NameIndex::select_standing_party(const std::vector<PartyIndex>& choice, DistrictIndex seat) const {
  if (choice.size() == 1) return choice.front();
  for (const PartyIndex party : choice) {
    if (contest.districts[seat].has_candidate(party)) return party;
  }
  return choice.front();
}

std::optional<PartyIndex> NameIndex::find_party_of_kind(PartyKind kind) const {
  const auto found = std::ranges::find(contest.parties, kind, &Party::kind);
  if (found == contest.parties.end()) return std::nullopt;
  return PartyIndex(found - contest.parties.begin());
}

}  // namespace hustings
