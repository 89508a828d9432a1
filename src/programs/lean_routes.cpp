// The requests of the lean engine, which a page downloads before the full one: enough for a forecast and a
// seat. The linker leaves out the table readers, party lists, the scoring and the reports. Asked for anything
// else it answers with the code `unsupported_request`, and web/engine/supervisor.ts fetches the full engine.

#include <array>

#include "api/election/election_info.hpp"
#include "api/election/locale.hpp"
#include "api/election/lookup_keys.hpp"
#include "api/error_code.hpp"
#include "api/forecast/handlers.hpp"
#include "api/forecast/horizons.hpp"
#include "api/forecast/list_handlers.hpp"
#include "api/route.hpp"
#include "handle_request.hpp"
#include "io/format/packed_file.hpp"

namespace hustings {
namespace {

msg::ElectionInfo answer_open_packed(Session& session, const msg::OpenRequest& request) {
  if (!request.files.empty()) throw UnsupportedRequestError("The lean engine cannot read tables.");
  return describe_election(
      request, session.open_election(request.election, unpack_election(request.packed, request.file)));
}

}  // namespace

const ListHandlers& get_list_handlers() {
  throw UnsupportedRequestError("The lean engine cannot count party lists.");
}

std::string handle_request(Session& session, std::string_view request) {
  static constexpr std::array kLean = {make_route<msg::UseLocaleRequest, answer_use_locale>(),
                                       make_route<msg::OpenRequest, answer_open_packed>(),
                                       make_route<msg::ForecastRequest, answer_forecast>(),
                                       make_route<msg::HorizonsRequest, answer_horizons>(),
                                       make_route<msg::HistoryRequest, answer_history>(),
                                       make_route<msg::LookupKeysRequest, answer_lookup_keys>(),
                                       make_route<msg::SeatRequest, answer_seat>()};
  return dispatch_request(session, request, {kLean});
}

}  // namespace hustings
