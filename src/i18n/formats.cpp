#include "i18n/formats.hpp"

#include <array>
#include <cmath>
#include <cstdlib>

#include "base/probability_rounding.hpp"
#include "base/text.hpp"
#include "i18n/locale.hpp"
#include "i18n/message.hpp"

namespace hustings {
namespace {

/// Replaces the separators that base/text.hpp writes with the active locale's.
std::string localise_separators(const std::string& number) {
  const Locale& locale = get_active_locale();
  std::string text;
  for (const char character : number) {
    if (character == '.') {
      text += locale.decimal_separator;
    } else if (character == ',') {
      text += locale.group_separator;
    } else {
      text += character;
    }
  }
  return text;
}

struct DateFormat {
  const char* style;  ///< the key in Locale::date_patterns
  const char* english_pattern;
};

/// In the order of DateStyle.
constexpr std::array<DateFormat, 7> kDateFormats = {{{"full", "{day} {month} {year}"},
                                                     {"short_full", "{day} {short_month} {year}"},
                                                     {"day_month", "{day} {month}"},
                                                     {"short_day_month", "{day} {short_month}"},
                                                     {"month_year", "{month} {year}"},
                                                     {"short_month_year", "{short_month} {year}"},
                                                     {"short_month", "{short_month}"}}};

}  // namespace

std::string localise_number(double value, int decimals) {
  if (std::isinf(value)) return concat(value < 0 ? "-" : "", translate("infinite"));
  return localise_separators(format_fixed(value, decimals));
}

std::string localise_signed(double value, int decimals) {
  const std::string text = localise_number(value, decimals);
  return text.front() == '-' ? text : "+" + text;
}

std::string localise_percent(double fraction, int decimals) {
  return format_pattern(get_active_locale().percent_pattern,
                        {{"number", localise_number(100 * fraction, decimals)}});
}

std::string localise_threshold(double fraction) {
  return localise_percent(fraction, count_percent_decimals(fraction));
}

std::string localise_integer(long long number) {
  if (std::llabs(number) < get_active_locale().smallest_grouped_integer) return std::to_string(number);
  return localise_separators(format_integer(number));
}

std::string localise_probability(double probability) {
  const int count = round_to_hundredths(probability);
  if (count == kOverNinetyNineInHundred) return translate("over 99 in 100");
  if (count == kUnderOneInHundred) return translate("under 1 in 100");
  return translate("{count} in 100", {{"count", count}});
}

std::string localise_one_in(double probability) {
  if (!(probability > kNegligibleProbability)) return translate("under 1 in a thousand trillion");
  return translate("1 in {count}", {{"count", round_reciprocal(probability)}});
}

std::string localise_list(std::span<const std::string> items, ListType type) {
  const Locale& locale = get_active_locale();
  const std::string& last_separator =
      type == ListType::conjunction ? locale.and_separator : locale.or_separator;
  std::string text;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (i > 0) text += i + 1 == items.size() ? last_separator : locale.list_separator;
    text += items[i];
  }
  return text;
}

std::string localise_date(Date date, DateStyle style) {
  const DateFormat& format = kDateFormats.at(static_cast<std::size_t>(style));
  const auto& patterns = get_active_locale().date_patterns;
  const auto found = patterns.find(format.style);
  const std::string_view month = get_month_name(date.get_month());
  return format_pattern(
      found == patterns.end() ? format.english_pattern : found->second.at(date.get_month() - 1).c_str(),
      {{"day", std::to_string(date.get_day())},
       {"month", month},
       {"short_month", month.substr(0, 3)},
       {"year", std::to_string(date.get_year())}});
}

}  // namespace hustings
