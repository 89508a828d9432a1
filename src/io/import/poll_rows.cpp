#include "io/import/poll_rows.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/error.hpp"
#include "base/text_folding.hpp"
#include "io/import/party_rows.hpp"
#include "io/import/poll_areas.hpp"
#include "io/import/poll_columns.hpp"
#include "io/import/poll_dates.hpp"
#include "io/import/poll_questions.hpp"
#include "io/import/repeated_rows.hpp"
#include "io/import/share_reader.hpp"
#include "io/import/validation.hpp"

namespace hustings {
namespace {

/// "2019 general election" is a result; "British Election Study" is a pollster.
bool is_election_result_label(std::string_view pollster) {
  const std::string folded = fold_text(strip_brackets(pollster));
  std::vector<std::string_view> words = split_text(folded, ' ');
  std::erase_if(words, [](std::string_view word) { return is_digit(word.front()); });
  return !words.empty() &&
         (contains_word("election elections byelection result results", words.back()) ||
          contains_word("elecciones resultado resultats ergebnis wahlergebnis", words.front()) ||
          (words.size() == 1 && words[0].ends_with("swahl")) ||
          (words.size() == 1 && words[0].starts_with("ge") &&
           (words[0].size() == 2 || is_digit(words[0][2]))));
}

/// A published average of the other rows.
bool is_poll_average_label(std::string_view pollster) {
  const std::string folded = fold_text(strip_brackets(pollster));
  return folded.ends_with("poll of polls") ||
         contains_any_word("average avg durchschnitt moyenne promedio", folded);
}

/// The number within "1,005 LV", "n=1,005" or "Online, 1.005".
std::optional<ParsedNumber> parse_sample_size(std::string_view cell) {
  if (const auto number = parse_number(cell)) return number;
  cell.remove_prefix(std::min(cell.find_first_of("0123456789"), cell.size()));
  return parse_number(trim_spaces(cell.substr(0, cell.find_first_of("(ALRVlrv"))));
}

class PollReader {
 public:
  PollReader(Sheet& sheet, const Election& election)
      : sheet_(sheet), election_(election), shares_(sheet), dates_(sheet) {}

  std::vector<PollRow> read_rows(Date latest) {
    infer_poll_columns(sheet_);
    sheet_.require_column({ColumnRole::end});
    const bool long_form = is_long_poll_table(sheet_);
    if (!long_form)
      sheet_.require_column({ColumnRole::party_column, ColumnRole::two_party, ColumnRole::two_party_second});
    if (const std::string unread = sheet_.describe_unread_columns();
        !long_form && !unread.empty() && !sheet_.has_named_party_column() &&
        !sheet_.has_column(ColumnRole::two_party) && !sheet_.has_column(ColumnRole::two_party_second))
      throw_input_error(sheet_.file.name, " has no column for any party but the others.", unread);
    if (sheet_.get_row_count() > (long_form ? kMaxRows : kMaxPolls))
      throw_input_error(sheet_.file.name, " is over the limit of ", format_integer(kMaxPolls), " polls.");
    sheet_.skips_invalid_rows = true;
    const std::vector<std::size_t> columns = sheet_.list_columns(ColumnRole::party_column);
    const auto questions = long_form ? group_answer_rows(sheet_) : std::vector<std::vector<std::uint32_t>>();
    std::size_t subgroup_count = 0;
    for (std::size_t row = 0; row < sheet_.get_row_count(); ++row) {
      const std::size_t skipped_count = sheet_.skipped_row_count;
      if ((long_form && questions[row].empty() && sheet_.table.count_filled_cells(row) > 1) ||
          consume_annotation_row(row, columns))
        continue;
      if (is_subgroup_row(sheet_, row)) {
        ++subgroup_count;
        continue;
      }
      shares_.add_party_columns(row, columns);
      shares_.add_cell(row, sheet_.find_column(ColumnRole::undecided), shares_.get_undecided_index());
      if (long_form) add_answer_rows(questions[row]);
      PollRow read = read_poll(row);
      ++read_count_;
      if (sheet_.skipped_row_count == skipped_count) rows_.push_back(std::move(read));
      check_poll_share_count(rows_.size(), election_.definition.parties.size(), sheet_.file.name);
    }
    if (subgroup_count > 0)
      sheet_.add_warning(Sheet::kNoRow, kNoColumn,
                         concat("passed over ", format_count(subgroup_count, "poll"),
                                " of a primary or of part of a sample."));
    dates_.assign_missing_years(rows_, latest);
    check_most_polls_read(remove_unknown_areas(sheet_, election_, rows_));
    remove_seat_projections();
    merge_survey_questions(sheet_, rows_);
    sheet_.skips_invalid_rows = false;
    return std::move(rows_);
  }

