#pragma once

#include "election/result.hpp"
#include "io/table/sheet.hpp"

namespace hustings {

/// Turns a district's shares into votes, by a column of its total votes or its electorate. Without this,
/// districts of very different sizes would count equally in the national vote.
class DistrictSizeReader {
 public:
  explicit DistrictSizeReader(const Sheet& sheet);

  /// `result` is unchanged if it has votes already, or if `row` gives no size.
  void convert_shares_to_votes(std::size_t row, DistrictResult& result) const;

 private:
  const Sheet& sheet_;
  std::size_t column_ = kNoColumn;
  double turnout_ = 1;  ///< votes per unit of the column
};

}  // namespace hustings
