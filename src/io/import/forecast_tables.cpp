#include "io/import/forecast_tables.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>
#include <utility>

#include "base/text.hpp"
#include "base/text_folding.hpp"
#include "io/import/list_forecast_tables.hpp"
#include "io/import/repeated_rows.hpp"

namespace hustings {
namespace {

/// Room for rounding: ten parties' chances, each to a whole per cent, may be this far from 1 together.
constexpr double kRoundingTolerance = 0.05 + 1e-9;

void keep_latest_rows(Sheet& sheet, RowDistricts& seats) {
  if (!sheet.has_column(ColumnRole::date) ||
      sheet.sample_values(sheet.find_column(ColumnRole::date), 2).size() < 2)
    return;
  std::vector<DateSpan> dates(seats.size());
  std::vector<Date> latest(sheet.names.contest.districts.size(), Date{-1'000'000});
  for (std::size_t row = 0; row < seats.size(); ++row) {
    if (!seats[row]) continue;
    const bool as_before = row > 0 && seats[row - 1] &&
                           sheet.get_text(row, ColumnRole::date) == sheet.get_text(row - 1, ColumnRole::date);
    dates[row] =
        as_before ? dates[row - 1] : sheet.read_date_span(row, ColumnRole::date).value_or(DateSpan{});
    latest[*seats[row]] = std::max(latest[*seats[row]], dates[row].end);
  }
  // Within the last day, a runner's later price replaces its earlier one.
  std::map<std::string, int> last_minute;
  const auto make_contender_key = [&](std::size_t row) {
    return concat(seats[row]->value, '\t', sheet.get_text(row, ColumnRole::party), '\t',
                  sheet.get_text(row, ColumnRole::candidate), '\t',
                  sheet.get_text(row, ColumnRole::bookmaker));
  };
  std::size_t dropped = 0;
  for (const bool dropping : {false, true}) {
    for (std::size_t row = 0; row < seats.size(); ++row) {
      if (!seats[row]) continue;
      bool stale = dates[row].end < latest[*seats[row]];
      if (!stale && dates[row].minutes) {
        int& minute = last_minute[make_contender_key(row)];
        minute = std::max(minute, *dates[row].minutes);
        stale = *dates[row].minutes < minute;
      }
      if (!dropping || !stale) continue;
      seats[row].reset();
      ++dropped;
    }
  }
  if (dropped > 0) {
    sheet.add_warning(Sheet::kNoRow, sheet.find_column(ColumnRole::date),
                      concat("read each seat as of its latest date, passing over ",
                             format_count(dropped, "earlier row"), '.'));
  }
}

/// Each entry's value as a fraction, or NaN where it has none.
std::vector<double> read_fractions(Sheet& sheet, const std::vector<PartyRowReference>& entries,
                                   ColumnRole role) {
  std::vector<double> values(entries.size(), NAN);
  std::vector<bool> bare(entries.size());
  std::vector<double> sums(sheet.names.contest.districts.size());
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const auto number = sheet.read_share(entries[i].row, entries[i].find_value_column(sheet, role));
    if (!number) continue;
    bare[i] = !number->has_percent_sign;
    values[i] = number->has_percent_sign ? convert_percentage(number->value) : number->value;
    if (bare[i]) sums[entries[i].district] += number->value;
  }
  if (!are_percentages(sheet.file.read, sums)) return values;
  for (std::size_t i = 0; i < entries.size(); ++i)
    values[i] = bare[i] ? convert_percentage(values[i]) : values[i];
  return values;
}

/// Win probabilities over many seats always include near-certainties. Vote shares never do, though the
/// parties differ greatly in size and the leader changes from seat to seat.
bool resembles_vote_shares(const Sheet& sheet, const std::vector<PartyRowReference>& entries,
                           const std::vector<double>& values) {
  const std::size_t seats = sheet.names.contest.districts.size();
  std::vector<double> top(seats);
  std::vector<double> totals(sheet.names.contest.parties.size());
  for (std::size_t i = 0; i < entries.size(); ++i) {
    if (std::isnan(values[i]) || !entries[i].party) continue;
    top[entries[i].district] = std::max(top[entries[i].district], values[i]);
    totals[*entries[i].party] += values[i];
  }
  std::erase(top, 0.0);
  std::erase(totals, 0.0);
  if (top.size() < 50 || totals.size() < 4) return false;
  const auto near_certain = std::ranges::count_if(top, [](double share) { return share > 0.8; });
  const auto [least, most] = std::ranges::minmax(totals);
  return 100 * static_cast<std::size_t>(near_certain) < top.size() && most > 8 * least &&
         std::ranges::max(top) - std::ranges::min(top) > 0.1;
}

/// Whether several districts have values, of which none reaches 70%.
bool lacks_clear_favourites(const std::vector<PartyRowReference>& entries,
                            const std::vector<double>& values) {
  constexpr std::size_t kMinDistrictCount = 10;
  std::set<DistrictIndex> districts;
  for (const PartyRowReference& entry : entries) districts.insert(entry.district);
  return districts.size() >= kMinDistrictCount &&
         std::ranges::none_of(values, [](double value) { return value >= 0.7; });
}

void assign_party_values(Sheet& sheet, const std::vector<PartyRowReference>& entries,
                         const std::vector<double>& values, ColumnRole role, ExternalForecast& rival) {
  struct Trace {
    std::uint32_t first = 0;
    std::uint32_t last = 0;
    double most = -1;
    const PartyRowReference* favourite = nullptr;
  };
  const ElectionDefinition& contest = sheet.names.contest;
  const auto member =
      role == ColumnRole::probability ? &ExternalDistrictForecast::win : &ExternalDistrictForecast::shares;
  // One party's chances or shares, in a table that is read without an election, leave the rest to the others.
  const std::size_t label_count = sheet.sample_values(sheet.find_column(ColumnRole::party), 2).size();
  const bool is_one_sided = contest.earlier_results.empty() &&
                            sheet.list_columns(ColumnRole::party_column).size() + label_count == 1;
  const auto complement = is_one_sided ? sheet.names.find_party_of_kind(PartyKind::other) : std::nullopt;
  std::vector<Trace> traces(contest.districts.size());
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const PartyRowReference& entry = entries[i];
    if (std::isnan(values[i])) continue;
    const auto party = entry.party || values[i] > 0 ? get_party_or_default(sheet, entry) : std::nullopt;
    if (!party) continue;
    if (!entry.party && values[i] > 0.5 && sheet.get_text(entry.row, ColumnRole::candidate).empty())
      sheet.add_error(entry.row, sheet.find_column(ColumnRole::party), "the favourite's party is blank.");
    Trace& trace = traces[entry.district];
    std::vector<double>& by_party = rival.districts[entry.district].*member;
    if (trace.favourite == nullptr) {
      trace.first = entry.row;
      by_party.assign(contest.parties.size(), 0);
    }
    by_party[*party] += values[i];
    if (values[i] > trace.most) trace = {trace.first, entry.row, values[i], &entry};
    trace.last = entry.row;
  }
  for (DistrictIndex seat; seat < traces.size(); ++seat) {
    const Trace& trace = traces[seat];
    if (trace.favourite == nullptr) continue;
    if (trace.favourite->is_unmatched)
      sheet.diagnostics.add_diagnostic(
          sheet.make_unknown_party_error(trace.favourite->row, sheet.find_column(ColumnRole::party)));
    std::vector<double>& by_party = rival.districts[seat].*member;
    double sum = std::accumulate(by_party.begin(), by_party.end(), 0.0);
    if (complement && sum <= 1) by_party[*complement] += 1 - std::exchange(sum, 1);
    if (role == ColumnRole::share ? sum > 1 + 3 * kRoundingTolerance
                                  : std::abs(sum - 1) > kRoundingTolerance) {
      const std::string rows = trace.last == trace.first
                                   ? ""
                                   : concat(", from row ", sheet.table.get_row_number(trace.first),
                                            " to row ", sheet.table.get_row_number(trace.last), ',');
      sheet.add_error(trace.first, kNoColumn,
                      concat(role == ColumnRole::share ? "the vote shares" : "the probabilities", " for ",
                             contest.districts[seat].name, rows, " add up to ", format_percent(sum), '.',
                             sum < 1 ? sheet.describe_unread_columns() : ""));
    } else if (sum == 0) {
      by_party.clear();
    } else if (role == ColumnRole::probability && std::abs(sum - 1) > 1e-12) {
      for (double& chance : by_party) chance /= sum;
    }
  }
}

