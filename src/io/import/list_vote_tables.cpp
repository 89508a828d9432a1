#include "io/import/list_vote_tables.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text_folding.hpp"
#include "io/import/count_status.hpp"
#include "io/import/district_matching.hpp"
#include "io/import/party_rows.hpp"

namespace hustings {
namespace {

std::optional<RegionIndex> read_list_region(Sheet& sheet, std::size_t row, std::span<const Region> regions) {
  const std::string_view label = sheet.get_text(row, ColumnRole::region);
  for (RegionIndex region; region < regions.size(); ++region) {
    if (make_match_key(regions[region].id) == make_match_key(label) ||
        make_match_key(regions[region].name) == make_match_key(label))
      return region;
  }
  sheet.add_error(row, sheet.find_column(ColumnRole::region),
                  concat(quote_text(label), " is not a region of this election."));
  return std::nullopt;
}

std::vector<std::optional<RegionIndex>> match_list_regions(Sheet& sheet,
                                                           const ElectionDefinition& definition) {
  std::vector<std::optional<RegionIndex>> regions;
  if (sheet.has_column(ColumnRole::seat) || sheet.has_column(ColumnRole::code)) {
    for (const std::optional<DistrictIndex> district : match_districts(sheet))
      regions.push_back(district ? std::optional(definition.districts[*district].region) : std::nullopt);
    return regions;
  }
  if (definition.regions.size() > 1) sheet.require_column({ColumnRole::region});
  for (std::size_t row = 0; row < sheet.get_row_count(); ++row)
    regions.push_back(definition.regions.size() > 1 ? read_list_region(sheet, row, definition.regions)
                                                    : RegionIndex{});
  return regions;
}

void add_list_votes(std::span<const PartyIndex> parties, std::optional<double> votes,
                    std::vector<CandidateVotes>& totals) {
  if (parties.empty() || !votes) return;
  const auto entry = std::ranges::find(totals, parties.front(), &CandidateVotes::party);
  if (entry == totals.end())
    totals.push_back({.party = parties.front(), .votes = *votes});
  else
    entry->votes += *votes;
}

/// Whether a file's folded `title` has a phrase that can only mean a second ballot.
bool names_second_ballot(std::string_view title) {
  const std::string key = make_match_key(title);
  return std::ranges::any_of(
      split_text("listvote listballot partyvote secondvote secondballot regionalvote zweitstimme", ' '),
      [&](std::string_view phrase) { return key.contains(phrase); });
}

/// Whether `title` has "list" as a word, other than in the sense of a table: "candidate list", "list of
/// seats".
bool names_party_list(std::string_view title) {
  constexpr std::string_view kListedNouns =
      "candidate candidates constituency electorate district seat result results winner winners member "
      "members "
      "mp mps full final";
  const std::vector<std::string_view> words = split_text(title, ' ');
  for (std::size_t index = 0; index < words.size(); ++index) {
    const std::string_view letters = words[index].substr(0, words[index].find_first_of("0123456789"));
    if (contains_word("list lists partylist regionallist", letters) &&
        (index == 0 || !contains_word(kListedNouns, words[index - 1])) &&
        (index + 1 == words.size() || words[index + 1] != "of"))
      return true;
  }
  return false;
}

/// As read_list_votes. Returns each row's region.
std::vector<std::optional<RegionIndex>> add_list_vote_rows(Sheet& sheet, const ElectionDefinition& definition,
                                                           ElectionResult& result) {
  if (!definition.system.is_mixed_member())
    throw_input_error(sheet.file.name, " holds list votes, which need \"counting\": \"mixed_member\".");
  const std::vector<std::size_t> party_columns = sheet.list_columns(ColumnRole::party_column);
  const bool is_wide = !party_columns.empty() && !sheet.has_column(ColumnRole::party);
  if (!is_wide) {
    sheet.require_column({ColumnRole::party});
    sheet.require_column({ColumnRole::votes});
  }
  result.list_votes.resize(definition.regions.size());
  std::vector<std::optional<RegionIndex>> regions = match_list_regions(sheet, definition);
  for (std::size_t row = 0; row < regions.size(); ++row) {
    if (!regions[row]) continue;
    std::vector<CandidateVotes>& totals = result.list_votes[*regions[row]];
    if (is_wide) {
      for (const std::size_t column : party_columns)
        add_list_votes(sheet.columns[column].parties, sheet.read_count(row, column), totals);
    } else {
      add_list_votes(sheet.read_party(row, sheet.find_column(ColumnRole::party)).parties,
                     sheet.read_count(row, sheet.find_column(ColumnRole::votes)), totals);
    }
  }
  return regions;
}

}  // namespace

void read_list_votes(Sheet& sheet, const ElectionDefinition& definition, ElectionResult& result) {
  add_list_vote_rows(sheet, definition, result);
}

std::vector<DistrictResult> read_live_list_votes(Sheet& sheet, const ElectionDefinition& definition) {
  ElectionResult result;
  const std::vector<std::optional<RegionIndex>> regions = add_list_vote_rows(sheet, definition, result);
  std::vector<DistrictResult> counts;
  counts.reserve(result.list_votes.size());
  for (std::vector<CandidateVotes>& votes : result.list_votes) counts.push_back({.votes = std::move(votes)});
  CountStatusReader reader(sheet);
  const bool is_by_district = sheet.find_district_column() != kNoColumn;
  for (std::size_t row = 0; row < regions.size(); ++row) {
    if (!regions[row]) continue;
    DistrictResult& count = counts[*regions[row]];
    const CountStatus status = reader.read_live_status(row);
    const auto& last = definition.earlier_results.front().list_votes;
    const std::optional<double> counted =
        reader.read_counted_fraction(row, count.votes, last.empty() ? count.votes : last[*regions[row]]);
    // A district's progress shows only that its region is unfinished.
    if (status == CountStatus::counting || (is_by_district && counted.value_or(1) < 1)) {
      count.status = CountStatus::counting;
    } else if (!is_by_district && count.status == CountStatus::unknown) {
      count.status = status;
    }
    if (counted && !is_by_district) count.counted = counted;
  }
  return counts;
}

bool is_list_vote_table(const UserFile& file, const ElectionDefinition& definition) {
  if (!definition.system.is_mixed_member()) return false;
  const std::string title = fold_text(get_file_stem(file.name));
  if (names_second_ballot(title)) return true;
  NameIndex names(definition);
  Diagnostics diagnostics;
  const Sheet sheet(file, TableKind::list_votes, names, diagnostics);
  if (names_party_list(title) &&
      !Sheet(file, TableKind::result, names, diagnostics).has_column(ColumnRole::candidate))
    return true;
  return sheet.has_column(ColumnRole::region) && !sheet.has_column(ColumnRole::seat) &&
         !sheet.has_column(ColumnRole::code);
}

}  // namespace hustings
