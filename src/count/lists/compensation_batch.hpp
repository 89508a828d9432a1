#pragma once

#include "count/lists/divisor_lanes.hpp"
#include "count/lists/seat_batch.hpp"

namespace hustings {

/// The vectorised form of compensate_with_cap and compensate_by_enlargement, under a divisor method. It
/// refers to the definition.
class BatchCompensator {
 public:
  static bool supports_rules(const ElectionDefinition& definition);

  BatchCompensator(const ElectionDefinition& definition, std::size_t simulation_count);

  /// Counts the districts that each party has won, and returns their national totals, by party.
  const Grid<std::int32_t>& count_district_wins(const VoteBatch& votes);

  /// Fills `seats.totals` and `seats.area_seats`, from the wins last counted, `seats.qualified` and
  /// `national_votes` by party. `surplus_counts`, if it has rows, receives the wins beyond each party's seats
  /// in each region. Sets `is_unresolved` for each simulation that needs the exact rule: one with a tie, a
  /// region without an eligible list, a party with half the votes, or a chamber that grows too much.
  void compensate_wins(const VoteBatch& votes, const Grid<std::int32_t>& national_votes, SeatBatch& seats,
                       Grid<std::uint32_t>& surplus_counts, std::span<std::int32_t> is_unresolved);

 private:
  /// One party's entitlement under enlargement, in one vector of simulations.
  struct GuaranteeLanes {
    Floats region_minimum_sum = 0;
    Floats provisional_sum = 0;
    Floats excess_wins = 0;

    [[nodiscard]] Floats get_minimum() const { return xsimd::max(region_minimum_sum, provisional_sum); }
  };

  void guarantee_region_seats(std::size_t region, const VoteBatch& votes, const SeatBatch& seats);
  void share_chamber(std::size_t column, const Grid<std::int32_t>& national_votes, const SeatBatch& seats);
  [[nodiscard]] Floats find_chamber_size(std::size_t column, Floats min_size);
  void share_party_seats(PartyIndex party, const VoteBatch& votes, SeatBatch& seats,
                         Grid<std::uint32_t>& surplus_counts);
  void mark_unresolved(std::size_t column, FloatMask mask);

  const ElectionDefinition& definition_;
  bool is_enlarged_;
  DivisorLanes rule_;
  std::vector<int> region_quotas_;  ///< under enlargement
  bool has_tied_quotas_ = false;
  std::vector<PartyIndex> parties_;     ///< those that qualify in some simulation of the batch
  std::vector<ListLanes> party_lanes_;  ///< as `parties_`
  std::vector<ListLanes> region_lanes_;
  Grid<std::int32_t> region_wins_;  ///< in the row region * party count + party
  Grid<std::int32_t> party_wins_;
  Grid<float> region_minimums_;      ///< as `region_wins_`; under enlargement, for `parties_`
  Grid<GuaranteeLanes> guarantees_;  ///< by vector of simulations, then as `parties_`
  Grid<float> party_seats_;
  std::span<std::int32_t> is_unresolved_;
};

}  // namespace hustings
