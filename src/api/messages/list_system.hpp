#pragma once

// The rules of a system with party lists, and the what-ifs that change them.

#include "messages/common.hpp"

namespace hustings::msg {

enum class ListMethod { dhondt, sainte_lague, hare, droop };
constexpr std::string_view enum_names(ListMethod) { return "dhondt, sainte_lague, hare, droop"; }

enum class ListCompensation { regional, overhang, capped, enlarged };
constexpr std::string_view enum_names(ListCompensation) { return "regional, overhang, capped, enlarged"; }

enum class AreaKind { district, region, nation };
constexpr std::string_view enum_names(AreaKind) { return "district, region, nation"; }

/// Whole seats by party id, for the parties with any.
using PartySeats = std::map<std::string, int>;

struct ListSystemInfo {
  ListMethod method = ListMethod::dhondt;
  double first_divisor = 1;
  double national_threshold = 0;
  double district_threshold = 0;
  PartyValues thresholds;  ///< the national threshold of each party that has one above 0
  int exempting_wins = 0;  ///< districts won that waive the national threshold; 0 for no exemption
  int levelling_seats = 0;
  std::optional<ListCompensation> compensation;  ///< present in a mixed-member system
  HUSTINGS_FIELDS(method, first_divisor, national_threshold, district_threshold, thresholds, exempting_wins,
                  levelling_seats, compensation)
};

/// Counts the same votes by other rules. An absent member keeps the election's rule.
struct SystemChange {
  std::optional<ListMethod> method;  ///< D'Hondt by default in an election without lists
  std::optional<double> first_divisor;
  std::optional<double> national_threshold;  ///< a party with a threshold of its own keeps it
  std::optional<double> district_threshold;
  /// Shares all seats among lists in each such area, by the list vote where there are two ballots. The
  /// default is `region` in an election without lists.
  std::optional<AreaKind> by;
  HUSTINGS_FIELDS(method, first_divisor, national_threshold, district_threshold, by)
};

/// Parties that stand as one list. The first is credited with all of their votes and seats.
using JointList = std::vector<std::string>;

/// A condition on the seats that some parties win together.
struct SeatCountPin {
  std::vector<std::string> parties;  ///< parties, blocs or named coalitions
  std::string seat;                  ///< a multi-member district; empty for the whole chamber
  int at_least = 0;
  std::optional<int> at_most;
  HUSTINGS_FIELDS(parties, seat, at_least, at_most)
};

}  // namespace hustings::msg
