#include "io/import/two_party_columns.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "base/text_folding.hpp"

namespace hustings {
namespace {

/// Whether the first row's party columns fall short of 100%, or of a column of valid or total votes.
bool omits_votes(const Sheet& sheet) {
  constexpr double kMinListedFraction = 0.9;  // a total may include informal votes
  const auto get_count = [&](std::size_t column) {
    return parse_count(sheet.table.get_cell(0, column)).value_or(0);
  };
  double listed_votes = 0;
  for (const std::size_t column : sheet.list_columns(ColumnRole::party_column))
    listed_votes += get_count(column);
  double total_votes = listed_votes <= kMaxPercentageTotal ? infer_share_scale(listed_votes) : 0;
  for (std::size_t column = 0; column < sheet.columns.size() && total_votes == 0; ++column) {
    if (contains_any_word("total valid formal",
                          fold_text(separate_heading_words(sheet.columns[column].heading))))
      total_votes = get_count(column);
  }
  return listed_votes < kMinListedFraction * total_votes;
}

}  // namespace

bool derive_two_party_column(Sheet& sheet) {
  std::vector<std::size_t> columns = sheet.list_columns(ColumnRole::party_column);
  const auto find_bloc = [&](std::size_t column) {
    return sheet.names.contest.find_bloc_index(sheet.columns[column].parties.front());
  };
  std::ranges::sort(columns, {}, find_bloc);
  if (columns.size() != 2 || find_bloc(columns[0]) != 0U || find_bloc(columns[1]) != 1U) return false;
  for (std::size_t row = 0; row < sheet.get_row_count(); ++row) {
    const double first = sheet.read_count(row, columns[0]).value_or(0);
    const double second = sheet.read_count(row, columns[1]).value_or(0);
    // An exponent reads the same under either decimal mark.
    sheet.table.set_cell(
        row, columns[0],
        first > 0 && second > 0 ? format_fixed(1e6 * first / (first + second), 0) + "e-6" : "");
  }
  sheet.set_role(columns[0], ColumnRole::two_party);
  sheet.set_role(columns[1], ColumnRole::ignore);
  return true;
}

void read_lone_two_party_count(Sheet& sheet) {
  constexpr double kMinCrossbenchShare = 0.05;
  const ElectionDefinition& definition = sheet.names.contest;
  if (definition.earlier_results.empty() || sheet.get_row_count() == 0 || omits_votes(sheet)) return;
  const std::vector<double> shares = definition.compute_national_shares(definition.earlier_results.front());
  double crossbench_share = 0;
  for (PartyIndex party; party < shares.size(); ++party)
    crossbench_share += definition.is_in_two_party_bloc(party) ? 0 : shares[party];
  if (crossbench_share < kMinCrossbenchShare || !derive_two_party_column(sheet)) return;
  for (const std::size_t column : sheet.list_columns(ColumnRole::ignore)) {
    const SheetColumn& it = sheet.columns[column];
    if (!it.is_user_assigned && !sheet.has_column(ColumnRole::winner) &&
        infer_heading_role(it.heading, sheet.kind).role == ColumnRole::party)
      sheet.set_role(column, ColumnRole::winner);
  }
}

void orient_two_party_shares(Sheet& sheet, std::span<const PartyRowReference> entries,
                             std::vector<DistrictResult>& results) {
  const std::size_t column = sheet.find_column(ColumnRole::two_party);
  // A heading such as "tpp_red" says whose share it is.
  if (column == kNoColumn || sheet.has_column(ColumnRole::party_column) ||
      sheet.has_column(ColumnRole::two_party_second) ||
      infer_heading_role(sheet.columns[column].heading, sheet.kind).role != ColumnRole::two_party ||
      std::ranges::adjacent_find(entries, {}, &PartyRowReference::district) != entries.end())
    return;
  std::vector<DistrictIndex> second_bloc_districts;
  std::vector<DistrictIndex> crossbench_districts;
  for (const PartyRowReference& entry : entries) {
    const DistrictResult& result = results[entry.district];
    const std::optional<PartyIndex> party = result.winner ? result.winner : entry.party;
    if (!party || is_missing(sheet.table.get_cell(entry.row, column)) || !result.two_party) continue;
    const auto bloc = sheet.names.contest.find_bloc_index(*party);
    if (bloc && *result.two_party < 0.5) return;
    if (!sheet.names.contest.is_in_two_party_bloc(*party)) crossbench_districts.push_back(entry.district);
    if (bloc == 1U && *result.two_party > 0.5) second_bloc_districts.push_back(entry.district);
  }
  if (second_bloc_districts.empty()) return;
  for (const DistrictIndex district : second_bloc_districts)
    results[district].two_party = 1 - *results[district].two_party;
  for (const DistrictIndex district : crossbench_districts) results[district].two_party.reset();
  sheet.add_warning(
      Sheet::kNoRow, column,
      "taken to be the share of the party in the same row, and passed over if that is in neither bloc.");
}

bool are_two_party_shares_reversed(const ElectionDefinition& definition,
                                   std::span<const DistrictResult> results) {
  // Preferences seldom overturn a lead of this share.
  constexpr double kClearLead = 0.1;
  constexpr int kMinDistrictCount = 3;
  if (definition.blocs.size() < 2) return false;
  int clear_count = 0;
  int contrary_count = 0;
  for (const DistrictResult& result : results) {
    if (!result.two_party) continue;
    double lead = 0;
    for (const CandidateVotes& entry : result.votes) {
      if (definition.is_in_two_party_bloc(entry.party))
        lead += definition.find_bloc_index(entry.party) == 0U ? entry.votes : -entry.votes;
    }
    if (std::abs(lead) <= kClearLead * result.compute_total_votes()) continue;
    ++clear_count;
    contrary_count += (lead > 0) != (*result.two_party > 0.5) ? 1 : 0;
  }
  return clear_count >= kMinDistrictCount && 10 * contrary_count >= 8 * clear_count;
}

}  // namespace hustings