/// Reads a second set of party columns, such as "Red share", beside those of probabilities.
void read_share_columns(Sheet& sheet, const RowDistricts& districts, ExternalForecast& rival) {
  std::vector<std::size_t> share_columns;
  std::string qualifiers;
  for (const std::size_t column : sheet.list_columns(ColumnRole::none)) {
    const QualifiedHeading heading = split_qualified_heading(sheet.columns[column].heading);
    const auto parties = sheet.find_known_party(heading.name);
    // Shares with a year may be the last election's.
    if (heading.value_role != ColumnRole::share || std::ranges::any_of(heading.qualifiers, is_digit) ||
        !parties || parties->empty())
      continue;
    if (!share_columns.empty() && heading.qualifiers != qualifiers) return;
    qualifiers = heading.qualifiers;
    share_columns.push_back(column);
    sheet.columns[column].parties = *parties;
  }
  if (share_columns.size() < 2) return;
  const std::vector<std::size_t> probability_columns = sheet.list_columns(ColumnRole::party_column);
  for (const std::size_t column : probability_columns) sheet.set_role(column, ColumnRole::ignore);
  for (const std::size_t column : share_columns) sheet.set_role(column, ColumnRole::party_column);
  sheet.party_column_role = ColumnRole::share;
  const std::vector<PartyRowReference> entries = list_party_rows(sheet, districts);
  assign_party_values(sheet, entries, read_fractions(sheet, entries, ColumnRole::share), ColumnRole::share,
                      rival);
  for (const std::size_t column : probability_columns) sheet.set_role(column, ColumnRole::party_column);
  sheet.party_column_role = ColumnRole::probability;
}

