#include "io/import/declared_results.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <utility>

#include "base/error.hpp"
#include "base/text_folding.hpp"
#include "io/import/district_matching.hpp"
#include "io/import/repeated_rows.hpp"
#include "io/import/result_tables.hpp"
#include "io/import/unknown_parties.hpp"
#include "io/table/edit_distance.hpp"

namespace hustings {
namespace {

/// The district of each row, including a row with an error whose label is known or nearly so.
RowDistricts attribute_rows(const Sheet& sheet, RowDistricts districts) {
  constexpr std::size_t kMaxSuggestionCount = 50;
  const std::vector<std::size_t> columns = list_columns_of_roles(sheet, {ColumnRole::code, ColumnRole::seat});
  std::size_t suggestion_count = 0;
  for (std::size_t row = 0; row < districts.size(); ++row) {
    const int row_number = sheet.table.get_row_number(row);
    const auto is_error_in_row = [&](const Diagnostic& it) { return it.is_error && it.row == row_number; };
    if (districts[row] || std::ranges::none_of(sheet.diagnostics.get_all(), is_error_in_row)) continue;
    for (const std::size_t column : columns) {
      const std::string_view label = sheet.table.get_cell(row, column);
      auto district = sheet.names.districts.find_item(label).item;
      if (!district && sheet.columns[column].role == ColumnRole::seat &&
          suggestion_count++ < kMaxSuggestionCount)
        district = sheet.names.districts.find_nearest_item(label);
      if (district) districts[row] = DistrictIndex(*district);
    }
  }
  return districts;
}

/// The party that a label names or misspells.
std::optional<PartyIndex> find_intended_party(const Sheet& sheet, std::string_view label,
                                              DistrictIndex district) {
  if (const auto parties = sheet.find_known_party(label); parties && !parties->empty())
    return sheet.names.select_standing_party(*parties, district);
  const std::string key = make_match_key(label);
  const std::vector<Party>& parties = sheet.names.contest.parties;
  const auto nearest = std::ranges::find_if(parties, [&](const Party& it) {
    return key.size() >= 5 && !is_digit(key.back()) &&
           compute_edit_distance(key, make_match_key(it.name)) <= 1;
  });
  return nearest == parties.end() ? std::nullopt : std::optional(PartyIndex(nearest - parties.begin()));
}

bool is_final_only(const Sheet& sheet, std::size_t row) {
  return parse_count(sheet.get_text(row, ColumnRole::votes)).value_or(0) == 0 &&
         !sheet.get_text(row, ColumnRole::final).empty();
}

/// Whether `party` is a named party with at most one candidate in `district`.
bool is_sole_candidate(const ElectionDefinition& definition, DistrictIndex district, PartyIndex party) {
  return definition.parties[party].kind == PartyKind::party &&
         definition.districts[district].count_candidates(party) <= 1;
}

/// Marks each row that a later row replaces. Unless its district `is_updated`, each unnamed row for the
/// others is a candidate of its own.
std::vector<bool> mark_superseded_rows(const Sheet& sheet, const RowDistricts& districts,
                                       const std::vector<bool>& is_updated) {
  const ElectionDefinition& definition = sheet.names.contest;
  const std::vector<std::size_t> part_columns = list_columns_of_roles(
      sheet,
      {ColumnRole::subarea, ColumnRole::round, ColumnRole::stage, ColumnRole::measure, ColumnRole::election});
  std::vector<bool> is_superseded(districts.size());
  std::map<std::string, std::size_t> latest_rows;
  std::map<std::string, int> occurrences;  // within the current run of one district's rows
  for (std::size_t row = 0; row < districts.size(); ++row) {
    if (!districts[row]) continue;
    if (row == 0 || districts[row] != districts[row - 1]) occurrences.clear();
    const std::string_view label = sheet.get_text(row, ColumnRole::party);
    const std::string_view name = sheet.get_text(row, ColumnRole::candidate);
    const bool is_long = sheet.has_column(ColumnRole::party);
    if (is_long && label.empty() && name.empty()) continue;
    std::string key = concat(districts[row]->value, is_long && is_final_only(sheet, row) ? " final\t" : "\t",
                             join_cells(sheet, row, part_columns));
    if (is_long) {
      const auto party = find_intended_party(sheet, label, *districts[row]);
      const auto candidate_count = party
                                       ? std::ranges::count(definition.districts[*districts[row]].candidates,
                                                            *party, &Candidate::party)
                                       : 0;
      const bool is_sole = party && is_sole_candidate(definition, *districts[row], *party);
      key += is_sole ? concat(party->value) : concat(make_match_key(label), '\t', make_match_key(name));
      // Unnamed independents are told apart by their order.
      const bool is_open_label =
          !is_updated[*districts[row]] && party && definition.parties[*party].kind == PartyKind::other;
      if (!is_sole && name.empty() && (candidate_count != 1 || is_open_label))
        key += concat('\t', occurrences[key]++);
    }
    const auto [latest, is_new] = latest_rows.try_emplace(key, row);
    if (!is_new) is_superseded[std::exchange(latest->second, row)] = true;
  }
  return is_superseded;
}

std::vector<bool> find_superseded_rows(const Sheet& sheet, const RowDistricts& districts) {
  std::vector<bool> is_updated(sheet.names.contest.districts.size());
  std::vector<bool> is_superseded = mark_superseded_rows(sheet, districts, is_updated);
  if (!std::ranges::contains(is_superseded, true)) return is_superseded;
  for (std::size_t row = 0; row < districts.size(); ++row) {
    if (is_superseded[row]) is_updated[*districts[row]] = true;
  }
  return mark_superseded_rows(sheet, districts, is_updated);
}

/// Clears the final votes that later rows replace, in a row that stays for its first preferences: those of
/// the same party, or of the whole pair if two rows without first preferences give another.
void clear_superseded_finals(Sheet& sheet, const RowDistricts& districts) {
  const std::size_t column = sheet.find_column(ColumnRole::final);
  if (column == kNoColumn || sheet.has_column(ColumnRole::subarea)) return;
  std::map<DistrictIndex, std::vector<std::size_t>> final_rows;
  for (std::size_t row = 0; row < districts.size(); ++row) {
    if (districts[row] && parse_count(sheet.table.get_cell(row, column)) > 0)
      final_rows[*districts[row]].push_back(row);
  }
  for (const auto& [district, rows] : final_rows) {
    const auto find_party = [&](std::size_t row) {
      return find_intended_party(sheet, sheet.get_text(row, ColumnRole::party), district);
    };
    const bool has_new_pair =
        rows.size() >= 4 && is_final_only(sheet, rows.back()) && is_final_only(sheet, rows[rows.size() - 2]);
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const auto party = find_party(rows[i]);
      const bool is_repeated = party && is_sole_candidate(sheet.names.contest, district, *party) &&
                               std::ranges::contains(std::span(rows).subspan(i + 1), party, find_party);
      if (is_repeated || (has_new_pair && i + 2 < rows.size())) sheet.table.set_cell(rows[i], column, "0");
    }
  }
}

/// A file that is still being written stops within a row, a number or a district's candidates. Returns the
/// evidence for that, or nothing.
std::string describe_truncation(const Sheet& sheet, std::size_t row,
                                std::optional<DistrictIndex> last_district,
                                const std::vector<DistrictResult>& results) {
  constexpr double kContenderShare = 0.15;
  constexpr double kLostDigitRatio = 6;
  const ElectionDefinition& definition = sheet.names.contest;
  const bool is_unterminated = row + 1 == sheet.get_row_count() && !sheet.file.text.ends_with('\n');
  const std::size_t width = sheet.table.get_row_width(row);
  const bool lacks_votes =
      last_district && sheet.has_column(ColumnRole::votes) && width <= sheet.find_column(ColumnRole::votes);
  if (width < sheet.columns.size() && (is_unterminated || lacks_votes)) return "the last row stops short.";
  if (!sheet.has_column(ColumnRole::party) || !sheet.has_column(ColumnRole::votes)) return "";
  if (is_unterminated && sheet.get_text(row, ColumnRole::votes).empty()) return "the last row has no votes.";
  if (!last_district || results[*last_district].votes.empty()) return "";
  const auto get_previous_shares = [&](DistrictIndex district) {
    return definition.earlier_results.front().districts[district].compute_party_shares(
        definition.parties.size());
  };
  const auto find_missing_contender = [&](DistrictIndex district) -> std::optional<PartyIndex> {
    const std::vector<double> previous = get_previous_shares(district);
    for (const Candidate& it : definition.districts[district].candidates) {
      const bool is_expected = previous[it.party] >= kContenderShare || results[district].votes.size() == 1;
      if (is_expected && !std::ranges::contains(results[district].votes, it.party, &CandidateVotes::party))
        return it.party;
    }
    return std::nullopt;
  };
  std::size_t complete_count = 0;
  std::size_t partial_count = 0;
  for (DistrictIndex district; district < results.size(); ++district) {
    if (!results[district].votes.empty() && district != last_district)
      ++(find_missing_contender(district) ? partial_count : complete_count);
  }
  const DistrictResult& result = results[*last_district];
  const std::string& name = definition.districts[*last_district].name;
  const auto missing = find_missing_contender(*last_district);
  if (missing && !result.winner && result.status != CountStatus::counting &&
      (result.votes.size() == 1 || complete_count > 4 * partial_count))
    return concat(name, " has no votes for ", definition.parties[*missing].name, '.');
  const CandidateVotes& last = result.votes.back();
  const double previous_share = get_previous_shares(*last_district)[last.party];
  if (is_unterminated && previous_share >= kContenderShare &&
      last.votes * kLostDigitRatio < previous_share * result.compute_total_votes())
    return concat("the last figure is far below ", definition.parties[last.party].name, "'s last vote in ",
                  name, ", and its line is not ended.");
  return "";
}

/// A label that matches no party is reported once, and affects every row that has it.
void repeat_party_errors(Sheet& sheet, const RowDistricts& districts) {
  for (const std::size_t column : list_columns_of_roles(sheet, {ColumnRole::party, ColumnRole::winner})) {
    for (std::size_t row = 0; row < districts.size(); ++row) {
      const auto found = sheet.party_labels.find(sheet.table.get_cell(row, column));
      if (districts[row] && found != sheet.party_labels.end() && found->second.is_unmatched &&
          found->second.parties.empty())
        sheet.diagnostics.add_diagnostic(sheet.make_unknown_party_error(row, column));
    }
  }
}

}  // namespace

