#pragma once

// Dates and spans of fieldwork as people write them.

#include <optional>
#include <string_view>

#include "base/date.hpp"

namespace hustings {

enum class DateOrder { day_first, month_first };

inline constexpr int kEarliestYear = 1700;
inline constexpr int kLatestYear = 2200;

struct DateSpan {
  Date start;
  Date end;                    ///< before `start` only if it was written so
  bool has_year = true;        ///< otherwise it ends in the year that was supplied
  std::optional<int> minutes;  ///< the time of day, if one was written
  bool operator==(const DateSpan&) const = default;
};

/// Reads "2025-05-02", "2/5/25", "May 2nd, 2025", "28 Apr - 2 May 2025", an Excel serial and the like.
/// Empty unless every day in it exists, between kEarliestYear and kLatestYear.
std::optional<DateSpan> parse_date_span(std::string_view cell, DateOrder order, int year = 2000);

/// By the device's clock, in UTC.
Date get_current_date();

}  // namespace hustings
