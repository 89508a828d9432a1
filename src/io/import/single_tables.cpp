#include "io/import/single_tables.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text_folding.hpp"
#include "io/import/district_column.hpp"
#include "io/import/district_definition.hpp"
#include "io/import/district_matching.hpp"
#include "io/import/election_completion.hpp"
#include "io/import/forecast_tables.hpp"
#include "io/import/list_vote_tables.hpp"
#include "io/import/result_tables.hpp"
#include "io/import/table_loader.hpp"
#include "io/import/unknown_parties.hpp"

namespace hustings {
namespace {

/// One or two tables being read, and what is found wrong with them.
struct TableReadContext {
  explicit TableReadContext(const ElectionDefinition& contest) : names(contest) {}

  void finish_sheet(Sheet& sheet, std::vector<std::string>& warnings) {
    sheet.report_unused_data();
    diagnostics.throw_if_errors();
    std::ranges::move(diagnostics.format_warnings(), std::back_inserter(warnings));
  }

  NameIndex names;
  Diagnostics diagnostics;
};

void add_indexed_party(ElectionDefinition& contest, NameIndex& names, Party party) {
  fill_party_defaults(party, contest.parties.size());
  contest.parties.push_back(std::move(party));
  names.index_party(PartyIndex(contest.parties.size() - 1));
}

/// The forecast's column whose values the results share.
std::size_t find_shared_district_column(const Sheet& forecast, const Sheet& results) {
  constexpr std::size_t kMaxIndexedRows = 30'000;
  const std::vector<std::size_t> candidates = list_district_column_candidates(forecast);
  if (candidates.empty()) return select_district_column(forecast);
  std::size_t best = candidates.front();
  if (candidates.size() == 1 || forecast.columns[best].is_user_assigned) return best;
  best = select_district_column(forecast);
  std::size_t most = 0;
  for (const std::size_t column : candidates) {
    LabelMatcher labels;
    for (std::size_t row = 0; row < std::min(forecast.get_row_count(), kMaxIndexedRows); ++row)
      labels.find_or_add_item(forecast.table.get_cell(row, column), row);
    for (const std::size_t other : list_district_column_candidates(results)) {
      const std::size_t named = count_named_districts(results, other, labels);
      const bool is_code = column == forecast.find_column(ColumnRole::code) &&
                           other == results.find_column(ColumnRole::code) &&
                           !forecast.columns[column].is_numeric;
      if (named > most || (named == most && is_code)) best = column;
      most = std::max(most, named);
    }
  }
  return best;
}

void define_parties(Sheet& sheet, const RowDistricts& seats, ElectionDefinition& contest) {
  constexpr std::size_t kMaxScoredParties = 250;
  constexpr std::size_t kMaxScoredCells = 30'000'000;
  if (sheet.kind == TableKind::odds) select_bookmaker_columns(sheet);
  std::vector<std::string> labels = list_new_party_names(sheet, seats);
  if (labels.size() == 1 && sheet.kind == TableKind::rival && !sheet.has_column(ColumnRole::winner))
    labels.emplace_back("Others");
  if (labels.size() > kMaxScoredParties)
    throw_input_error(sheet.file.name, " is over the limit of ", kMaxScoredParties, " parties.");
  if (labels.size() * contest.districts.size() > kMaxScoredCells) {
    throw_input_error(sheet.file.name, " has ", format_integer(contest.districts.size()), " seats and ",
                      labels.size(), " parties, which is over the limit of ", format_integer(kMaxScoredCells),
                      " for seats times parties.");
  }
  for (const std::string& label : labels) {
    const PartyKind kind = infer_party_kind(label);
    add_indexed_party(
        contest, sheet.names,
        {.id = label,
         .kind = kind == PartyKind::other && sheet.names.find_party_of_kind(kind) ? PartyKind::independent
                                                                                  : kind});
  }
  sheet.find_party_columns();
}

Election read_prediction_and_result(const UserFile& file, TableKind kind, const UserFile& result_file,
                                    std::vector<std::string>& warnings) {
  Election election;
  ElectionDefinition& contest = election.definition;
  contest.name = contest.id = get_file_stem(result_file.name);
  TableReadContext reading(contest);
  Sheet sheet(file, kind, reading.names, reading.diagnostics);
  Sheet results(result_file, TableKind::result, reading.names, reading.diagnostics);
  const RowDistricts seats =
      define_districts(sheet, find_shared_district_column(sheet, results), contest, kMaxScoredDistricts);
  define_parties(sheet, seats, contest);
  read_weights_and_regions(sheet, seats, contest, true);
  if (kind == TableKind::odds) {
    read_odds_sheet(sheet, seats, election.odds.emplace_back(Odds{.name = get_file_stem(file.name)}));
  } else {
    read_forecast_sheet(
        sheet, seats,
        election.external_forecasts.emplace_back(ExternalForecast{.name = get_file_stem(file.name)}));
  }
  sheet.report_unused_data();
  reading.diagnostics.throw_if_errors();

  const PartyIndex unforecast(contest.parties.size());
  if (!reading.names.find_party_of_kind(PartyKind::other)) {
    contest.parties.push_back(
        {.id = std::string(kUnforecastPartyId), .name = "Not forecast", .kind = PartyKind::other});
    fill_party_defaults(contest.parties.back(), 0);
  }
  results.find_party_columns();
  const RowDistricts result_seats = match_districts(results, true);
  reading.diagnostics.throw_if_errors();
  if (!contest.regions.empty())
    std::ranges::for_each(results.list_columns(ColumnRole::region),
                          [&](std::size_t column) { results.set_role(column, ColumnRole::ignore); });
  if (contest.regions.empty() && results.has_column(ColumnRole::region) &&
      std::ranges::count_if(result_seats, [](const auto& seat) { return seat.has_value(); }) <
          std::ssize(contest.districts)) {
    contest.regions.push_back({.id = "elsewhere", .name = "Elsewhere"});
  }
  read_weights_and_regions(results, result_seats, contest, true);
  if (contest.regions.empty()) contest.regions.push_back({.id = "all", .name = "All seats"});
  ResultReader reader(contest, ResultReader::Purpose::scored);
  reader.read_sheet(results, result_seats, std::nullopt);
  election.result =
      ElectionResult{.name = contest.name, .districts = reader.finish_results(reading.diagnostics)};
  if (std::ranges::none_of(election.result->districts, [&](const DistrictResult& seat) {
        return seat.winner == unforecast ||
               std::ranges::contains(seat.votes, unforecast, &CandidateVotes::party) ||
               std::ranges::contains(seat.final_pair, unforecast, &CandidateVotes::party);
      })) {
    contest.parties.resize(unforecast);
  }
  resize_party_vectors(election);
  std::vector<std::string> undecided;
  for (DistrictIndex seat; seat < contest.districts.size(); ++seat) {
    if (!election.result->districts[seat].winner) undecided.push_back(contest.districts[seat].name);
  }
  results.party_labels.clear();  // minor parties are expected in a result
  reading.finish_sheet(results, warnings);
  if (undecided.size() == contest.districts.size()) {
    throw_input_error(result_file.name, " has no winner in any seat of ", file.name, '.',
                      warnings.empty() ? "" : "\n" + warnings.front());
  }
  if (!undecided.empty()) {
    constexpr std::size_t kMaxNamedDistricts = 700;
    warnings.push_back(concat(result_file.name, ": ", format_count(undecided.size(), "seat"),
                              " without a result ", undecided.size() == 1 ? "is" : "are",
                              " left out: ", format_truncated_list(undecided, kMaxNamedDistricts), '.'));
  }
  return election;
}

}  // namespace

ExternalForecast read_external_forecast(const UserFile& file, const ElectionDefinition& contest,
                                        std::vector<std::string>& warnings) {
  TableReadContext reading(contest);
  Sheet sheet(file, TableKind::rival, reading.names, reading.diagnostics);
  ExternalForecast rival{.name = get_file_stem(file.name)};
  has_only_seat_totals(sheet) ? read_seat_totals(sheet, rival)
                              : read_forecast_sheet(sheet, match_districts(sheet), rival);
  reading.finish_sheet(sheet, warnings);
  return rival;
}

Odds read_odds(const UserFile& file, const ElectionDefinition& contest, std::vector<std::string>& warnings) {
  TableReadContext reading(contest);
  Sheet sheet(file, TableKind::odds, reading.names, reading.diagnostics);
  Odds odds{.name = get_file_stem(file.name)};
  read_odds_sheet(sheet, match_districts(sheet), odds);
  reading.finish_sheet(sheet, warnings);
  return odds;
}

ElectionResult read_result(const UserFile& file, const ElectionDefinition& contest,
                           std::vector<std::string>& warnings) {
  TableReadContext reading(contest);
  Sheet sheet(file, TableKind::result, reading.names, reading.diagnostics);
  pool_unknown_vote_columns(sheet);
  ResultReader reader(contest, ResultReader::Purpose::scored);
  reader.read_sheet(sheet, match_districts(sheet), contest.date);
  ElectionResult result{get_file_stem(file.name), contest.date, reader.finish_results(reading.diagnostics)};
  reading.finish_sheet(sheet, warnings);
  return result;
}

std::vector<DistrictResult> read_list_count_file(const UserFile& file, const ElectionDefinition& contest,
                                                 std::vector<std::string>& warnings) {
  TableReadContext reading(contest);
  Sheet sheet(file, TableKind::list_votes, reading.names, reading.diagnostics);
  pool_unknown_vote_columns(sheet);
  std::vector<DistrictResult> counts = read_live_list_votes(sheet, contest);
  reading.finish_sheet(sheet, warnings);
  return counts;
}

std::vector<std::vector<CandidateVotes>> read_list_vote_file(const UserFile& file,
                                                             const ElectionDefinition& contest,
                                                             std::vector<std::string>& warnings) {
  std::vector<std::vector<CandidateVotes>> votes;
  for (DistrictResult& count : read_list_count_file(file, contest, warnings))
    votes.push_back(std::move(count.votes));
  return votes;
}

Election read_forecast_and_result(const UserFile& forecast, const UserFile& result,
                                  std::vector<std::string>& warnings) {
  return read_prediction_and_result(forecast, TableKind::rival, result, warnings);
}

Election read_odds_and_result(const UserFile& odds, const UserFile& result,
                              std::vector<std::string>& warnings) {
  return read_prediction_and_result(odds, TableKind::odds, result, warnings);
}

}  // namespace hustings
