#pragma once

// What changed between two as-of dates, and why.

#include "messages/scenario.hpp"

namespace hustings::msg {

struct PartyChange {
  std::string id;
  double seats = 0;  ///< expected, on the later date
  double seats_change = 0;
  double vote = 0;
  double vote_change = 0;
  double majority = 0;
  double majority_change = 0;
  HUSTINGS_FIELDS(id, seats, seats_change, vote, vote_change, majority, majority_change)
};

struct SeatChange {
  std::string id;
  std::string name;
  std::string party;  ///< the party whose win probability rose most
  double before = 0;  ///< that probability on the earlier date
  double after = 0;
  HUSTINGS_FIELDS(id, name, party, before, after)
};

/// `time`: the same evidence on the later date. `polls`: several polls together. `other`: by-elections and
/// other forecasts.
enum class ChangeCauseKind { time, poll, polls, other };
constexpr std::string_view enum_names(ChangeCauseKind) { return "time, poll, polls, other"; }

/// The effect of one cause, given those listed before it.
struct ChangeCause {
  ChangeCauseKind kind = ChangeCauseKind::time;
  std::optional<int> poll;  ///< for one poll, its PollPoint::index
  std::string pollster;
  std::optional<Date> end;  ///< of the poll's fieldwork, or of the last of several
  int poll_count = 0;
  PartyValues seats_change;
  PartyValues vote_change;
  HUSTINGS_FIELDS(kind, poll, pollster, end, poll_count, seats_change, vote_change)
};

struct DiffReply {
  Date since;
  Date as_of;
  int new_polls = 0;
  std::vector<PartyChange> parties;
  std::vector<SeatChange> seats;    ///< those that moved most, the largest move first
  std::vector<ChangeCause> causes;  ///< for each party, they add up to its change
  HUSTINGS_FIELDS(since, as_of, new_polls, parties, seats, causes)
};

/// Compares the forecast as of `since` with that of `setup`. Each cause costs one forecast.
struct DiffRequest {
  static constexpr std::string_view kOp = "diff";
  using Reply = DiffReply;
  Setup setup;
  Date since;
  int max_polls = 30;  ///< the latest polls that are separate causes; any earlier ones are taken together
  int max_seats = 20;
  HUSTINGS_FIELDS(setup, since, max_polls, max_seats)
};

}  // namespace hustings::msg
