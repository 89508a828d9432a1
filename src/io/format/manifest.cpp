#include "io/format/manifest.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "base/text_folding.hpp"
#include "io/format/manifest_records.hpp"
#include "io/import/validation.hpp"
#include "io/table/diagnostics.hpp"
#include "json/codec.hpp"

namespace hustings {
namespace {

std::optional<std::string> to_optional_text(const std::string& text) {
  return text.empty() ? std::nullopt : std::optional(text);
}

ManifestRecord parse_manifest_record(const UserFile& file) {
  const json::Document document(file.text, file.name);
  const json::Reader root = document.get_reader();
  for (const std::string_view field : {"format", "name", "date", "parties", "tables"}) {
    const auto value = root.find_member(field);
    if (!value) throw_input_error(file.name, " needs \"", field, "\".");
    if (field == "format" && value->get_integer(1, 1e9) > kDirectoryFormat) {
      throw_input_error(file.name, " is in format ", value->to_json(),
                        ", and this version of Hustings reads up to format ", kDirectoryFormat,
                        ". Update Hustings.");
    }
  }
  ManifestRecord entry;
  json::read_value(root, entry);
  return entry;
}

void validate_word_keys(const ElectionDefinition& definition, const std::string& file_name) {
  const auto terms = split_text(enum_names(ElectoralTerm{}), ',');
  for (const auto& [language, table] : definition.words) {
    for (const auto& [key, forms] : table) {
      if (key == "election" || std::ranges::contains(terms, key) ||
          std::ranges::contains(definition.parties, key, &Party::id) ||
          std::ranges::contains(definition.blocs, key, &Bloc::id) ||
          std::ranges::contains(definition.coalitions, key, &Bloc::id) ||
          std::ranges::contains(definition.regions, key, &Region::id))
        continue;
      throw_input_error(file_name, ": words.", language, " has the key \"", key,
                        "\"; expected the id of a party, bloc or region, \"election\", or a term: ",
                        enum_names(ElectoralTerm{}), '.');
    }
  }
}

/// A different colour for each index, as "#rrggbb".
std::string make_default_colour(std::size_t index) {
  // Hues that stay apart for readers with any common colour blindness, then darker and lighter ones.
  static constexpr std::array<std::string_view, 20> kColours = {
      "#d1383d", "#2f6db5", "#e8a01c", "#2f9e68", "#8659b5", "#1ba3b5", "#d9669f",
      "#8c6239", "#7a9a1f", "#27397a", "#8a1f3d", "#17605a", "#6fa3e0", "#f07b3f",
      "#b79be6", "#5fc06a", "#4a4458", "#c9c23a", "#f2a6a0", "#7fd6cb"};
  if (index < kColours.size()) return std::string(kColours[index]);
  // Steps of the golden angle around a colour wheel, at three levels of lightness.
  constexpr double kGoldenAngle = 2.399963;
  constexpr double kAmplitude = 62;
  constexpr std::array kLevels = {168.0, 88.0, 132.0};
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string colour = "#";
  for (int channel = 0; channel < 3; ++channel) {
    const double angle = kGoldenAngle * static_cast<double>(index) - channel * 2 * std::numbers::pi / 3;
    const auto value =
        static_cast<std::size_t>(kLevels[index % kLevels.size()] + kAmplitude * std::cos(angle));
    colour += {kDigits[value / 16], kDigits[value % 16]};
  }
  return colour;
}

}  // namespace

void fill_party_defaults(Party& party, std::size_t party_index) {
  if (party.name.empty()) party.name = party.id;
  if (party.short_name.empty()) party.short_name = party.name;
  if (!party.colour.empty()) return;
  party.colour = party.kind == PartyKind::party   ? make_default_colour(party_index)
                 : party.kind == PartyKind::other ? "#9a9da3"
                                                  : "#6f747c";
}

Manifest read_manifest(const UserFile& file) {
  ManifestRecord entry = parse_manifest_record(file);
  const auto resolve_party = [&](const std::string& id) {
    const auto found = std::ranges::find(entry.parties, id, &ManifestParty::id);
    if (found == entry.parties.end())
      throw_input_error(file.name, ": no party has the id ", quote_text(id), '.');
    return PartyIndex(found - entry.parties.begin());
  };
  const auto resolve_parties = [&](const std::vector<std::string>& ids) {
    std::vector<PartyIndex> found;
    found.reserve(ids.size());
    for (const std::string& id : ids) found.push_back(resolve_party(id));
    return found;
  };
  Manifest manifest{.election = {.sources = convert_to<std::vector<Source>>(entry.sources),
                                 .notes = entry.notes,
                                 .areas = entry.areas,
                                 .listed = entry.listed},
                    .tables = convert_to<std::vector<TableEntry>>(entry.tables)};
  ElectionDefinition& definition = manifest.election.definition;
  definition = {.id = entry.id.empty() ? make_slug(entry.name) : entry.id,
                .name = entry.name,
                .family = entry.family,
                .date = entry.date,
                .date_assumed = entry.date_assumed,
                .called = entry.called,
                .system = convert_to<ElectoralSystem>(entry.counting),
                .unit = entry.unit,
                .government = {.parties = resolve_parties(entry.government.parties),
                               .since = entry.government.since,
                               .federal = resolve_parties(entry.government.federal)},
                .regions = convert_to<std::vector<Region>>(entry.regions)};
  definition.deadlock_rule = entry.deadlock_rule.value_or("");
  for (const ManifestParty& it : entry.parties) {
    definition.parties.push_back({.id = it.id,
                                  .name = it.name,
                                  .short_name = it.short_name,
                                  .colour = it.colour,
                                  .aliases = it.aliases,
                                  .kind = convert_to<PartyKind>(it.kind),
                                  .abstains = it.abstains,
                                  .noun = it.noun.value_or(""),
                                  .deputy_speakers = it.deputy_speakers.value_or(0)});
    if (it.polled_as) definition.parties.back().polled_as = resolve_party(*it.polled_as);
    fill_party_defaults(definition.parties.back(), definition.parties.size() - 1);
  }
  if (entry.allocation.has_value() != definition.system.lists.has_value()) {
    throw_input_error(file.name, entry.allocation ? " has" : " needs",
                      " \"allocation\", which goes with the \"counting\" party_list or mixed_member.");
  }
  if (entry.allocation) {
    definition.system.lists = convert_to<ListAllocation>(*entry.allocation);
    for (const auto& [id, threshold] : entry.allocation->party_thresholds)
      definition.parties[resolve_party(id)].threshold = threshold;
  }
  const auto read_bloc = [&](const ManifestBloc& it) {
    return Bloc{it.id, it.name.empty() ? it.id : it.name, resolve_parties(it.parties), it.noun.value_or("")};
  };
  for (const ManifestBloc& it : entry.blocs) definition.blocs.push_back(read_bloc(it));
  for (const ManifestBloc& it : entry.coalitions.value_or(std::vector<ManifestBloc>()))
    definition.coalitions.push_back(read_bloc(it));
  for (Region& region : definition.regions) region.name = region.name.empty() ? region.id : region.name;
  for (std::size_t i = 0; i < manifest.tables.size(); ++i) {
    if (!manifest.tables[i].kind || manifest.tables[i].file.empty())
      throw_input_error(file.name, ": tables[", i, "] needs a \"kind\" and a \"file\".");
  }
  definition.locale = entry.locale.value_or("");
  if (entry.words) definition.words = *entry.words;
  validate_word_keys(definition, file.name);
  validate_rules(definition, file.name);
  return manifest;
}

std::string write_manifest(const Election& election, const std::vector<TableEntry>& tables) {
  const ElectionDefinition& definition = election.definition;
  const auto list_ids = [&](const std::vector<PartyIndex>& parties) {
    std::vector<std::string> found;
    found.reserve(parties.size());
    for (const PartyIndex party : parties) found.push_back(definition.parties[party].id);
    return found;
  };
  ManifestRecord entry{.id = definition.id,
                       .name = definition.name,
                       .family = definition.family,
                       .date = definition.date,
                       .date_assumed = definition.date_assumed,
                       .called = definition.called,
                       .counting = convert_to<StoredCounting>(definition.system),
                       .unit = definition.unit,
                       .listed = election.listed,
                       .government = {list_ids(definition.government.parties), definition.government.since,
                                      list_ids(definition.government.federal)},
                       .regions = convert_to<std::vector<StoredRegion>>(definition.regions),
                       .areas = election.areas,
                       .tables = convert_to<std::vector<ManifestTable>>(tables),
                       .sources = convert_to<std::vector<StoredSource>>(election.sources),
                       .notes = election.notes};
  if (definition.system.lists) {
    entry.format = 2;
    entry.allocation = convert_to<StoredAllocation>(*definition.system.lists);
  }
  entry.deadlock_rule = to_optional_text(definition.deadlock_rule);
  for (const Party& it : definition.parties) {
    if (it.threshold && entry.allocation) entry.allocation->party_thresholds[it.id] = *it.threshold;
    entry.parties.push_back({it.id, it.name, it.short_name, to_optional_text(it.noun), it.colour, it.aliases,
                             convert_to<StoredPartyKind>(it.kind), it.abstains});
    if (it.polled_as) entry.parties.back().polled_as = definition.parties[*it.polled_as].id;
    if (it.deputy_speakers > 0) entry.parties.back().deputy_speakers = it.deputy_speakers;
  }
  const auto write_bloc = [&](const Bloc& it) {
    return ManifestBloc{it.id, it.name, to_optional_text(it.noun), list_ids(it.parties)};
  };
  for (const Bloc& it : definition.blocs) entry.blocs.push_back(write_bloc(it));
  if (!definition.coalitions.empty()) entry.coalitions.emplace();
  for (const Bloc& it : definition.coalitions) entry.coalitions->push_back(write_bloc(it));
  entry.locale = to_optional_text(definition.locale);
  if (!definition.words.empty()) entry.words = definition.words;
  return json::encode(entry, 2) + '\n';
}

}  // namespace hustings
