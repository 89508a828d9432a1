#pragma once

// Which forecast is meant. Seats, parties and regions may be given by id, name or alias.

#include <limits>

#include "messages/list_system.hpp"

namespace hustings::msg {

/// Parties that are not set rebalance in proportion, so setting a party is also how to lock it.
struct VoteSetting {
  std::string party;
  std::string region;                                       ///< empty for the nation
  double share = std::numeric_limits<double>::quiet_NaN();  ///< required
  HUSTINGS_FIELDS(party, region, share)
};

struct SeatParty {
  std::string seat;
  std::string party;
  HUSTINGS_FIELDS(seat, party)
};

struct SeatAdjustment {
  std::string seat;
  std::string party;
  double change = 0;  ///< added to the party's expected share there
  HUSTINGS_FIELDS(seat, party, change)
};

enum class ReportedStatus { counting, declared };
constexpr std::string_view enum_names(ReportedStatus) { return "counting, declared"; }

struct DeclaredCandidate {
  std::string party;
  std::string name;  ///< may be empty
  double votes = 0;
  HUSTINGS_FIELDS(party, name, votes)
};

/// A seat's result, or its count so far.
struct DeclaredSeat {
  std::string seat;
  PartyValues votes;                      ///< first preferences; may be empty if the winner is given
  std::string winner;                     ///< may be empty: then the votes decide, once they are complete
  std::optional<ReportedStatus> status;   ///< if absent, it is inferred from the votes
  std::optional<double> counted;          ///< the fraction of the votes counted; if absent, it is estimated
  std::optional<PartyValues> final_pair;  ///< the last two parties' votes after preferences
  std::optional<double> two_party;        ///< the first bloc's share of the two-party vote
  std::optional<bool> list_ballot;        ///< if true, `seat` is a region and `votes` are its second ballots
  std::optional<std::string> leader;  ///< the leading candidate's party, if others' summed `votes` exceed its
  /// For a party with several candidates, each one's part of its `votes`.
  std::optional<std::vector<DeclaredCandidate>> candidates;
  HUSTINGS_FIELDS(seat, votes, winner, status, counted, final_pair, two_party, list_ballot, leader,
                  candidates)
};

/// By withdrawn party: the fraction of its vote that each other party receives. The remainder abstains.
using VoteTransfers = std::map<std::string, PartyValues>;

struct Scenario {
  std::vector<VoteSetting> votes;
  bool votes_are_polls = false;      ///< "the polls say this", rather than "exactly this vote"
  std::string miss;                  ///< one of ElectionInfo::misses
  std::optional<double> tactical;    ///< 0 none of the expected squeeze, 1 as expected, up to 4
  PartyValues flows;                 ///< the share of a party's preferences that reach the first bloc
  std::vector<SeatParty> withdrawn;  ///< an empty seat means everywhere
  std::vector<SeatAdjustment> adjustments;
  std::vector<SeatParty> pins;
  std::vector<DeclaredSeat> declared;
  std::optional<int> replay;               ///< also declare this many seats, in their real order
  std::optional<VoteTransfers> transfers;  ///< replaces the model's split for the parties that it lists
  std::optional<SystemChange> system;      ///< for any election; the forecast then has `lists`
  std::optional<std::vector<JointList>> joint_lists;   ///< requires party lists, or `system`
  std::optional<std::vector<SeatCountPin>> seat_pins;  ///< requires party lists, or `system`
  HUSTINGS_FIELDS(votes, votes_are_polls, miss, tactical, flows, withdrawn, adjustments, pins, declared,
                  replay, transfers, system, joint_lists, seat_pins)
};

enum class ModelName { full, basic };
constexpr std::string_view enum_names(ModelName) { return "full, basic"; }

struct Setup {
  std::string election;
  std::optional<Date> as_of;
  std::optional<Date> election_day;  ///< to move the election
  bool held_today = false;           ///< the election is held the day after `as_of`
  ModelName model = ModelName::full;
  bool blend = false;
  std::vector<std::string> without;  ///< components of the model to switch off
  std::optional<int> without_poll;   ///< a PollPoint::index
  Scenario scenario;
  int sims = 50'000;
  std::uint32_t seed = 1;
  int threads = 1;
  HUSTINGS_FIELDS(election, as_of, election_day, held_today, model, blend, without, without_poll, scenario,
                  sims, seed, threads)
};

}  // namespace hustings::msg
