#pragma once

#include "messages/scenario.hpp"

namespace hustings::msg {

/// The chance of each seat total from `first` upwards.
struct SeatTotals {
  int first = 0;
  std::vector<double> chances;
  HUSTINGS_FIELDS(first, chances)
};

/// A party, a bloc or a coalition.
struct PartyForecast {
  std::string id;
  Range vote;  ///< of the polled regions' vote; for a party that stands only outside them, of all votes
  Range seats;
  SeatTotals distribution;
  double majority = 0;          ///< more than half of all seats
  double working_majority = 0;  ///< more than half of the members who vote
  double most_seats = 0;        ///< ties are shared
  HUSTINGS_FIELDS(id, vote, seats, distribution, majority, working_majority, most_seats)
};

/// `leading` and `projected` counts are unfinished; a projected one's favourite has a chance of at
/// least 99.5%.
enum class CountState { leading, projected, declared };
constexpr std::string_view enum_names(CountState) { return "leading, projected, declared"; }

struct SeatCount {
  CountState state = CountState::leading;
  std::string party;   ///< the party that leads the votes counted, is projected to win, or has won
  double counted = 0;  ///< the fraction of first preferences counted, as given or estimated
  HUSTINGS_FIELDS(state, party, counted)
};

struct SeatForecast {
  std::string id;
  std::string name;
  PartyValues win;  ///< every party that stands; in a multi-member district, its chance of the most votes
  std::optional<Range> two_party;
  std::optional<double> two_party_win;  ///< the chance that the first bloc is ahead on it
  bool settled = false;                 ///< pinned or declared
  std::string favourite;                ///< the party with the highest win probability
  double shade = 0;                     ///< the strength of the favourite's colour on a map, up to 1
  std::string holder;              ///< the party of the sitting member on the as-of date; empty if unknown
  std::optional<SeatCount> count;  ///< present once the seat has reported
  HUSTINGS_FIELDS(id, name, win, two_party, two_party_win, settled, favourite, shade, holder, count)
};

enum class OutcomeKind { majority, hung, tie };
constexpr std::string_view enum_names(OutcomeKind) { return "majority, hung, tie"; }

/// One stretch of the outcome bar. They come in drawing order and add up to 1.
struct Outcome {
  std::string label;  ///< such as "Blue majority" or "Hung, Blue largest"
  std::string party;  ///< whose colour it takes; empty for a tie
  bool majority = false;
  double chance = 0;
  OutcomeKind kind = OutcomeKind::tie;  ///< with `party`, identifies the outcome
  HUSTINGS_FIELDS(label, party, majority, chance, kind)
};

/// What a forecast given pins or declared results rests on.
struct Condition {
  std::optional<double> chance;  ///< of all the pins together, before they were made
  double effective_sample = 0;
  int declared = 0;
  std::string summary;  ///< a sentence to show, which warns when the sample is thin
  int counting = 0;     ///< seats that have reported votes but have no winner yet
  HUSTINGS_FIELDS(chance, effective_sample, declared, summary, counting)
};

struct CoalitionForecast {
  std::string name;                  ///< the election's name for it, or its members' names
  std::vector<std::string> parties;  ///< party ids
  bool named = false;                ///< one of ElectionInfo::coalitions; otherwise it is only arithmetic
  PartyForecast together;
  HUSTINGS_FIELDS(name, parties, named, together)
};

/// One cell of a map with a cell for each member.
struct MemberForecast {
  std::string party;
  double chance = 0;  ///< that the party wins at least as many seats as it has cells up to this one
  double shade = 0;   ///< as SeatForecast::shade
  HUSTINGS_FIELDS(party, chance, shade)
};

/// An area whose seats are shared among lists. The constituencies of a mixed-member system are not counted.
struct ListAreaForecast {
  AreaKind kind = AreaKind::district;
  int index = 0;  ///< into ElectionInfo::seats or ElectionInfo::regions; 0 for the nation
  std::string name;
  /// By party id: the chance of each number of seats from 0. A party that never wins one is left out.
  std::map<std::string, std::vector<double>> chances;
  /// The likeliest members, as many as the area's mean number of seats. They are grouped by party, the
  /// largest first, and each party's safest comes first.
  std::vector<MemberForecast> members;
  HUSTINGS_FIELDS(kind, index, name, chances, members)
};

/// What a forecast adds where party lists share seats. Each majority is of its own simulation's chamber.
struct ListSummary {
  ListSystemInfo system;  ///< the rules that were applied, with the scenario's changes
  std::string changes;    ///< sentences that describe those changes and any joint lists; empty if none
  Range chamber;          ///< the number of members
  int majority = 0;       ///< of the median chamber
  PartySeats seats;       ///< a central outcome, which adds up to the median chamber
  /// For each party of `system.thresholds`: the chance that it reaches the threshold or is exempt.
  PartyValues threshold;
  /// The election's named coalitions or, if none has a real chance of a majority, also the smallest
  /// combinations that do. The likeliest majority comes first.
  std::vector<CoalitionForecast> coalitions;
  /// With one ballot: the districts in order, then the nation if it has levelling seats. With two: the
  /// regions, or the nation if its lists are national. With SystemChange::by: those areas.
  std::vector<ListAreaForecast> areas;
  /// By district: the chance that its winner gets no seat. Empty unless compensation is `capped`.
  std::vector<double> unseated;
  HUSTINGS_FIELDS(system, changes, chamber, majority, seats, threshold, coalitions, areas, unseated)
};

struct ForecastReply {
  std::string election;
  Date as_of;
  Date election_day;
  int sims = 0;
  std::string headline;
  std::string standfirst;  ///< a sentence or two beneath it
  std::string basis;       ///< the polls it rests on, and how stale they are
  std::optional<Date> latest_poll;
  std::vector<Outcome> outcomes;
  double hung = 0;
  std::vector<PartyForecast> parties;
  std::vector<PartyForecast> blocs;
  std::optional<Range> two_party;
  std::map<std::string, PartyValues> regions;  ///< each region's expected vote
  PartyValues flows;  ///< the share of each party's preferences that reach the first bloc
  std::vector<SeatForecast> seats;
  std::optional<Condition> condition;
  std::optional<int> pivot_seat;  ///< the index of the seat at the majority mark of the two-party pendulum
  bool hindcast =
      false;  ///< the election has a result: this was computed afterwards, from data known on `as_of`
  std::optional<VoteTransfers> transfers;  ///< the split of each withdrawn party's vote, over all its seats
  std::optional<ListSummary> lists;        ///< present where party lists share seats
  HUSTINGS_FIELDS(election, as_of, election_day, sims, headline, standfirst, basis, latest_poll, outcomes,
                  hung, parties, blocs, two_party, regions, flows, seats, condition, pivot_seat, hindcast,
                  transfers, lists)
};

/// Asking again with more simulations carries on from those already run.
struct ForecastRequest {
  static constexpr std::string_view kOp = "forecast";
  using Reply = ForecastReply;
  Setup setup;
  std::optional<Date> today;  ///< to say how old the latest poll is; it changes no figure
  bool seats = true;          ///< if false, the reply's `seats` is empty
  HUSTINGS_FIELDS(setup, today, seats)
};

struct HistoryPoint {
  Date as_of;
  PartyValues majority;  ///< by party or bloc id, for those with a real chance
  PartyValues most_seats;
  PartyValues seats;
  double hung = 0;
  HUSTINGS_FIELDS(as_of, majority, most_seats, seats, hung)
};

struct HistoryReply {
  std::vector<HistoryPoint> points;
  HUSTINGS_FIELDS(points)
};

/// The headline chances on each of the given days. A day costs about as much as a first forecast.
struct HistoryRequest {
  static constexpr std::string_view kOp = "history";
  using Reply = HistoryReply;
  Setup setup;
  std::vector<Date> days;
  HUSTINGS_FIELDS(setup, days)
};

}  // namespace hustings::msg
