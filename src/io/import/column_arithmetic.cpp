#include "io/import/column_arithmetic.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <set>
#include <span>

#include "base/rows.hpp"
#include "base/sort_indices.hpp"

namespace hustings {
namespace {

/// Small and round figures agree by chance.
bool is_unlikely_match(double value) { return value > 100 && std::fmod(value, 10) != 0; }

/// The length of the run of columns from `first`, in the direction `step`, that sums to `total`; 0 if none
/// does.
std::size_t count_summed_columns(const ColumnValues& values, std::size_t total, std::size_t first,
                                 std::size_t step) {
  std::vector<double> sums(values[total].size());
  for (std::size_t column = first, count = 1; column < values.size(); column += step, ++count) {
    std::size_t match_count = 0;
    std::size_t excess_count = 0;
    int evidence = 0;
    for (std::size_t row = 0; row < sums.size(); ++row) {
      sums[row] += values[column][row];
      excess_count += sums[row] > values[total][row] ? 1 : 0;
      if (sums[row] != values[total][row]) continue;
      ++match_count;
      evidence += weigh_matching_sum(sums[row], count);
    }
    if (count >= 2 && 10 * match_count >= 9 * sums.size() && evidence >= kConclusiveEvidence) return count;
    if (10 * excess_count > sums.size()) break;
  }
  return 0;
}

/// The length of the longest run of columns near `total` that sums to it. Blank and invalid ballots may lie
/// between.
std::size_t count_total_terms(const ColumnValues& values, std::size_t total) {
  constexpr std::size_t kMaxDistance = 5;
  constexpr auto kLeftwards = static_cast<std::size_t>(-1);
  std::size_t count = 0;
  for (std::size_t distance = 1; distance <= kMaxDistance; ++distance) {
    count = std::max({count, count_summed_columns(values, total, total + distance, 1),
                      count_summed_columns(values, total, total - distance, kLeftwards)});
  }
  return count;
}

/// Whether `total` is close to the sum of the smaller columns in every row, as when minor parties are
/// omitted. No party is that close to half of the vote in so many districts.
bool is_approximate_total(const std::vector<double>& total, const std::vector<double>& sums) {
  constexpr std::size_t kMinRowCount = 8;
  return total.size() >= kMinRowCount && std::ranges::equal(total, sums, [](double value, double sum) {
           return value >= 0.97 * sum && value <= 1.15 * sum;
         });
}

std::vector<bool> find_total_columns(const ColumnValues& values) {
  std::vector<bool> is_total(values.size());
  std::vector<double> sums(values.front().size());
  std::size_t term_count = 0;
  for (const std::size_t column :
       sort_indices_by(values.size(), [&](std::size_t i) { return compute_sum(values[i]); })) {
    if (is_total[column]) continue;
    const std::size_t count = count_total_terms(values, column);
    const bool is_approximate = term_count >= 3 && is_approximate_total(values[column], sums);
    if (count == 0 && !is_approximate) {
      std::ranges::transform(sums, values[column], sums.begin(), std::plus());
      ++term_count;
      continue;
    }
    is_total[column] = true;
    // A party can exceed a subtotal such as a coalition's, but not the total of all parties.
    const bool covers_all = is_approximate || 2 * count >= values.size() ||
                            (count >= 3 && compute_sum(values[column]) >= 0.9 * compute_sum(sums));
    for (std::size_t other = 0; other < values.size() && covers_all; ++other) {
      if (std::ranges::equal(values[other], values[column], std::greater_equal())) is_total[other] = true;
    }
  }
  return is_total;
}

/// Whether `values[column]` equals `compute(row)` in every row, with enough figures that are not round to
/// rule out chance.
template <class Compute>
bool is_computed_column(const ColumnValues& values, std::size_t column, const Compute& compute) {
  constexpr std::size_t kMinUnlikelyCount = 3;
  std::size_t unlikely_count = 0;
  for (std::size_t row = 0; row < values[column].size(); ++row) {
    if (values[column][row] != compute(row)) return false;
    unlikely_count += is_unlikely_match(values[column][row]) ? 1 : 0;
  }
  return unlikely_count >= kMinUnlikelyCount;
}

/// Whether `column` is the winner's margin among `sources`, or the sum or difference of two of them.
bool is_derived_column(const ColumnValues& values, std::size_t column, std::span<const std::size_t> sources) {
  for (std::size_t i = 0; i < sources.size(); ++i) {
    for (const std::size_t other : sources.first(i)) {
      const std::vector<double>& first = values[other];
      const std::vector<double>& second = values[sources[i]];
      if (is_computed_column(values, column, [&](std::size_t row) { return first[row] + second[row]; }) ||
          is_computed_column(values, column,
                             [&](std::size_t row) { return std::abs(first[row] - second[row]); }))
        return true;
    }
  }
  return sources.size() > 2 && is_computed_column(values, column, [&](std::size_t row) {
           double highest = 0;
           double second = 0;
           for (const std::size_t source : sources) {
             second = std::max(second, std::min(highest, values[source][row]));
             highest = std::max(highest, values[source][row]);
           }
           return highest - second;
         });
}

/// A lead or a change, as opposed to votes with a slip or a code such as -99 among them.
bool is_signed_column(const std::vector<double>& values) {
  constexpr std::size_t kMinDistinctCount = 4;
  std::set<double> negatives;
  for (const double value : values) {
    if (value < 0) negatives.insert(value);
  }
  return negatives.size() >= kMinDistinctCount;
}

}  // namespace

int weigh_matching_sum(double sum, std::size_t term_count) {
  constexpr double kMinConclusiveSum = 20'000;
  if (term_count >= 3 && sum >= kMinConclusiveSum && std::fmod(sum, 100) != 0) return kConclusiveEvidence;
  return is_unlikely_match(sum) ? 1 : 0;
}

ColumnRun find_summed_run(ColumnValues values, const std::vector<double>& total) {
  const std::size_t column_count = values.size();
  values.push_back(total);
  ColumnRun longest;
  for (std::size_t first = 0; first < column_count; ++first) {
    const std::size_t count = count_summed_columns(values, column_count, first, 1);
    if (count > longest.count && first + count <= column_count) longest = {first, count};
  }
  return longest;
}

bool is_row_counter(const std::vector<double>& values, std::size_t min_count) {
  for (std::size_t i = 1; i < values.size(); ++i) {
    if (values[i] - values[i - 1] != values[1] - values[0] || std::abs(values[i] - values[i - 1]) != 1)
      return false;
  }
  return values.size() >= min_count;
}

std::vector<bool> find_non_vote_columns(const ColumnValues& values) {
  const auto is_integer = [](double value) { return value == std::floor(value); };
  const bool has_counts = std::ranges::count_if(values, [&](const std::vector<double>& column) {
                            return std::ranges::max(column) > 100 && std::ranges::all_of(column, is_integer);
                          }) >= 2;
  std::vector<bool> is_removed(values.size());
  ColumnValues counts;
  for (std::size_t i = 0; i < values.size(); ++i) {
    is_removed[i] = is_signed_column(values[i]) ||
                    (has_counts && std::ranges::max(values[i]) <= 100 &&
                     (!std::ranges::all_of(values[i], is_integer) || is_row_counter(values[i], 3)));
    if (!is_removed[i]) counts.push_back(values[i]);
  }
  if (counts.empty()) return is_removed;
  const std::vector<bool> is_total = find_total_columns(counts);
  // A figure that is computed from others follows them.
  std::vector<std::size_t> sources;
  for (std::size_t i = 0, index = 0; i < values.size(); ++i) {
    if (!is_removed[i]) is_removed[i] = is_total[index++] || is_derived_column(values, i, sources);
    if (!is_removed[i]) sources.push_back(i);
  }
  return is_removed;
}

}  // namespace hustings
