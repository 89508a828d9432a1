#pragma once

// How votes become seats, as data. Each allocation rule is implemented by one file in count/.

#include <optional>
#include <variant>

#include "election/list_allocation.hpp"

namespace hustings {

/// The candidate with the most votes takes all of the district's seats.
struct Plurality {
  static constexpr bool kTransfersVotes = false;
  static constexpr bool kRewardsTacticalVoting = true;
  bool operator==(const Plurality&) const = default;
};

/// The last candidate is excluded and its votes are transferred until two remain; the leader takes all of the
/// district's seats.
struct InstantRunoff {
  static constexpr bool kTransfersVotes = true;
  static constexpr bool kRewardsTacticalVoting = false;
  bool allows_exhaustion = false;  ///< whether a ballot may omit later preferences
  bool operator==(const InstantRunoff&) const = default;
};

/// Every candidate but the two with the most first preferences is excluded at once.
struct ContingentVote {
  static constexpr bool kTransfersVotes = true;
  static constexpr bool kRewardsTacticalVoting = false;
  bool operator==(const ContingentVote&) const = default;
};

/// The district's seats are shared among party lists, by ElectoralSystem::lists.
struct PartyList {
  static constexpr bool kTransfersVotes = false;
  static constexpr bool kRewardsTacticalVoting = false;
  bool operator==(const PartyList&) const = default;
};

using AllocationRule = std::variant<Plurality, InstantRunoff, ContingentVote, PartyList>;

struct ElectoralSystem {
  AllocationRule district_rule;
  std::optional<ListAllocation> lists;  ///< set if the districts, or a second ballot, elect from party lists
  bool operator==(const ElectoralSystem&) const = default;

  /// Whether single-member districts are compensated by a second ballot for party lists.
  [[nodiscard]] bool is_mixed_member() const {
    return lists && !std::holds_alternative<PartyList>(district_rule);
  }
  /// Whether the count moves votes between candidates, so that it needs preference flows.
  [[nodiscard]] bool has_transfers() const {
    return std::visit([](const auto& rule) { return rule.kTransfersVotes; }, district_rule);
  }
  /// Whether a transferred ballot may have no further preference.
  [[nodiscard]] bool has_exhaustion() const {
    const auto* runoff = std::get_if<InstantRunoff>(&district_rule);
    return runoff != nullptr && runoff->allows_exhaustion;
  }
  /// Whether results report a two-party-preferred vote, which requires two blocs.
  [[nodiscard]] bool has_two_party_preferred() const {
    return std::holds_alternative<InstantRunoff>(district_rule);
  }
  /// Whether a voter gains by deserting a candidate who cannot win the district.
  [[nodiscard]] bool has_tactical_voting() const {
    return std::visit([](const auto& rule) { return rule.kRewardsTacticalVoting; }, district_rule);
  }
};

inline constexpr ElectoralSystem kPluralitySystem{Plurality{}};
inline constexpr ElectoralSystem kPreferentialSystem{InstantRunoff{}};
inline constexpr ElectoralSystem kOptionalPreferentialSystem{InstantRunoff{.allows_exhaustion = true}};

/// The smallest number of members that is more than half of `member_count`.
constexpr int compute_majority(int member_count) { return member_count / 2 + 1; }

}  // namespace hustings
