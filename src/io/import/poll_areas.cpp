#include "io/import/poll_areas.hpp"

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "base/text_folding.hpp"
#include "io/import/district_keys.hpp"
#include "io/import/repeated_rows.hpp"

namespace hustings {
namespace {

/// The label in whichever of the seat columns, alone or after its region, names a district; otherwise the
/// first.
std::string get_district_label(const Sheet& sheet, std::size_t row) {
  if (!sheet.has_column(ColumnRole::seat)) return "";
  const std::vector<std::size_t> columns = sheet.list_columns(ColumnRole::seat);
  const auto region = std::ranges::find_if(
      columns, [&](std::size_t column) { return is_region_column(sheet.columns[column]); });
  const std::string_view prefix = region == columns.end() ? "" : sheet.table.get_cell(row, *region);
  if (columns.size() == 1 || region == columns.end())
    return std::string(sheet.table.get_cell(row, columns.front()));
  std::string label(prefix);
  for (const std::size_t column : columns) {
    const std::string_view cell = sheet.table.get_cell(row, column);
    if (column == *region || cell.empty() || prefix.empty()) continue;
    if (sheet.names.districts.find_item(cell).item && !is_digit(cell.front())) return std::string(cell);
    const std::string joined = concat(prefix, ' ', cell);
    auto district = sheet.names.districts.find_item(joined).item;
    if (!district) district = find_at_large_district(sheet.names, joined);
    if (district) return sheet.names.contest.districts[*district].id;
    if (is_digit(cell.front())) label = joined;
  }
  return label;
}

/// The only region in which `party` had votes and has candidates.
std::optional<RegionIndex> find_only_region(const ElectionDefinition& definition, PartyIndex party) {
  std::optional<RegionIndex> region;
  for (DistrictIndex index; index < definition.districts.size(); ++index) {
    const District& district = definition.districts[index];
    const CandidateVotes* last =
        definition.earlier_results.front().districts[index].find_strongest_candidate(party);
    if ((last == nullptr || last->votes == 0) && !district.has_candidate(party)) continue;
    if (region.value_or(district.region) != district.region) return std::nullopt;
    region = district.region;
  }
  return region;
}

}  // namespace

void read_poll_area(const Sheet& sheet, const Election& election, PollRow& read) {
  for (const ColumnRole role : {ColumnRole::seat, ColumnRole::area}) {
    const std::string joined = role == ColumnRole::seat ? get_district_label(sheet, read.row) : "";
    std::string_view label =
        strip_footnotes(role == ColumnRole::seat ? std::string_view(joined) : sheet.get_text(read.row, role));
    for (const auto& [written, meant] : election.areas) {
      if (!label.empty() && make_match_key(written) == make_match_key(label)) label = meant;
    }
    if (is_missing(label)) continue;
    for (const auto& [written, meant] : sheet.file.read.seats) {
      if (make_match_key(written) == make_match_key(label)) label = meant;
    }
    const auto seat = sheet.names.districts.find_item(label).item;
    std::vector<RegionIndex> regions;
    const auto parts = split_text(label, '|');
    for (const std::string_view part : parts) {
      if (const auto region = sheet.names.regions.find_item(part).item) regions.emplace_back(*region);
    }
    if (seat && (role == ColumnRole::seat || regions.empty())) {
      read.poll.district = DistrictIndex(*seat);
    } else if (!regions.empty() && regions.size() == parts.size()) {
      if (sheet.names.contest.regions.size() > 1) read.poll.regions = regions;
    } else if (make_match_key(label) == "country") {
      read.poll.whole_country = true;
    } else if (!contains_word("national nat nationwide all statewide generic federal bund nacional",
                              make_match_key(label))) {
      read.unknown_area = label;
    }
    return;
  }
}

std::size_t remove_unknown_areas(Sheet& sheet, const Election& election, std::vector<PollRow>& rows) {
  std::map<std::string, std::size_t> counts;
  bool national = false;
  for (const PollRow& read : rows) {
    if (!read.unknown_area.empty()) ++counts[read.unknown_area];
    national = national || (read.unknown_area.empty() && election.definition.is_national_poll(read.poll));
  }
  std::string nation;
  for (const auto& [area, count] : counts) {
    if (!national && 2 * count > rows.size() &&
        (!sheet.has_column(ColumnRole::seat) ||
         is_region_column(sheet.columns[sheet.list_columns(ColumnRole::seat).back()])) &&
        election.areas.empty())
      nation = area;
  }
  if (!nation.empty())
    sheet.add_warning(Sheet::kNoRow, sheet.find_column(ColumnRole::area),
                      concat("took ", quote_text(nation), " to mean the whole electorate."));
  return std::erase_if(rows, [&](const PollRow& read) {
    if (read.unknown_area.empty() || read.unknown_area == nation) return false;
    const auto near = sheet.diagnostics.get_all().size() < 50
                          ? sheet.names.districts.find_nearest_item(read.unknown_area)
                          : std::nullopt;
    sheet.add_error(
        read.row, kNoColumn,
        concat(
            quote_text(read.unknown_area), " is no seat, region or area of this election.",
            near ? concat(" Did you mean ", quote_text(sheet.names.contest.districts[*near].name), '?') : "",
            format_remedy(sheet.file, {"Say what it is", ReadOption::seats, read.unknown_area,
                                       near ? sheet.names.contest.districts[*near].id : "", "national"})));
    return true;
  });
}

void check_national_polls(Sheet& sheet, std::span<const Poll> polls, bool is_import) {
  constexpr double kMaxRegionalGrowth = 3;
  const ElectionDefinition& definition = sheet.names.contest;
  if (sheet.has_column(ColumnRole::area) || definition.regions.size() < 2 ||
      definition.system.is_mixed_member())
    return;
  const std::vector<double> last_shares =
      definition.compute_national_shares(definition.earlier_results.front());
  for (PartyIndex party; party < definition.parties.size(); ++party) {
    const std::optional<RegionIndex> region = find_only_region(definition, party);
    if (!region || definition.parties[party].kind != PartyKind::party || last_shares[party] == 0) continue;
    double fraction = 0;
    for (const District& district : definition.districts)
      fraction += district.region == *region
                      ? district.seat_count / static_cast<double>(definition.get_district_seat_count())
                      : 0;
    const auto is_regional = [&](const Poll& it) {
      return definition.is_national_poll(it) && party < it.shares.size() && it.shares[party] > fraction &&
             it.shares[party] < kMaxRegionalGrowth * last_shares[party] / fraction;
    };
    // A few such polls may be mistyped, and the trend discounts them.
    if (2 * std::ranges::count_if(polls, is_regional) <= std::ssize(polls)) continue;
    const auto poll = std::ranges::find_if(polls, is_regional);
    const std::string& name = definition.regions[*region].name;
    Diagnostic diagnostic =
        sheet.make_diagnostic(Sheet::kNoRow, kNoColumn,
                              concat(definition.parties[party].name, " stood only in ", name, ", so its ",
                                     format_percent(*poll->shares[party], 0),
                                     " looks like a poll of that region. Add a column headed \"area\", with ",
                                     quote_text(name), " or \"national\" in each row."));
    diagnostic.is_error = is_import;
    return sheet.diagnostics.add_diagnostic(std::move(diagnostic));
  }
}

}  // namespace hustings
