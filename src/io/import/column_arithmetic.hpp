#pragma once

// Tells a wide result's columns of votes from its other figures by their values, in any language.

#include <vector>

namespace hustings {

/// The first rows' values in each of some columns, with 0 for a missing one.
using ColumnValues = std::vector<std::vector<double>>;

/// Flags row counters, percentages beside counts, totals, leads, and figures such as the electorate that
/// exceed a total.
std::vector<bool> find_non_vote_columns(const ColumnValues& values);

inline constexpr int kConclusiveEvidence = 2;

/// The evidence that a figure is a total if it equals `sum`, of `term_count` others: from 0 if chance could
/// well explain that, to kConclusiveEvidence.
int weigh_matching_sum(double sum, std::size_t term_count);

struct ColumnRun {
  std::size_t first = 0;
  std::size_t count = 0;
};

/// The longest run of two or more adjacent columns that sums to `total`; empty if there is none.
ColumnRun find_summed_run(ColumnValues values, const std::vector<double>& total);

/// Whether there are at least `min_count` values, and they rise or fall by 1 in every row.
bool is_row_counter(const std::vector<double>& values, std::size_t min_count);

}  // namespace hustings
