#include "vote/area_swings.hpp"

#include <algorithm>

#include "base/rows.hpp"
#include "vote/poll_series.hpp"

namespace hustings {
namespace {

bool is_mainland(const ElectionDefinition& definition, DistrictIndex district) {
  const Region& region = definition.regions[definition.districts[district].region];
  return region.polled && !region.apart;
}

AreaKey make_area_key(const Poll& poll) {
  if (poll.district) return {.district = *poll.district};
  AreaKey key{.regions = {poll.regions.begin(), poll.regions.end()}};
  std::ranges::sort(key.regions);
  return key;
}

/// By group: the change in the angle of its share over `districts`, per unit of a change in its angle in
/// each. It is near 1 if its vote is even, and the root of the fraction that it contests if it stands in only
/// some.
std::vector<double> compute_swing_responses(std::span<const DistrictIndex> districts,
                                            const Matrix& last_votes) {
  std::vector<WeightedMean> shares(last_votes.get_column_count());
  std::vector<WeightedMean> slopes = shares;
  for (const DistrictIndex district : districts) {
    const double total_votes = compute_sum(last_votes[district]);
    for (std::size_t group = 0; group < shares.size() && total_votes > 0; ++group) {
      shares[group].add_value(last_votes[district][group] / total_votes, total_votes);
      slopes[group].add_value(compute_share_per_angle(last_votes[district][group] / total_votes),
                              total_votes);
    }
  }
  std::vector<double> responses;
  responses.reserve(shares.size());
  for (std::size_t group = 0; group < shares.size(); ++group) {
    const double slope = slopes[group].get_mean();
    responses.push_back(slope > 0 ? slope / compute_share_per_angle(shares[group].get_mean()) : 1);
  }
  return responses;
}

/// An area without polls. `national_responses` is compute_swing_responses of the mainland.
AreaSwings make_area(const ElectionDefinition& definition, const AreaKey& key, const Matrix& last_votes,
                     std::span<const double> national_responses) {
  const std::size_t group_count = last_votes.get_column_count();
  AreaSwings area{.last_shares = Shares(group_count),
                  .angles = std::vector<WeightedMean>(group_count),
                  .gaps = std::vector<WeightedMean>(group_count)};
  if (key.district) area.districts.emplace_back(*key.district);
  for (DistrictIndex district; district < definition.districts.size() && !key.district; ++district) {
    if (std::ranges::contains(key.regions, definition.districts[district].region.value))
      area.districts.push_back(district);
  }
  if (!std::ranges::all_of(area.districts,
                           [&](DistrictIndex district) { return is_mainland(definition, district); }))
    area.districts.clear();
  for (const DistrictIndex district : area.districts)
    add_row(std::span(area.last_shares), last_votes[district]);
  area.last_votes = compute_sum(area.last_shares);
  normalise_sum(area.last_shares);
  area.national_scales = compute_swing_responses(area.districts, last_votes);
  // A swing is never magnified, since a party that stood in little of the area may now stand in more.
  std::ranges::transform(national_responses, area.national_scales, area.national_scales.begin(),
                         [](double national, double local) { return std::min(1.0, national / local); });
  return area;
}

/// Whether a poll has an established party that did not stand in its area last time, whose gain is then no
/// swing.
bool has_entrant(const PartialShares& swings, const Shares& last, const Shares& national_last) {
  constexpr double kMinEstablishedShare = 0.1;
  for (std::size_t group = 0; group < last.size(); ++group) {
    if (swings[group] && last[group] == 0 && national_last[group] >= kMinEstablishedShare) return true;
  }
  return false;
}

}  // namespace

PartialShares compute_poll_swings(const ElectionDefinition& definition, const Poll& poll,
                                  const Shares& last) {
  Shares published(last.size());
  for (PartyIndex party; party < poll.shares.size(); ++party)
    published[definition.get_polling_group(party)] += poll.shares[party].value_or(0);
  double base = 0;
  for (PartyIndex group; group < last.size(); ++group) base += published[group] > 0 ? last[group] : 0;
  PartialShares swings(last.size());
  if (base == 0 || std::ranges::count_if(published, [](double share) { return share > 0; }) < 2)
    return swings;
  normalise_sum(published);
  for (PartyIndex group; group < last.size(); ++group) {
    if (published[group] > 0) swings[group] = to_angle(base * published[group]) - to_angle(last[group]);
  }
  return swings;
}

AreaPolls collect_area_polls(const ElectionSnapshot& snapshot, Date start, const VoteConversion& conversion) {
  const ElectionDefinition& definition = snapshot.definition;
  const Matrix& last_votes = conversion.get_last_votes();
  const Shares national_last = conversion.compute_national_support();
  AreaPolls polls;
  std::vector<DistrictIndex> mainland;
  for (DistrictIndex district; district < definition.districts.size(); ++district) {
    if (!is_mainland(definition, district)) continue;
    mainland.push_back(district);
    polls.mainland_votes += compute_sum(last_votes[district]);
  }
  const std::vector<double> responses = compute_swing_responses(mainland, last_votes);
  for (const Poll* poll : snapshot.polls) {
    if (snapshot.definition.is_national_poll(*poll) || poll->end <= start) continue;
    const auto [entry, is_new] = polls.areas.try_emplace(make_area_key(*poll));
    auto& [key, area] = *entry;
    if (is_new) area = make_area(definition, key, last_votes, responses);
    const PartialShares swings = compute_poll_swings(definition, *poll, area.last_shares);
    if (std::ranges::none_of(swings, [](const auto& swing) { return swing.has_value(); }) ||
        has_entrant(swings, area.last_shares, national_last))
      continue;
    const double sample = poll->sample.value_or(kAssumedSample / 2);
    area.sample += sample;
    for (PartyIndex group; group < swings.size(); ++group) {
      if (swings[group]) area.angles[group].add_value(area.national_scales[group] * *swings[group], sample);
    }
    polls.pollsters.insert(poll->pollster);
    polls.first_day = polls.poll_count++ == 0 ? poll->start : std::min(polls.first_day, poll->start);
    polls.last_day = std::max(polls.last_day, poll->end);
  }
  std::erase_if(polls.areas, [](const auto& entry) { return entry.second.sample == 0; });
  return polls;
}

void measure_area_gaps(const ElectionSnapshot& snapshot, Date start, const Shares& national_last,
                       AreaPolls& polls) {
  std::vector<const Poll*> national_polls = snapshot.polls;
  std::erase_if(national_polls,
                [&](const Poll* poll) { return !snapshot.definition.is_national_poll(*poll); });
  for (const Poll* poll : snapshot.polls) {
    if (snapshot.definition.is_national_poll(*poll) || poll->end > start || national_polls.empty()) continue;
    const auto entry = polls.areas.find(make_area_key(*poll));
    // The polls are in order of their end dates.
    auto nearest = std::ranges::lower_bound(national_polls, poll->end, {}, &Poll::end);
    if (nearest == national_polls.end() ||
        (nearest != national_polls.begin() && poll->end - nearest[-1]->end <= (*nearest)->end - poll->end))
      --nearest;
    if (entry == polls.areas.end() || std::abs((*nearest)->end - poll->end) > kWindowDays) continue;
    AreaSwings& area = entry->second;
    const PartialShares local = compute_poll_swings(snapshot.definition, *poll, area.last_shares);
    const PartialShares national = compute_poll_swings(snapshot.definition, **nearest, national_last);
    for (PartyIndex group; group < national_last.size(); ++group) {
      if (local[group] && national[group])
        area.gaps[group].add_value(area.national_scales[group] * *local[group] - *national[group]);
    }
  }
}

}  // namespace hustings
