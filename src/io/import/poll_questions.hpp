#pragma once

// A survey may have several questions and populations, and a question several rows.

#include "io/import/poll_rows.hpp"

namespace hustings {

/// Whether the table has one row for each answer, and not one for each poll.
bool is_long_poll_table(const Sheet& sheet);

/// For each row of a long table that is the first of a question, the question's rows; otherwise empty. The
/// rows may be in any order. A party's second row under one firm, dates and sample belongs to a second
/// question.
std::vector<std::vector<std::uint32_t>> group_answer_rows(const Sheet& sheet);

/// Whether the row is about a primary, or about part of the sample such as one party's voters.
bool is_subgroup_row(const Sheet& sheet, std::size_t row);

/// Reduces each survey to one poll, so that its respondents count once: the mean of the fullest questions
/// that were put to its narrowest population.
void merge_survey_questions(Sheet& sheet, std::vector<PollRow>& polls);

}  // namespace hustings