 private:
  /// A year on a line of its own, an event, a note, an average or an election's result.
  bool consume_annotation_row(std::size_t row, const std::vector<std::size_t>& columns) {
    const std::string_view first = sheet_.table.get_cell(row, 0);
    const std::string_view pollster = sheet_.get_text(row, ColumnRole::pollster);
    if (dates_.consume_year_heading(row)) return true;
    const auto has_number = [&](std::size_t column) {
      const std::string_view cell = sheet_.table.get_cell(row, column);
      return parse_number(cell) || parse_number(cell.substr(0, cell.find(" (")));
    };
    const bool figures =
        std::ranges::any_of(columns, has_number) || has_number(sheet_.find_column(ColumnRole::two_party)) ||
        has_number(sheet_.find_column(ColumnRole::two_party_second)) ||
        (sheet_.has_column(ColumnRole::party) && has_number(sheet_.find_column(ColumnRole::share)));
    if (!figures) {
      const std::string_view text = pollster.empty() ? first : pollster;
      if (!text.empty())
        sheet_.add_warning(row, kNoColumn,
                           concat("passed over ", quote_text(text), ", which has no shares."));
      return true;
    }
    const std::string_view sample = sheet_.get_text(row, ColumnRole::sample);
    const std::string_view label = is_election_result_label(sample) ? sample : pollster;
    const bool is_result = is_election_result_label(label);
    if (!is_result && !is_poll_average_label(label)) return false;
    sheet_.add_warning(row, kNoColumn,
                       concat("passed over ", quote_text(label), ", which is ",
                              is_result ? "a result" : "an average", " and not a poll."));
    return true;
  }

  void add_answer_rows(const std::vector<std::uint32_t>& rows) {
    const std::size_t share_column = sheet_.find_column(ColumnRole::share);
    const std::vector<std::size_t> party_columns = sheet_.list_columns(ColumnRole::party);
    std::vector<std::pair<std::uint32_t, const PartyLabel*>> joint_rows;
    for (const std::uint32_t row : rows) {
      const std::string_view label = sheet_.get_text(row, ColumnRole::party);
      const bool is_known = sheet_.party_labels.contains(label);
      const std::string_view answer = is_missing(label) ? sheet_.get_text(row, ColumnRole::candidate) : label;
      if (!is_known && infer_heading_role(answer, TableKind::polls).role == ColumnRole::undecided) {
        shares_.add_cell(row, share_column, shares_.get_undecided_index());
      } else if (const PartyLabel* party = read_row_party(sheet_, row, party_columns)) {
        if (party->parties.size() == 1) shares_.add_cell(row, share_column, party->parties.front());
        if (party->parties.size() > 1) joint_rows.emplace_back(row, party);
      } else if (const auto others = sheet_.names.find_parties("Others"); !others.empty()) {
        sheet_.party_labels["Others"].parties = others;
        shares_.add_cell(row, share_column, others.front());
      }
    }
    for (const auto& [row, party] : joint_rows) shares_.add_joint_cell(row, share_column, party->parties);
  }

  /// When most polls cannot be read, the cause is in the table or in how it is read, and not in those polls.
  void check_most_polls_read(std::size_t unknown_area_count) {
    constexpr std::size_t kMinSkippedCount = 4;
    const std::size_t skipped_count = read_count_ - rows_.size();
    if (skipped_count < kMinSkippedCount || skipped_count <= rows_.size() || rows_.empty()) return;
    const auto& all = sheet_.diagnostics.get_all();
    const auto last = std::ranges::find_if(all.rbegin(), all.rend(), [&](const Diagnostic& it) {
      return it.file == sheet_.file.name && it.row > 0;
    });
    const bool is_area = 2 * unknown_area_count > skipped_count;
    if (is_area && sheet_.file.read.overlap) return;
    sheet_.diagnostics.add_diagnostic(sheet_.make_diagnostic(
        Sheet::kNoRow, kNoColumn,
        concat(format_integer(skipped_count), " of its ", format_count(read_count_, "poll"),
               " cannot be read.", last == all.rend() ? "" : concat(" Row ", last->row, ": ", last->message)),
        is_area
            ? Remedy{"Read only the polls of known areas", ReadOption::overlap}
            : Remedy{"If a column is not a share, leave it out", ReadOption::columns, "HEADING", "ignore"}));
  }

