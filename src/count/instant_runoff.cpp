#include "count/instant_runoff.hpp"

#include <algorithm>
#include <numeric>

#include "count/contingent_vote.hpp"
#include "count/minor_transfers.hpp"
#include "count/runoff_rounds.hpp"
#include "count/transfers.hpp"

namespace hustings {
namespace {

struct RunoffScratch {
  MinorTransferCount minor_transfers;
  std::vector<std::size_t> all_candidates;  ///< 0, 1, 2 and so on
  RunoffRounds rounds;
  std::vector<std::size_t> protected_columns;  ///< where protecting the pair may have changed the result
  std::vector<std::size_t> contender_columns;  ///< where a minor candidate contends
  VoteShareBatch recount_batch;
  CountBatch recount;
};

/// The two candidates with the most votes in the first kCountLanes columns.
CandidatePair find_likely_pair(const RunoffBatch& batch) {
  CandidatePair pair;
  std::pair<float, float> sums(-1, -1);
  for (const std::size_t c : batch.candidates) {
    const float sum = std::accumulate(batch.votes[c].begin(), batch.votes[c].begin() + kCountLanes, 0.0F);
    if (sum > sums.first) {
      pair = {c, pair.first};
      sums = {sum, sums.first};
    } else if (sum > sums.second) {
      pair.second = c;
      sums.second = sum;
    }
  }
  return pair;
}

/// The size of `columns` is a multiple of the vector size. A `source` without rows gives a copy without rows.
void copy_cells(const Grid<float>& source, std::span<const std::size_t> rows,
                std::span<const std::size_t> columns, Grid<float>& destination) {
  destination.reshape(source.get_row_count(), columns.size());
  if (source.get_row_count() == 0) return;
  for (std::size_t first = 0; first < columns.size(); first += Floats::size) {
    std::array<std::size_t, Floats::size> indices;
    std::ranges::copy(columns.subspan(first, Floats::size), indices.begin());
    for (const std::size_t row : rows) {
      const float* cells = source[row].data();
      float* copies = &destination[row][first];
      for_each_index<Floats::size>([&](std::size_t lane) { copies[lane] = cells[indices[lane]]; });
    }
  }
}

/// Counts `columns` again, with no candidate protected, and clears them.
void recount_columns(const CountRules& rules, const RunoffBatch& batch, std::vector<std::size_t>& columns,
                     RunoffScratch& scratch, CountBatch& counts) {
  if (columns.empty()) return;
  while (columns.size() % kCountLanes != 0) columns.push_back(columns.back());
  VoteShareBatch& copy = scratch.recount_batch;
  copy_cells(batch.votes, batch.candidates, columns, copy.shares);
  copy_cells(batch.flow_offsets, batch.candidates, columns, copy.flow_offsets);
  copy_cells(batch.appeals, batch.candidates, columns, copy.appeals);
  const auto result_rows = {&CountBatch::winner, &CountBatch::runner_up, &CountBatch::winning_share};
  for (const auto row : result_rows)
    (scratch.recount.*row).resize(std::max((scratch.recount.*row).size(), columns.size()));
  scratch.rounds.count_without_protection(
      rules, {batch.candidates, copy.shares, copy.flow_offsets, copy.appeals}, scratch.recount);
  for (std::size_t i = 0; i < columns.size(); ++i) {
    for (const auto row : result_rows) (counts.*row)[columns[i]] = (scratch.recount.*row)[i];
  }
  columns.clear();
}

}  // namespace

DistrictCount count_district_by(InstantRunoff, const CountRules& rules, std::span<const double> shares,
                                std::span<const double> flow_offsets) {
  return count_with_transfers(Exclusion::one_at_a_time, rules, shares, flow_offsets);
}

// One count with the blocs' leaders protected gives the two-party vote, and also the winner in every column
// where both reach the last three unaided. Only the other columns are counted twice.
void count_batch_by(InstantRunoff, const CountRules& rules, const VoteShareBatch& batch, CountBatch& counts) {
  if (batch.shares.get_row_count() == 2) return count_batch_by(ContingentVote{}, rules, batch, counts);
  if (!counts.scratch.has_value()) counts.scratch = RunoffScratch{};
  RunoffScratch& scratch = *std::any_cast<RunoffScratch>(&counts.scratch);
  const bool needs_two_party = rules.leaders && batch.two_party.empty();
  scratch.all_candidates.resize(batch.shares.get_row_count());
  std::iota(scratch.all_candidates.begin(), scratch.all_candidates.end(), 0);
  const RunoffBatch whole{scratch.all_candidates, batch.shares, batch.flow_offsets, batch.appeals};
  const RunoffBatch reduced =
      rules.minor_transfers
          ? RunoffBatch{rules.minor_transfers->recipients,
                        scratch.minor_transfers.transfer_votes(rules, batch, scratch.contender_columns),
                        batch.flow_offsets, batch.appeals}
          : whole;
  scratch.rounds.count_with_protection(
      rules, reduced, needs_two_party ? *rules.leaders : find_likely_pair(reduced), counts,
      needs_two_party ? std::span(counts.two_party) : std::span<float>(), scratch.protected_columns);
  recount_columns(rules, reduced, scratch.protected_columns, scratch, counts);
  recount_columns(rules, whole, scratch.contender_columns, scratch, counts);
}

}  // namespace hustings
