#pragma once

#include "election/election.hpp"
#include "stats/shares.hpp"

namespace hustings {

/// A party as national polls report it, with any that they count within it.
struct PolledParty {
  PartyIndex party;
  std::string id;           ///< the key of its fitted terms
  bool government = false;  ///< leads the government
  bool federal = false;
  double to_first_bloc = 0.5;  ///< the part of its vote that ends with the first bloc
  /// Below 1 for a party of one region, or else an unmeasured one: the part of the polled districts that is
  /// in the region, or that it contests.
  double district_fraction = 1;
  /// It stands in few districts and no poll measures it, so a poll's remainder says nothing of it.
  bool is_unmeasured = false;
};

/// A national poll of decided voters, by party.
struct PollObservation {
  const Poll* poll = nullptr;
  Date day;  ///< the middle of its fieldwork
  double sample = 0;
  PartialShares shares;  ///< the catch-all party is never among them
  /// The share of all parties not in `shares`. Without it the poll tells only how the reported compare.
  std::optional<double> remainder;
  std::optional<double> two_party;  ///< only for a poll that gives nothing else
};

/// The national contest: all that the vote model sees. It refers to the election's polls.
struct NationalPollSeries {
  std::string name;
  std::vector<PolledParty> parties;
  std::optional<std::size_t> other;  ///< the catch-all party
  double years_in_office = 0;
  Date called;
  Date election_day;
  Date last_day;                              ///< of the election before
  Shares last;                                ///< its result
  Shares usual;                               ///< the mean of up to four results, that one included
  std::vector<PollObservation> observations;  ///< by day

  /// The same series with only the polls that had ended by a day.
  [[nodiscard]] NationalPollSeries truncate_at(Date day) const;
  [[nodiscard]] bool has_several_pollsters() const;
};

/// A series whose result is known, to fit or to test on.
struct PastPollSeries {
  NationalPollSeries series;
  Shares result;
  std::string country;  ///< see get_country
};

/// Returns the part of `family` before its first hyphen.
std::string_view get_family_country(std::string_view family);
/// Returns the country of the election's family, or its id if it has no family.
std::string get_country(const ElectionDefinition& definition);

inline constexpr double kAssumedSample = 1000;  ///< for a poll that gives none

/// `to_first_bloc` is by party; left empty, it is 1 for the first bloc, 0 for the second and else a
/// half.
NationalPollSeries make_poll_series(const ElectionSnapshot& snapshot,
                                    std::span<const double> to_first_bloc = {});
/// Returns the series in an election's history, the oldest first. The first in each legislature is only a
/// base.
std::vector<PastPollSeries> make_past_series(const ElectionDefinition& definition);
/// The same, followed by the election's own series if it has a result.
std::vector<PastPollSeries> make_past_series(const Election& election);

/// Returns the series of `elections` and of their histories, the oldest first, with each country's election
/// once.
std::vector<PastPollSeries> collect_past_series(std::span<const Election* const> elections);

/// Returns, for each party that stands in only one of several regions, that region.
std::vector<std::optional<RegionIndex>> find_home_regions(const ElectionDefinition& definition);

}  // namespace hustings
