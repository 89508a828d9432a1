#pragma once

#include "count/count.hpp"

namespace hustings {

DistrictCount count_district_by(Plurality rule, const CountRules& rules, std::span<const double> shares,
                                std::span<const double> flow_offsets);
void count_batch_by(Plurality rule, const CountRules& rules, const VoteShareBatch& batch, CountBatch& counts);

}  // namespace hustings
