#pragma once

// Votes to seats in many simulations at once. It gives the seats of allocate_seats, but for how lots fall.

#include <optional>

#include "count/lists/compensation.hpp"
#include "count/lists/compensation_batch.hpp"
#include "count/lists/list_system.hpp"
#include "count/lists/seat_batch.hpp"

namespace hustings {

/// One thread's buffers. It refers to its arguments.
class BatchAllocator {
 public:
  /// `row_lists` holds, by ballot row, the parties whose lists can have votes there.
  BatchAllocator(const ListSystem& system, const std::vector<std::vector<PartyIndex>>& row_lists,
                 std::size_t simulation_count);
  BatchAllocator(const BatchAllocator&) = delete;
  BatchAllocator& operator=(const BatchAllocator&) = delete;

  /// The next call overwrites the result. Ties are decided by a lot that `lot_key` seeds.
  const SeatBatch& allocate_seats(const VoteBatch& votes, std::uint64_t lot_key);

 private:
  template <class Count>
  void count_simulation(std::size_t simulation, const Count& count);
  void record_qualified(std::size_t simulation);
  void apply_thresholds(std::size_t simulation);
  void apply_thresholds_to_batch(const VoteBatch& votes, const Grid<std::int32_t>* party_wins);
  void allocate_district(const VoteBatch& votes, std::size_t district);
  void allocate_one_ballot(const VoteBatch& votes);
  void level_seats(std::size_t simulation);
  void allocate_two_ballots(const VoteBatch& votes, std::size_t simulation);
  void unseat_winners(const VoteBatch& votes);

  const ElectionDefinition& definition_;
  const std::vector<std::vector<PartyIndex>>& row_lists_;
  SeatBatch seats_;
  Lot lot_{.stream = RandomStream(0)};
  VoteTable national_ballot_;  ///< of one simulation, as are the next two
  VoteTable regional_ballot_;
  std::vector<int> party_wins_;
  std::optional<BatchCompensator> compensator_;
  MixedMemberCount mixed_member_count_;
  SeatAllocation allocation_;
  Grid<std::int32_t> national_votes_;  ///< by party, and then the total
  std::vector<std::int32_t> is_unresolved_;
  std::vector<VoteCount> district_votes_;
  std::vector<int> district_seats_;
  Grid<std::uint32_t> surplus_counts_;  ///< as SeatBatch::area_seats: the winners to unseat
  Grid<std::uint32_t> share_keys_;
};

}  // namespace hustings
