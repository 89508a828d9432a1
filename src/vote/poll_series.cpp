#include "vote/poll_series.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "vote/omitted_parties.hpp"

namespace hustings {
namespace {

constexpr int kUsualCampaign = 35;  // days, where the date of calling is not given
constexpr int kUsualTerm = 1461;
constexpr double kUsualYearsInOffice = 6;
constexpr std::size_t kResultsRemembered = 4;

double compute_district_fraction(const ElectionDefinition& definition, std::optional<RegionIndex> region) {
  if (!region || !definition.regions[*region].polled) return 1;
  WeightedMean fraction;
  for (const District& district : definition.districts) {
    if (definition.regions[district.region].polled)
      fraction.add_value(district.region == *region ? 1 : 0, district.seat_count);
  }
  return fraction.get_mean(1);
}

/// Maps each party to a polled party: its own if it has one, else the catch-all's.
class PartyGrouping {
 public:
  PartyGrouping(const ElectionDefinition& definition, const std::vector<bool>& separate,
                const Government& government)
      : definition_(definition), group_indices_(definition.parties.size()) {
    const auto home = find_home_regions(definition);
    for (PartyIndex party; party < definition.parties.size(); ++party) {
      if (!separate[party]) continue;
      if (definition.parties[party].kind == PartyKind::other) series_.other = series_.parties.size();
      group_indices_[party] = series_.parties.size();
      const auto bloc = definition.find_bloc_index(party);
      series_.parties.push_back({.party = party,
                                 .id = definition.parties[party].id,
                                 .to_first_bloc = bloc == 0U ? 1 : (bloc == 1U ? 0 : 0.5),
                                 .district_fraction = compute_district_fraction(definition, home[party])});
    }
    for (PartyIndex party; party < definition.parties.size(); ++party) {
      if (!separate[party])
        group_indices_[party] = separate[definition.get_polling_group(party)]
                                    ? group_indices_[definition.get_polling_group(party)]
                                    : series_.other;
    }
    const auto find_leader = [&](const std::vector<PartyIndex>& parties) {
      return parties.empty() ? std::nullopt : group_indices_[parties.front()];
    };
    if (const auto party_index = find_leader(government.parties))
      series_.parties[*party_index].government = true;
    if (const auto party_index = find_leader(government.federal))
      series_.parties[*party_index].federal = true;
    since_ = government.since;
  }

  /// Whatever the shares leave goes to the catch-all.
  [[nodiscard]] Shares group_result(const PartialShares& shares) const {
    Shares grouped(series_.parties.size());
    for (std::size_t party = 0; party < shares.size(); ++party) {
      if (shares[party] && group_indices_[party]) grouped[*group_indices_[party]] += *shares[party];
    }
    if (series_.other) grouped[*series_.other] += std::max(0.0, 1 - compute_sum(grouped));
    if (compute_sum(grouped) == 0) std::ranges::fill(grouped, 1);
    normalise_sum(grouped);
    return grouped;
  }

  /// `results` run from the latest back. `unpolled_shares` is from compute_unpolled_shares.
  [[nodiscard]] NationalPollSeries make_series(Date day, std::optional<Date> called,
                                               std::span<const Shares> results,
                                               std::vector<const Poll*> polls,
                                               const Shares& unpolled_shares) const {
    NationalPollSeries series = series_;
    series.election_day = day;
    series.called = std::min(called.value_or(day - kUsualCampaign), day);
    series.years_in_office = since_ ? (day - *since_) / kDaysPerYear : kUsualYearsInOffice;
    series.last = results.front();
    series.usual.resize(series.parties.size());
    for (const Shares& shares : results.first(std::min(results.size(), kResultsRemembered))) {
      // A party that did not then exist has no usual level to return to.
      for (std::size_t k = 0; k < shares.size(); ++k)
        series.usual[k] += shares[k] > 0 ? shares[k] : series.last[k];
    }
    normalise_sum(series.usual);
    std::erase_if(polls, [&](const Poll* poll) { return !definition_.is_national_poll(*poll); });
    mark_unmeasured_parties(definition_, polls, series);
    const OmittedParties omitted(series, polls);
    for (const Poll* poll : polls) {
      if (auto observation = read_observation(*poll, unpolled_shares, series, omitted))
        series.observations.push_back(std::move(*observation));
    }
    std::ranges::stable_sort(series.observations, {}, &PollObservation::day);
    return series;
  }

