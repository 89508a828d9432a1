#pragma once

#include "model/build.hpp"

namespace hustings {

inline DistrictModel build_eve_model(const Election& election, std::optional<Component> without = {},
                                     const Parameters& parameters = {}) {
  ModelOptions options;
  if (without) options.off.set(static_cast<std::size_t>(*without));
  const ElectionSnapshot snapshot = election.get_snapshot(election.definition.date - 1);
  return model_districts(snapshot, model_vote(snapshot, parameters, options), parameters, options);
}

inline void set_poll_shares(Election& election, const PartialShares& shares) {
  for (Poll& poll : election.polls) poll.shares = shares;
}

}  // namespace hustings