DeclaredResults read_declared_results(const UserFile& file, const ElectionDefinition& definition,
                                      std::vector<std::string>& warnings) {
  NameIndex names(definition);
  Diagnostics diagnostics;
  Sheet sheet(file, TableKind::result, names, diagnostics);
  pool_unknown_vote_columns(sheet);
  RowDistricts districts = match_districts(sheet);
  const RowDistricts attributed = attribute_rows(sheet, districts);
  const std::vector<bool> is_superseded = find_superseded_rows(sheet, attributed);
  std::map<int, std::size_t> rows_by_number;
  for (std::size_t row = 0; row < districts.size(); ++row) {
    if (is_superseded[row]) districts[row].reset();
    rows_by_number[sheet.table.get_row_number(row)] = row;
  }
  clear_superseded_finals(sheet, districts);
  ResultReader reader(definition, ResultReader::Purpose::declared);
  reader.read_sheet(sheet, districts, definition.date);
  repeat_party_errors(sheet, districts);
  DeclaredResults declared{
      .result = {get_file_stem(file.name), definition.date, reader.finish_results(diagnostics)}};
  const std::string truncation =
      districts.empty()
          ? ""
          : describe_truncation(sheet, districts.size() - 1, districts.back(), declared.result.districts);
  if (!truncation.empty()) sheet.add_error(districts.size() - 1, kNoColumn, truncation);
  // A row that is cut within its label may continue the district before it.
  if (!truncation.empty() && districts.size() >= 2 && !districts.back()) {
    const std::size_t row = districts.size() - 2;
    const std::string reason = describe_truncation(sheet, row, districts[row], declared.result.districts);
    if (!reason.empty()) sheet.add_error(row, kNoColumn, reason);
  }
  const bool has_known_row =
      std::ranges::any_of(attributed, [](const auto& district) { return district.has_value(); });
  for (const Diagnostic& it : diagnostics.get_all()) {
    if (!it.is_error) continue;
    const auto found = rows_by_number.find(it.row);
    if (found == rows_by_number.end()) {
      if (it.option != get_option_name(ReadOption::overlap) || !has_known_row) diagnostics.throw_if_errors();
      warnings.push_back(it.format_text());
      continue;
    }
    const std::size_t row = found->second;
    if (is_superseded[row] || std::ranges::contains(declared.held_back, it.row, &HeldBackRow::row_number))
      continue;
    const bool is_cut = row + 1 == districts.size() && (!truncation.empty() || !file.text.ends_with('\n'));
    const auto district = attributed[row];
    declared.held_back.push_back(
        {district, it.row, it.format_text() + (is_cut ? " The file may be half-written." : "")});
    if (district) declared.result.districts[*district] = {};
  }
  sheet.report_unused_data();
  std::ranges::move(diagnostics.format_warnings(), std::back_inserter(warnings));
  return declared;
}

}  // namespace hustings
