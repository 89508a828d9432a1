#pragma once

// The `allocation` object of election.json, which a packed file stores too.

#include <map>

#include "io/format/stored_types.hpp"

namespace hustings {

enum class StoredMethod { dhondt, sainte_lague, hare, droop };
constexpr std::string_view enum_names(StoredMethod) { return "dhondt, sainte_lague, hare, droop"; }

enum class StoredCompensation { regional, overhang, capped, enlarged };
constexpr std::string_view enum_names(StoredCompensation) { return "regional, overhang, capped, enlarged"; }

struct StoredAllocation {
  std::optional<StoredMethod> method;
  double first_divisor = 1;
  double national_threshold = 0;
  double district_threshold = 0;
  std::map<std::string, double>
      party_thresholds;  ///< by party id; a packed file stores them with the parties
  int levelling_seats = 0;
  double levelling_threshold = 0;
  std::optional<StoredCompensation> compensation;
  std::optional<int> seats;
  std::optional<int> exempting_wins;
  std::optional<int> unlevelled_overhang;
  HUSTINGS_FIELDS(method, first_divisor, national_threshold, district_threshold, party_thresholds,
                  levelling_seats, levelling_threshold, compensation, seats, exempting_wins,
                  unlevelled_overhang)
  static constexpr std::size_t kFormat1FieldCount = 0;
};
void convert_value(const ListAllocation& from, StoredAllocation& to);
/// Throws an InputError if `method` is missing.
void convert_value(const StoredAllocation& from, ListAllocation& to);

}  // namespace hustings
