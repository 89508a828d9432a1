#include "io/import/district_sizes.hpp"

#include <cmath>

#include "base/text_folding.hpp"

namespace hustings {
namespace {

std::optional<double> parse_size(std::string_view cell) {
  const auto size = parse_count(cell);
  return size > kMaxPercentageTotal ? size : std::nullopt;
}

/// The first column that has sizes and one of `headings`, or kNoColumn.
std::size_t find_size_column(const Sheet& sheet, std::string_view headings) {
  for (std::size_t column = 0; column < sheet.columns.size() && sheet.get_row_count() > 0; ++column) {
    if (contains_word(headings, make_match_key(sheet.columns[column].heading)) &&
        parse_size(sheet.table.get_cell(0, column)))
      return column;
  }
  return kNoColumn;
}

}  // namespace

DistrictSizeReader::DistrictSizeReader(const Sheet& sheet)
    : sheet_(sheet),
      column_(find_size_column(
          sheet,
          "valid validvotes totalvalid totalvalidvotes total totalvotes totalvote votestotal "
          "votescast totalvotescast ballots ballotscast formal formalvotes turnout")) {
  constexpr double kAssumedTurnout = 0.65;
  if (column_ != kNoColumn) return;
  column_ = find_size_column(sheet,
                             "electorate electors voters registered registeredvoters eligible eligiblevoters "
                             "enrolment enrollment");
  turnout_ = kAssumedTurnout;
}

void DistrictSizeReader::convert_shares_to_votes(std::size_t row, DistrictResult& result) const {
  const auto size = column_ == kNoColumn ? std::nullopt : parse_size(sheet_.table.get_cell(row, column_));
  constexpr double kMinLargeSize = 1000;  // beside which any total of about 100 is of percentages
  const double total = result.compute_total_votes();
  if (!size || total > kMaxPercentageTotal || (*size < kMinLargeSize && !are_shares(result.votes)) ||
      !result.final_pair.empty())
    return;
  const double whole = infer_share_scale(total);
  for (CandidateVotes& entry : result.votes) entry.votes = std::round(entry.votes / whole * *size * turnout_);
}

}  // namespace hustings
