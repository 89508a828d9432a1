// A forecast or a market that gives one figure at several times, as "Opening odds, Latest odds".

#include <algorithm>

#include "base/text.hpp"
#include "base/text_folding.hpp"
#include "io/table/column_inference.hpp"

namespace hustings {
namespace {

struct TimedHeading {
  int recency = 0;  ///< -1 for a word such as "old", 1 for one such as "latest"
  std::optional<DateSpan> date;
  std::string stem;  ///< the heading's other words
};

/// A month alone is read as its first day.
std::optional<DateSpan> parse_heading_date(const std::string& text) {
  if (text.empty() || std::ranges::all_of(text, is_digit)) return std::nullopt;
  const auto date = parse_date_span(text, DateOrder::day_first);
  return date ? date : parse_date_span("1 " + text, DateOrder::day_first);
}

TimedHeading split_timed_heading(std::string_view heading) {
  constexpr std::size_t kMaxWordCount = 8;
  TimedHeading timed{.date = parse_heading_date(std::string(heading))};
  if (timed.date) return timed;
  const std::string folded = fold_text(separate_heading_words(heading));
  std::vector<std::string_view> words = split_text(folded, ' ');
  std::erase_if(words, [&](std::string_view word) {
    const bool is_early = contains_word(
        "was old start starting open opening opened initial original first earlier previous prev prior "
        "before ante",
        word);
    const bool is_late =
        contains_word("now new latest current final closing updated revised today after", word);
    if (is_early || (is_late && timed.recency == 0)) timed.recency = is_early ? -1 : 1;
    return is_early || is_late;
  });
  if (folded.contains("last week") || folded.contains("last month")) timed.recency = -1;
  // A race's starting price is its last.
  if (folded.contains("starting price")) timed.recency = 1;
  for (std::size_t first = 1; first < std::min(words.size(), kMaxWordCount) && !timed.date; ++first) {
    timed.date = parse_heading_date(join_text({words.begin() + first, words.end()}, " "));
    if (timed.date) words.resize(first);
  }
  timed.stem = join_text(words, " ");
  return timed;
}

bool is_earlier(const TimedHeading& heading, const TimedHeading& other) {
  constexpr int kDaysPerLeapYear = 366;
  if (!heading.date || !other.date || heading.recency != other.recency)
    return heading.recency < other.recency;
  const int gap = other.date->end - heading.date->end;
  if (heading.date->has_year && other.date->has_year) return gap > 0;
  // Without years, the dates are taken to be within six months of each other.
  return gap > 0 ? 2 * gap < kDaysPerLeapYear : -2 * gap > kDaysPerLeapYear;
}

}  // namespace

void remove_earlier_columns(const Sheet& sheet, std::vector<std::size_t>& columns) {
  std::vector<TimedHeading> headings;
  headings.reserve(columns.size());
  for (const std::size_t column : columns)
    headings.push_back(split_timed_heading(sheet.columns[column].heading));
  std::size_t index = 0;
  std::erase_if(columns, [&](std::size_t) {
    const TimedHeading& heading = headings[index++];
    return std::ranges::any_of(headings,
                               [&](const TimedHeading& other) { return is_earlier(heading, other); });
  });
}

void select_latest_figures(Sheet& sheet) {
  if ((sheet.kind != TableKind::rival && sheet.kind != TableKind::odds) ||
      !sheet.has_column(ColumnRole::party))
    return;
  const ColumnRole role = sheet.kind == TableKind::odds ? ColumnRole::odds : ColumnRole::probability;
  std::vector<std::size_t> columns;
  for (std::size_t column = 0; column < sheet.columns.size(); ++column) {
    const SheetColumn& it = sheet.columns[column];
    if (it.is_user_assigned && it.role == role) return;
    if (!it.is_user_assigned && !it.is_blank &&
        (it.role == role ||
         (it.role == ColumnRole::none &&
          infer_heading_role(split_timed_heading(it.heading).stem, sheet.kind).role == role)))
      columns.push_back(column);
  }
  std::vector<std::size_t> latest = columns;
  remove_earlier_columns(sheet, latest);
  if (latest.size() == columns.size() || latest.empty()) return;
  for (const std::size_t column : columns)
    sheet.set_role(column, std::ranges::contains(latest, column) ? role : ColumnRole::ignore);
}

}  // namespace hustings
