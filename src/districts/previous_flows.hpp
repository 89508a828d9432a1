#pragma once

#include "count/flows.hpp"

namespace hustings {

/// What the last result says of preferences. It is empty where votes are not transferred.
struct PreviousFlows {
  /// Two polling groups, the lower index first.
  using GroupPair = std::pair<std::size_t, std::size_t>;

  /// By district, where there is a two-party vote: the result of FlowModel::estimate_flow_offset.
  std::vector<std::optional<double>> offsets;
  std::map<GroupPair, int> final_pair_counts;  ///< of districts
};

PreviousFlows::GroupPair make_group_pair(const ElectionDefinition& definition, PartyIndex first,
                                         PartyIndex second);

PreviousFlows count_previous_flows(const ElectionDefinition& definition, const ElectionResult& last,
                                   const FlowModel& flows);

}  // namespace hustings
