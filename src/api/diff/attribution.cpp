#include "api/diff/attribution.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <utility>
#include <vector>

#include "api/forecast/handlers.hpp"
#include "api/forecast/run.hpp"
#include "base/parallel.hpp"

namespace hustings {
namespace {

/// A difference between two means on the same draws needs far fewer simulations than a probability does.
constexpr int kMaxStepSimulations = 16'384;
/// Each thread holds a copy of the election.
constexpr int kMaxStepThreads = 8;

/// The evidence after one cause.
struct AttributionStep {
  msg::ChangeCause cause;
  Date as_of;
  std::size_t known_poll_count = 0;  ///< of the new polls
};

bool is_poll_left_out(const msg::Setup& setup, std::size_t index) {
  return setup.without_poll && std::cmp_equal(*setup.without_poll, index);
}

/// Replaces all evidence but polls with that of `known`, an earlier snapshot of another copy of `election`.
/// Returns whether any was removed.
bool remove_later_evidence(Election& election, const ElectionSnapshot& known) {
  const auto keep_known = [](auto& items, const auto& known_items) {
    const bool has_later_items = items.size() > known_items.size();
    items.clear();
    for (const auto* item : known_items) items.push_back(*item);
    return has_later_items;
  };
  return std::ranges::contains(std::array{keep_known(election.byelections, known.byelections),
                                          keep_known(election.external_forecasts, known.external_forecasts),
                                          keep_known(election.changes, known.changes),
                                          keep_known(election.transitions, known.transitions)},
                               true);
}

/// Forecasts the parties of `election` without the polls at `omitted_polls`, in a session of its own. Opening
/// an election in `session` would empty its cache.
std::vector<msg::PartyForecast> forecast_without_polls(Session& session, Election election, msg::Setup setup,
                                                       std::span<const std::size_t> omitted_polls) {
  std::vector<Poll> kept;
  for (std::size_t index = 0; index < election.polls.size(); ++index) {
    if (!is_poll_left_out(setup, index) && !std::ranges::contains(omitted_polls, index))
      kept.push_back(std::move(election.polls[index]));
  }
  election.polls = std::move(kept);
  setup.without_poll.reset();
  Session scratch;
  scratch.open_election(setup.election, std::move(election));
  scratch.history_adjuster = session.history_adjuster;
  scratch.get_run_cache().fitted_parameters = session.get_run_cache().fitted_parameters;
  return answer_forecast(scratch, {.setup = setup, .seats = false}).parties;
}

std::vector<std::size_t> list_new_polls(const Election& election, const msg::Setup& setup,
                                        const msg::DiffReply& reply) {
  std::vector<std::size_t> indices;
  for (std::size_t index = 0; index < election.polls.size(); ++index) {
    const Date end = election.polls[index].end;
    if (end > reply.since && end <= reply.as_of && !is_poll_left_out(setup, index)) indices.push_back(index);
  }
  return indices;
}

/// The first step is the earlier forecast, and has no cause. Reorders `new_polls` as the steps add them.
std::vector<AttributionStep> plan_steps(const Election& election, const msg::DiffRequest& request, Date as_of,
                                        std::vector<std::size_t>& new_polls) {
  std::vector<AttributionStep> steps = {{.as_of = request.since}};
  const auto add_step = [&](const msg::ChangeCause& cause, std::size_t known_poll_count) {
    steps.push_back({cause, std::max(steps.back().as_of, cause.end.value_or(as_of)), known_poll_count});
  };
  // With `held_today`, a later date without the new polls would add weeks of drift that those polls then
  // cancel. So the as-of date advances with the polls, and time comes after them.
  if (!request.setup.held_today) add_step({.kind = msg::ChangeCauseKind::time}, 0);
  std::size_t grouped_count = new_polls.size() - std::min<std::size_t>(new_polls.size(), request.max_polls);
  if (grouped_count == 1) grouped_count = 0;
  if (grouped_count > 0) {
    // Polls of one district or region move the totals least, so they are the first to be grouped.
    std::ranges::stable_partition(new_polls, [&](std::size_t index) {
      return !election.definition.is_national_poll(election.polls[index]);
    });
    add_step({.kind = msg::ChangeCauseKind::polls,
              .end = election.polls[std::ranges::max(std::span(new_polls).first(grouped_count))].end,
              .poll_count = static_cast<int>(grouped_count)},
             grouped_count);
  }
  for (std::size_t position = grouped_count; position < new_polls.size(); ++position) {
    const Poll& poll = election.polls[new_polls[position]];
    add_step({.kind = msg::ChangeCauseKind::poll,
              .poll = static_cast<int>(new_polls[position]),
              .pollster = poll.pollster,
              .end = poll.end,
              .poll_count = 1},
             position + 1);
  }
  if (request.setup.held_today && steps.back().as_of < as_of)
    add_step({.kind = msg::ChangeCauseKind::time}, new_polls.size());
  return steps;
}

/// Divides the difference between `total` and the causes' sum, which is Monte Carlo error, between them by
/// the size of their changes.
void reconcile_changes(std::span<msg::ChangeCause> causes, msg::PartyValues msg::ChangeCause::* measure,
                       const std::string& party, double total) {
  double residual = total;
  double total_size = 0;
  for (msg::ChangeCause& cause : causes) {
    residual -= (cause.*measure)[party];
    total_size += std::abs((cause.*measure)[party]);
  }
  for (msg::ChangeCause& cause : causes) {
    double& change = (cause.*measure)[party];
    change +=
        residual * (total_size > 0 ? std::abs(change) / total_size : 1 / static_cast<double>(causes.size()));
  }
}

}  // namespace

void attribute_changes(Session& session, const msg::DiffRequest& request, msg::DiffReply& reply) {
  const Election& election = session.get_election(request.setup.election);
  std::vector<std::size_t> new_polls = list_new_polls(election, request.setup, reply);
  reply.new_polls = static_cast<int>(new_polls.size());
  std::vector<AttributionStep> steps = plan_steps(election, request, reply.as_of, new_polls);
  Election earlier = election;
  earlier.outlines.clear();
  if (remove_later_evidence(earlier, election.get_snapshot(request.since)))
    steps.push_back({{.kind = msg::ChangeCauseKind::other}, reply.as_of, new_polls.size()});

  std::vector<std::vector<msg::PartyForecast>> forecasts(steps.size());
  run_parallel_tasks(steps.size(), static_cast<std::size_t>(std::min(request.setup.threads, kMaxStepThreads)),
                     [&](std::size_t index) {
                       const AttributionStep& step = steps[index];
                       msg::Setup setup = request.setup;
                       setup.as_of = step.as_of;
                       setup.sims = std::min(setup.sims, kMaxStepSimulations);
                       setup.threads = 1;
                       forecasts[index] = forecast_without_polls(
                           session, step.cause.kind == msg::ChangeCauseKind::other ? election : earlier,
                           setup, std::span(new_polls).subspan(step.known_poll_count));
                     });
  for (std::size_t index = 1; index < steps.size(); ++index) {
    msg::ChangeCause& cause = steps[index].cause;
    bool is_listed = cause.kind != msg::ChangeCauseKind::other;
    for (std::size_t party = 0; party < reply.parties.size(); ++party) {
      const msg::PartyForecast& before = forecasts[index - 1][party];
      const msg::PartyForecast& after = forecasts[index][party];
      cause.seats_change[after.id] = after.seats.mean - before.seats.mean;
      cause.vote_change[after.id] = after.vote.mean - before.vote.mean;
      is_listed = is_listed || after.seats.mean != before.seats.mean || after.vote.mean != before.vote.mean;
    }
    if (is_listed) reply.causes.push_back(std::move(cause));
  }
  for (const msg::PartyChange& party : reply.parties) {
    reconcile_changes(reply.causes, &msg::ChangeCause::seats_change, party.id, party.seats_change);
    reconcile_changes(reply.causes, &msg::ChangeCause::vote_change, party.id, party.vote_change);
  }
}

}  // namespace hustings
