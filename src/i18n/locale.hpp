#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/fields.hpp"

namespace hustings {

/// A message catalogue, and the formats that web/i18n/locale.ts reads from the platform's Intl.
/// The defaults are British English, which therefore needs no download.
struct Locale {
  std::string tag = "en-GB";
  std::map<std::string, std::string> messages;  ///< ICU MessageFormat patterns, by their English pattern
  std::string decimal_separator = ".";
  std::string group_separator = ",";
  int smallest_grouped_integer = 1000;
  std::string percent_pattern = "{number}%";
  std::string list_separator = ", ";
  std::string and_separator = " and ";
  std::string or_separator = " or ";
  /// Patterns of {day} and {year}, by style and then by month. Empty for British English.
  std::map<std::string, std::vector<std::string>> date_patterns;
  /// The plural category of each integer below 200. Empty for English.
  std::vector<std::string> integer_categories;
  /// The plural category of each fraction from 0.5 to 2.5, by its integer part. Empty for English.
  std::vector<std::string> fraction_categories;
  HUSTINGS_FIELDS(tag, messages, decimal_separator, group_separator, smallest_grouped_integer,
                  percent_pattern, list_separator, and_separator, or_separator, date_patterns,
                  integer_categories, fraction_categories)

  /// The first subtag of `tag`, such as "en".
  [[nodiscard]] std::string get_language() const { return tag.substr(0, tag.find('-')); }
};

/// The locale of the request or frame being processed on this thread.
const Locale& get_active_locale();

/// Makes `locale` the active one until it is destroyed. `locale` must outlive it.
class ScopedLocale {
 public:
  explicit ScopedLocale(const Locale& locale);
  ScopedLocale(const ScopedLocale&) = delete;
  ScopedLocale& operator=(const ScopedLocale&) = delete;
  ~ScopedLocale();

 private:
  const Locale* previous_;
};

}  // namespace hustings
