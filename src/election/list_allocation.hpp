#pragma once

// The rules by which party lists win seats. Thresholds are fractions of the valid votes.

#include <optional>

namespace hustings {

enum class ApportionmentMethod { dhondt, sainte_lague, hare, droop };

struct ApportionmentRule {
  ApportionmentMethod method = ApportionmentMethod::dhondt;
  double first_divisor = 1;  ///< replaces the 1 that begins a method's divisors
  bool operator==(const ApportionmentRule&) const = default;

  [[nodiscard]] constexpr bool has_divisors() const {
    return method == ApportionmentMethod::dhondt || method == ApportionmentMethod::sainte_lague;
  }
  /// The difference between successive divisors.
  [[nodiscard]] constexpr int get_divisor_step() const {
    return method == ApportionmentMethod::sainte_lague ? 2 : 1;
  }
};

/// How list seats compensate for the districts won in a mixed-member system.
enum class Compensation {
  regional,  ///< each region's list seats continue the divisors from the districts won in it
  overhang,  ///< seats are shared nationally; wins beyond a party's share are kept and not compensated
  capped,    ///< seats are shared nationally, then by region; wins beyond a party's share take no seat
  enlarged,  ///< every win is kept, and the chamber grows until its shares are proportional
};

struct ListAllocation {
  ApportionmentRule rule;
  double national_threshold = 0;  ///< unless the party has Party::threshold
  double district_threshold = 0;  ///< under regional compensation, applies in each region
  int levelling_seats = 0;
  double levelling_threshold = 0;
  std::optional<Compensation> compensation;  ///< set only in a mixed-member system
  int chamber_seats = 0;                     ///< the chamber's nominal size, unless compensation is regional
  int exempting_wins = 0;       ///< districts won that waive the national threshold; 0 for no exemption
  int unlevelled_overhang = 0;  ///< overhang seats that an enlarged chamber leaves uncompensated
  bool operator==(const ListAllocation&) const = default;
};

}  // namespace hustings
