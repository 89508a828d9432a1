#include "io/import/poll_merging.hpp"

#include <iterator>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "base/text.hpp"
#include "base/text_folding.hpp"
#include "io/table/sheet.hpp"

namespace hustings {

std::string make_survey_key(const Poll& poll) {
  std::string key = concat(make_match_key(poll.pollster), ' ', poll.end.days, ' ',
                           poll.district ? poll.district->value + 1 : 0);
  for (const RegionIndex region : poll.regions) key += concat('r', region.value);
  return key;
}

bool blank_polls_through(Date after, UserFile& file, NameIndex& names) {
  std::set<int> old_row_numbers;
  bool has_new_row = false;
  {
    Diagnostics ignored;
    Sheet sheet(file, TableKind::polls, names, ignored);
    for (std::size_t row = 0; row < sheet.get_row_count(); ++row) {
      const std::optional<Date> end = sheet.read_date(row, ColumnRole::end);
      if (end && *end <= after) {
        old_row_numbers.insert(sheet.table.get_row_number(row));
      } else {
        has_new_row = true;
      }
    }
  }
  std::string text;
  int row_number = 1;
  for (const char character : file.text) {
    if (character == '\n' || !old_row_numbers.contains(row_number)) text += character;
    if (character == '\n') ++row_number;
  }
  file.text = std::move(text);
  return has_new_row || old_row_numbers.empty();
}

void merge_poll_table(const TableEntry& entry, Election& election, FunctionRef<void()> read_table) {
  const bool supersedes = entry.supersedes.value_or(entry.feed.has_value());
  if (!supersedes && !entry.after && !entry.pollsters) return read_table();
  std::vector<Poll> earlier = std::exchange(election.polls, {});
  read_table();
  if (entry.after) std::erase_if(election.polls, [&](const Poll& poll) { return poll.end <= *entry.after; });
  for (Poll& poll : election.polls) {
    if (entry.pollsters && entry.pollsters->contains(poll.pollster))
      poll.pollster = entry.pollsters->at(poll.pollster);
  }
  if (supersedes) {
    std::set<std::string> keys;
    for (const Poll& poll : election.polls) keys.insert(make_survey_key(poll));
    std::erase_if(earlier, [&](const Poll& poll) { return keys.contains(make_survey_key(poll)); });
  }
  election.polls.insert(election.polls.begin(), std::make_move_iterator(earlier.begin()),
                        std::make_move_iterator(earlier.end()));
}

}  // namespace hustings
