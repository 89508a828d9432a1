#include "io/import/poll_questions.hpp"

#include <algorithm>
#include <unordered_map>

#include "base/text.hpp"
#include "base/text_folding.hpp"
#include "io/import/repeated_rows.hpp"
#include "io/import/result_rows.hpp"
#include "io/table/row_labels.hpp"

namespace hustings {
namespace {

/// 3 for likely voters, 2 for registered voters, 1 for adults, and 0 if it is not stated.
int rank_population(const Sheet& sheet, std::size_t row) {
  const std::string folded = fold_text(
      concat(sheet.get_text(row, ColumnRole::population), ' ', sheet.get_text(row, ColumnRole::sample)));
  int rank = 0;
  for (const std::string_view word : split_text(folded, ' ')) {
    rank = std::max(rank, contains_word("lv likely certain", word)        ? 3
                          : contains_word("rv v registered voters", word) ? 2
                          : contains_word("a adults all", word)           ? 1
                                                                          : 0);
  }
  return rank;
}

/// Whether the table is laid out as a saved election's polls are, with exactly one row for each poll.
bool has_saved_poll_headings(const Sheet& sheet) {
  return sheet.find_column(ColumnRole::pollster) == 0 && sheet.find_column(ColumnRole::start) == 1 &&
         !is_long_poll_table(sheet) && std::ranges::all_of(sheet.columns, [&](const SheetColumn& it) {
           return it.parties.empty() ? it.heading == get_role_name(it.role)
                                     : it.heading == sheet.names.contest.parties[it.parties.front()].id;
         });
}

bool reports_same_parties(const Poll& poll, const Poll& other) {
  return std::ranges::equal(poll.shares, other.shares, [](const auto& share, const auto& other_share) {
    return share.has_value() == other_share.has_value();
  });
}

/// Replaces the first poll's figures by the means of all the polls' figures.
void average_questions(const std::vector<Poll*>& questions) {
  const auto compute_mean = [&](const auto& get_figure) -> std::optional<double> {
    double sum = 0;
    int count = 0;
    for (const Poll* question : questions) {
      sum += get_figure(*question).value_or(0);
      count += get_figure(*question) ? 1 : 0;
    }
    return count == 0 ? std::nullopt : std::optional(sum / count);
  };
  Poll& merged = *questions.front();
  for (std::size_t party = 0; party < merged.shares.size(); ++party)
    merged.shares[party] = compute_mean([&](const Poll& poll) { return poll.shares[party]; });
  merged.undecided = compute_mean([](const Poll& poll) { return poll.undecided; });
  merged.two_party = compute_mean([](const Poll& poll) { return poll.two_party; });
  for (const Poll* question : questions) merged.sample = std::max(merged.sample, question->sample);
}

}  // namespace

bool is_long_poll_table(const Sheet& sheet) {
  return sheet.has_column(ColumnRole::party) && sheet.has_column(ColumnRole::share);
}

std::vector<std::vector<std::uint32_t>> group_answer_rows(const Sheet& sheet) {
  const std::vector<std::size_t> key_columns = list_columns_of_roles(
      sheet, {ColumnRole::pollster, ColumnRole::start, ColumnRole::end, ColumnRole::year, ColumnRole::sample,
              ColumnRole::area, ColumnRole::seat, ColumnRole::elsewhere, ColumnRole::population,
              ColumnRole::question, ColumnRole::stage});
  std::vector<std::vector<std::uint32_t>> questions(sheet.get_row_count());
  std::unordered_map<std::string, std::vector<std::uint32_t>> first_rows;  // of each question under a key
  std::map<std::pair<const void*, std::string>, std::size_t> answer_counts;
  for (std::uint32_t row = 0; row < sheet.get_row_count(); ++row) {
    if (is_missing(sheet.get_text(row, ColumnRole::share))) continue;
    std::vector<std::uint32_t>& firsts = first_rows[join_cells(sheet, row, key_columns)];
    const std::string_view party = sheet.get_text(row, ColumnRole::party);
    // One question may offer several independents, or several of a party's candidates if it has an id.
    const bool is_by_candidate = sheet.has_column(ColumnRole::question) ||
                                 (sheet.has_column(ColumnRole::candidate) && !is_personal_name(party));
    const std::size_t index = answer_counts[{
        &firsts, concat(party, '\t', is_by_candidate ? sheet.get_text(row, ColumnRole::candidate) : "")}]++;
    if (index == firsts.size()) firsts.push_back(row);
    questions[firsts[index]].push_back(row);
  }
  return questions;
}

bool is_subgroup_row(const Sheet& sheet, std::size_t row) {
  if (sheet.has_column(ColumnRole::stage) && parse_stage(sheet.get_text(row, ColumnRole::stage)) == 0)
    return true;
  return sheet.has_column(ColumnRole::population) &&
         std::ranges::any_of(sheet.list_columns(ColumnRole::population), [&](std::size_t column) {
           const std::string_view cell = sheet.table.get_cell(row, column);
           return cell.contains(" - ") ||
                  (cell.size() <= 4 && cell.size() >= 3 && cell[cell.size() - 2] == '-');  // "lv-r"
         });
}

void merge_survey_questions(Sheet& sheet, std::vector<PollRow>& polls) {
  const bool has_questions =
      sheet.has_column(ColumnRole::population) || sheet.has_column(ColumnRole::question);
  if (!has_questions && has_saved_poll_headings(sheet)) return;
  std::unordered_map<std::string, std::vector<std::size_t>> surveys;
  for (std::size_t index = 0; index < polls.size(); ++index) {
    const auto& [poll, row, has_year, unknown_area] = polls[index];
    // Without a sign of several questions, only equal sample sizes show that two rows share their
    // respondents.
    const bool is_marked = !sheet.get_text(row, ColumnRole::pollster).empty() &&
                           (has_questions || rank_population(sheet, row) > 0);
    if (!is_marked && !is_long_poll_table(sheet) && (!poll.sample || !sheet.has_column(ColumnRole::pollster)))
      continue;
    std::string key =
        concat(make_match_key(poll.pollster), ' ', poll.start.days, ' ', poll.end.days, ' ',
               is_marked ? 0 : poll.sample.value_or(0), ' ', poll.district ? poll.district->value + 1 : 0,
               poll.whole_country ? "c " : " ", sheet.get_text(row, ColumnRole::elsewhere));
    for (const RegionIndex region : poll.regions) key += concat(" r", region.value);
    surveys[key].push_back(index);
  }
  std::vector<bool> is_merged(polls.size());
  for (const auto& [key, indices] : surveys) {
    if (indices.size() == 1) continue;
    const auto rank_question = [&](std::size_t index) {
      const PartialShares& shares = polls[index].poll.shares;
      return std::pair(rank_population(sheet, polls[index].row),
                       std::ranges::count_if(shares, [](const auto& share) { return share.has_value(); }));
    };
    const std::size_t best = std::ranges::max(indices, {}, rank_question);
    std::vector<Poll*> questions;
    for (const std::size_t index : indices) {
      is_merged[index] = index != best;
      if (rank_question(index) == rank_question(best) &&
          reports_same_parties(polls[index].poll, polls[best].poll))
        questions.push_back(&polls[index].poll);
    }
    average_questions(questions);
  }
  const auto first_merged = std::ranges::find(is_merged, true);
  if (first_merged == is_merged.end()) return;
  sheet.add_warning(
      polls[first_merged - is_merged.begin()].row, kNoColumn,
      concat("shares its firm and dates with another row, so their survey counts once. That applies to ",
             format_count(std::ranges::count(is_merged, true), "question"), " in all."));
  std::size_t index = 0;
  std::erase_if(polls, [&](const PollRow&) { return is_merged[index++]; });
}

}  // namespace hustings
