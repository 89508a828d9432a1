#include "io/import/seat_estimate_tables.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "io/import/district_matching.hpp"
#include "io/import/forecast_tables.hpp"
#include "io/import/party_rows.hpp"

namespace hustings {
namespace {

constexpr std::size_t kIsoDateLength = 10;

/// The offset of the first YYYY-MM-DD in `text`.
std::optional<std::size_t> find_iso_date(std::string_view text) {
  for (std::size_t offset = 0; offset + kIsoDateLength <= text.size(); ++offset) {
    if (Date::from_iso(text.substr(offset, kIsoDateLength))) return offset;
  }
  return std::nullopt;
}

}  // namespace

void read_seat_estimates(Sheet& sheet, const TableEntry& entry, bool has_result,
                         ExternalForecast& estimates) {
  if (sheet.party_column_role != ColumnRole::probability) sheet.party_column_role = ColumnRole::share;
  read_forecast_sheet(sheet, match_districts(sheet), estimates);
  const auto has_no_shares = [](const ExternalDistrictForecast& district) { return district.shares.empty(); };
  if (std::ranges::all_of(estimates.districts, has_no_shares))
    throw_input_error(sheet.file.name,
                      " is of kind seat_estimates, but has no vote shares. A forecast of winners "
                      "or probabilities is of kind rival.");

  const std::string stem = get_file_stem(sheet.file.name);
  const std::optional<std::size_t> date_offset = find_iso_date(stem);
  if (!estimates.published && date_offset)
    estimates.published = Date::from_iso(stem.substr(*date_offset, kIsoDateLength));
  if (!estimates.published && !has_result) {
    sheet.add_warning(Sheet::kNoRow, kNoColumn,
                      "has no publication date, so no forecast uses it. Put the date in its file name, as "
                      "YYYY-MM-DD, or give it a \"date\" in election.json.");
  }
  // Releases of one pollster differ only by the date in their default names.
  std::string pollster = estimates.name;
  if (const auto offset = find_iso_date(pollster)) pollster.erase(*offset, kIsoDateLength);
  estimates.seat_estimate = {.pollster = entry.pollster.value_or(pollster),
                             .pooled_names = entry.pooled.value_or(std::vector<std::string>()),
                             .pool_precision = entry.precision.value_or(0)};
}

}  // namespace hustings