void record_named_parties(const Sheet& sheet, ExternalForecast& rival) {
  const auto mark_named = [&](const std::vector<PartyIndex>& parties) {
    for (const PartyIndex party : parties) {
      const auto position = std::ranges::lower_bound(rival.named, party.value, {}, &PartyIndex::value);
      if (position == rival.named.end() || *position != party) rival.named.insert(position, party);
    }
  };
  for (const std::size_t column : sheet.list_columns(ColumnRole::party_column))
    mark_named(sheet.columns[column].parties);
  for (const auto& [label, meaning] : sheet.party_labels) mark_named(meaning.parties);
}

void read_predicted_winners(Sheet& sheet, const std::vector<PartyRowReference>& entries,
                            ExternalForecast& rival) {
  const std::size_t column = sheet.find_column(ColumnRole::winner);
  for (const PartyRowReference& entry : entries) {
    const std::string_view label = sheet.table.get_cell(entry.row, column);
    if (const auto flag = sheet.has_column(ColumnRole::party) ? parse_flag(label) : std::nullopt) {
      if (*flag) rival.districts[entry.district].winner = entry.party;
    } else if (!is_missing(label)) {
      const PartyLabel& party = sheet.read_party(entry.row, column);
      if (party.parties.empty()) continue;
      if (party.is_unmatched)
        sheet.diagnostics.add_diagnostic(sheet.make_unknown_party_error(entry.row, column));
      rival.districts[entry.district].winner =
          sheet.names.select_standing_party(party.parties, entry.district);
    }
  }
}

}  // namespace

std::vector<PartyRowReference> list_latest_party_rows(Sheet& sheet, RowDistricts& seats) {
  check_single_election(sheet, seats);
  keep_latest_rows(sheet, seats);
  if (const std::size_t column = find_repeated_rows(sheet, seats, kNoColumn).column; column != kNoColumn) {
    if (sheet.kind != TableKind::odds || sheet.columns[column].is_numeric)
      throw_selection_error(sheet, column);
    sheet.set_role(column, ColumnRole::bookmaker);
  }
  if (!sheet.has_column(ColumnRole::party) && !sheet.has_column(ColumnRole::bookmaker))
    check_one_row_per_district(sheet, seats);
  return list_party_rows(sheet, seats);
}

bool has_only_seat_totals(const Sheet& sheet) {
  const bool has_list_votes = sheet.names.contest.system.lists && sheet.has_column(ColumnRole::share);
  return (sheet.has_column(ColumnRole::seats) || has_list_votes) && sheet.has_column(ColumnRole::party) &&
         !sheet.has_column(ColumnRole::seat) && !sheet.has_column(ColumnRole::code);
}

