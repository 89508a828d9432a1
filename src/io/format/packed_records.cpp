#include "io/format/packed_records.hpp"

#include <algorithm>
#include <utility>

#include "base/error.hpp"

namespace hustings {

void convert_value(const std::vector<Poll>& polls, PackedPollColumns& columns) {
  std::map<std::string, std::uint32_t> pollster_indices;
  Date previous_end;
  for (const Poll& poll : polls) {
    auto packed = convert_to<PackedPoll>(poll);
    const auto [entry, is_new] =
        pollster_indices.try_emplace(std::exchange(packed.pollster, {}), pollster_indices.size());
    if (is_new) columns.pollsters.push_back(entry->first);
    columns.pollster_indices.push_back(entry->second);
    columns.end_date_steps.push_back(packed.end - std::exchange(previous_end, packed.end));
    columns.durations.push_back(std::exchange(packed.end, {}) - std::exchange(packed.start, {}));
    columns.samples.push_back(std::exchange(packed.sample, {}));
    const PackedShares shares = std::exchange(packed.shares, {});
    columns.shares.resize(std::max(columns.shares.size(), shares.size()));
    for (std::size_t party = 0; party < shares.size(); ++party) {
      if (!shares[party]) continue;
      columns.shares[party].resize(columns.remainders.size());
      columns.shares[party].push_back(shares[party]);
    }
    columns.remainders.push_back(std::move(packed));
  }
}

void convert_value(const PackedPollColumns& columns, std::vector<Poll>& polls) {
  constexpr int kMaxDays = 1'000'000;
  const std::size_t poll_count = columns.remainders.size();
  const auto is_in_range = [](int days) { return days > -kMaxDays && days < kMaxDays; };
  if (columns.pollster_indices.size() != poll_count || columns.end_date_steps.size() != poll_count ||
      columns.durations.size() != poll_count || columns.samples.size() != poll_count ||
      columns.shares.size() > kMaxParties) {
    throw_input_error("the columns of ", format_count(poll_count, "poll"), " differ in length");
  }
  polls = std::vector<Poll>(poll_count);
  Date previous_end;
  for (std::size_t i = 0; i < poll_count; ++i) {
    if (columns.pollster_indices[i] >= columns.pollsters.size() || !is_in_range(columns.end_date_steps[i]) ||
        !is_in_range(columns.durations[i]) || !is_in_range(previous_end.days)) {
      throw_input_error("poll ", i + 1, " has a pollster index or a date that is out of range");
    }
    PackedPoll packed = columns.remainders[i];
    packed.pollster = columns.pollsters[columns.pollster_indices[i]];
    previous_end = packed.end = previous_end + columns.end_date_steps[i];
    packed.start = packed.end - columns.durations[i];
    packed.sample = columns.samples[i];
    packed.shares.reserve(columns.shares.size());
    for (const PackedShares& party : columns.shares)
      packed.shares.push_back(i < party.size() ? party[i] : std::nullopt);
    convert_value(packed, polls[i]);
  }
}

}  // namespace hustings
