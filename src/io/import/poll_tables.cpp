#include "io/import/poll_tables.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/error.hpp"
#include "base/text_folding.hpp"
#include "io/import/poll_rows.hpp"
#include "io/import/share_reader.hpp"
#include "io/table/edit_distance.hpp"

namespace hustings {
namespace {

/// Remembers where each poll was first seen; 0 for another table.
class DuplicatePollDetector {
 public:
  void add_poll(const Poll& poll) { rows_.try_emplace(make_poll_key(poll), 0); }

  bool check_duplicate(Sheet& sheet, const PollRow& read, const std::string& legislature = "") {
    const auto [first, added] =
        rows_.try_emplace(legislature + make_poll_key(read.poll), sheet.table.get_row_number(read.row));
    if (added) return false;
    sheet.add_warning(
        read.row, kNoColumn,
        concat("repeats ",
               first->second == 0 ? "a poll from another table" : concat("the poll in row ", first->second),
               ", so it is counted once."));
    return true;
  }

 private:
  std::map<std::string, int> rows_;
};

/// A day's grace covers time zones.
auto make_past_poll_predicate() {
  return [tomorrow = get_current_date() + 1](const Poll& poll) { return poll.end <= tomorrow; };
}

std::vector<PartyIndex> read_party_list(Sheet& sheet, std::size_t row, ColumnRole role) {
  std::vector<PartyIndex> parties;
  for (const std::string_view label : split_text(sheet.get_text(row, role), '|')) {
    const auto found = sheet.find_known_party(label);
    if (!found)
      sheet.add_error(row, sheet.find_column(role), concat("there is no party ", quote_text(label), '.'));
    if (found) parties.insert(parties.end(), found->begin(), found->end());
  }
  return parties;
}

/// Whether two folded names differ only by one edit within one long word. Numbers tell firms or series apart.
bool is_probable_misspelling(std::span<const std::string> first, std::span<const std::string> second) {
  constexpr std::size_t kMinWordLength = 5;
  if (first.size() != second.size()) return false;
  const auto [left, right] = std::ranges::mismatch(first, second);
  return left != first.end() && std::equal(left + 1, first.end(), right + 1) &&
         std::max(left->size(), right->size()) >= kMinWordLength &&
         (*left + *right).find_first_of("0123456789") == std::string::npos &&
         compute_edit_distance(*left, *right) == 1;
}

void warn_of_similar_pollsters(const std::map<std::string, std::string>& names_by_key,
                               Diagnostics& diagnostics) {
  constexpr std::size_t kMaxComparedNames = 2000;  // the comparison is quadratic
  if (names_by_key.size() > kMaxComparedNames) return;
  std::vector<std::pair<std::string, std::vector<std::string>>> seen;
  for (const auto& [key, name] : names_by_key) {
    const std::string folded = fold_text(name);
    std::vector<std::string> words;
    for (const std::string_view word : split_text(folded, ' ')) words.emplace_back(word);
    for (const auto& [other_name, other_words] : seen) {
      if (!is_probable_misspelling(words, other_words)) continue;
      diagnostics.add_warning("polls",
                              concat(quote_text(other_name), " and ", quote_text(name),
                                     " are counted as two pollsters. If they are one, spell them alike."));
    }
    seen.emplace_back(name, std::move(words));
  }
}

}  // namespace

void normalise_pollster_names(Election& election, Diagnostics& diagnostics) {
  std::map<std::string, std::vector<Poll*>> by_spelling;
  for (Poll& poll : election.polls) by_spelling[poll.pollster].push_back(&poll);
  for (PastElection& past : election.definition.history) {
    for (Poll& poll : past.polls) by_spelling[poll.pollster].push_back(&poll);
  }
  std::map<std::string, std::string> commonest;
  for (const auto& [spelling, polls] : by_spelling) {
    std::string& best = commonest.try_emplace(make_match_key(spelling), spelling).first->second;
    if (polls.size() > by_spelling.at(best).size()) best = spelling;
  }
  for (const auto& [spelling, polls] : by_spelling) {
    const std::string& best = commonest.at(make_match_key(spelling));
    for (Poll* poll : polls) poll->pollster = best;
  }
  warn_of_similar_pollsters(commonest, diagnostics);
}

std::string make_poll_key(const Poll& poll) {
  const auto quantise_share = [](std::optional<double> share) {
    return share ? std::llround(*share * 1e6) : -1;
  };
  std::string key = concat(make_match_key(poll.pollster), ' ', poll.end.days, ' ', poll.sample.value_or(0),
                           ' ', quantise_share(poll.two_party), ' ',
                           poll.district ? poll.district->value + 1 : 0, poll.whole_country ? "c" : "");
  for (const RegionIndex region : poll.regions) key += concat('r', region.value);
  for (std::size_t party = 0; party < poll.shares.size(); ++party) {
    if (poll.shares[party]) key += concat(' ', party, ':', quantise_share(poll.shares[party]));
  }
  return key;
}

void sort_polls_by_end_date(std::vector<Poll>& polls) {
  // Polls of one day are put in an order of their own, so that the order of a table's rows changes nothing.
  std::vector<std::string> keys;
  keys.reserve(polls.size());
  for (const Poll& poll : polls) keys.push_back(poll.end.to_iso() + make_poll_key(poll));
  std::vector<std::size_t> order(polls.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t i) -> const std::string& { return keys[i]; });
  std::vector<Poll> sorted;
  sorted.reserve(polls.size());
  for (const std::size_t i : order) sorted.push_back(std::move(polls[i]));
  polls = std::move(sorted);
}

