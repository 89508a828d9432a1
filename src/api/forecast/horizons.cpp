#include "api/forecast/horizons.hpp"

#include "api/forecast/run.hpp"
#include "report/polls.hpp"

namespace hustings {

msg::HorizonsReply answer_horizons(Session& session, const msg::HorizonsRequest& request) {
  msg::Setup setup = request.setup;
  setup.held_today = false;
  const auto long_range = get_base_model(session, setup);
  const VoteDistribution& vote = long_range->vote;
  msg::HorizonsReply reply;
  const Shares& polling = vote.current ? vote.current->shares : vote.national.mean;
  for (std::size_t k = 0; k < polling.size(); ++k) reply.polling[vote.series.parties[k].id] = polling[k];
  const ElectionDefinition& definition = long_range->election.definition;
  if (!definition.date_assumed) return reply;

  setup.as_of = request.setup.election_day ? std::optional(long_range->known.as_of) : setup.as_of;
  setup.election_day.reset();
  setup.held_today = true;
  const auto now = get_base_model(session, setup);
  const auto compute_national_vote = [](const DistrictModel& model) {
    return model.candidates.aggregate_shares(model.candidates.polled, model.shares);
  };
  reply.title = format_long_range_title(long_range->known.election_day);
  reply.reason =
      format_long_range_reason(definition, long_range->known.election_day - long_range->known.as_of,
                               compute_national_vote(now->model), compute_national_vote(long_range->model));
  return reply;
}

}  // namespace hustings