  /// Seats in a chamber of under 90 would otherwise pass for percentages with many undecided voters.
  void remove_seat_projections() {
    constexpr int kMinPercentageSum = 90;
    const int seat_count = election_.definition.get_seat_count();
    const auto sum_percentages = [](const PollRow& read) {
      double sum = read.poll.undecided.value_or(0);
      for (const auto& share : read.poll.shares) sum += share.value_or(0);
      return 100 * sum;
    };
    const auto has_seat_sum = [&](const PollRow& read) {
      return std::abs(sum_percentages(read) - seat_count) < 1e-6;
    };
    if (seat_count >= kMinPercentageSum || std::ranges::none_of(rows_, has_seat_sum)) return;
    const std::string reason = concat("add up to ", seat_count, ", the number of seats");
    if (std::ranges::all_of(rows_, has_seat_sum))
      return sheet_.diagnostics.add_error(
          sheet_.file.name,
          concat("every poll's figures ", reason,
                 "; expected shares of the vote. If they are shares, add a column for the undecided."));
    // Among polls with many undecided voters, such a sum may be a coincidence.
    if (std::ranges::any_of(rows_, [&](const PollRow& read) {
          const double sum = sum_percentages(read);
          return sum > 0 && sum < kMinPercentageSum && !has_seat_sum(read);
        }))
      return;
    for (const PollRow& read : rows_) {
      if (has_seat_sum(read))
        sheet_.add_warning(read.row, kNoColumn, concat("passed over figures that ", reason, '.'));
    }
    std::erase_if(rows_, has_seat_sum);
  }

  PollRow read_poll(std::size_t row) {
    constexpr int kSmallestSample = 10;
    constexpr double kMaxShareSum = 1.1;  // rounding, and "others" that count a named party again
    PollRow read{.row = row};
    Poll& poll = read.poll;
    poll.shares = shares_.take_shares();
    poll.undecided = poll.shares.back();
    poll.shares.pop_back();
    poll.two_party = sheet_.read_two_party_share(row);
    poll.pollster = strip_footnotes(sheet_.get_text(row, ColumnRole::pollster));
    if (poll.pollster.empty()) poll.pollster = "Unnamed";
    const auto sample = parse_sample_size(sheet_.get_text(row, ColumnRole::sample));
    if (sample && (sample->value >= kSmallestSample || sample->ambiguous_mark != 0) && sample->value < 1e9 &&
        !sample->has_percent_sign) {
      poll.sample = std::lround(sample->value * (sample->ambiguous_mark != 0 ? 1000 : 1));
    } else if (!is_missing(sheet_.get_text(row, ColumnRole::sample)) && !(sample && sample->value == 0)) {
      sheet_.add_warning(row, sheet_.find_column(ColumnRole::sample),
                         concat(quote_text(sheet_.get_text(row, ColumnRole::sample)),
                                " is not a sample size, so the poll is read without one."));
    }
    double sum = 0;
    for (const auto& share : poll.shares) sum += share.value_or(0);
    const std::size_t skipped_count = sheet_.skipped_row_count;
    const bool short_row = sheet_.table.get_row_width(row) < sheet_.columns.size();
    if (sheet_.table.count_filled_cells(row) > sheet_.columns.size() ||
        !sheet_.table.get_cell(row, sheet_.columns.size()).empty() ||
        (short_row && sample && poll.sample.value_or(0) <= 100)) {
      sheet_.add_error(row, kNoColumn,
                       concat("has ", sheet_.table.get_row_width(row), " cells under ", sheet_.columns.size(),
                              " headings, so its figures may be in the wrong columns."));
    } else if (sum > kMaxShareSum || poll.undecided > 1.0 || std::ranges::max(poll.shares) > 1.0) {
      constexpr double kSeatSumTolerance = 0.05;
      const int seat_count = election_.definition.get_seat_count();
      const bool has_seats = std::abs(100 * sum - seat_count) <= kSeatSumTolerance * seat_count;
      sheet_.add_error(
          row, kNoColumn,
          has_seats ? concat("its figures look like numbers of seats, out of ", seat_count,
                             "; expected shares of the vote.")
                    : concat("its shares add up to ", format_percent(sum + poll.undecided.value_or(0)), '.'));
    } else if (sum == 0 && !poll.two_party) {
      sheet_.add_error(row, kNoColumn, "its shares are all zero.");
    }
    if (sheet_.skipped_row_count == skipped_count) dates_.read_dates(read);
    read_poll_area(sheet_, election_, read);
    return read;
  }

  Sheet& sheet_;
  const Election& election_;
  ShareReader shares_;
  PollDateReader dates_;
  std::vector<PollRow> rows_;
  std::size_t read_count_ = 0;  ///< including the polls that are left out
};

}  // namespace

std::vector<PollRow> read_poll_rows(Sheet& sheet, const Election& election, Date latest) {
  return PollReader(sheet, election).read_rows(latest);
}

}  // namespace hustings
