#pragma once

#include "model/build.hpp"
#include "scenario/what_if.hpp"

namespace hustings {

struct HypotheticalPolls {
  std::span<const VoteSetting> settings;  ///< what the national polls say
  std::string miss;  ///< empty, or a key of Parameters::misses whose polling error recurs
};

/// The national vote, by group, that follows from the hypothetical polls. `vote` is the one that `model` was
/// built on. Throws an InputError if `polls.miss` is unknown.
Shares project_vote_from_polls(const ShareDistribution& model, const VoteDistribution& vote, Date as_of,
                               const Parameters& parameters, const ModelOptions& options,
                               const HypotheticalPolls& polls);

}  // namespace hustings
