#pragma once

#include "io/table/sheet.hpp"

namespace hustings {

/// Shares by party, and last the undecided, gathered from one row or several.
class ShareReader {
 public:
  explicit ShareReader(Sheet& sheet);

  void add_cell(std::size_t row, std::size_t column, std::size_t party_index);
  /// Gives what a figure for several parties has beyond their own figures to those that have none. Only polls
  /// divide it, by the last result, and only among parties that are polled separately.
  void add_joint_cell(std::size_t row, std::size_t column, std::span<const PartyIndex> members);
  void add_party_columns(std::size_t row, const std::vector<std::size_t>& columns);
  [[nodiscard]] std::size_t get_undecided_index() const { return plain_values_.size() - 1; }
  /// As fractions. The reader is then empty.
  PartialShares take_shares();

 private:
  Sheet& sheet_;
  PartialShares plain_values_;
  PartialShares percent_values_;
  std::vector<double> last_shares_;  ///< by party; empty unless joint figures are divided
};

}  // namespace hustings