std::ptrdiff_t compute_past_poll_surplus(const std::vector<Poll>& polls) {
  return 2 * std::ranges::count_if(polls, make_past_poll_predicate()) - std::ssize(polls);
}

void read_polls(Sheet& sheet, Election& election, std::ptrdiff_t past_poll_surplus) {
  const Date election_day = election.definition.date;
  DuplicatePollDetector seen;
  for (const Poll& poll : election.polls) seen.add_poll(poll);
  bool usable = sheet.get_row_count() == 0;
  std::vector<PollRow> rows = read_poll_rows(sheet, election, election_day);
  // Where most polls are in the future, the election is an invented one.
  const auto is_past = make_past_poll_predicate();
  const bool has_real_polls =
      past_poll_surplus + 2 * std::ranges::count_if(rows, is_past, &PollRow::poll) >= std::ssize(rows);
  for (PollRow& read : rows) {
    if (has_real_polls && !is_past(read.poll) && read.poll.end <= election_day) {
      sheet.add_warning(
          read.row, sheet.find_column(ColumnRole::end),
          concat("it ends on ", read.poll.end.format_long(), ", which is after today. The row is left out."));
      continue;
    }
    if (read.poll.end > election_day) {
      sheet.add_warning(
          read.row, sheet.find_column(ColumnRole::end),
          concat("it ends on ", read.poll.end.format_long(), ", after the election. The row is left out."));
      continue;
    }
    usable = true;
    if (!seen.check_duplicate(sheet, read)) election.polls.push_back(std::move(read.poll));
  }
  if (election.polls.size() > kMaxPolls)
    throw_input_error(sheet.file.name, " takes the election over the limit of ", format_integer(kMaxPolls),
                      " polls.");
  if (usable) return;
  const auto& all = sheet.diagnostics.get_all();
  const auto why = std::ranges::find_if(
      all, [&](const Diagnostic& it) { return it.file == sheet.file.name && it.row > 0; });
  sheet.add_error(Sheet::kNoRow, kNoColumn,
                  concat("has no poll that can be used.",
                         why == all.end() ? "" : concat(" Row ", why->row, ": ", why->message)));
}

void read_history(Sheet& sheet, std::vector<PastElection>& history) {
  constexpr std::size_t kMaxPastElections = 2'000;
  sheet.require_column({ColumnRole::date});
  if (history.size() + sheet.get_row_count() > kMaxPastElections)
    throw_input_error(sheet.file.name, " is over the limit of ", format_integer(kMaxPastElections),
                      " elections.");
  ShareReader shares(sheet);
  for (std::size_t row = 0; row < sheet.get_row_count(); ++row) {
    const auto date = sheet.read_date(row, ColumnRole::date);
    if (is_missing(sheet.get_text(row, ColumnRole::date)))
      sheet.add_error(row, sheet.find_column(ColumnRole::date), "the date is missing.");
    if (!date) continue;
    shares.add_party_columns(row, sheet.list_columns(ColumnRole::party_column));
    PastElection past{.name = std::string(sheet.get_text(row, ColumnRole::name)),
                      .other_legislature = std::string(sheet.get_text(row, ColumnRole::elsewhere)),
                      .date = *date,
                      .called = sheet.read_date(row, ColumnRole::called),
                      .government = {read_party_list(sheet, row, ColumnRole::government),
                                     sheet.read_date(row, ColumnRole::since),
                                     read_party_list(sheet, row, ColumnRole::federal)},
                      .shares = shares.take_shares(),
                      .two_party = sheet.read_two_party_share(row)};
    past.shares.pop_back();
    if (past.name.empty()) past.name = concat(date->get_year());
    if (*date >= sheet.names.contest.date) {
      sheet.add_warning(row, sheet.find_column(ColumnRole::date),
                        "is not before this election, so it is left out.");
    } else if (std::ranges::max(past.shares) > 1.0) {
      sheet.add_error(row, kNoColumn, "a share is over 100%.");
    } else {
      history.insert(std::ranges::upper_bound(history, past.date, {}, &PastElection::date), std::move(past));
    }
  }
}

void read_history_polls(Sheet& sheet, Election& election) {
  std::vector<PastElection>& history = election.definition.history;
  DuplicatePollDetector seen;
  std::size_t unassigned_count = 0;
  for (PollRow& read : read_poll_rows(sheet, election, election.definition.date)) {
    const std::string legislature(sheet.get_text(read.row, ColumnRole::elsewhere));
    const auto next = std::ranges::find_if(history, [&](const PastElection& past) {
      return past.date >= read.poll.end && past.other_legislature == legislature;
    });
    if (next == history.end() || !sheet.names.contest.is_national_poll(read.poll)) {
      ++unassigned_count;
    } else if (!seen.check_duplicate(sheet, read, legislature)) {
      next->polls.push_back(std::move(read.poll));
    }
  }
  for (PastElection& past : history) sort_polls_by_end_date(past.polls);
  if (unassigned_count > 0)
    sheet.add_warning(Sheet::kNoRow, kNoColumn,
                      concat("passed over ", format_count(unassigned_count, "poll"),
                             " of part of the country, or with no later election in the history."));
}

}  // namespace hustings
