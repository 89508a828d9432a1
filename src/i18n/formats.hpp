#pragma once

// Numbers, dates and lists for readers, in the active locale. Examples are in British English.
// Diagnostics and machine-readable output use base/text.hpp instead.

#include <span>
#include <string>

#include "base/date.hpp"

namespace hustings {

/// Formats as "3.14".
std::string localise_number(double value, int decimals);
/// Formats as "+3.1" or "-3.1".
std::string localise_signed(double value, int decimals);
/// Formats 0.351 as "35.1%".
std::string localise_percent(double fraction, int decimals = 1);
/// Formats an electoral threshold with the decimals that it has, up to two: "5%", "4.5%" or "3.25%".
std::string localise_threshold(double fraction);
/// Formats 51080 as "51,080".
std::string localise_integer(long long number);
/// Formats as "97 in 100", "over 99 in 100" or "under 1 in 100": a forecast is never shown as certain.
std::string localise_probability(double probability);
/// Formats a small probability as "1 in 3,400", to two significant figures.
std::string localise_one_in(double probability);

enum class ListType { conjunction, disjunction };
/// Formats as "a, b and c" or "a, b or c".
std::string localise_list(std::span<const std::string> items, ListType type = ListType::conjunction);

enum class DateStyle {
  full,              ///< "4 July 2024"
  short_full,        ///< "4 Jul 2024"
  day_month,         ///< "4 July"
  short_day_month,   ///< "4 Jul"
  month_year,        ///< "July 2024"
  short_month_year,  ///< "Jul 2024"
  short_month,       ///< "Jul"
};
std::string localise_date(Date date, DateStyle style = DateStyle::full);

}  // namespace hustings
