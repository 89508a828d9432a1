#pragma once

#include <span>

#include "base/date.hpp"
#include "election/district.hpp"

namespace hustings {

struct CandidateVotes {
  PartyIndex party;
  double votes = 0;  ///< a count, or a share where that is all there is
  std::string name;  ///< the candidate's; may be empty
  bool operator==(const CandidateVotes&) const = default;
};

/// The most that rounded percentages, or fractions, add up to.
inline constexpr double kMaxPercentageTotal = 102;
inline constexpr double kMaxFractionTotal = kMaxPercentageTotal / 100;

double sum_votes(std::span<const CandidateVotes> votes);
bool are_whole_numbers(std::span<const CandidateVotes> votes);

/// The whole of which shares that add up to `total` are parts: 100 for percentages, and 1 for fractions.
inline double infer_share_scale(double total) { return total > kMaxFractionTotal ? 100 : 1; }

/// Whether the figures are fractions or percentages, and so say nothing of how many votes were counted.
bool are_shares(std::span<const CandidateVotes> votes);

/// One exclusion in a preferential count.
struct Transfer {
  PartyIndex from;
  std::vector<CandidateVotes> to;  ///< an entry for each continuing candidate
  double exhausted = 0;
  bool operator==(const Transfer&) const = default;
};

/// What a live results table says of a district's count.
enum class CountStatus { unknown, counting, declared };

struct DistrictResult {
  std::optional<PartyIndex> winner;   ///< empty while the seat has no result
  std::vector<CandidateVotes> votes;  ///< first preferences; may be empty
  std::optional<double> two_party;
  std::vector<CandidateVotes> final_pair;  ///< empty, or the last two with their final votes
  std::vector<Transfer> transfers;
  std::optional<int> declared_at;             ///< minutes after the midnight that began election day
  CountStatus status = CountStatus::unknown;  ///< in live results only
  std::optional<double> counted;  ///< in live results only: the fraction of the votes counted so far
  bool operator==(const DistrictResult&) const = default;

  [[nodiscard]] double compute_total_votes() const { return sum_votes(votes); }
  /// The entry of `party` with the most first preferences, or null if it has none.
  [[nodiscard]] const CandidateVotes* find_strongest_candidate(PartyIndex party) const;
  /// Each party's share of the first preferences; all zero without votes.
  [[nodiscard]] std::vector<double> compute_party_shares(std::size_t parties) const;
};

/// A general election, real or notional, on the boundaries of the election that holds it.
struct ElectionResult {
  std::string name;
  std::optional<Date> date;
  std::vector<DistrictResult> districts;  ///< by DistrictIndex
  /// By RegionIndex: the second ballot of a mixed-member system. Otherwise empty.
  std::vector<std::vector<CandidateVotes>> list_votes;
  bool operator==(const ElectionResult&) const = default;
};

struct ByElection {
  DistrictIndex district;
  Date date;
  double overlap = 1;  ///< the share of this seat's voters who lived in the seat that voted
  DistrictResult result;
  bool operator==(const ByElection&) const = default;
};

}  // namespace hustings