 private:
  [[nodiscard]] std::optional<PollObservation> read_observation(const Poll& poll,
                                                                const Shares& unpolled_shares,
                                                                const NationalPollSeries& series,
                                                                const OmittedParties& omitted) const {
    PollObservation observation{
        .poll = &poll,
        .day = poll.end - (poll.end - poll.start) / 2,
        .sample = poll.sample.value_or(kAssumedSample) * (1 - poll.undecided.value_or(0)),
        .shares = PartialShares(series_.parties.size())};
    const auto is_reported = [&](std::size_t party) {
      return party < poll.shares.size() && poll.shares[party];
    };
    double named = 0;
    double rest = 0;
    // A party's vote in the unpolled regions is taken to be as last time, up to this fraction of its poll.
    constexpr double kMaxUnpolledFraction = 0.75;
    const bool is_whole_country = poll.whole_country || poll.regions.size() >= definition_.regions.size();
    double unpolled = is_whole_country ? compute_sum(unpolled_shares) : 0;  // within the others
    bool reports_independents = false;                                      // within the others
    std::size_t count = 0;
    for (std::size_t party = 0; party < poll.shares.size(); ++party) {
      if (!is_reported(party)) continue;
      const auto party_index = group_indices_[party];
      if (party_index && party_index != series_.other && !series.parties[*party_index].is_unmeasured &&
          is_reported(series_.parties[*party_index].party)) {
        count += observation.shares[*party_index] ? 0 : 1;
        const double outside =
            is_whole_country ? std::min(unpolled_shares[party], kMaxUnpolledFraction * *poll.shares[party])
                             : 0;
        observation.shares[*party_index] =
            observation.shares[*party_index].value_or(0) + *poll.shares[party] - outside;
        named += *poll.shares[party] - outside;
        unpolled -= outside;
      } else {
        rest += *poll.shares[party];
        reports_independents = reports_independents ||
                               (series_.other && definition_.parties[party].kind == PartyKind::independent);
      }
    }
    const double gap = compute_unreported_share(poll);
    const bool lists_others =
        series_.other && (is_reported(series_.parties[*series_.other].party) || poll.undecided);
    const bool omits_none = count + 1 == series_.parties.size();
    if (lists_others && (omits_none || gap < 1 - kCompletePoll)) {
      if (!omits_none || rest == 0) rest += std::max(gap, 0.0);
      observation.remainder = std::max(rest - unpolled, rest / 4);
    } else if (reports_independents && gap < 1 - kCompletePoll) {
      observation.remainder = rest + std::max(gap, 0.0);
    } else {
      omitted.infer_remainder(observation, rest);
    }
    omitted.reserve_unmeasured_share(observation);
    if (named <= 0 || count + (observation.remainder ? 1 : 0) < 2) {
      if (!poll.two_party) return std::nullopt;
      observation.remainder.reset();
      observation.shares.assign(series_.parties.size(), std::nullopt);
      if (series_.parties.size() == 2 && !series_.other) {
        const double first = series_.parties[0].to_first_bloc > 0 ? *poll.two_party : 1 - *poll.two_party;
        observation.shares = {first, 1 - first};
      } else {
        observation.two_party = poll.two_party;
      }
      return observation;
    }
    double total = observation.remainder.value_or(0);
    for (const auto& share : observation.shares) total += share.value_or(0);
    for (auto& share : observation.shares) {
      if (share) *share /= total;
    }
    if (observation.remainder) *observation.remainder /= total;
    return observation;
  }

