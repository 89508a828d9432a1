#pragma once

// election.json. docs/election-format.md describes each field.

#include "base/user_file.hpp"
#include "election/election.hpp"
#include "io/table/column_roles.hpp"

namespace hustings {

inline constexpr int kDirectoryFormat = 2;
inline constexpr std::string_view kManifestFile = "election.json";
inline constexpr std::string_view kParametersFile = "parameters.json";

struct TableEntry {
  std::optional<TableKind> kind;
  std::string file;
  std::optional<std::string> name;
  std::optional<Date> date;
  std::optional<Source> source;
  std::optional<bool> optional;
  std::optional<TableReadOptions> read;
  /// For seat_estimates: the members of SeatEstimateSource.
  std::optional<std::string> pollster;
  std::optional<std::vector<std::string>> pooled;
  std::optional<double> precision;
  std::optional<std::string> feed;  ///< the URL from which `hustings update` refreshes `file`
  std::optional<bool> supersedes;   ///< its polls replace earlier tables' versions; the default with a feed
  std::optional<Date> after;        ///< only polls that end after this day are read
  std::optional<std::map<std::string, std::string>> pollsters;  ///< its names for firms, to the election's
  std::optional<std::string> ballot;  ///< of polls in a mixed-member system: "list" or "district"
  /// Of an earlier result, by party id: the fraction of its votes that goes to each other party.
  std::optional<std::map<std::string, std::map<std::string, double>>> splits;
};

struct Manifest {
  Election election;  ///< without anything that its tables supply
  std::vector<TableEntry> tables;
  bool is_import = false;  ///< the tables are being added, and were not stored with the election
  bool is_new = false;     ///< the parties were inferred from a result, and not listed by the user
};

Manifest read_manifest(const UserFile& file);
std::string write_manifest(const Election& election, const std::vector<TableEntry>& tables);

/// Fills in whichever of its names and colour a party lacks. `party_index` is its index in the list of
/// parties.
void fill_party_defaults(Party& party, std::size_t party_index);

}  // namespace hustings
