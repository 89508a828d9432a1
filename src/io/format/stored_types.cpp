#include "io/format/stored_types.hpp"

#include <algorithm>
#include <array>

namespace hustings {
namespace {

// Each array is indexed by the stored enumerator.
constexpr std::array kStoredCountings = {kPluralitySystem, kPreferentialSystem, kOptionalPreferentialSystem,
                                         ElectoralSystem{PartyList{}, ListAllocation{}},
                                         ElectoralSystem{Plurality{}, ListAllocation{}}};
constexpr std::array kStoredChangeKinds = {ChangeKind::defection, ChangeKind::byelection,
                                           ChangeKind::retirement, ChangeKind::leadership};
constexpr std::array kStoredPartyKinds = {PartyKind::party, PartyKind::independent, PartyKind::other,
                                          PartyKind::speaker};

}  // namespace

void convert_value(const ElectoralSystem& from, StoredCounting& to) {
  ElectoralSystem kind = from;
  if (kind.lists) kind.lists = ListAllocation{};
  to = static_cast<StoredCounting>(std::ranges::find(kStoredCountings, kind) - kStoredCountings.begin());
}

void convert_value(StoredCounting from, ElectoralSystem& to) {
  to = kStoredCountings[static_cast<std::size_t>(from)];
}

void convert_value(ChangeKind from, StoredChangeKind& to) {
  to =
      static_cast<StoredChangeKind>(std::ranges::find(kStoredChangeKinds, from) - kStoredChangeKinds.begin());
}

void convert_value(StoredChangeKind from, ChangeKind& to) {
  to = kStoredChangeKinds[static_cast<std::size_t>(from)];
}

void convert_value(PartyKind from, StoredPartyKind& to) {
  to = static_cast<StoredPartyKind>(std::ranges::find(kStoredPartyKinds, from) - kStoredPartyKinds.begin());
}

void convert_value(StoredPartyKind from, PartyKind& to) {
  to = kStoredPartyKinds[static_cast<std::size_t>(from)];
}

}  // namespace hustings
