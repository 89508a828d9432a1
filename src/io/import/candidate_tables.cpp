#include "io/import/candidate_tables.hpp"

#include <algorithm>
#include <ranges>
#include <set>
#include <utility>

#include "base/function_ref.hpp"
#include "base/text.hpp"
#include "base/text_folding.hpp"
#include "io/import/candidate_identity.hpp"
#include "io/import/district_matching.hpp"
#include "io/import/result_rows.hpp"

namespace hustings {
namespace {

constexpr std::size_t kMinRenamedCandidateCount = 3;

/// In a table with no column of parties, each column that a party heads holds its candidates' names.
void find_name_columns(Sheet& sheet) {
  for (const std::size_t column : sheet.list_columns(ColumnRole::none)) {
    const auto parties = sheet.find_known_party(sheet.columns[column].heading);
    if (!parties || sheet.columns[column].is_numeric) continue;
    sheet.columns[column].parties = *parties;
    sheet.set_role(column, ColumnRole::party_column);
  }
}

bool is_unannounced(std::string_view name) { return contains_word("tbc tba tbd", make_match_key(name)); }

std::vector<PartyRowReference> list_name_cells(const Sheet& sheet, const RowDistricts& districts) {
  const std::vector<std::size_t> columns = sheet.list_columns(ColumnRole::party_column);
  std::vector<PartyRowReference> entries;
  for (std::uint32_t row = 0; row < districts.size(); ++row) {
    for (const std::size_t column : columns) {
      const std::string_view cell = sheet.table.get_cell(row, column);
      if (!districts[row] || (is_missing(cell) && !is_unannounced(cell))) continue;
      entries.push_back(
          {.row = row,
           .district = *districts[row],
           .party = sheet.names.select_standing_party(sheet.columns[column].parties, *districts[row]),
           .column = column});
    }
  }
  return entries;
}

/// The rows that name candidates, with their parties matched.
std::vector<PartyRowReference> list_candidate_rows(Sheet& sheet) {
  if (!sheet.has_column(ColumnRole::party)) find_name_columns(sheet);
  if (sheet.has_column(ColumnRole::party_column)) return list_name_cells(sheet, match_districts(sheet));
  sheet.require_column({ColumnRole::party});
  const RowDistricts districts = match_districts(sheet);
  if (!sheet.has_column(ColumnRole::candidate) && sheet.has_column(ColumnRole::name) &&
      sheet.find_district_column() != kNoColumn)
    sheet.set_role(sheet.find_column(ColumnRole::name), ColumnRole::candidate);
  merge_party_variants(sheet, districts);
  match_absent_parties(sheet, districts, kMinRenamedCandidateCount);
  match_extended_party_names(sheet, districts, kMinRenamedCandidateCount);
  return list_party_rows(sheet, districts);
}

std::string_view get_candidate_name(const Sheet& sheet, const PartyRowReference& entry) {
  return sheet.table.get_cell(entry.row, sheet.has_column(ColumnRole::party_column)
                                             ? entry.column
                                             : sheet.find_column(ColumnRole::candidate));
}

constexpr std::string_view kWithdrawalWords = "withdrawn withdrew rejected disqualified deselected";
constexpr std::string_view kWithdrawalPhrases =
    "didnotstand notstanding nocandidate didnotcontest notcontesting stooddown stoodaside invalid";

bool mentions_withdrawal(std::string_view name) {
  return contains_any_word(kWithdrawalWords, fold_text(name)) ||
         contains_word(kWithdrawalPhrases, make_match_key(name));
}

/// Whether the candidate's cell, or a status, note or flag in the row, says that they do not stand.
bool is_withdrawn(const Sheet& sheet, const PartyRowReference& entry) {
  if (mentions_withdrawal(get_candidate_name(sheet, entry))) return true;
  // Later in a note, the word may be about a predecessor.
  const auto starts_with_word = [&](std::string_view text) {
    const std::string folded = fold_text(text);
    return contains_word(kWithdrawalWords, std::string_view(folded).substr(0, folded.find(' '))) ||
           contains_word(kWithdrawalPhrases, make_match_key(text));
  };
  return !sheet.has_column(ColumnRole::party_column) &&
         std::ranges::any_of(sheet.list_columns(ColumnRole::none), [&](std::size_t column) {
           const std::string_view cell = sheet.table.get_cell(entry.row, column);
           const std::string& heading = sheet.columns[column].heading;
           if (contains_word("standing running contesting", make_match_key(heading)))
             return !is_missing(cell) && parse_flag(cell) == false;
           return starts_with_word(cell) || (starts_with_word(heading) && parse_flag(cell).value_or(true));
         });
}

/// Whether the `incumbent` column gives the sitting member's name instead of a flag.
bool has_incumbent_names(const Sheet& sheet) {
  constexpr std::size_t kSampleSize = 20;
  const auto cells = sheet.sample_values(sheet.find_column(ColumnRole::incumbent), kSampleSize);
  return (sheet.has_column(ColumnRole::candidate) || sheet.has_column(ColumnRole::party_column)) &&
         2 * std::ranges::count_if(cells, [](std::string_view cell) {
           return !parse_flag(cell) && cell.contains(' ');
         }) > std::ssize(cells);
}

Candidate read_candidate(Sheet& sheet, const PartyRowReference& entry, bool has_member_names) {
  const std::string_view cell = get_candidate_name(sheet, entry);
  const std::string_view name = is_unannounced(cell) ? "" : cell;
  return {.party = *entry.party,
          .name = std::string(name),
          .incumbent = has_member_names
                           ? are_compatible_names(name, sheet.get_text(entry.row, ColumnRole::incumbent))
                           : sheet.read_flag(entry.row, ColumnRole::incumbent),
          .first_term = sheet.read_flag(entry.row, ColumnRole::first_term),
          .byelection_winner = sheet.read_flag(entry.row, ColumnRole::byelection_winner),
          .defected_from = read_optional_party(sheet, entry.row, ColumnRole::defected_from),
          .leader = sheet.read_flag(entry.row, ColumnRole::leader)};
}

/// Whether the rows are whole contests, of which some repeat a party that is listed already.
bool is_replacement(const ElectionDefinition& definition, std::span<const PartyRowReference> entries) {
  std::set<DistrictIndex> districts;
  bool has_repeat = false;
  for (const PartyRowReference& entry : entries) {
    districts.insert(entry.district);
    has_repeat = has_repeat || (entry.party && definition.parties[*entry.party].kind == PartyKind::party &&
                                definition.districts[entry.district].has_candidate(*entry.party));
  }
  return has_repeat && 2 * entries.size() > 3 * districts.size();
}

/// The indices in `candidates` of those whom the row of a withdrawal removes: the person whom it names, or
/// else whichever of its party's could be that person.
std::vector<std::size_t> find_withdrawn_candidates(Sheet& sheet, std::size_t row, const Candidate& listed,
                                                   std::span<const Candidate> candidates) {
  std::vector<std::size_t> matches;
  const auto collect_matches = [&](FunctionRef<bool(const std::string&)> is_match) {
    for (std::size_t i = 0; i < candidates.size(); ++i) {
      if (candidates[i].party == listed.party && is_match(candidates[i].name)) matches.push_back(i);
    }
    return !matches.empty();
  };
  if (collect_matches([&](const std::string& name) { return is_same_full_name(name, listed.name); }))
    return matches;
  if (collect_matches([&](const std::string& name) { return are_compatible_names(name, listed.name); })) {
    if (matches.size() > 1)
      sheet.add_error(row, kNoColumn,
                      concat(quote_text(listed.name), " could be ", candidates[matches[0]].name, " or ",
                             candidates[matches[1]].name, ". Give the full name."));
    return matches;
  }
  if (sheet.names.contest.parties[listed.party].kind != PartyKind::party) return matches;
  const bool is_nameless = listed.name.empty() || mentions_withdrawal(listed.name);
  if (!collect_matches([&](const std::string& name) { return is_nameless || name.empty(); }) &&
      std::ranges::contains(candidates, listed.party, &Candidate::party))
    sheet.add_warning(row, kNoColumn,
                      concat(quote_text(listed.name), " is not among the candidates, so nobody withdraws."));
  return matches;
}

/// Whether two rows of one table name the same candidate for the same party.
bool is_same_person(const ElectionDefinition& definition, DistrictIndex district, const Candidate& first,
                    const Candidate& second) {
  // One word may be a placeholder for several independents, or for a party's slate.
  const bool is_sole = definition.parties[first.party].kind == PartyKind::party &&
                       definition.districts[district].seat_count == 1;
  return first.party == second.party && (is_same_full_name(first.name, second.name) ||
                                         (is_sole && !first.name.empty() && first.name == second.name));
}

/// Adds the flags of `repeat`, another row for the same person.
void merge_candidate(const Candidate& repeat, Candidate& candidate) {
  for (const auto flag :
       {&Candidate::incumbent, &Candidate::first_term, &Candidate::byelection_winner, &Candidate::leader})
    candidate.*flag = candidate.*flag || repeat.*flag;
  if (repeat.defected_from) candidate.defected_from = repeat.defected_from;
}

/// Whether `listed` takes the place of `old`: as its party's candidate, or as the same person.
bool supersedes_candidate(const ElectionDefinition& definition, const Candidate& listed,
                          const Candidate& old) {
  return (listed.party == old.party && definition.parties[listed.party].kind == PartyKind::party) ||
         is_same_full_name(listed.name, old.name);
}

}  // namespace

void CandidateReader::read_sheet(Sheet& sheet, ElectionDefinition& definition) {
  const std::vector<PartyRowReference> entries = list_candidate_rows(sheet);
  std::vector<bool> is_withdrawal;
  std::vector<PartyRowReference> standing;
  for (const PartyRowReference& entry : entries) {
    is_withdrawal.push_back(is_withdrawn(sheet, entry));
    if (!is_withdrawal.back()) standing.push_back(entry);
  }
  const bool replaces_all = is_replacement(definition, standing);
  const bool has_member_names = has_incumbent_names(sheet);
  std::map<DistrictIndex, std::vector<Candidate>> added;
  for (const auto& [entry, has_withdrawn] : std::views::zip(entries, std::as_const(is_withdrawal))) {
    if (!entry.party) {
      sheet.add_error(entry.row, sheet.find_column(ColumnRole::party), "the party is blank.");
      continue;
    }
    Candidate listed = read_candidate(sheet, entry, has_member_names);
    DistrictState& state = states_[entry.district];
    std::vector<Candidate>& candidates = definition.districts[entry.district].candidates;
    const std::vector<std::size_t> withdrawn =
        has_withdrawn && !replaces_all ? find_withdrawn_candidates(sheet, entry.row, listed, candidates)
                                       : std::vector<std::size_t>();
    for (std::size_t i = candidates.size(); i-- > 0;) {
      if (!replaces_all && !(has_withdrawn ? std::ranges::contains(withdrawn, i)
                                           : supersedes_candidate(definition, listed, candidates[i])))
        continue;
      state.replaced.push_back(std::move(candidates[i]));
      candidates.erase(candidates.begin() + static_cast<std::ptrdiff_t>(i));
    }
    state.has_incumbent_flags =
        sheet.has_column(ColumnRole::incumbent) || std::ranges::any_of(candidates, &Candidate::incumbent);
    std::vector<Candidate>& listed_candidates = added[entry.district];
    const auto repeated = std::ranges::find_if(listed_candidates, [&](const Candidate& it) {
      return is_same_person(definition, entry.district, it, listed);
    });
    if (has_withdrawn) {
      if (repeated != listed_candidates.end()) listed_candidates.erase(repeated);
      continue;
    }
    if (repeated != listed_candidates.end()) {
      merge_candidate(listed, *repeated);
      continue;
    }
    listed_candidates.push_back(std::move(listed));
    if (!entry.is_unmatched) continue;
    UnknownLabel& unknown = unknown_labels_[std::string(sheet.get_text(entry.row, ColumnRole::party))];
    unknown.file = {.name = sheet.file.name, .read = sheet.file.read};
    unknown.districts.push_back(entry.district);
  }
  for (const auto& [district, candidates] : added)
    definition.districts[district].candidates.append_range(candidates);
}

void CandidateReader::finish_candidates(ElectionDefinition& definition, bool is_import,
                                        Diagnostics& diagnostics) const {
  constexpr double kContenderShare = 0.15;
  std::map<PartyIndex, std::vector<DistrictIndex>> absences;
  for (const auto& [index, state] : states_) {
    District& district = definition.districts[index];
    const bool is_new_list = is_import || !state.replaced.empty();
    for (ElectionResult& earlier : definition.earlier_results) {
      for (const Candidate& candidate : district.candidates)
        match_earlier_name(candidate, earlier.districts[index]);
    }
    const DistrictResult& last = definition.earlier_results.front().districts[index];
    if (is_new_list && !state.has_incumbent_flags) infer_incumbents(district, state.replaced, last);
    // A table made from the result lists the winner first, and that must not reach the forecast.
    std::ranges::sort(district.candidates, {},
                      [](const Candidate& it) { return std::tie(it.party.value, it.name, it.incumbent); });
    const std::vector<double> shares = last.compute_party_shares(definition.parties.size());
    for (PartyIndex party; party < shares.size() && is_new_list; ++party) {
      if (shares[party] >= kContenderShare && definition.parties[party].kind == PartyKind::party &&
          !district.has_candidate(party))
        absences[party].push_back(index);
    }
  }
  for (const auto& [party, districts] : absences) report_absence(definition, party, districts, diagnostics);
}

// An unknown label that stands where the party is absent, and never against it, is probably that party.
void CandidateReader::report_absence(const ElectionDefinition& definition, PartyIndex party,
                                     std::span<const DistrictIndex> districts,
                                     Diagnostics& diagnostics) const {
  const Party& absent = definition.parties[party];
  for (const auto& [label, unknown] : unknown_labels_) {
    const auto shared_count = static_cast<std::size_t>(std::ranges::count_if(
        unknown.districts, [&](DistrictIndex it) { return std::ranges::binary_search(districts, it); }));
    if (shared_count < kMinRenamedCandidateCount || 2 * shared_count <= districts.size() ||
        std::ranges::any_of(
            unknown.districts,
            [&](DistrictIndex it) { return definition.districts[it].has_candidate(party); }))
      continue;
    diagnostics.add_diagnostic(
        {.file = unknown.file.name,
         .message = concat("there is no party ", quote_text(label), ", and its seats lack ", absent.name, '.',
                           format_remedy(unknown.file, {"Say which it is", ReadOption::parties, label,
                                                        absent.id, "other"})),
         .option = "parties",
         .label = label,
         .suggestion = absent.id});
    return;
  }
  std::vector<std::string> names;
  for (const DistrictIndex district : districts) names.push_back(definition.districts[district].name);
  diagnostics.add_warning("", concat(absent.name, " is not among the candidates, and so does not stand, in ",
                                     format_count(names.size(), "seat"),
                                     " where it had 15%: ", format_truncated_list(names), '.'));
}

}  // namespace hustings
