#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "election/party.hpp"

namespace hustings {

using DistrictIndex = Index<struct DistrictTag>;
using RegionIndex = Index<struct RegionTag>;

struct Region {
  std::string id;
  std::string name;
  bool apart = false;                ///< has a party system of its own, and so swings separately
  bool polled = true;                ///< covered by national polls, and part of the national vote
  std::optional<int> list_seats;     ///< under Compensation::regional
  std::optional<double> population;  ///< under Compensation::enlarged
  bool operator==(const Region&) const = default;
};

/// Only what is known at the close of nominations.
struct Candidate {
  PartyIndex party;
  std::string name;         ///< may be empty; spelt as in earlier results when it is the same person
  bool incumbent = false;   ///< a sitting member, for this seat or one it replaces
  bool first_term = false;  ///< an incumbent first elected at the last election or since
  bool byelection_winner = false;
  std::optional<PartyIndex> defected_from;  ///< an incumbent who was elected for another party
  bool leader = false;                      ///< leads the party
  bool operator==(const Candidate&) const = default;

  /// Whether nothing is known of the candidate but the party.
  [[nodiscard]] bool is_anonymous() const { return name.empty() && !incumbent; }
};

/// A cell of a map whose hexagons point upwards. Rows run down the page; odd ones sit half a cell right.
struct Hex {
  int column = 0;
  int row = 0;
  bool operator==(const Hex&) const = default;
};

struct District {
  std::string id;
  std::string name;
  std::vector<std::string> aliases;
  RegionIndex region;
  int seat_count = 1;  ///< members or electors that its winner takes
  /// At least one, in an order that owes nothing to the result. A party may have several.
  std::vector<Candidate> candidates;
  std::optional<PartyIndex> retiring;  ///< the party whose sitting member is not standing again
  /// The share of its voters who came from one earlier seat: 1 unchanged, 0 wholly new.
  double continuity = 1;
  std::vector<std::optional<double>> traits;  ///< demographics, one for each of ElectionDefinition::traits
  std::optional<Hex> hex;
  /// A district that contains this one, and whose votes are the sum of the votes in those that it contains.
  /// A parent has no parent of its own.
  std::optional<DistrictIndex> parent;
  bool operator==(const District&) const = default;

  [[nodiscard]] std::ptrdiff_t count_candidates(PartyIndex party) const {
    return std::ranges::count(candidates, party, &Candidate::party);
  }
  [[nodiscard]] bool has_candidate(PartyIndex party) const { return count_candidates(party) > 0; }
  [[nodiscard]] bool is_unopposed() const { return candidates.size() == 1; }
};

/// A district's boundary: closed rings of x0, y0, x1, y1... on a projected plane, with y down the page.
struct Outline {
  DistrictIndex district;
  std::vector<std::vector<int>> rings;
  bool operator==(const Outline&) const = default;
};

}  // namespace hustings
