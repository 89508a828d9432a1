#pragma once

// Who governs, and election night.

#include "messages/forecast.hpp"

namespace hustings::msg {

struct PathSeat {
  int seat = 0;  ///< an index into ElectionInfo::seats
  double win = 0;
  double lead = 0;  ///< expected share minus the strongest opponent's
  int running_total = 0;
  double tipping = 0;  ///< the chance that this seat is the one that makes or denies the majority
  HUSTINGS_FIELDS(seat, win, lead, running_total, tipping)
};

struct CurvePoint {
  double vote = 0;
  Range seats;
  double majority = 0;
  HUSTINGS_FIELDS(vote, seats, majority)
};

struct PathReply {
  std::string party;
  std::string finding;
  std::vector<PathSeat> seats;          ///< those it contests, the safest first
  std::vector<CurvePoint> curve;        ///< seats against national vote
  std::optional<double> majority_vote;  ///< where `curve` gives a majority probability of 0.5, if it does
  HUSTINGS_FIELDS(party, finding, seats, curve, majority_vote)
};

/// A party's or bloc's path to a majority, its tipping-point seats and its seats-votes curve.
struct PathRequest {
  static constexpr std::string_view kOp = "path";
  using Reply = PathReply;
  Setup setup;
  std::string party;
  std::vector<std::string> parties;  ///< the parties or blocs of a coalition, in place of `party`
  HUSTINGS_FIELDS(setup, party, parties)
};

struct CoalitionReply {
  PartyForecast together;
  double needed = 0;  ///< the expected seats for a working majority
  std::string finding;
  HUSTINGS_FIELDS(together, needed, finding)
};

struct CoalitionRequest {
  static constexpr std::string_view kOp = "coalition";
  using Reply = CoalitionReply;
  Setup setup;
  std::vector<std::string> parties;
  HUSTINGS_FIELDS(setup, parties)
};

struct NightPoint {
  int declared = 0;
  int minutes = 0;  ///< after the midnight that began election day
  std::map<std::string, Range> seats;
  HUSTINGS_FIELDS(declared, minutes, seats)
};

struct NightReply {
  std::vector<NightPoint> points;
  HUSTINGS_FIELDS(points)
};

/// The projection after each of the given numbers of real declarations.
struct NightRequest {
  static constexpr std::string_view kOp = "night";
  using Reply = NightReply;
  Setup setup;
  std::vector<int> declared;
  HUSTINGS_FIELDS(setup, declared)
};

}  // namespace hustings::msg
