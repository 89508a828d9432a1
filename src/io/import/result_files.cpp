#include "io/import/result_files.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "base/error.hpp"
#include "base/number_parsing.hpp"
#include "base/sort_indices.hpp"
#include "base/text.hpp"
#include "base/text_folding.hpp"
#include "io/table/column_inference.hpp"

namespace hustings {
namespace {

/// The first four digits of `stem` that are a year, or 0.
int find_full_year(const std::string& stem) {
  for (std::size_t at = 0; at + 4 <= stem.size(); ++at) {
    const auto date = Date::from_iso(stem.substr(at, 4) + "-01-01");
    if (date && date->get_year() >= 1900 && date->get_year() < kLatestYear) return date->get_year();
  }
  return 0;
}

/// The year in a file's name, which may be its last two digits as in "ge19", or 0.
int find_year_in_file_name(const std::string& name) {
  const std::string stem = get_file_stem(name);
  if (const int year = find_full_year(stem)) return year;
  if (stem.size() < 2 || stem.size() - (stem.find_last_not_of("0123456789") + 1) != 2) return 0;
  const int year = 2000 + static_cast<int>(parse_grouped_integer(stem.substr(stem.size() - 2)).value_or(0));
  return year > get_current_date().get_year() ? year - 100 : year;
}

/// The latest year in `stem`, or 0 if it has none or only dates boundaries or a comparison.
int find_result_year_in_name(const std::string& stem) {
  if (contains_any_word("boundaries vs versus since", fold_text(stem))) return 0;
  int year = 0;
  for (std::size_t start = 0; start < stem.size(); ++start) {
    if (start == 0 || !is_digit(stem[start - 1])) year = std::max(year, find_full_year(stem.substr(start)));
  }
  return year;
}

/// The latest year in a result's heading for votes or its column of years or dates, or 0.
int find_stated_year(const UserFile& file, const ElectionDefinition& definition) {
  constexpr std::size_t kSampleSize = 50;
  NameIndex names(definition);
  Diagnostics trial_diagnostics;
  const Sheet sheet(file, TableKind::result, names, trial_diagnostics);
  int year = sheet.has_column(ColumnRole::votes)
                 ? find_full_year(sheet.columns[sheet.find_column(ColumnRole::votes)].heading)
                 : 0;
  for (std::size_t column = 0; column < sheet.columns.size(); ++column) {
    const std::string heading = make_match_key(sheet.columns[column].heading);
    if (heading != "date" && (sheet.columns[column].role != ColumnRole::election || heading.ends_with("id")))
      continue;
    for (const std::string_view cell : sheet.sample_values(column, kSampleSize))
      year = std::max(year, find_full_year(std::string(cell)));
  }
  return year;
}

bool names_final_count(const UserFile& file) {
  const std::string title = fold_text(separate_heading_words(get_file_stem(file.name)));
  const std::string key = make_match_key(title);
  return contains_any_word("tcp 2cp", title) || key.contains("twocandidate");
}

bool names_two_party_count(const UserFile& file) {
  const std::string title = fold_text(separate_heading_words(get_file_stem(file.name)));
  return contains_any_word("tpp 2pp", title) || make_match_key(title).contains("twopartypreferred");
}

/// Whether `file` has a final or two-party count and no first preferences.
bool read_as_supplement(UserFile& file) {
  const ElectionDefinition definition;
  NameIndex names(definition);
  Diagnostics trial_diagnostics;
  const Sheet sheet(file, TableKind::earlier, names, trial_diagnostics);
  if (names_two_party_count(file) && has_distinct_districts(sheet)) return true;
  if (!sheet.has_column(ColumnRole::votes)) {
    return sheet.has_column(ColumnRole::final) && !sheet.has_column(ColumnRole::share);
  }
  if (!names_final_count(file) || sheet.has_column(ColumnRole::final) || !sheet.has_column(ColumnRole::party))
    return false;
  for (const ColumnRole role : {ColumnRole::votes, ColumnRole::share}) {
    for (const std::size_t column : sheet.list_columns(role))
      file.read.columns[concat('#', column + 1)] =
          column == sheet.find_column(ColumnRole::votes) ? "final" : "ignore";
  }
  return true;
}

/// Whether another table of the same kind could be of the same election as the one at `index`.
bool has_main_result(const ElectionImportOptions& draft, std::size_t index) {
  const int year = find_year_in_file_name(draft.files[index].name);
  for (std::size_t other = 0; other < draft.files.size(); ++other) {
    const int other_year = find_year_in_file_name(draft.files[other].name);
    if (other != index && draft.kinds[other] == draft.kinds[index] &&
        !names_two_party_count(draft.files[other]) && (year == 0 || other_year == 0 || other_year == year))
      return true;
  }
  return false;
}

}  // namespace

void find_supplementary_results(ElectionImportOptions& draft) {
  draft.is_supplement.assign(draft.files.size(), false);
  for (std::size_t i = 0; i < draft.files.size(); ++i) {
    const bool is_result = draft.kinds[i] == TableKind::earlier || draft.kinds[i] == TableKind::result;
    if (is_result && has_main_result(draft, i)) draft.is_supplement[i] = read_as_supplement(draft.files[i]);
  }
}

std::vector<std::size_t> order_files_by_recency(const ElectionImportOptions& draft) {
  return sort_indices_by(draft.files.size(), [&](std::size_t i) {
    return draft.is_supplement[i]                 ? 1
           : draft.kinds[i] == TableKind::earlier ? -find_year_in_file_name(draft.files[i].name)
                                                  : 0;
  });
}

std::optional<std::string> find_main_result_name(const ElectionImportOptions& draft, const UserFile& file) {
  const int year = find_year_in_file_name(file.name);
  std::optional<std::string> latest;
  for (const std::size_t i : order_files_by_recency(draft)) {
    const bool has_same_year = year != 0 && find_year_in_file_name(draft.files[i].name) == year;
    if (draft.kinds[i] == TableKind::result && has_same_year) return std::nullopt;
    if (draft.kinds[i] == TableKind::earlier && !draft.is_supplement[i] && (has_same_year || !latest))
      latest = get_file_stem(draft.files[i].name);
  }
  return latest;
}

std::string describe_earlier_result(const UserFile& file, std::string_view evidence,
                                    const ElectionDefinition& definition) {
  return concat(
      file.name, ' ', evidence, ", so it is not taken to be the result of ", definition.name,
      ". If it is, set its kind to result. An earlier result must be given when the election is made.");
}

bool repeats_earlier_result(const Election& election) {
  if (!election.result) return false;
  const std::size_t party_count = election.definition.parties.size();
  return std::ranges::any_of(election.definition.earlier_results, [&](const ElectionResult& earlier) {
    std::size_t contested_count = 0;
    std::size_t equal_count = 0;
    for (const auto& [own, old] : std::views::zip(election.result->districts, earlier.districts)) {
      if (own.votes.size() < 2) continue;
      ++contested_count;
      equal_count +=
          std::ranges::equal(own.compute_party_shares(party_count), old.compute_party_shares(party_count),
                             [](double a, double b) { return std::abs(a - b) < 1e-9; });
    }
    return equal_count > 0 && 10 * equal_count >= 9 * contested_count;
  });
}

void check_result_year(const UserFile& file, const ElectionDefinition& definition) {
  const int stated_year = find_stated_year(file, definition);
  const int year = stated_year > 0 ? stated_year : find_result_year_in_name(get_file_stem(file.name));
  const ElectionResult& last = definition.earlier_results.front();
  // An election that has not been called may come before its assumed date.
  const int last_year = last.date ? last.date->get_year() : find_full_year(last.name);
  if (year == 0 || year >= definition.date.get_year() || (definition.date_assumed && year > last_year))
    return;
  throw_input_error(describe_earlier_result(
      file, concat(stated_year > 0 ? "has the votes of " : "is named for ", year), definition));
}

void warn_of_unordered_results(const ElectionImportOptions& draft, std::size_t last_index,
                               Diagnostics& problems) {
  const std::string& name = draft.files[last_index].name;
  for (std::size_t i = 0; i < draft.files.size(); ++i) {
    const int year = find_year_in_file_name(draft.files[i].name);
    if (i == last_index || draft.is_supplement[i] || draft.kinds[i] != TableKind::earlier ||
        (year != 0 && year < find_year_in_file_name(name)))
      continue;
    problems.add_warning(name, concat("taken to be the last election, and ", draft.files[i].name,
                                      " an older one. If that is wrong, end each name with its own year."));
    return;
  }
}

}  // namespace hustings
