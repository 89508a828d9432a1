#pragma once

// The stored types that election.json and packed files share. election.json stores field and enumerator
// names, and a packed file their positions, so both are permanent: add new ones at the end.

#include "election/election.hpp"
#include "io/format/stored_conversion.hpp"

namespace hustings {

enum class StoredCounting { plurality, preferential, optional_preferential, party_list, mixed_member };
constexpr std::string_view enum_names(StoredCounting) {
  return "plurality, preferential, optional_preferential, party_list, mixed_member";
}
void convert_value(const ElectoralSystem& from, StoredCounting& to);
void convert_value(StoredCounting from, ElectoralSystem& to);

enum class StoredPartyKind { party, independent, other, speaker };
constexpr std::string_view enum_names(StoredPartyKind) { return "party, independent, other, speaker"; }
void convert_value(PartyKind from, StoredPartyKind& to);
void convert_value(StoredPartyKind from, PartyKind& to);

enum class StoredChangeKind { defection, byelection, retirement, leadership };
constexpr std::string_view enum_names(StoredChangeKind) {
  return "defection, byelection, retirement, leadership";
}
void convert_value(ChangeKind from, StoredChangeKind& to);
void convert_value(StoredChangeKind from, ChangeKind& to);

struct StoredRegion {
  std::string id;
  std::string name;
  bool apart = false;
  bool polled = true;
  std::optional<int> list_seats;
  std::optional<double> population;
  HUSTINGS_FIELDS(id, name, apart, polled, list_seats, population)
  HUSTINGS_DOMAIN_MEMBERS(it.id, it.name, it.apart, it.polled, it.list_seats, it.population)
  static constexpr std::size_t kFormat1FieldCount = 4;
};

struct StoredSource {
  std::string title;
  std::string publisher;
  std::string licence;
  HUSTINGS_FIELDS(title, publisher, licence)
  HUSTINGS_DOMAIN_MEMBERS(it.title, it.publisher, it.licence)
  static constexpr std::size_t kFormat1FieldCount = 3;
};

}  // namespace hustings
