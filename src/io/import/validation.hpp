#pragma once

#include "election/election.hpp"

namespace hustings {

inline constexpr int kMaxHexCoordinate = 10'000;
inline constexpr std::size_t kMaxTraits = 200;
inline constexpr std::size_t kMaxCandidates = 200;  ///< in one seat
inline constexpr std::size_t kMaxEarlierResults = 20;

/// Every poll holds a share for every party, so memory limits their product.
inline constexpr std::size_t kMaxPollShares = 2'000'000;

/// Throws if `poll_count` times `party_count` exceeds kMaxPollShares.
void check_poll_share_count(std::size_t poll_count, std::size_t party_count, const std::string& file);

/// Rejects parties, blocs, regions or a government that make no sense. `file` begins the message.
void validate_rules(const ElectionDefinition& contest, const std::string& file);

/// Rejects an election in which any index, size or number is not as src/election describes it. The model
/// trusts all of them.
void validate_election(const Election& election, const std::string& file);

}  // namespace hustings
