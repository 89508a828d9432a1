#include "districts/previous_flows.hpp"

#include <algorithm>

namespace hustings {

PreviousFlows::GroupPair make_group_pair(const ElectionDefinition& definition, PartyIndex first,
                                         PartyIndex second) {
  return std::minmax({definition.get_polling_group(first).value, definition.get_polling_group(second).value});
}

PreviousFlows count_previous_flows(const ElectionDefinition& definition, const ElectionResult& last,
                                   const FlowModel& flows) {
  PreviousFlows previous;
  if (!definition.system.has_transfers()) return previous;
  for (const DistrictResult& result : last.districts) {
    if (definition.system.has_two_party_preferred())
      previous.offsets.push_back(flows.estimate_flow_offset(result));
    if (result.votes.size() < 2) continue;
    const DistrictCount count = flows.count_result(result);
    ++previous.final_pair_counts[make_group_pair(definition, result.votes[count.winner].party,
                                                 result.votes[count.runner_up].party)];
  }
  return previous;
}

}  // namespace hustings
