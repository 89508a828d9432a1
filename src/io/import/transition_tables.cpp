#include "io/import/transition_tables.hpp"

#include "base/text.hpp"
#include "io/import/share_reader.hpp"

namespace hustings {

void read_voter_transitions(Sheet& sheet, std::optional<Date> table_date,
                            std::vector<VoterTransition>& transitions) {
  constexpr double kMaxRowSum = 1.05;  // allows for rounding
  sheet.require_column({ColumnRole::from});
  sheet.require_column({ColumnRole::party_column});
  if (!table_date) sheet.require_column({ColumnRole::date});
  const std::size_t from_column = sheet.find_column(ColumnRole::from);
  ShareReader reader(sheet);
  for (std::size_t row = 0; row < sheet.get_row_count(); ++row) {
    const std::string_view label = sheet.get_text(row, ColumnRole::from);
    const auto parties = sheet.find_known_party(label);
    if (!parties || parties->empty()) {
      sheet.add_warning(
          row, from_column,
          concat(quote_text(label), " is not a party of this election, so the row is left out."));
      continue;
    }
    const std::optional<Date> date = is_missing(sheet.get_text(row, ColumnRole::date))
                                         ? table_date
                                         : sheet.read_date(row, ColumnRole::date);
    reader.add_party_columns(row, sheet.list_columns(ColumnRole::party_column));
    PartialShares shares = reader.take_shares();
    shares.pop_back();  // the undecided
    double sum = 0;
    for (const std::optional<double>& share : shares) sum += share.value_or(0);
    if (!date) {
      sheet.add_error(row, sheet.find_column(ColumnRole::date), "the date is missing.");
    } else if (sum <= 0 || sum > kMaxRowSum) {
      sheet.add_error(row, kNoColumn,
                      concat("the shares add up to ", format_percent(sum),
                             "; expected one party's past voters in each row, adding up to at most 100%."));
    } else {
      for (const PartyIndex from : *parties) transitions.push_back({*date, from, shares});
    }
  }
}

}  // namespace hustings
