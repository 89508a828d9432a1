#include "simulate/list_tally.hpp"

#include <algorithm>
#include <array>

#include "base/rows.hpp"
#include "count/lanes.hpp"

namespace hustings {
namespace {

/// As std::ranges::count, with a narrow sum so that it vectorises well.
template <class T>
std::uint32_t count_equal_values(std::span<const T> values, int value) {
  std::uint16_t count = 0;
  for (const T item : values)
    count = static_cast<std::uint16_t>(count + (item == static_cast<T>(value) ? 1 : 0));
  return count;
}

/// `row` has kBlockSize elements, of which the first `size` count.
[[gnu::noinline]] std::uint32_t count_equal_bytes(std::span<const std::uint8_t> row, std::size_t size,
                                                  std::size_t value) {
  const Bytes lanes = static_cast<std::uint8_t>(value);
  Bytes counts = 0;
  for_each_index<kBlockSize / Bytes::size>([&](std::size_t v) {
    counts -= xsimd::bitwise_cast<std::uint8_t>(load_lanes(row.data() + v * Bytes::size) == lanes);
  });
  return sum_bytes(counts) - static_cast<std::uint32_t>(std::ranges::count(row.subspan(size), value));
}

[[gnu::noinline]] void add_to_histogram(std::vector<std::uint32_t>& histogram,
                                        std::span<const std::int16_t> values) {
  // Up to this many distinct values, a vectorised pass for each is faster than one scalar pass.
  constexpr int kMaxPassCount = 6;
  std::int16_t lowest = INT16_MAX;
  std::int16_t highest = 0;
  for (const std::int16_t value : values) {
    lowest = std::min(lowest, value);
    highest = std::max(highest, value);
  }
  histogram.resize(std::max(histogram.size(), static_cast<std::size_t>(highest) + 1));
  if (highest - lowest > kMaxPassCount) {
    for (const std::int16_t value : values) ++histogram[value];
    return;
  }
  auto remaining_count = static_cast<std::uint32_t>(values.size());
  for (int value = lowest; value < highest; ++value) {
    const std::uint32_t count = count_equal_values(values, value);
    histogram[value] += count;
    remaining_count -= count;
  }
  histogram[highest] += remaining_count;
}

void merge_counts(std::vector<std::uint32_t>& counts, const std::vector<std::uint32_t>& other) {
  counts.resize(std::max(counts.size(), other.size()));
  add_row(std::span(counts), other);
}

}  // namespace

ListTally::ListTally(const ListSystem& system, std::size_t candidate_count)
    : common_(system.definition, candidate_count),
      qualified_counts_(system.lists.size()),
      unseated_counts_(system.has_unseated_winners() ? system.definition.districts.size() : 0),
      area_seats_(system.areas.size(), system.lists.size()) {
  common_.two_party.clear();
  common_.two_party_wins.clear();
}

void ListTally::add_block(const ListBlock& block, const std::vector<std::vector<ListContender>>& contenders) {
  common_.add_block(block);
  std::array<std::int16_t, kBlockSize> chamber_sizes{};
  for (std::size_t party = 0; party < qualified_counts_.size(); ++party) {
    add_row<std::int16_t>(chamber_sizes, block.totals[party]);
    qualified_counts_[party] += count_equal_values(block.qualified[party].first(block.size), 1);
  }
  add_to_histogram(chamber_sizes_, std::span(chamber_sizes).first(block.size));
  for (std::size_t row = 0; row < block.area_seats.get_row_count(); ++row)
    add_to_histogram(area_seats_.get_cells()[row], block.area_seats[row].first(block.size));
  for (std::size_t district = 0; district < unseated_counts_.size(); ++district)
    unseated_counts_[district] += count_equal_bytes(block.unseated[district], block.size, 1);
  for (std::size_t district = 0; district < contenders.size(); ++district) {
    std::uint64_t counted_lists = 0;  // a party's wins go to its strongest candidate
    std::size_t remaining_count = block.size;
    for (const ListContender& contender : contenders[district]) {
      if (remaining_count == 0) break;
      const std::uint64_t bit = std::uint64_t{1} << contender.list.value;
      if ((counted_lists & bit) != 0) continue;
      counted_lists |= bit;
      const std::uint32_t win_count = count_equal_bytes(block.winners[district], block.size, contender.list);
      common_.wins[contender.candidate] += win_count;
      remaining_count -= win_count;
    }
  }
}

void ListTally::merge_tally(const ListTally& other) {
  common_.merge_tally(other.common_);
  merge_counts(chamber_sizes_, other.chamber_sizes_);
  merge_counts(qualified_counts_, other.qualified_counts_);
  merge_counts(unseated_counts_, other.unseated_counts_);
  for (std::size_t cell = 0; cell < area_seats_.get_cells().size(); ++cell)
    merge_counts(area_seats_.get_cells()[cell], other.area_seats_.get_cells()[cell]);
}

ListForecast ListTally::compute_forecast() const {
  const auto to_probabilities = [&](const Histogram& counts) {
    std::vector<double> probabilities(counts.begin(), counts.end());
    for (double& probability : probabilities) probability /= static_cast<double>(common_.simulations);
    return probabilities;
  };
  ListForecast forecast{.chamber_sizes = to_probabilities(chamber_sizes_),
                        .qualified = to_probabilities(qualified_counts_),
                        .area_seats = {area_seats_.get_row_count(), area_seats_.get_column_count()},
                        .unseated = to_probabilities(unseated_counts_)};
  std::ranges::transform(area_seats_.get_cells(), forecast.area_seats.get_cells().begin(), to_probabilities);
  return forecast;
}

}  // namespace hustings
