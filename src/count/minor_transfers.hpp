#pragma once

// The cost of an instant runoff grows with the square of its candidates, many of whom have too few votes for
// their order of exclusion to matter. A batch count can exclude those in one step, before its first round.

#include "count/count.hpp"
#include "count/lanes.hpp"
#include "election/party.hpp"

namespace hustings {

/// Plans the exclusion of `minors`. The other spans are by candidate. At least three candidates must remain,
/// including `rules.leaders`.
MinorTransfers plan_minor_transfers(const CountRules& rules, std::span<const PartyIndex> parties,
                                    std::span<const double> expected_shares,
                                    std::span<const std::size_t> minors);

/// The buffers in which a MinorTransfers is applied to every column of a batch.
class MinorTransferCount {
 public:
  /// The batch's votes after the transfers, valid only in the recipients' rows. The number of columns must be
  /// a multiple of kChunkColumns, and candidates of one party must have equal flow offsets.
  /// It appends to `invalid_columns` those where a party's minor candidates have enough votes to contend.
  const Grid<float>& transfer_votes(const CountRules& rules, const VoteShareBatch& batch,
                                    std::vector<std::size_t>& invalid_columns);

 private:
  void compute_appeals(const MinorTransfers& transfers, const VoteShareBatch& batch);
  void compute_rates(const MinorTransfers& transfers, std::size_t source_index, const VoteShareBatch& batch,
                     std::vector<std::size_t>& invalid_columns);
  void add_transfers(const CountRules& rules, const VoteShareBatch& batch);

  // V8 rebuilds a constant vector at every use.
  Floats one_ = 1;
  Floats contending_fraction_ = 0.3F;  ///< of the strongest candidate's first preferences
  Floats min_total_weight_ = kMinTotalWeight;

  /// By recipient: the multiplier of each affinity to it, which is 0 where it would be excluded first.
  Grid<float> appeals_;
  /// By CountRules::side plus 1, then by source: the votes that a recipient gets for each unit of weight.
  std::array<Grid<float>, 3> rates_;
  Grid<float> votes_;  ///< by candidate
};

}  // namespace hustings