  const ElectionDefinition& definition_;
  NationalPollSeries series_;
  std::optional<Date> since_;
  std::vector<std::optional<std::size_t>> group_indices_;
};

PartialShares get_national_result(const ElectionDefinition& definition, const ElectionResult& result) {
  const Shares shares = definition.compute_national_shares(result);
  return {shares.begin(), shares.end()};
}

/// A two-party result stands for the shares where the blocs are the only parties.
PartialShares get_past_shares(const ElectionDefinition& definition, const PastElection& past) {
  PartialShares shares = past.shares;
  shares.resize(definition.parties.size());
  const bool blank = std::ranges::none_of(shares, [](const auto& share) { return share.has_value(); });
  if (blank && past.two_party && definition.parties.size() == 2 && definition.blocs.size() >= 2) {
    shares[definition.blocs[0].parties.front()] = past.two_party;
    shares[definition.blocs[1].parties.front()] = 1 - *past.two_party;
  }
  return shares;
}

bool has_shares(const PartialShares& shares) {
  return std::ranges::count_if(shares, [](const auto& share) { return share.value_or(0) > 0; }) >= 2;
}

/// By party: its last votes in the unpolled regions, as a fraction of all the country's votes.
Shares compute_unpolled_shares(const ElectionDefinition& definition) {
  Shares shares(definition.parties.size());
  double total_votes = 0;
  for (DistrictIndex seat; seat < definition.districts.size(); ++seat) {
    for (const CandidateVotes& entry : definition.earlier_results[0].districts[seat].votes) {
      total_votes += entry.votes;
      if (!definition.regions[definition.districts[seat].region].polled) shares[entry.party] += entry.votes;
    }
  }
  for (double& share : shares) share = share > 0 ? share / total_votes : 0;
  return shares;
}

/// Appends the results of `past`'s legislature that came before it, the latest first.
std::optional<Date> add_results_before(const ElectionDefinition& definition, const PastElection& past,
                                       const PartyGrouping& grouping, std::vector<Shares>& results) {
  std::optional<Date> latest;
  for (std::size_t i = definition.history.size(); i-- > 0;) {
    const PastElection& earlier = definition.history[i];
    const PartialShares shares = get_past_shares(definition, earlier);
    if (earlier.other_legislature != past.other_legislature || earlier.date >= past.date ||
        !has_shares(shares))
      continue;
    results.push_back(grouping.group_result(shares));
    if (!latest) latest = earlier.date;
  }
  return latest;
}

/// To learn from a past series, a party that its last polls seldom reported is left in the catch-all.
std::optional<PastPollSeries> make_one_past_series(const ElectionDefinition& definition,
                                                   const PastElection& past) {
  constexpr std::size_t kLastPolls = 30;
  const PartialShares shares = get_past_shares(definition, past);
  if (!has_shares(shares)) return std::nullopt;
  std::vector<const Poll*> polls;
  for (const Poll& poll : past.polls) {
    if (poll.end < past.date && definition.is_national_poll(poll)) polls.push_back(&poll);
  }
  const auto recent = std::span(polls).last(std::min(polls.size(), kLastPolls));
  std::vector<bool> separate(shares.size());
  for (PartyIndex party; party < shares.size(); ++party) {
    const auto reports_party = [&](const Poll* poll) {
      return party < poll->shares.size() && poll->shares[party];
    };
    const bool polled =
        shares.size() == 2 || 3 * std::ranges::count_if(recent, reports_party) >= std::ssize(recent);
    separate[party] =
        definition.parties[party].kind == PartyKind::other ||
        (definition.get_polling_group(party) == party && shares[party].value_or(0) > 0 && polled);
  }
  if (std::ranges::count(separate, true) < 2) return std::nullopt;
  const PartyGrouping grouping(definition, separate, past.government);
  std::vector<Shares> results;
  const auto last_day = add_results_before(definition, past, grouping, results);
  if (!last_day) return std::nullopt;
  NationalPollSeries series = grouping.make_series(past.date, past.called, results, std::move(polls),
                                                   compute_unpolled_shares(definition));
  series.name = past.name;
  series.last_day = *last_day;
  return PastPollSeries{std::move(series), grouping.group_result(shares), get_country(definition)};
}

}  // namespace

NationalPollSeries NationalPollSeries::truncate_at(Date day) const {
  NationalPollSeries earlier = *this;
  std::erase_if(earlier.observations,
                [&](const PollObservation& observation) { return observation.poll->end > day; });
  return earlier;
}

std::string_view get_family_country(std::string_view family) { return family.substr(0, family.find('-')); }

std::string get_country(const ElectionDefinition& definition) {
  return definition.family.empty() ? definition.id : std::string(get_family_country(definition.family));
}

bool NationalPollSeries::has_several_pollsters() const {
  return std::ranges::any_of(observations, [&](const PollObservation& observation) {
    return observation.poll->pollster != observations.front().poll->pollster;
  });
}

NationalPollSeries make_poll_series(const ElectionSnapshot& snapshot, std::span<const double> to_first_bloc) {
  const ElectionDefinition& definition = snapshot.definition;
  std::vector<bool> separate(definition.parties.size());
  for (const District& seat : definition.districts) {
    if (!definition.regions[seat.region].polled) continue;
    for (const Candidate& candidate : seat.candidates)
      separate[definition.get_polling_group(candidate.party)] = true;
  }
  const PartyGrouping grouping(definition, separate, definition.government);
  const ElectionResult& last = definition.earlier_results.front();
  const Date last_day = last.date.value_or(definition.date - kUsualTerm);
  std::vector<Shares> results{grouping.group_result(get_national_result(definition, last))};
  constexpr int kSameElection = 30;  // days: a history usually repeats the last result
  add_results_before(definition, {.date = last_day - kSameElection}, grouping, results);

  // Moving the election does not start a campaign before the as-of date, so the trend stays the same.
  Date called = definition.called.value_or(definition.date - kUsualCampaign);
  if (snapshot.election_day != definition.date && called > snapshot.as_of)
    called = std::max(snapshot.as_of, snapshot.election_day - kUsualCampaign);
  NationalPollSeries series = grouping.make_series(snapshot.election_day, called, results, snapshot.polls,
                                                   compute_unpolled_shares(definition));
  series.name = definition.name;
  series.last_day = last_day;
  if (!to_first_bloc.empty()) {
    for (PolledParty& polled_party : series.parties)
      polled_party.to_first_bloc = to_first_bloc[polled_party.party];
  }
  return series;
}

std::vector<PastPollSeries> make_past_series(const ElectionDefinition& definition) {
  std::vector<PastPollSeries> history;
  for (const PastElection& past : definition.history) {
    if (auto series = make_one_past_series(definition, past)) history.push_back(std::move(*series));
  }
  return history;
}

std::vector<PastPollSeries> make_past_series(const Election& election) {
  const ElectionDefinition& definition = election.definition;
  std::vector<PastPollSeries> history = make_past_series(definition);
  if (!election.result) return history;
  NationalPollSeries series = make_poll_series(election.get_snapshot(definition.date - 1));
  std::vector<bool> separate(definition.parties.size());
  for (const PolledParty& polled_party : series.parties) separate[polled_party.party] = true;
  const PartialShares shares = get_national_result(definition, *election.result);
  if (has_shares(shares))
    history.push_back({std::move(series), PartyGrouping(definition, separate, {}).group_result(shares),
                       get_country(definition)});
  return history;
}

std::vector<PastPollSeries> collect_past_series(std::span<const Election* const> elections) {
  // Of two versions of one election, the better has polls; then comes from a history, since an election's own
  // districts may cover only part of the vote; then names more than two parties; then has several pollsters.
  using Quality = std::tuple<bool, bool, bool, bool, std::size_t>;
  std::map<std::pair<Date, std::string>, std::pair<Quality, PastPollSeries>> best;
  for (const Election* election : elections) {
    for (PastPollSeries& past : make_past_series(*election)) {
      const NationalPollSeries& series = past.series;
      const Quality quality{!series.observations.empty(), series.election_day != election->definition.date,
                            series.parties.size() > 2, series.has_several_pollsters(),
                            series.observations.size()};
      const auto [entry, is_new] =
          best.try_emplace({series.election_day, election->definition.family.empty() ? "" : past.country});
      if (is_new || quality > entry->second.first) entry->second = {quality, std::move(past)};
    }
  }
  std::vector<PastPollSeries> history;
  history.reserve(best.size());
  for (auto& [key, entry] : best) history.push_back(std::move(entry.second));
  return history;
}

std::vector<std::optional<RegionIndex>> find_home_regions(const ElectionDefinition& definition) {
  std::vector<std::optional<RegionIndex>> home(definition.parties.size());
  std::vector<bool> elsewhere(home.size(), definition.regions.size() == 1);
  for (const District& seat : definition.districts) {
    for (const Candidate& candidate : seat.candidates) {
      if (home[candidate.party] && *home[candidate.party] != seat.region) elsewhere[candidate.party] = true;
      home[candidate.party] = seat.region;
    }
  }
  for (PartyIndex party; party < home.size(); ++party) {
    if (elsewhere[party] || definition.parties[party].kind != PartyKind::party) home[party].reset();
  }
  return home;
}

}  // namespace hustings
