#pragma once

#include <compare>
#include <optional>
#include <string>
#include <string_view>

namespace hustings {

/// A calendar day.
struct Date {
  int days = 0;  ///< since 1 January 1970

  /// Returns nullopt if the arguments are not a valid Gregorian date.
  static std::optional<Date> from_civil(int year, int month, int day);
  /// Parses YYYY-MM-DD. Returns nullopt for any other format.
  static std::optional<Date> from_iso(std::string_view text);

  [[nodiscard]] int get_year() const;
  [[nodiscard]] int get_month() const;
  [[nodiscard]] int get_day() const;
  /// Formats as "2024-07-04".
  [[nodiscard]] std::string to_iso() const;
  /// Formats as "4 July 2024".
  [[nodiscard]] std::string format_long() const;

  auto operator<=>(const Date&) const = default;
  friend Date operator+(Date date, int day_count) { return {date.days + day_count}; }
  friend Date operator-(Date date, int day_count) { return {date.days - day_count}; }
  friend int operator-(Date later, Date earlier) { return later.days - earlier.days; }
};

/// Returns the English name of `month`, from 1 to 12.
std::string_view get_month_name(int month);

inline constexpr double kDaysPerYear = 365.25;

}  // namespace hustings
