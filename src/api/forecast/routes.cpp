#include <array>

#include "api/forecast/handlers.hpp"
#include "api/forecast/horizons.hpp"
#include "api/route.hpp"
#include "base/text.hpp"
#include "io/table/name_index.hpp"
#include "report/forecast_text.hpp"
#include "report/polls.hpp"

namespace hustings {
namespace {

/// A line for each vote of `scenario` that includes other parties' votes.
std::string format_joint_votes(const ElectionDefinition& definition, const msg::Scenario& scenario) {
  std::string text;
  for (const msg::VoteSetting& vote : scenario.votes) {
    const PartyIndex party = find_party(definition, vote.party);
    const Bloc joint = make_polled_bloc(definition, party);
    if (joint.parties.size() == 1 || definition.parties[party].kind != PartyKind::party) continue;
    std::vector<std::string> names;
    names.reserve(joint.parties.size());
    for (const PartyIndex member : joint.parties) names.push_back(definition.parties[member].name);
    text += concat("\nThe vote of ", format_percent(vote.share), " is for ", format_list(names),
                   " together, as polls count them.\n");
  }
  return text;
}

template <class Request>
std::string report_reply(const Session& session, const Request& request,
                         const typename Request::Reply& reply) {
  const ElectionDefinition& definition = session.get_election(request.setup.election).definition;
  return format_report(definition, reply) + format_joint_votes(definition, request.setup.scenario);
}

std::string report_fit(const Session&, const msg::FitRequest&, const msg::FitReply& reply) {
  return format_fit_report(reply);
}

}  // namespace

std::span<const Route> get_forecast_routes() {
  static constexpr std::array kRoutes = {
      make_route<msg::ForecastRequest, answer_forecast, report_reply<msg::ForecastRequest>>(),
      make_route<msg::HorizonsRequest, answer_horizons>(),
      make_route<msg::HistoryRequest, answer_history>(),
      make_route<msg::SeatRequest, answer_seat, report_reply<msg::SeatRequest>>(),
      make_route<msg::PathRequest, answer_path, report_reply<msg::PathRequest>>(),
      make_route<msg::CoalitionRequest, answer_coalition, report_reply<msg::CoalitionRequest>>(),
      make_route<msg::NightRequest, answer_night>(),
      make_route<msg::PollsRequest, answer_polls, report_reply<msg::PollsRequest>>(),
      make_route<msg::PollRequest, answer_poll, report_reply<msg::PollRequest>>(),
      make_route<msg::FitRequest, answer_fit, report_fit>(),
  };
  return kRoutes;
}

}  // namespace hustings
