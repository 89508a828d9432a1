#pragma once

// How far a district's count has got.

#include "io/table/sheet.hpp"

namespace hustings {

/// Reads the `status` and `counted` columns.
class CountStatusReader {
 public:
  explicit CountStatusReader(Sheet& sheet);

  [[nodiscard]] CountStatus read_status(std::size_t row) const;
  /// As read_status, where any other sign of an unfinished count is enough. A result to be scored may be
  /// "preliminary" and still complete.
  [[nodiscard]] CountStatus read_live_status(std::size_t row) const;
  /// The fraction counted, from "85%", "0.85", "34/40" or "34 of 40".
  /// A bare 1 may be 1% or one precinct, so it gives none where `votes` are far fewer than `last_votes`.
  std::optional<double> read_counted_fraction(std::size_t row, std::span<const CandidateVotes> votes,
                                              std::span<const CandidateVotes> last_votes);

 private:
  Sheet& sheet_;
  std::vector<std::size_t> flag_columns_;  ///< in which "no" means that the count is unfinished
  std::size_t total_column_ = kNoColumn;   ///< the number of precincts, if `counted` is a number of them
  double scale_ = 1;                       ///< of a number without a per cent sign; 0 if it is not a share
  bool is_unit_unknown_ = false;  ///< no number in `counted` shows whether it has fractions or percentages
};

}  // namespace hustings
