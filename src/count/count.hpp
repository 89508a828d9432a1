#pragma once

// Votes to a winner. Each allocation rule has a file with two overloads, a scalar count_district_by and a
// vectorised count_batch_by that is tested against it. The functions here select the overload.

#include <any>
#include <array>
#include <optional>
#include <span>
#include <vector>

#include "base/grid.hpp"
#include "election/electoral_system.hpp"

namespace hustings {

/// The simultaneous exclusion of an instant runoff's weakest candidates (count/minor_transfers.hpp).
struct MinorTransfers {
  /// The minor candidates of one party.
  struct Source {
    std::vector<std::size_t> candidates;
    std::vector<float> affinities;  ///< by recipient
    float retained = 1;             ///< the fraction of its votes that does not exhaust
  };
  std::vector<Source> sources;
  std::size_t strongest = 0;            ///< the candidate against whom a source's votes are judged
  std::size_t largest_minor = 0;        ///< a recipient with fewer first preferences receives nothing
  std::vector<std::size_t> recipients;  ///< the other candidates, in order of CountRules::side
  std::array<std::size_t, 3> recipient_counts{};  ///< by side plus 1
};

/// How one district is counted. Vectors are indexed by candidate.
struct CountRules {
  AllocationRule rule;
  /// From by to. An excluded candidate's votes go to the continuing ones in proportion to these.
  Grid<float> affinity;
  std::vector<float> exhaustion;  ///< the fraction of an excluded candidate's votes with no next preference
  std::vector<int> side;          ///< 1 in the first bloc, -1 in the second, otherwise 0
  /// The strongest candidate of each bloc, if both stand: the pair of the two-party vote.
  std::optional<std::pair<std::size_t, std::size_t>> leaders;
  /// An approximation that only count_batch makes.
  std::optional<MinorTransfers> minor_transfers;

  [[nodiscard]] bool has_transfers() const { return ElectoralSystem{rule}.has_transfers(); }
};

/// Multiplies each affinity to `candidate` by exp(`log_appeal`).
void scale_affinities(CountRules& rules, std::size_t candidate, double log_appeal);

struct DistrictCount {
  std::size_t winner = 0;
  std::size_t runner_up = 0;
  double winning_share = 0;  ///< of the last two candidates' votes; of all votes under plurality
  /// The first bloc's share against the second's, where both stand. With transfers it comes from a count in
  /// which their leaders cannot be excluded; under plurality from their candidates' votes.
  double two_party = 0;
};

/// Counts one district. `flow_offsets` are as in VoteShareBatch, or empty for zeros. Of candidates with
/// equal votes, the one with the lower index is ahead.
DistrictCount count_district(const CountRules& rules, std::span<const double> shares,
                             std::span<const double> flow_offsets = {});

/// Added to the sum of a transfer's weights, so that it is never zero.
inline constexpr float kMinTotalWeight = 1e-20F;

inline constexpr std::size_t kCountLanes = 8;

/// One district in many simulations: a row for each candidate, a column for each simulation. The number of
/// columns is a multiple of kCountLanes.
struct VoteShareBatch {
  Grid<float> shares;
  /// Moves a candidate's preferences towards the first bloc, by about half the change in their log odds.
  /// Only rules with transfers read it.
  Grid<float> flow_offsets;
  /// Empty, or by column: a two-party vote that is modelled directly. It replaces the counted one, and
  /// decides a final pair from opposite blocs.
  std::vector<double> two_party;
  /// Without rows, or by candidate: multiplies each affinity to it.
  Grid<float> appeals;
};

/// The members of DistrictCount, by simulation. Indices are held as floats, to stay in the same vector lanes.
struct CountBatch {
  std::vector<float> winner;
  std::vector<float> runner_up;
  std::vector<float> winning_share;
  std::vector<float> two_party;
  std::any scratch;  ///< buffers kept between counts, because threads that allocate contend for the heap
};

/// Counts every column at once.
void count_batch(const CountRules& rules, const VoteShareBatch& batch, CountBatch& counts);

}  // namespace hustings
