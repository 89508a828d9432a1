#pragma once

#include "base/date.hpp"
#include "election/district.hpp"

namespace hustings {

enum class ChangeKind { defection, byelection, retirement, leadership };
constexpr std::string_view enum_names(ChangeKind) { return "defection, byelection, retirement, leadership"; }

/// A change in a district's sitting member, or in that member's party or office, since the last election.
struct MemberChange {
  DistrictIndex district;
  Date date;
  ChangeKind kind = ChangeKind::defection;
  std::optional<PartyIndex> party;  ///< the member's party from `date`; empty for a retirement
  std::string member;
  bool operator==(const MemberChange&) const = default;
};

}  // namespace hustings