void read_seat_totals(Sheet& sheet, ExternalForecast& rival) {
  if (sheet.names.contest.system.lists && sheet.has_column(ColumnRole::share))
    read_national_votes(sheet, rival);
  if (!sheet.has_column(ColumnRole::seats)) return;
  rival.totals.assign(sheet.names.contest.parties.size(), std::nullopt);
  for (std::size_t row = 0; row < sheet.get_row_count(); ++row) {
    const auto seats = sheet.read_count(row, sheet.find_column(ColumnRole::seats));
    const PartyLabel* party =
        seats ? read_row_party(sheet, row, {sheet.find_column(ColumnRole::party)}) : nullptr;
    if (party == nullptr || party->parties.empty()) continue;
    std::optional<double>& total = rival.totals[party->parties.front()];
    total = total.value_or(0) + *seats;
  }
  record_named_parties(sheet, rival);
}

void read_forecast_sheet(Sheet& sheet, RowDistricts seats, ExternalForecast& rival) {
  if (has_district_seats(sheet)) {
    read_district_seats(sheet, seats, rival);
    record_named_parties(sheet, rival);
    return;
  }
  sheet.require_column({ColumnRole::probability, ColumnRole::share, ColumnRole::winner, ColumnRole::two_party,
                        ColumnRole::two_party_second, ColumnRole::party_column});
  const bool wide = sheet.has_column(ColumnRole::party_column);
  if (!wide && !sheet.has_column(ColumnRole::party) && sheet.has_column(ColumnRole::winner) &&
      sheet.has_column(ColumnRole::probability)) {
    sheet.add_warning(Sheet::kNoRow, sheet.find_column(ColumnRole::probability),
                      "passed over, since it gives only the favourite's chance.");
    sheet.set_role(sheet.find_column(ColumnRole::probability), ColumnRole::ignore);
  }
  const bool by_party =
      wide || sheet.has_column(ColumnRole::probability) || sheet.has_column(ColumnRole::share);
  if (by_party && !wide) sheet.require_column({ColumnRole::party});
  const std::vector<PartyRowReference> entries = list_latest_party_rows(sheet, seats);
  rival.districts.resize(sheet.names.contest.districts.size());
  const bool is_unqualified = wide && sheet.party_column_role != ColumnRole::probability &&
                              sheet.party_column_role != ColumnRole::share &&
                              sheet.party_column_role != ColumnRole::votes;
  const ElectoralSystem& system = sheet.names.contest.system;
  // A district that elects from lists has no one winner, so its parties' figures are vote shares.
  const bool has_one_winner = !system.lists || system.is_mixed_member();
  if (wide && sheet.party_column_role != ColumnRole::probability)
    sheet.party_column_role = is_unqualified && has_one_winner ? ColumnRole::probability : ColumnRole::share;
  for (ColumnRole role : {ColumnRole::share, ColumnRole::probability}) {
    if (wide ? sheet.party_column_role != role : !sheet.has_column(role)) continue;
    const std::vector<double> values = read_fractions(sheet, entries, role);
    if (is_unqualified && has_one_winner && resembles_vote_shares(sheet, entries, values)) {
      role = sheet.party_column_role = ColumnRole::share;
      sheet.add_warning(Sheet::kNoRow, kNoColumn,
                        "read as vote shares, since almost no seat has a clear favourite.",
                        {"If they are chances of winning, say so", ReadOption::values, "", "probability"});
    } else if (is_unqualified && has_one_winner && lacks_clear_favourites(entries, values)) {
      sheet.add_warning(Sheet::kNoRow, kNoColumn,
                        "read as chances of winning, though no seat has a clear favourite.",
                        {"If they are vote shares, say so", ReadOption::values, "", "share"});
    }
    assign_party_values(sheet, entries, values, role, rival);
  }
  if (wide && sheet.party_column_role == ColumnRole::probability) read_share_columns(sheet, seats, rival);
  for (const std::size_t column : sheet.list_columns(ColumnRole::winner)) {
    if (by_party && !sheet.columns[column].is_user_assigned) sheet.set_role(column, ColumnRole::ignore);
  }
  if (sheet.has_column(ColumnRole::winner)) read_predicted_winners(sheet, entries, rival);
  for (const PartyRowReference& entry : entries) {
    if (const auto share = sheet.read_two_party_share(entry.row))
      rival.districts[entry.district].two_party = share;
  }
  record_named_parties(sheet, rival);
}

}  // namespace hustings
