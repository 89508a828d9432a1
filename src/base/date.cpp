#include "base/date.hpp"

#include <array>
#include <charconv>
#include <chrono>
#include <cstdio>

#include "base/text.hpp"

namespace hustings {
namespace {

std::chrono::year_month_day to_civil_date(Date date) {
  return std::chrono::sys_days(std::chrono::days(date.days));
}

/// Returns -1 unless `text` contains only digits.
int parse_digits(std::string_view text) {
  unsigned value = 0;
  const char* end = text.data() + text.size();
  const auto read = std::from_chars(std::to_address(text.begin()), end, value);
  return read.ptr == end ? static_cast<int>(value) : -1;
}

}  // namespace

std::optional<Date> Date::from_civil(int year, int month, int day) {
  if (year < 1 || year > 9999 || month < 1 || month > 12 || day < 1 || day > 31) return std::nullopt;
  const auto date = std::chrono::year(year) / month / day;
  if (!date.ok()) return std::nullopt;
  return Date{static_cast<int>(std::chrono::sys_days(date).time_since_epoch().count())};
}

std::optional<Date> Date::from_iso(std::string_view text) {
  if (text.size() != 10 || text[4] != '-' || text[7] != '-') return std::nullopt;
  return from_civil(parse_digits(text.substr(0, 4)), parse_digits(text.substr(5, 2)),
                    parse_digits(text.substr(8, 2)));
}

int Date::get_year() const { return static_cast<int>(to_civil_date(*this).year()); }
int Date::get_month() const { return static_cast<int>(static_cast<unsigned>(to_civil_date(*this).month())); }
int Date::get_day() const { return static_cast<int>(static_cast<unsigned>(to_civil_date(*this).day())); }

std::string Date::to_iso() const {
  std::array<char, 40> text{};
  std::snprintf(text.data(), text.size(), "%04d-%02d-%02d", get_year(), get_month(), get_day());
  return text.data();
}

std::string Date::format_long() const {
  return concat(get_day(), ' ', get_month_name(get_month()), ' ', get_year());
}

std::string_view get_month_name(int month) {
  static constexpr std::array<std::string_view, 12> kNames = {
      "January", "February", "March",     "April",   "May",      "June",
      "July",    "August",   "September", "October", "November", "December"};
  return kNames.at(month - 1);
}

}  // namespace hustings
