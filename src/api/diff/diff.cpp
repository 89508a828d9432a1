#include "api/diff/diff.hpp"

#include <utility>
#include <vector>

#include "api/diff/attribution.hpp"
#include "api/forecast/handlers.hpp"
#include "base/error.hpp"
#include "base/sort_indices.hpp"

namespace hustings {
namespace {

std::vector<msg::SeatChange> list_largest_seat_changes(const msg::ForecastReply& before,
                                                       const msg::ForecastReply& after, std::size_t limit) {
  std::vector<msg::SeatChange> changes;
  for (std::size_t index = 0; index < after.seats.size(); ++index) {
    const msg::SeatForecast& seat = after.seats[index];
    const msg::PartyValues& earlier = before.seats[index].win;
    msg::SeatChange change{.id = seat.id, .name = seat.name};
    for (const auto& [party, probability] : seat.win) {
      const double previous = earlier.contains(party) ? earlier.at(party) : 0;
      if (probability - previous > change.after - change.before)
        change = {seat.id, seat.name, party, previous, probability};
    }
    if (!change.party.empty()) changes.push_back(std::move(change));
  }
  std::vector<msg::SeatChange> largest;
  for (const std::size_t index :
       sort_indices_by(changes.size(), [&](std::size_t i) { return changes[i].before - changes[i].after; })) {
    if (largest.size() < limit) largest.push_back(changes[index]);
  }
  return largest;
}

}  // namespace

msg::DiffReply answer_diff(Session& session, const msg::DiffRequest& request) {
  if (request.max_polls < 0 || request.max_seats < 0)
    throw_input_error("max_polls is ", request.max_polls, " and max_seats is ", request.max_seats,
                      "; expected values of at least 0.");
  if (request.since == Date{}) throw_input_error("since is missing; expected a date.");
  const msg::ForecastReply last = answer_forecast(session, {.setup = request.setup});
  if (request.since > last.as_of) {
    throw_input_error("since is ", request.since.to_iso(), "; expected a date no later than the as-of date, ",
                      last.as_of.to_iso(), '.');
  }
  msg::Setup setup = request.setup;
  setup.as_of = request.since;
  const msg::ForecastReply first = answer_forecast(session, {.setup = setup});

  msg::DiffReply reply{.since = request.since, .as_of = last.as_of};
  for (std::size_t index = 0; index < last.parties.size(); ++index) {
    const msg::PartyForecast& before = first.parties[index];
    const msg::PartyForecast& after = last.parties[index];
    reply.parties.push_back({.id = after.id,
                             .seats = after.seats.mean,
                             .seats_change = after.seats.mean - before.seats.mean,
                             .vote = after.vote.mean,
                             .vote_change = after.vote.mean - before.vote.mean,
                             .majority = after.majority,
                             .majority_change = after.majority - before.majority});
  }
  attribute_changes(session, request, reply);
  reply.seats = list_largest_seat_changes(first, last, static_cast<std::size_t>(request.max_seats));
  return reply;
}

}  // namespace hustings
