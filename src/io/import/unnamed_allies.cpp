#include "io/import/unnamed_allies.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "io/import/poll_columns.hpp"
#include "io/import/unknown_parties.hpp"

namespace hustings {
namespace {

/// What the columns of parties have gained together, which those without a column must have lost.
double compute_named_gain(const Sheet& sheet, std::span<const double> last_shares) {
  double gain = 0;
  for (const std::size_t column : sheet.list_columns(ColumnRole::party_column)) {
    const std::vector<PartyIndex>& parties = sheet.columns[column].parties;
    if (sheet.names.contest.parties[parties.front()].kind != PartyKind::party) continue;
    gain += compute_mean_share(sheet, column);
    for (const PartyIndex party : parties) gain -= last_shares[party];
  }
  return gain;
}

/// Whether `rival` stood in over a quarter of the districts that `party` contested last time.
bool is_often_opposed(const ElectionDefinition& definition, PartyIndex party, PartyIndex rival) {
  int contested_count = 0;
  int opposed_count = 0;
  for (const DistrictResult& district : definition.earlier_results.front().districts) {
    if (district.find_strongest_candidate(party) == nullptr) continue;
    ++contested_count;
    opposed_count += district.find_strongest_candidate(rival) != nullptr ? 1 : 0;
  }
  return 4 * opposed_count > contested_count;
}

/// A party without one belongs to a region that the polls leave out.
bool has_polled_opponent(const Sheet& sheet, PartyIndex party) {
  return std::ranges::any_of(sheet.list_columns(ColumnRole::party_column), [&](std::size_t column) {
    return is_often_opposed(sheet.names.contest, party, sheet.columns[column].parties.front());
  });
}

/// The parties of `column` and the absent ones whose last votes would explain its figures, the largest first;
/// or none. An ally is a major party, or one that seldom opposed it and has no room in what the polls leave.
std::vector<PartyIndex> list_likely_members(const Sheet& sheet, std::size_t column,
                                            std::span<const double> last_shares,
                                            std::span<const PartyIndex> absent) {
  constexpr double kMinAllyShare = 0.03;
  std::vector<PartyIndex> members = sheet.columns[column].parties;
  double own_share = 0;
  for (const PartyIndex party : members) own_share += last_shares[party];
  if (own_share == 0) return {};
  const double gain = compute_mean_share(sheet, column) - own_share;
  const PartyIndex own = members.front();
  bool is_explained = false;
  for (const PartyIndex party : absent) {
    const double share = last_shares[party];
    if (share < kMinAllyShare || gain < share / 2 || !has_polled_opponent(sheet, party)) continue;
    const bool is_major = share >= kMinMajorPartyShare && gain > own_share;
    if (!is_major && is_often_opposed(sheet.names.contest, party, own)) continue;
    is_explained = is_explained || is_major || compute_named_gain(sheet, last_shares) > share / 2;
    members.insert(
        std::ranges::find_if(members, [&](PartyIndex other) { return last_shares[other] < share; }), party);
  }
  return is_explained ? members : std::vector<PartyIndex>();
}

}  // namespace

void report_unnamed_allies(Sheet& sheet, std::span<const double> last_shares,
                           std::span<const PartyIndex> absent) {
  // A poll of one district is not comparable with the national vote.
  if (sheet.has_column(ColumnRole::seat) && !sheet.columns[sheet.find_column(ColumnRole::seat)].is_blank)
    return;
  const std::vector<Party>& parties = sheet.names.contest.parties;
  for (const std::size_t column : sheet.list_columns(ColumnRole::party_column)) {
    const SheetColumn& it = sheet.columns[column];
    const Party& party = parties[it.parties.front()];
    const std::string label = split_qualified_heading(it.heading).name;
    const auto is_requested = [&](const auto& option) {
      return matches_option_key(it.heading, option.first) || matches_option_key(label, option.first);
    };
    if (absent.empty() || party.kind != PartyKind::party || it.is_user_assigned ||
        std::ranges::any_of(sheet.file.read.parties, is_requested))
      continue;
    std::vector<std::string_view> names;
    std::vector<std::string> absent_names;
    for (const PartyIndex member : list_likely_members(sheet, column, last_shares, absent)) {
      names.push_back(parties[member].name);
      if (std::ranges::contains(absent, member)) absent_names.push_back(parties[member].name);
    }
    const bool has_plus_in_name = party.name.ends_with('+') || make_match_key(party.name).ends_with("plus");
    if (names.empty() && (!it.heading.ends_with('+') || has_plus_in_name)) continue;
    sheet.diagnostics.add_diagnostic(sheet.make_diagnostic(
        Sheet::kNoRow, column,
        names.empty() ? concat("is for ", party.name, " and its allies.")
                      : concat("is well above ", party.name, "'s last vote, and the polls lack ",
                               format_list(absent_names), ". Is it for an alliance?"),
        {"Name its parties", ReadOption::parties, it.heading,
         names.empty() ? party.name + "/ALLY" : join_text(names, "/"), party.name, true}));
  }
}

}  // namespace hustings
