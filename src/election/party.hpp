#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/index.hpp"

namespace hustings {

using PartyIndex = Index<struct PartyTag>;

enum class PartyKind {
  party,        ///< its candidates rise and fall together
  independent,  ///< a label for individuals, who share no national vote
  other,        ///< everyone not named; an election has at most one
  speaker,      ///< presides, and so counts towards no majority
};
constexpr std::string_view enum_names(PartyKind) { return "party, independent, other, speaker"; }

struct Party {
  std::string id;
  std::string name;
  std::string short_name;  ///< for a chart's label
  std::string colour;      ///< "#rrggbb"
  std::vector<std::string> aliases;
  PartyKind kind = PartyKind::party;
  bool abstains = false;  ///< its members do not take their seats
  /// Set when national polls count it within another party: a junior partner, or `other`.
  std::optional<PartyIndex> polled_as;
  std::string noun;         ///< what a sentence calls it, such as "the Blues"; empty to go by the name
  int deputy_speakers = 0;  ///< how many of its members are expected to preside, and so not to vote
  std::optional<double> threshold;  ///< replaces ListAllocation::national_threshold for this party
  bool operator==(const Party&) const = default;

  [[nodiscard]] bool is_voting_in_chamber() const { return !abstains && kind != PartyKind::speaker; }
};

/// Parties whose seats count together. The first two blocs define the two-party vote, which is always
/// the first one's share.
struct Bloc {
  std::string id;
  std::string name;
  std::vector<PartyIndex> parties;
  std::string noun;  ///< as a party's
  bool operator==(const Bloc&) const = default;
};

/// A fraction for each party, by PartyIndex. Missing is not zero.
using PartialShares = std::vector<std::optional<double>>;

}  // namespace hustings
