#include <algorithm>

#include "base/sort_indices.hpp"
#include "base/text.hpp"
#include "base/text_folding.hpp"
#include "io/import/column_arithmetic.hpp"
#include "io/import/poll_questions.hpp"
#include "io/import/unknown_parties.hpp"
#include "io/table/row_labels.hpp"

namespace hustings {
namespace {

constexpr std::size_t kSampledPollCount = 2000;

bool is_undecided_label(std::string_view label) {
  return infer_heading_role(label, TableKind::polls).role == ColumnRole::undecided;
}

/// For every `stride`th row: whether it is not dated, or is of the two years up to the last poll before
/// election day.
std::vector<bool> find_recent_rows(const Sheet& sheet, std::size_t stride) {
  constexpr int kRecentDays = 730;
  const Date election_day = sheet.names.contest.date;
  std::vector<std::optional<Date>> dates;
  std::optional<Date> latest;
  for (std::size_t row = 0; row < sheet.get_row_count(); row += stride) {
    const auto span = parse_date_span(sheet.get_text(row, ColumnRole::end), DateOrder::day_first);
    dates.push_back(span && span->has_year ? std::optional(span->end) : std::nullopt);
    if (dates.back() <= election_day) latest = std::max(latest, dates.back());
  }
  std::vector<bool> is_recent;
  is_recent.reserve(dates.size());
  for (const std::optional<Date>& date : dates)
    is_recent.push_back(!date || !latest || *date > *latest - kRecentDays);
  return is_recent;
}

/// A column is a party if its recent values fit in what the known parties leave of 100%.
std::vector<UnknownParty> list_unknown_party_columns(const Sheet& sheet) {
  constexpr double kMaxShareSum = 1.035;  // rounding
  const std::size_t stride = 1 + sheet.get_row_count() / kSampledPollCount;
  const auto read_values = [&](std::size_t column) {
    std::vector<double> values;
    for (std::size_t row = 0; row < sheet.get_row_count(); row += stride)
      values.push_back(parse_number_or_zero(sheet.table.get_cell(row, column)));
    return values;
  };
  std::vector<double> sums((sheet.get_row_count() + stride - 1) / stride);
  for (const std::size_t column : sheet.list_columns(ColumnRole::party_column))
    std::ranges::transform(sums, read_values(column), sums.begin(), std::plus());
  std::vector<bool> is_recent;
  std::vector<UnknownParty> candidates;
  std::vector<std::vector<double>> shares;
  std::vector<double> scales(sums.size());
  for (const std::size_t column : sheet.list_columns(ColumnRole::none)) {
    const SheetColumn& it = sheet.columns[column];
    const QualifiedHeading heading = split_qualified_heading(it.heading);
    // "+/-" and "2026-05-10" are not names.
    if (!it.is_numeric || fold_text(heading.name).empty() || Date::from_iso(it.heading) ||
        is_metadata_heading(it.heading) || is_summary_heading(it.heading) ||
        (heading.value_role != ColumnRole::none && heading.value_role != ColumnRole::share) ||
        sheet.find_known_party(heading.name))
      continue;
    std::vector<double> values = read_values(column);
    if (is_row_counter(values, 4) || std::ranges::min(values) < 0) continue;
    if (is_recent.empty()) is_recent = find_recent_rows(sheet, stride);
    for (std::size_t row = 0; row < values.size(); ++row) values[row] *= is_recent[row] ? 1 : 0;
    for (std::size_t row = 0; row < values.size(); ++row) scales[row] = std::max(scales[row], values[row]);
    const bool is_whole_label =
        sheet.file.read.parties.contains(it.heading) || !sheet.names.find_joined_parties(it.heading).empty();
    candidates.push_back({is_whole_label ? it.heading : heading.name});
    shares.push_back(std::move(values));
  }
  // A lone figure for others, such as 1, does not show the scale.
  const bool has_known_party = sheet.has_named_party_column();
  for (std::size_t row = 0; row < sums.size(); ++row) {
    scales[row] = (has_known_party && sums[row] > 0 ? sums[row] : scales[row]) > 1.5 ? 100 : 1;
    sums[row] /= scales[row];
  }
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    std::ranges::transform(shares[i], scales, shares[i].begin(), std::divides());
    const auto reported_count = std::ranges::count_if(shares[i], [](double share) { return share > 0; });
    for (const double share : shares[i]) candidates[i].mean_share += share > 0 ? share / reported_count : 0;
  }
  std::vector<UnknownParty> parties;
  for (const std::size_t i :
       sort_indices_by(candidates.size(), [&](std::size_t index) { return -candidates[index].mean_share; })) {
    std::size_t reported_count = 0;
    std::size_t fit_count = 0;
    for (std::size_t row = 0; row < sums.size(); ++row) {
      reported_count += shares[i][row] > 0 ? 1 : 0;
      fit_count += shares[i][row] > 0 && sums[row] + shares[i][row] <= kMaxShareSum ? 1 : 0;
    }
    if (reported_count == 0 || 4 * fit_count < 3 * reported_count) continue;
    std::ranges::transform(sums, shares[i], sums.begin(), std::plus());
    parties.push_back(candidates[i]);
  }
  return parties;
}

/// Labels that few polls have are local candidates, and count among the others.
std::vector<UnknownParty> list_unknown_party_labels(const Sheet& sheet) {
  struct Tally {
    double sum = 0;
    std::size_t count = 0;
  };
  std::map<std::string_view, Tally> tallies;
  double largest = 0;
  std::size_t largest_count = 0;
  for (std::size_t row = 0; row < sheet.get_row_count(); ++row) {
    const auto share = parse_number(sheet.get_text(row, ColumnRole::share));
    if (!share) continue;
    Tally& tally = tallies[sheet.get_text(row, ColumnRole::party)];
    tally = {tally.sum + share->value, tally.count + 1};
    largest = std::max(largest, share->value);
    largest_count = std::max(largest_count, tally.count);
  }
  std::vector<UnknownParty> parties;
  for (const auto& [label, tally] : tallies) {
    const double mean_share = tally.sum / tally.count / (largest > 1 ? 100 : 1);
    if ((10 * tally.count >= largest_count || (mean_share >= 0.1 && 50 * tally.count >= largest_count)) &&
        !is_missing(label) && !is_undecided_label(label) && !is_summary_label(label) &&
        !sheet.find_known_party(label))
      parties.push_back({std::string(label), mean_share});
  }
  return parties;
}

}  // namespace

std::vector<UnknownParty> list_unknown_polled_parties(const Sheet& sheet) {
  return is_long_poll_table(sheet) ? list_unknown_party_labels(sheet) : list_unknown_party_columns(sheet);
}

}  // namespace hustings
