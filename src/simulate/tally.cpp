#include "simulate/tally.hpp"

#include <algorithm>
#include <array>

#include "base/rows.hpp"

namespace hustings {
namespace {

constexpr std::size_t kVoteBins = 2000;
constexpr std::size_t kSeatVoteBins = 400;
constexpr std::uint64_t kTieParts = 720'720;  // divides by every number up to 16

using SeatTotalRow = std::array<std::int16_t, kBlockSize>;

void add_voting_members(SeatTotalRow& totals, const Party& party, std::span<const std::int16_t> seats) {
  if (!party.is_voting_in_chamber()) return;
  const auto deputies = static_cast<std::int16_t>(std::min(party.deputy_speakers, kMaxSeatCount));
  for (std::size_t i = 0; i < kBlockSize; ++i)
    totals[i] = static_cast<std::int16_t>(totals[i] + std::max(seats[i], deputies) - deputies);
}

/// The number of the first `size` simulations in which `seats` is more than half of `chamber`.
std::uint16_t count_majorities(const SeatTotalRow& seats, const SeatTotalRow& chamber, std::size_t size) {
  std::uint16_t count = 0;
  for (std::size_t i = 0; i < size; ++i)
    count = static_cast<std::uint16_t>(count +
                                       (seats[i] > static_cast<std::int16_t>(chamber[i] - seats[i]) ? 1 : 0));
  return count;
}

/// Whether `block` adds to each district's histogram of the two-party vote. A mean and a range to a tenth of
/// a point need fewer simulations than a probability does.
bool is_in_range_sample(std::size_t block) {
  constexpr std::size_t kLeadingBlockCount = 16;
  constexpr std::size_t kBlockStride = 5;
  return block < kLeadingBlockCount || block % kBlockStride == 0;
}

std::uint32_t count_values_above_half(std::span<const float> values) {
  std::uint32_t count = 0;
  for (const float value : values) count += value > 0.5F ? 1 : 0;
  return count;
}

}  // namespace

PartyGroups add_remaining_parties(PartyGroups sides, std::size_t parties) {
  std::vector<bool> placed(parties);
  for (const auto& side : sides) {
    for (const PartyIndex party : side) placed[party] = true;
  }
  for (PartyIndex party; party < parties; ++party) {
    if (!placed[party]) sides.push_back({party});
  }
  return sides;
}

PartyGroupTally::PartyGroupTally(const ElectionDefinition& definition, const PartyGroups& sides,
                                 std::size_t forecast_count)
    : definition_(&definition), forecast_count_(std::min(forecast_count, sides.size())) {
  const std::size_t most = definition.get_seat_count();
  for (const auto& parties : sides) {
    const bool is_tallied = sides_.size() < forecast_count_;
    sides_.push_back({parties, std::vector<std::uint32_t>(is_tallied ? most + 1 : 0),
                      FractionHistogram(is_tallied ? kVoteBins : 1)});
  }
}

void PartyGroupTally::add_block(const SimulationBlock& draws) {
  const std::size_t size = draws.size;
  simulations_ += size;
  SeatTotalRow chamber{};
  SeatTotalRow voting{};
  for (PartyIndex party; party < draws.totals.get_row_count(); ++party) {
    add_row<std::int16_t>(chamber, draws.totals[party]);
    add_voting_members(voting, definition_->parties[party], draws.totals[party]);
  }
  std::vector<SeatTotalRow> totals(sides_.size());
  SeatTotalRow most{};
  for (std::size_t s = 0; s < sides_.size(); ++s) {
    Side& side = sides_[s];
    for (const PartyIndex party : side.parties) add_row<std::int16_t>(totals[s], draws.totals[party]);
    std::int16_t highest = 0;
    for (std::size_t i = 0; i < kBlockSize; ++i) {
      most[i] = std::max(most[i], totals[s][i]);
      highest = std::max(highest, totals[s][i]);
    }
    if (s >= forecast_count_) continue;
    SeatTotalRow voters{};
    std::array<float, kBlockSize> vote{};
    for (const PartyIndex party : side.parties) {
      add_voting_members(voters, definition_->parties[party], draws.totals[party]);
      for (std::size_t i = 0; i < kBlockSize; ++i) vote[i] += draws.votes[party][i];
    }
    side.vote.add_fractions(std::span(vote).first(size));
    side.totals.resize(std::max(side.totals.size(), static_cast<std::size_t>(highest) + 1));
    for (std::size_t i = 0; i < size; ++i) ++side.totals[totals[s][i]];
    side.majority += count_majorities(totals[s], chamber, size);
    side.working += count_majorities(voters, voting, size);
  }
  SeatTotalRow leaders{};
  for (const SeatTotalRow& own : totals) {
    for (std::size_t i = 0; i < kBlockSize; ++i)
      leaders[i] = static_cast<std::int16_t>(leaders[i] + (own[i] == most[i] ? 1 : 0));
  }
  const std::int16_t least_most = std::ranges::min(most);
  for (std::size_t s = 0; s < forecast_count_; ++s) {
    if (std::ranges::max(totals[s]) < least_most) continue;
    for (std::size_t i = 0; i < size; ++i) {
      if (totals[s][i] != most[i]) continue;
      if (leaders[i] == 1) {
        ++sides_[s].outright;
      } else {
        sides_[s].shared += kTieParts / leaders[i];
      }
    }
  }
}

void PartyGroupTally::merge_tally(const PartyGroupTally& other) {
  simulations_ += other.simulations_;
  for (std::size_t s = 0; s < sides_.size(); ++s) {
    const Side& more = other.sides_[s];
    sides_[s].totals.resize(std::max(sides_[s].totals.size(), more.totals.size()));
    add_row(std::span(sides_[s].totals), more.totals);
    sides_[s].majority += more.majority;
    sides_[s].vote.merge_histogram(more.vote);
    sides_[s].working += more.working;
    sides_[s].outright += more.outright;
    sides_[s].shared += more.shared;
  }
}

std::vector<PartyGroupForecast> PartyGroupTally::make_forecasts() const {
  const auto to_fraction = [&](std::uint64_t count) {
    return static_cast<double>(count) / static_cast<double>(simulations_);
  };
  std::vector<PartyGroupForecast> forecasts;
  for (const Side& side : std::span(sides_).first(forecast_count_)) {
    PartyGroupForecast& forecast = forecasts.emplace_back(side.parties, std::vector<double>(), side.vote);
    for (const std::uint32_t count : side.totals) forecast.totals.push_back(to_fraction(count));
    forecast.majority = to_fraction(side.majority);
    forecast.working_majority = to_fraction(side.working);
    forecast.outright_most = to_fraction(side.outright);
    forecast.most_seats = to_fraction(side.outright) + to_fraction(side.shared) / kTieParts;
  }
  return forecasts;
}

Tally::Tally(const ElectionDefinition& definition, std::size_t candidate_count)
    : wins(candidate_count), parties(definition, add_remaining_parties({}, definition.parties.size())) {
  PartyGroups blocs;
  for (const Bloc& bloc : definition.blocs) blocs.push_back(bloc.parties);
  if (!blocs.empty())
    party_groups.emplace(definition, add_remaining_parties(blocs, definition.parties.size()));
  if (blocs.size() < 2) return;
  two_party.assign(definition.districts.size(), FractionHistogram(kSeatVoteBins));
  two_party.emplace_back(kVoteBins);
  two_party_wins.resize(definition.districts.size());
}

void Tally::add_block(const SimulationBlock& draws) {
  simulations += draws.size;
  parties.add_block(draws);
  if (party_groups) party_groups->add_block(draws);
  for (std::size_t row = 0; row < two_party.size(); ++row) {
    const auto shares = draws.two_party[row].first(draws.size);
    const bool is_district = row < two_party_wins.size();
    if (!is_district || is_in_range_sample(draws.first / kBlockSize)) two_party[row].add_fractions(shares);
    if (is_district) two_party_wins[row] += count_values_above_half(shares);
  }
}

void Tally::merge_tally(const Tally& other) {
  simulations += other.simulations;
  add_row(std::span(wins), other.wins);
  parties.merge_tally(other.parties);
  if (party_groups) party_groups->merge_tally(*other.party_groups);
  for (std::size_t row = 0; row < two_party.size(); ++row)
    two_party[row].merge_histogram(other.two_party[row]);
  add_row(std::span(two_party_wins), other.two_party_wins);
}

}  // namespace hustings
