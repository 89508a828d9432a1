#include "report/allocation.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "base/text_table.hpp"

namespace hustings {
namespace {

/// A party without seats is listed if it has at least this share.
constexpr double kMinListedShare = 0.01;

std::string format_allocation_note(const Party& party, const msg::AllocatedParty& allocated) {
  if (allocated.overhang > 0) return concat(allocated.overhang, " overhang");
  return party.kind == PartyKind::party && !allocated.qualified ? "below the threshold" : "";
}

}  // namespace

std::string describe_tie(const ElectionDefinition& definition, const Tie& tie) {
  const TieScope& scope = tie.scope;
  std::vector<std::string> names;
  names.reserve(tie.indices.size());
  for (const std::size_t index : tie.indices) {
    names.push_back(scope.is_between_parties ? definition.parties[index].name
                    : scope.region           ? definition.districts[index].name
                                             : definition.regions[index].name);
  }
  const std::string area = scope.district ? " in " + definition.districts[*scope.district].name
                           : scope.region ? " in " + definition.regions[*scope.region].name
                                          : "";
  return concat("A tie between ", format_list(names), " for the last seat", area, " was decided by lot.");
}

std::string format_allocation_report(const ElectionDefinition& definition, const msg::AllocateReply& reply) {
  const auto find_party = [&](const std::string& id) {
    const auto listed = std::ranges::find(definition.parties, id, &Party::id);
    if (listed != definition.parties.end()) return *listed;
    // A table of votes may have lists that the election lacks.
    return Party{.id = id,
                 .short_name = std::ranges::find(reply.parties, id, &msg::AllocatedParty::id)->name};
  };
  const bool has_two_tiers = std::ranges::any_of(
      reply.parties, [](const msg::AllocatedParty& party) { return party.seats != party.district_seats; });
  std::vector<std::vector<std::string>> rows = {{"Party", "Vote", "Seats"}};
  if (has_two_tiers)
    rows[0].insert(rows[0].end(), {"District", definition.system.is_mixed_member() ? "List" : "Levelling"});
  rows[0].emplace_back();
  for (const msg::AllocatedParty& party : reply.parties) {
    if (party.seats == 0 && party.vote < kMinListedShare) continue;
    std::vector<std::string> row = {party.name, format_percent(party.vote, 2), format_integer(party.seats)};
    if (has_two_tiers)
      row.insert(row.end(),
                 {format_integer(party.district_seats), format_integer(party.seats - party.district_seats)});
    row.push_back(format_allocation_note(find_party(party.id), party));
    rows.push_back(std::move(row));
  }
  std::string text = concat(reply.name, ": ", format_count(reply.total, definition.unit), ", ",
                            reply.majority, " for a majority\n", reply.changes,
                            reply.changes.empty() ? "\n" : "\n\n", format_text_table(rows));
  if (!reply.unseated.empty()) {
    text += concat('\n', format_count(std::ssize(reply.unseated), "district winner"), " without a seat:\n");
    for (const msg::UnseatedWinner& winner : reply.unseated)
      text += concat("  ", winner.name, " (", find_party(winner.party).short_name, ")\n");
  }
  if (!reply.ties.empty()) text += '\n';
  for (const std::string& tie : reply.ties) text += tie + '\n';
  return text;
}

}  // namespace hustings
