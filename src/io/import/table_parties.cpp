#include "io/import/table_parties.hpp"

#include <algorithm>

#include "io/import/new_parties.hpp"
#include "io/import/unknown_parties.hpp"

namespace hustings {

TableParties::TableParties(ElectionDefinition& definition, NameIndex& names, bool is_new_election)
    : definition_(definition),
      is_new_election_(is_new_election),
      listed_party_count_(definition.parties.size()) {
  if (names.find_party_of_kind(PartyKind::other) || definition.parties.size() >= kMaxParties) return;
  if (names.parties.find_item("other").item || names.parties.find_item("others").item) return;
  unused_other_party_ = PartyIndex(definition.parties.size());
  definition.parties.push_back({.id = "other", .name = "Others", .kind = PartyKind::other});
  fill_party_defaults(definition.parties.back(), *unused_other_party_);
  names.index_party(*unused_other_party_);
}

void TableParties::record_other_party_use(const Sheet& sheet) {
  const auto has_unused_other = [&](const std::vector<PartyIndex>& parties) {
    return unused_other_party_ && std::ranges::contains(parties, *unused_other_party_);
  };
  for (const std::size_t column : sheet.list_columns(ColumnRole::party_column)) {
    if (has_unused_other(sheet.columns[column].parties)) unused_other_party_.reset();
  }
  for (const auto& [label, meaning] : sheet.party_labels) {
    if (has_unused_other(meaning.parties)) unused_other_party_.reset();
  }
}

void TableParties::record_other_party_use(const DistrictResult& result) {
  if (unused_other_party_ &&
      (std::ranges::contains(result.votes, *unused_other_party_, &CandidateVotes::party) ||
       std::ranges::contains(result.final_pair, *unused_other_party_, &CandidateVotes::party) ||
       result.winner == unused_other_party_))
    unused_other_party_.reset();
}

void TableParties::remove_unused_other_party() {
  if (unused_other_party_) definition_.parties.pop_back();
}

bool TableParties::check_parties(Sheet& sheet, std::vector<double> last_shares, NewPartyPolicy policy,
                                 bool is_scored) {
  const std::vector<Party> listed(definition_.parties.begin(),
                                  definition_.parties.begin() + listed_party_count_);
  PartyRevision revised{.parties = listed};
  const std::size_t error_count = sheet.diagnostics.get_error_count();
  revise_parties(sheet, {std::move(last_shares), is_new_election_, policy, is_scored}, revised.parties,
                 revised.notes);
  if (revised.parties == listed) return sheet.diagnostics.get_error_count() == error_count;
  assign_party_colours(revised.parties);
  (is_scored ? result_revision : revision) = std::move(revised);
  return is_scored;
}

std::vector<double> TableParties::compute_last_shares() const {
  if (definition_.earlier_results.empty()) return std::vector<double>(definition_.parties.size());
  return definition_.compute_national_shares(definition_.earlier_results.front());
}

bool TableParties::check_poll_parties(Sheet& sheet) {
  return check_parties(sheet, compute_last_shares(), NewPartyPolicy::add, false);
}

bool TableParties::check_list_parties(Sheet& sheet, bool is_own, bool is_last) {
  if (!definition_.system.lists) return true;
  const bool adds_parties = is_own || (is_last && is_new_election_);
  if (!check_parties(sheet,
                     adds_parties ? compute_last_shares() : std::vector<double>(definition_.parties.size()),
                     adds_parties ? NewPartyPolicy::add : NewPartyPolicy::pool_with_others, is_own))
    return false;
  pool_unknown_vote_columns(sheet);
  return true;
}

void hide_result_parties(const TableEntry& entry, std::span<const std::string> names, UserFile& file) {
  const TableKind kind = *entry.kind;
  if (kind == TableKind::result || kind == TableKind::rival || kind == TableKind::odds ||
      (kind == TableKind::list_votes && !entry.name))
    return;
  for (const std::string& name : names)
    file.read.parties.try_emplace(name, kind == TableKind::polls ? "ignore" : "Others");
}

}  // namespace hustings
